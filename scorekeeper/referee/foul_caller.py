"""Decides which fouls are believed, and publishes the best hypothesis's log with the others excused."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.actions import Entry
from scorekeeper.events import Logged
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.rules import Foul
from scorekeeper.rules.score_sheet import shared_start

SURE = 0.92  # the probability from which a foul is called
HINDSIGHT_S = 6.0  # a foul that a rival brings to light later than this is asked about, and not called
NEIGHBOURS = 4  # entries on either side of a foul

FoulKey = tuple[str, str, float | None]  # a foul's kind, player and time


def key_of(entry: Entry, foul: Foul) -> FoulKey:
    return foul.kind, foul.player, entry.t


class Rival(NamedTuple):
    log: ActionLog
    chance: float


class Alternatives(NamedTuple):
    kept: Sequence[Rival]  # which later views may still prove right
    lost: Sequence[Rival]  # close ones that were pruned, so no view can rule them out any more
    poor_view: Callable[[Foul], bool]
    t: float | None  # the time of the view that brought this log, or None if a person's tap did


class FoulCaller:
    """A foul is written as excused until the hypotheses that hold it are `SURE` between them."""

    def __init__(self, log: ActionLog) -> None:
        self.entries = list(log.since(0))
        self._log = log
        self._unsettled = log.length  # every entry before this index is written as it will stay
        self._verdicts: dict[FoulKey, bool] = {}  # called, or excused for good
        self._raised: set[FoulKey] = set()  # the fouls that the best hypothesis has ever held

    def copy(self) -> "FoulCaller":
        twin = copy(self)
        twin.entries, twin._verdicts, twin._raised = list(self.entries), dict(self._verdicts), set(self._raised)
        return twin

    def follow(self, log: ActionLog, alternatives: Alternatives) -> Logged | None:
        start = min(self._unsettled, log.shared_length(self._log))
        self._log, self._unsettled = log, log.length
        entries = []
        for index, entry, foul in log.backwards(start):
            called = not foul or self._calls(index, entry, foul, alternatives)
            entries.append(entry if called else replace(entry, excused=True))
        return self._write(start, entries[::-1])

    def amend(self, edit: Logged) -> None:
        self.entries[edit.start :] = edit.entries
        self._unsettled = min(self._unsettled, edit.start)

    def uphold(self, log: ActionLog, entries: Sequence[Entry]) -> None:
        """A person wrote `entries`, so their fouls are beyond doubt."""
        for _, entry, foul in log.backwards(self._unsettled):
            if foul and entry in entries:
                self._verdicts[key_of(entry, foul)] = True

    def confirm(self, foul_key: FoulKey) -> None:
        """A person says that it is so, even if it had been excused for good."""
        self._verdicts[foul_key] = True
        at_the_time = (index for index, entry in enumerate(self.entries) if entry.t == foul_key[2])
        self._unsettled = min(self._unsettled, next(at_the_time, self._unsettled))

    def excuse_undecided(self) -> None:
        """The views that might have cleared these players were lost."""
        for _, entry, foul in self._log.backwards(self._unsettled):
            if foul:
                self._verdicts.setdefault(key_of(entry, foul), False)

    def has_called(self, foul_key: FoulKey) -> bool:
        return self._verdicts.get(foul_key, False)

    def _calls(self, index: int, entry: Entry, foul: Foul, alternatives: Alternatives) -> bool:
        foul_key = key_of(entry, foul)
        if foul_key not in self._verdicts:
            age = alternatives.t - entry.t if alternatives.t is not None and entry.t is not None else 0.0
            hindsight = foul_key not in self._raised and age > HINDSIGHT_S
            self._raised.add(foul_key)
            misheard = self._log.until(index).rests_on_hearing(foul)
            lost = self._doubt(index, entry, foul, alternatives.lost)
            if hindsight or misheard or lost > 1 - SURE:
                self._verdicts[foul_key] = False
            elif (
                lost + self._doubt(index, entry, foul, alternatives.kept) > 1 - SURE
                or alternatives.poor_view(foul)
                or self._is_beside_a_doubt(index)
            ):
                self._unsettled = index
            else:
                self._verdicts[foul_key] = True
        return self.has_called(foul_key)

    def _is_beside_a_doubt(self, index: int) -> bool:
        """A log that has gone wrong needs one foul after another, so one that is unproven discredits its neighbours."""
        return any(
            foul and 0 < abs(at - index) <= NEIGHBOURS and not self.has_called(key_of(entry, foul))
            for at, entry, foul in self._log.backwards(index - NEIGHBOURS)
        )

    def _doubt(self, index: int, entry: Entry, foul: Foul, rivals: Iterable[Rival]) -> float:
        """The probability of the rivals that clear the player."""
        doubt = 0.0
        for rival, chance in rivals:
            fork = min(index, self._log.shared_length(rival))
            theirs = _times(foul.player, rival, fork)
            if entry.t not in theirs and len(theirs) < len(_times(foul.player, self._log, fork)):
                doubt += chance
        return doubt

    def _write(self, start: int, entries: list[Entry]) -> Logged | None:
        if self.entries[start:] == entries:
            return None
        alike = shared_start(self.entries[start:], entries)
        self.entries[start:] = entries
        return Logged(start + alike, tuple(entries[alike:]))


def _times(player: str, log: ActionLog, start: int) -> list[float | None]:
    """The times of `player`'s fouls of every kind: a rival in which they broke another rule does not clear them."""
    return [entry.t for _, entry, foul in log.backwards(start) if foul and foul.player == player]
