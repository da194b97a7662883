"""The thread that takes frames from one source, and shows the current game the views that they give."""

import logging
import threading
import time
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Protocol

from calibration.camera.framing import Framing
from calibration.camera.which_game import GameDetector, are_unknown
from calibration.eye import TableEye
from calibration.live import Calibration
from hearing.sound import Soundtrack
from scorekeeper.actions import Play
from scorekeeper.errors import UnorefError
from scorekeeper.faces import GameKind
from scorekeeper.games import SPECS, GameSpec
from scorekeeper.phrases import joined, tr
from scorekeeper.session import Game
from scorekeeper.session.table_game import Seen
from scorekeeper.views import Box, View
from unoref import heap
from unoref.live.current_game import CurrentGame
from unoref.live.editions import EditionCheck
from unoref.live.learning import Learning
from unoref.live.listening import Listening
from unoref.live.pictures import EVIDENCE_SIDE, Pictures
from unoref.live.privacy import STEP_S, STEPS
from unoref.problem_report import Recorder
from vision.motion.grid import WHOLE_PICTURE
from vision.photos import encode_jpeg, shrunk
from vision.sources import Source
from vision.sources.playback import Playback
from vision.types import Frame, Image
from vision.watch import Snapshot, Watcher
from web.table import DEMO, Camera, CameraState

IDLE_S = 0.1
RESUME_GAP_S = 0.1  # on the game's clock, between its last view and a recording that goes on from there
UNWATCHED_S = 10.0  # the same after a restart or a change of camera, when the true gap is not known
SETTLING_S = (STEPS + 1) * STEP_S  # after which a card that has been put down is known to lie still
BLIND = tr("The picture shows nothing of the table. Is the lens covered, or the light off?")
FAULT = tr("unoref could not follow that, and goes on. If it happens again, save a problem report.")


class Owner(Protocol):
    """What the loop needs of the table that started it."""

    @property
    def calibration(self) -> Calibration: ...

    @property
    def listening(self) -> Listening: ...

    @property
    def games(self) -> CurrentGame: ...

    @property
    def learning(self) -> Learning: ...

    def hold(self) -> AbstractContextManager[Game]: ...

    def announce(self) -> None: ...

    def on_end(self, loop: "CaptureLoop") -> None:
        """The source has no more frames. Called inside `hold`, as is the next."""
        ...

    def on_other_game(self, kind: GameKind) -> None:
        """The pieces on the table are those of `kind`, which is not the game that is on."""
        ...


class CaptureLoop:
    """Any thread may call its public methods."""

    def __init__(self, source: Source, owner: Owner, sound: Soundtrack | None = None) -> None:
        self.source, game = source, owner.games.shown
        self.is_demo = source.name == DEMO
        self._owner, self._calibration = owner, owner.calibration
        self._calibration.use(game.setup.spec.seen_as)
        self._sound = sound
        self._recorder = Recorder()
        self._detector = GameDetector()
        self._editions = EditionCheck()
        self._paused_for: GameSpec | None = None
        self._kind_seen: GameKind = game.setup.game
        self._trouble = ""
        self._watcher: Watcher | None = None
        self._watched_area = WHOLE_PICTURE
        self._was_refereeing = True
        # When the referee last stopped seeing a game under way, until it is told. A recording misses nothing.
        self._blind_since = game.clock if game.log and not isinstance(source, Playback) else None
        if self._blind_since is not None:
            owner.games.follower.note_break()
        self._clock_offset: float | None = None
        self._frame: Frame | None = None
        self._frame_came = 0.0  # by `time.monotonic`
        self._view: View | None = None
        self._framing = Framing()
        # With a method of its own here, a loop that has been stopped would keep its pictures until the next collection.
        following = partial(_game_that_follows, owner.games, is_demo=self.is_demo)
        self._pictures = Pictures(self._calibration, following, is_demo=self.is_demo)
        self._roll_due: float | None = None  # when a lesson looks again for cards that have come to lie
        self._has_ended = False
        self._stopped = threading.Event()
        self.thread = threading.Thread(target=self._run, name="capture", daemon=True)

    @property
    def game(self) -> Game:
        """A rematch takes the place of a game with no break in the frames."""
        return self._owner.games.shown

    def has_cards(self) -> bool:
        return self._pictures.has_cards()

    def stop(self) -> None:
        """From now on the game hears nothing from here, even of a frame that is being read."""
        self._stopped.set()

    def camera(self) -> Camera:
        other_game = None if self._kind_seen == self.game.setup.game else self._kind_seen
        return Camera(self._state(), self.source.name, self._message(), self._pictures.view(), other_game)

    def clock(self) -> float | None:
        """The game's time at this moment, while real players are being refereed."""
        if self._frame is None or self.is_demo or self._state() not in ("watching", "waiting"):
            return None
        return self._frame.t + time.monotonic() - self._frame_came

    def preview(self, *, close: bool) -> tuple[bytes, Box] | None:
        """A JPEG and the part of the picture that it shows."""
        return self._pictures.preview((self._framing.box or WHOLE_PICTURE) if close else None)

    def blanked(self) -> tuple[int, Frame] | None:
        """The game's id and a picture to keep of it, while real players are being refereed."""
        game = self.game
        frame = self._pictures.blanked() if self.clock() is not None and not game.finished else None
        return (game.id, frame) if game.id and frame else None

    def problem_report(self) -> bytes:
        """It ends with the table as it lies now, which may be what was misread."""
        if latest := self._pictures.latest(EVIDENCE_SIDE):
            self._recorder.add_frame(latest[0], encode_jpeg(latest[1]))
        return self._recorder.as_zip(self.game, self.source.name)

    def _run(self) -> None:
        shown = collected_for = None
        while not self._stopped.is_set():
            if collected_for != id(self.game):
                collected_for = id(self.game)
                heap.collect()
            try:
                self._step()
            except UnorefError as error:
                self._trouble = str(error)
                self._stopped.wait(IDLE_S)
            except Exception:  # one bad frame must not end the game
                logging.getLogger(__name__).exception(FAULT)
                self._trouble = FAULT
                self._stopped.wait(IDLE_S)
            if (status := (self._state(), self._message(), self._view and self._view.t)) != shown:
                shown = status
                self._owner.announce()

    def _step(self) -> None:
        """Take the next frame, or wait a moment for one."""
        if self.is_demo and self.game.paused:
            self._stopped.wait(IDLE_S)
            return
        if self.game.is_behind:
            with self._owner.hold() as game:
                self._trouble = "" if game.catch_up() else self._trouble
        if self._watcher is None or self._is_refereeing() != self._was_refereeing:
            self._was_refereeing = self._is_refereeing()
            if not self._was_refereeing and self.game.log and self._blind_since is None:
                self._blind_since = self._frame.t if self._frame else self.game.clock
            if self._blind_since is not None or self._is_being_set_up():
                self._note_break()
            self._watcher = self._new_watcher()  # which begins with a whole view
        if frame := self.source.read(self._watcher.pace):
            own_time, self._frame_came = frame.t, time.monotonic()
            self._frame = frame = self._on_the_games_clock(frame)
            if self._sound and self._owner.listening.is_on and len(samples := self._sound.until(own_time)):
                self._owner.listening.offer_track(samples, frame.t)
            self._check_kind(frame)
            self._watcher.open_hands = not self.has_cards()
            self._watcher.counting = self._is_refereeing() and self.game.may_be_counting
            snapshots = self._watcher.see(frame)
            self._pictures.take_frame(frame, self._watcher.latest, self._watched_area)
            if not self._stopped.is_set():
                self._calibration.set_frame(self._pictures.look)
            self._look_again_for_a_lesson(frame)
        else:
            snapshots = [] if self.source.state == "running" else self._watcher.finish()
        for snapshot in snapshots:
            self._show(snapshot)
        if snapshots and not self._watcher.is_in_doubt:
            self._calibration.profiles(self._calibration.game_being_read).eye.drop_pictures()
            heap.give_back()
        if self.source.state == "ended" and not self._has_ended:
            self._has_ended = True
            with self._owner.hold():
                if not self._stopped.is_set():
                    self._owner.games.finish()
                    self._owner.on_end(self)

    def _note_break(self) -> None:
        with self._owner.hold():
            if not (self.is_demo or self._stopped.is_set()):
                self._owner.games.follower.note_break(laid_out=self._is_being_set_up())

    def _check_kind(self, frame: Frame) -> None:
        """During play it would double the work of reading, so then only on a sign of the other game."""
        if self.is_demo or not self.game.watched or (self._is_in_play() and not self._may_be_another_game()):
            self._detector, self._kind_seen = GameDetector(), self.game.setup.game
        elif kind := self._detector.see(frame, self._watched_area):
            kind = self.game.setup.game if SPECS[kind].piece == self.game.setup.spec.piece else kind
            self._calibration.game_in_view = kind
            if kind != self._kind_seen:
                with self._owner.hold() as game:
                    self._kind_seen = kind
                    if kind != game.setup.game and not self._stopped.is_set():
                        self._owner.on_other_game(kind)

    def _check_edition(self, seen: Seen, image: Image) -> bool:
        """Whether the round has been judged again as another edition's, up to this view and with it.

        A game that a person has named stays what it is. One of plain UNO is paused instead, once at most.
        """
        game, games = self.game, self._owner.games
        if self.is_demo or game.setup.spec.open_hands or not (game.watched and self._was_refereeing):
            return False
        if games.is_named and (game.setup.spec.is_other_edition or self._paused_for):
            return False
        edition = self._editions.see(game, seen, image, is_named=games.is_named)
        with self._owner.hold():
            if self.game is not game or self._stopped.is_set() or not self._is_refereeing():
                return False
            if edition and games.is_named:
                self._paused_for = edition
                game.pause(True)
            elif edition:
                games.follower.judge_again(edition, self._editions.views_as(edition))
                self._editions.go_on_with(self.game)
                self._calibration.use(edition.name)
                self._kind_seen, self._blind_since, self._calibration.game_in_view = edition.name, None, None
            games.players.doubt_edition("none" if games.is_named else self._editions.doubt)
        return self.game is not game

    def _may_be_another_game(self) -> bool:
        if self._kind_seen != self.game.setup.game or self._is_being_set_up():
            return True
        if self.game.setup.spec.open_hands:
            return self.has_cards()
        return not (self._view and any(piece.face for piece in self._view.pieces))

    def _is_in_play(self) -> bool:
        """A tap or a play settles the game. The referee's first entries may come from the other game's pieces."""
        game = self.game
        return not game.finished and any(entry.t is None or isinstance(entry.action, Play) for entry in game.log)

    def _message(self) -> str:
        return self._trouble or self.source.trouble or (BLIND if self._is_blind() else self._about_the_pieces())

    def _about_the_pieces(self) -> str:
        if (edition := self._paused_for) and self.game.paused:
            return tr(
                "These cards look like {title}. Choose it under New game, or tap Resume if they are plain UNO.",
                title=edition.title,
            )
        seen, played = SPECS[self._kind_seen], SPECS[self.game.setup.game]
        if seen is not played:
            if seen.piece == "die":
                return tr("There are dice on the table, but this game is {title}.", title=played.title)
            return tr("There are cards on the table, but this game is {title}.", title=played.title)
        if self._detector.is_outside:
            return tr(
                "The game lies outside the play area. If the camera has moved, open Camera and choose Find the table."
            )
        # This game's pieces are judged by its own view, which knows what has been taught.
        unknown = [SPECS[kind] for kind in self._detector.unknown if SPECS[kind].piece != played.piece]
        if self._view and not self._is_in_play() and are_unknown(self._view.pieces):
            unknown = [played]
        if unknown:
            what = (
                tr("unoref can’t read these dice.")
                if unknown[0].piece == "die"
                else tr("unoref can’t read these cards.")
            )
            return joined(
                (
                    what,
                    tr(
                        "If they are another edition, choose it under New game, "
                        "to keep it by taps or on the score pad. If not, open Teach."
                    ),
                )
            )
        return ""

    def _state(self) -> CameraState:
        if not self.game.watched:
            return "off"
        if self.game.paused:
            return "paused"
        if self.source.state != "running":
            return self.source.state
        if not self._is_refereeing():
            return "away"
        if self._is_blind():
            return "lost"
        return "waiting" if self._watcher and self._watcher.waiting else "watching"

    def _is_blind(self) -> bool:
        return self._watcher is not None and self._watcher.blind

    def _is_refereeing(self) -> bool:
        return not self.game.paused and not self._is_being_set_up()

    def _is_being_set_up(self) -> bool:
        return self._calibration.busy and not self.is_demo

    def _new_watcher(self) -> Watcher:
        if self.is_demo:  # its dice are not the owner's, so what the owner has taught does not apply
            return Watcher(TableEye(self.game.setup.game))
        # While the page is open, the play area may be being redrawn.
        self._watched_area = WHOLE_PICTURE if self._calibration.busy else self._calibration.area
        return Watcher(self._calibration, self._watched_area)

    def _on_the_games_clock(self, frame: Frame) -> Frame:
        if self._clock_offset is None:
            gap = RESUME_GAP_S if self._blind_since is None else UNWATCHED_S
            self._clock_offset = (self.game.clock + gap if self.game.clock else 0) - frame.t
        return frame._replace(t=round(frame.t + self._clock_offset, 3))

    def _look_again_for_a_lesson(self, frame: Frame) -> None:
        if self._roll_due is not None and frame.t >= self._roll_due:
            self._roll_due = None
            self._calibration.offer_roll(self._pictures.look())

    def _show(self, snapshot: Snapshot) -> None:
        seen, image = self._pictures.take_snapshot(snapshot), snapshot.image
        view = seen.view
        is_judged = self._check_edition(seen, image)
        if not self.is_demo:
            self._calibration.see(view, image)
        if self._calibration.is_teaching and not self.is_demo:
            self._calibration.offer_roll(self._pictures.still(image), view.hidden)
            self._roll_due = view.t + SETTLING_S if self.has_cards() else None
        with self._owner.hold():
            if not (is_judged or self._stopped.is_set()) and self._was_refereeing and self._is_refereeing():
                self._referee(seen)
            self._view = view
        self._recorder.add_frame(view.t, encode_jpeg(self._pictures.still(shrunk(image, EVIDENCE_SIDE)).covered()))

    def _referee(self, seen: Seen) -> None:
        view = seen.view
        if self._blind_since is not None:
            view, self._blind_since = replace(view, blind=max(view.blind, view.t - self._blind_since)), None
        try:
            self._owner.games.see(seen._replace(view=view))
            self._framing.follow(self._pictures.view() or view)
            self._trouble = ""
        except UnorefError as error:  # a full disk: the game keeps what it saw, and stores it when it can
            self._trouble = str(error)
        if not self.is_demo and self.game.watched:
            self._owner.learning.note(view, self.game, is_following=self._owner.games.follower.is_following)


def _game_that_follows(games: CurrentGame, *, is_demo: bool) -> Game | None:
    return games.shown if is_demo or games.follower.is_following else None
