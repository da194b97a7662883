"""Gives each of the camera's views to the game that it belongs to: this one, a rematch, or one of other players."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.actions import Adjust, AsItLies, Entry, Play, Starter
from scorekeeper.events import Notice
from scorekeeper.phrases import tr
from scorekeeper.session import carried_taps, rematch, score_questions
from scorekeeper.session.dealing import DealFinder, still_lies
from scorekeeper.session.seat_check import SeatCheck
from scorekeeper.session.table_game import Seen, TableGame
from scorekeeper.setup import Setup
from scorekeeper.spec import GameSpec
from scorekeeper.views import Piece, View

LONG_BLIND_S = 60.0  # with no picture; like a restart, that is a break
LONG_IDLE_S = 1800.0  # the same, with a picture and no move
RECENT_VIEWS = 16  # a referee may wait a few views before it says that a round has begun

NewGame = Callable[[Setup, tuple[Entry, ...]], TableGame]


class _Doubt(NamedTuple):
    """The seats are being checked, and this is how the game stood before the views that may not be its own."""

    check: SeatCheck
    deal: int
    entries: tuple[Entry, ...]  # of that round


class Follower:
    """After a break, the rounds that have ended are closed to the camera, and nobody knows who is at the table."""

    def __init__(self, game: TableGame, new_game: NewGame) -> None:
        self._follow(game)
        self._new_game = new_game
        self._recent: deque[Seen] = deque(maxlen=RECENT_VIEWS)
        self._was_broken = self._were_laid_out = False  # since the last view
        self._finder: DealFinder | None = None  # while no round is known to be on; the game is then shown no view
        self._log_when_waiting = game.log
        self._doubt: _Doubt | None = None
        self._moved_at = game.clock

    @property
    def is_following(self) -> bool:
        """Whether the game's referee knows the table as it lies now."""
        return self._finder is None and not self._was_broken

    @property
    def has_leftovers(self) -> bool:
        """Whether pieces that belong to no round are thought to lie on the table."""
        return self._were_laid_out or (self._finder is not None and self._finder.has_leftovers)

    def note_break(self, *, laid_out: bool = False) -> None:
        """The camera has not been watching. Meanwhile pieces may have been `laid_out`, to be tested or taught."""
        self._was_broken, self._were_laid_out = True, laid_out or self.has_leftovers

    def see(self, seen: Seen) -> None:
        view = seen.view
        self._recent.append(seen)
        is_late = view.blind >= LONG_BLIND_S or (bool(self.game.log) and view.t - self._moved_at >= LONG_IDLE_S)
        if self._was_broken or is_late:
            self._after_a_break(view)
        if self._finder and self.game.log != self._log_when_waiting and not self._is_between_rounds():
            self._finder = None  # a person has undone the round's end, or taps the game on
        if self._finder is None and self._is_between_rounds() and not self._has_a_referee():
            self._wait_for_a_deal(has_leftovers=self._top_still_lies(view))
        if self._finder is None:
            self._show([seen])
            return
        dealt = self._finder.see(seen)
        if not self._is_between_rounds() and (going_on := self._finder.under_way()):
            self._finder = None
            self._doubt_seats(score_questions.deals(self.game.log))
            self._show(going_on)
        elif dealt:
            self._begin_round(dealt)

    def finish(self) -> None:
        """No more views will come."""
        if self.is_following:
            self._check_seats(is_over=True)
            self.game.finish()
            self.start_any_rematch()

    def start_any_rematch(self) -> None:
        """Rounds that were played after the game's end become a game of their own."""
        if (left_over := self.game.rematch) is None:
            return
        dealt_at, self._doubt = left_over.log[0].t, None
        seen = [it for it in self._recent if dealt_at is not None and it.view.t >= dealt_at]
        if seen and seen[0].view.t == dealt_at and all(entry.t is not None for entry in left_over.log):
            self._start_rematch(left_over.setup, seen)
        else:
            self._start(left_over.setup, left_over.log)

    def judge_again(self, edition: GameSpec, seen: Sequence[Seen]) -> None:
        """This round is one of `edition`, and becomes a game of its own. `seen` are the latest views, read as that."""
        game, log = self.game, self.game.log
        start = score_questions.span(log, score_questions.deals(log)).start
        times = {index: entry.t for index, entry in enumerate(log[start:], start) if entry.t is not None}
        since = min(times.values(), default=seen[0].view.t)
        if any(isinstance(log[index].action, Play) for index, t in times.items() if t < seen[0].view.t):
            start = next((index for index, t in times.items() if t >= seen[0].view.t), len(log))  # the rest stays
        setup, tapped = (
            rematch.for_those_present(game.state),
            [it for it in log[start:] if isinstance(it.action, Adjust)],
        )
        with game.drafting() as draft:
            draft.go_on_from((*log[:start], *tapped))
        if game.setup.identified is not None and not any(map(setup.is_named, setup.players)):
            setup = setup.for_table(())  # the new referee finds the seats itself
        self._doubt, self._was_broken = None, False
        self._recent.clear()
        self._start(setup.as_edition(edition.name), ())
        views = [it for it in seen if it.view.t >= since or start == 0]
        for tap in carried_taps.taps_in(log[start:]):
            self._show([it for it in views if it.view.t < tap.before])
            views = [it for it in views if it.view.t >= tap.before]
            with self.game.drafting() as draft:
                if change := carried_taps.repeated(draft.now.sheet, tap, game.setup.spec):
                    draft.make(change)
        self._show(views)
        text = tr("These cards are {title}, so this round is judged by its rules.", title=edition.usual_title)
        with self.game.drafting() as draft:
            draft.now = draft.now.advised([Notice("edition", text)], draft.clock)

    def _after_a_break(self, view: View) -> None:
        were_laid_out, self._was_broken, self._were_laid_out = self._were_laid_out, False, False
        self._moved_at = view.t
        if were_laid_out:
            self._strike_a_round_with_no_play()
        game, is_the_same_table = self.game, self._top_still_lies(view)
        with game.drafting() as draft:
            draft.close_earlier_rounds()
        is_being_counted = game.state.out and not game.state.scored and is_the_same_table and not were_laid_out
        if self._finder or not (is_being_counted or (is_the_same_table and not self._is_between_rounds())):
            self._wait_for_a_deal(has_leftovers=were_laid_out or is_the_same_table)

    def _strike_a_round_with_no_play(self) -> None:
        """Pieces that were laid out before the page was opened may have been taken for a deal."""
        log = self.game.log
        entries = log[(start := score_questions.span(log, score_questions.deals(log)).start) :]
        is_unplayed = all(entry.t is not None and not isinstance(entry.action, Play) for entry in entries)
        if entries and is_unplayed and not self.game.state.out:
            with self.game.drafting() as draft:
                draft.go_on_from(log[:start])

    def _wait_for_a_deal(self, *, has_leftovers: bool) -> None:
        self._check_seats(is_over=True)
        with self.game.drafting() as draft:
            draft.close_round()
        self._log_when_waiting = self.game.log
        self._finder = DealFinder(rematch.for_those_present(self.game.state), has_leftovers=has_leftovers)

    def _begin_round(self, seen: Sequence[Seen]) -> None:
        game, self._finder = self.game, None
        if rematch.has_ended(game.state):
            self._start_rematch(rematch.for_those_present(game.state), seen)
            return
        if any(game.state.totals.values()) or any(isinstance(entry.action, Play) for entry in game.log):
            self._doubt_seats(score_questions.deals(game.log) + bool(game.state.line))
        with game.drafting() as draft:
            draft.begin_round(seen[0].view.t)
        self._show(seen)

    def _start_rematch(self, setup: Setup, seen: Sequence[Seen]) -> None:
        self._start(setup, ())
        self._doubt_seats(0)
        self._show(seen)

    def _start(self, setup: Setup, log: tuple[Entry, ...]) -> None:
        clock, self._finder = self.game.clock, None
        self._follow(self._new_game(setup, log))
        with self.game.drafting() as draft:
            draft.clock = clock

    def _follow(self, game: TableGame) -> None:
        self.game = game
        with game.drafting() as draft:
            draft.is_followed = True

    def _show(self, views: Sequence[Seen]) -> None:
        for seen in views:
            log = self.game.log
            if self._doubt:
                self._doubt.check.see(seen)
            self.game.watch(seen)
            self._moved_at = self._moved_at if self.game.log == log else seen.view.t
            self._check_seats(is_over=self.game.state.out is not None)
            self.start_any_rematch()

    def _doubt_seats(self, deal: int) -> None:
        """A game for a fixed number needs no check: its referee gives each side of the table to the nearest seat."""
        game = self.game
        if game.setup.players and len(game.setup.spec.players) > 1:
            entries = game.log[score_questions.span(game.log, deal).start :]
            self._doubt = _Doubt(SeatCheck(game.setup), deal, entries)
            with game.drafting() as draft:
                draft.doubts_seats = True

    def _check_seats(self, *, is_over: bool) -> None:
        """Other players get a game of their own, and this one is left as it was before they came."""
        game, doubt = self.game, self._doubt
        if doubt is None:
            return
        are_the_same = doubt.check.are_the_same(rematch.for_those_present(game.state), is_over=is_over)
        if are_the_same is None:
            return
        self._doubt = None
        with game.drafting() as draft:
            draft.doubts_seats = False
        if not are_the_same:
            start = score_questions.span(game.log, doubt.deal).start
            tapped = [it for it in game.log[start + len(doubt.entries) :] if isinstance(it.action, Adjust)]
            with game.drafting() as draft:
                draft.go_on_from((*game.log[:start], *doubt.entries, *tapped))
            self._start(doubt.check.blank, ())
            self._show(doubt.check.seen)

    def _is_between_rounds(self) -> bool:
        state = self.game.state
        return state.out is not None or not state.line

    def _has_a_referee(self) -> bool:
        with self.game.drafting() as draft:
            return draft.referee is not None and not self.game.state.ledger.stopped

    def _top_still_lies(self, view: View) -> bool:
        """Whether the last piece that was played is where the camera saw it."""
        laid = (entry for entry in reversed(self.game.log) if isinstance(entry.action, Play | Starter | AsItLies))
        entry, top = next(laid, None), self.game.state.top
        if not (entry and entry.where and top and view.pieces):
            return False
        return still_lies(
            Piece(entry.where, max(piece.size for piece in view.pieces), face=top), replace(view, hidden=())
        )
