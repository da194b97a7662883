"""Which game is on: the players' own, kept over a restart, or the demo's in front of it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta

from calibration.profiles.folder import ProfileFolder
from scorekeeper import club_night, seats
from scorekeeper.actions import Entry
from scorekeeper.faces import GameKind
from scorekeeper.session.follower import Follower
from scorekeeper.session.journal import MakeReferee
from scorekeeper.session.table_game import Seen, TableGame
from scorekeeper.setup import Setup
from scorekeeper.store import Store, StoreError
from scorekeeper.store.folder import PROFILES
from unoref.learning.played import appointer
from web.changes import Changes

GAME_SETTING = "current-game"
VIDEO_SETTING = "current-video"
AN_EVENING = timedelta(hours=12)


class CurrentGame:
    """Whoever reads or changes a game, or swaps one for another, does so inside `hold`."""

    def __init__(self, store: Store, changes: Changes, kind: GameKind | None, video: str | None) -> None:
        """With no `kind`, the game that was last played. `video` is the recording that is being played, if any."""
        self._store, self._changes = store, changes
        self._demo_store = Store(None)
        self._lock = threading.RLock()
        self._demo: TableGame | None = None
        self._video = video
        self.follower = Follower(self._resumed(kind, video), self._next_game)
        self._kind_is_fixed = kind is not None
        self._was_chosen = bool(self.players.log or self.players.setup.players)
        self._was_named = False  # under New game

    @property
    def players(self) -> TableGame:
        return self.follower.game

    @property
    def shown(self) -> TableGame:
        return self._demo or self.players

    @property
    def is_demo(self) -> bool:
        return self._demo is not None

    @property
    def is_under_way(self) -> bool:
        """Whether the players have something to lose."""
        return not self.players.finished and (bool(self.players.log) or not self.players.watched)

    @property
    def follows_the_table(self) -> bool:
        """Whether the pieces in view may decide between dice and cards."""
        return not self._kind_is_fixed and (self.players.finished or not self._was_chosen)

    @property
    def is_named(self) -> bool:
        """Whether a person has said, since unoref was started, which edition is on the table."""
        return self._kind_is_fixed or self._was_named

    @contextmanager
    def hold(self) -> Iterator[TableGame]:
        with self._lock:
            game, revision = self.shown, self.shown.revision
            try:
                yield game
            finally:
                with suppress(StoreError):  # on a full disk, it is tried again
                    self.follower.start_any_rematch()
                if game.revision != revision or game is not self.shown:
                    self._changes.announce()

    @contextmanager
    def hold_for_history(self) -> Iterator[TableGame]:
        with self.hold():
            yield self.players
            self._ask_for_earlier_games(self.players)  # a correction may have settled one of their questions

    def see(self, seen: Seen) -> None:
        if self._demo:
            self._demo.watch(seen)
        else:
            self.follower.see(seen)

    def finish(self) -> None:
        """No more views will come."""
        (self._demo or self.follower).finish()

    def start(self, setup: Setup, *, watched: bool, video: str | None) -> None:
        before, self._video = self.follower, video
        self.follower = Follower(self._new_game(setup, watched=watched, video=video), self._next_game)
        if not video and (before.has_leftovers or before.game.state.out):  # those pieces may still lie there
            self.follower.note_break(laid_out=before.has_leftovers)
        self._was_chosen = self._was_named = bool(setup.players)

    def resume(self, game: int) -> None:
        if game != self.players.id:
            resumed = self._loaded(game)
            self._store.save_setting(GAME_SETTING, game)
            self.follower, self._was_chosen = Follower(resumed, self._next_game), True

    def forget_deleted(self) -> None:
        """A game has been deleted, and its questions with it."""
        self._ask_for_earlier_games(self.players)

    def start_demo(self, setup: Setup) -> TableGame:
        for old in self._demo_store.games():
            self._demo_store.delete(old.id)
        setup = replace(setup, seats=setup.seats or seats.spread(len(setup.players)))
        self._demo = TableGame(setup, store=self._demo_store, watched=True, live=True)
        return self._demo

    def end_demo(self) -> None:
        self._demo = None

    def close(self) -> None:
        self._demo_store.close()

    def _resumed(self, kind: GameKind | None, video: str | None) -> TableGame:
        """The game that was on. One that is over shows its result until the players start another."""
        current = self._store.setting(GAME_SETTING)
        is_stored = any(game.id == current for game in self._store.games())
        last = self._loaded(current) if is_stored else None
        if last is None or kind not in (None, last.setup.game):
            return self._new_game(Setup(kind or "dice"), watched=True, video=video)
        # A recording is no part of the game that was on, unless that game came from it.
        if video and (last.finished or self._store.setting(VIDEO_SETTING) != video):
            return self._new_game(Setup(last.setup.spec.seen_as), watched=True, video=video)
        return last

    def _next_game(self, setup: Setup, log: tuple[Entry, ...]) -> TableGame:
        """One that the table has begun by itself."""
        self._was_chosen = True
        return self._new_game(setup, log, watched=True, video=self._video)

    def _new_game(self, setup: Setup, log: tuple[Entry, ...] = (), *, watched: bool, video: str | None) -> TableGame:
        setup = replace(setup, identified=() if watched and not setup.seats else None)
        appoint = self._appointer(setup) if watched else None
        game = TableGame(setup, log, store=self._store, watched=watched, live=True, appoint=appoint)
        self._store.save_setting(GAME_SETTING, game.id)
        self._store.save_setting(VIDEO_SETTING, video)
        if game.id and not video:
            club_night.enter_if_on(self._store, game.id)
        self._ask_for_earlier_games(game)
        return game

    def _loaded(self, stored: int) -> TableGame:
        appoint = self._appointer(self._store.load(stored).setup)
        self._ask_for_earlier_games(game := TableGame.stored(self._store, stored, appoint))
        return game

    def _appointer(self, setup: Setup) -> MakeReferee:
        """A game keeps the weights that the chosen profile had when it began."""
        folder = self._store.folder
        weights = ProfileFolder(folder / PROFILES, setup.spec.seen_as).chosen().weights if folder else {}
        return appointer(weights, live=True)

    def _ask_for_earlier_games(self, game: TableGame) -> None:
        """The last game's open questions, and then those of the other games of that evening."""

        def newest_unsettled() -> TableGame | None:
            earlier = [it for it in self._store.games() if it.steps and it.id != game.id]
            unsettled = next((it for it in earlier if it.result.get("provisional")), None)
            if unsettled is None:
                return None
            age = datetime.fromisoformat(earlier[0].started) - datetime.fromisoformat(unsettled.started)
            return TableGame.stored(self._store, unsettled.id) if age < AN_EVENING else None

        game.ask_for(newest_unsettled)
