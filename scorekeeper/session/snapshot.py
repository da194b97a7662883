"""Everything that a game shows at one moment, as one value that never changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from scorekeeper.actions import Entry, Finish, NewRound, Play
from scorekeeper.events import Event, Habit, Logged, Notice, Question
from scorekeeper.rules import Foul
from scorekeeper.rules.score_sheet import ScoreSheet, shared_start
from scorekeeper.session.score_questions import ScoreQuestion
from scorekeeper.session.undo import UndoStack
from scorekeeper.setup import Setup

NOTICE_SECONDS = 20.0
PLAYS_TO_STAND = 2  # a foul that nobody settles stands once play has gone on this far

Status = Literal["open", "taken-back", "stood"]


class FoulCall(NamedTuple):
    """A foul in a game, and what became of it."""

    step: int  # the index in the log of the entry that revealed it
    entry: Entry
    foul: Foul
    status: Status


@dataclass(frozen=True, slots=True)
class Snapshot:
    sheet: ScoreSheet
    live: bool = False  # people are there to count hands and settle fouls
    questions: tuple[Question, ...] = ()
    notices: tuple[tuple[float, Notice], ...] = ()  # each with the time when it was given
    paused: bool = False
    undo: UndoStack = field(default_factory=UndoStack)
    unsettled: tuple[ScoreQuestion, ...] = ()  # stored with the game; a live game's `questions` include them

    @property
    def provisional(self) -> bool:
        """Whether an answer may still change the score."""
        return bool(self.unsettled)

    def calls(self) -> tuple[FoulCall, ...]:
        sheet, undone, recent = self.sheet, self.sheet.undone(), self._recent()
        calls = []
        for index, foul in sheet.fouls:
            stands = sheet.log[index].verdict == "stands" or index < recent
            status: Status = "taken-back" if index in undone else "stood" if stands else "open"
            calls.append(FoulCall(index, sheet.log[index], foul, status))
        return tuple(calls)

    def open_calls(self) -> tuple[FoulCall, ...]:
        return tuple(call for call in self.calls() if call.status == "open")

    @property
    def finished(self) -> bool:
        """In a live game, the last round must be scored and have no open foul."""
        state = self.sheet.state
        return state.ledger.over or (state.over and not (self.live and self.open_calls()))

    @property
    def winner(self) -> str | None:
        """A record or a recording that stops short of that names whoever has won as it stands."""
        return self.sheet.state.winner if self.finished or not self.live else None

    def after(self, events: Iterable[Event], setup: Setup) -> "Snapshot":
        """Under `setup`, with what `events` do to the log and the house rules."""
        log = self.sheet.log
        for event in events:
            if isinstance(event, Logged):
                log = (*log[: event.start], *event.entries)
            elif isinstance(event, Habit):
                setup = setup.with_rule(event.rule, event.value)
        if setup != self.sheet.setup:
            return replace(self, sheet=ScoreSheet.of(setup, log))
        if log is self.sheet.log:
            return self
        start = shared_start(self.sheet.log, log)
        return replace(self, sheet=self.sheet.rewritten(start, log[start:]))

    def advised(self, notices: list[Notice], now: float) -> "Snapshot":
        """With `notices` in place of older ones of their kinds, and with none that is out of date."""
        kinds = {notice.kind for notice in notices}
        kept = [(t, notice) for t, notice in self.notices if notice.kind not in kinds and now - t < NOTICE_SECONDS]
        return replace(self, notices=(*kept, *((now, notice) for notice in notices)))

    def _recent(self) -> int:
        """The first index at which a foul is still open."""
        log, plays = self.sheet.log, 0
        for index in reversed(range(len(log))):
            action = log[index].action
            plays += isinstance(action, Play)
            if plays == PLAYS_TO_STAND or isinstance(action, NewRound | Finish):
                return index
        return 0
