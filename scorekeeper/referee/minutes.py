"""The log as the game has it: the best tale, less the fouls that are in doubt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.actions import Entry
from scorekeeper.events import Logged
from scorekeeper.referee.tale import Tale
from scorekeeper.rules import Foul

Charge = tuple[str, str, float | None]  # a foul's kind, player and time


def charge_of(entry: Entry, foul: Foul) -> Charge:
    return foul.kind, foul.player, entry.t


class Misgivings(NamedTuple):
    near: Sequence[Tale]  # rivals for which later views may yet speak
    lost: Sequence[Tale]  # rivals that came near, and for which none ever will
    poor_view: Callable[[Foul], bool]


class Minutes:
    """A foul is written as excused until every rival tale that comes near holds it too."""

    def __init__(self, tale: Tale) -> None:
        self.entries = list(tale.since(0))
        self._tale = tale
        self._unsettled = tale.length  # every entry before this index is written as it will stay
        self._verdicts: dict[Charge, bool] = {}  # called, or excused for good

    def follow(self, tale: Tale, misgivings: Misgivings) -> Logged | None:
        start = min(self._unsettled, tale.fork(self._tale))
        self._tale, self._unsettled = tale, tale.length
        entries = []
        for index, entry, foul in tale.backwards(start):
            called = not foul or self._calls(index, entry, foul, misgivings)
            entries.append(entry if called else replace(entry, excused=True))
        return self._write(start, entries[::-1])

    def amend(self, edit: Logged) -> None:
        self.entries[edit.start :] = edit.entries
        self._unsettled = min(self._unsettled, edit.start)

    def uphold(self, tale: Tale, entries: Sequence[Entry]) -> None:
        """A person wrote `entries`, so their fouls are beyond doubt."""
        for _, entry, foul in tale.backwards(self._unsettled):
            if foul and entry in entries:
                self._verdicts[charge_of(entry, foul)] = True

    def confirm(self, charge: Charge) -> None:
        """A person says that it is so, even if it had been excused for good."""
        self._verdicts[charge] = True
        at_the_time = (index for index, entry in enumerate(self.entries) if entry.t == charge[2])
        self._unsettled = min(self._unsettled, next(at_the_time, self._unsettled))

    def has_called(self, charge: Charge) -> bool:
        return self._verdicts.get(charge, False)

    def _calls(self, index: int, entry: Entry, foul: Foul, misgivings: Misgivings) -> bool:
        charge = charge_of(entry, foul)
        if charge not in self._verdicts:
            if self._disputed(index, entry, foul, misgivings.lost):
                self._verdicts[charge] = False
            elif self._disputed(index, entry, foul, misgivings.near) or misgivings.poor_view(foul):
                self._unsettled = index
            else:
                self._verdicts[charge] = True
        return self.has_called(charge)

    def _disputed(self, index: int, entry: Entry, foul: Foul, rivals: Iterable[Tale]) -> bool:
        for rival in rivals:
            fork = min(index, self._tale.fork(rival))
            theirs = _times(foul.player, rival, fork)
            if entry.t not in theirs and len(theirs) < len(_times(foul.player, self._tale, fork)):
                return True
        return False

    def _write(self, start: int, entries: list[Entry]) -> Logged | None:
        if self.entries[start:] == entries:
            return None
        alike = shared_start(self.entries[start:], entries)
        self.entries[start:] = entries
        return Logged(start + alike, tuple(entries[alike:]))


def shared_start(ours: Sequence[Entry], theirs: Sequence[Entry]) -> int:
    unlike = (index for index, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b)
    return next(unlike, min(len(ours), len(theirs)))


def _times(player: str, tale: Tale, start: int) -> list[float | None]:
    """Of `player`'s fouls, of whatever kind: a reading in which they broke another rule is no innocent one."""
    return [entry.t for _, entry, foul in tale.backwards(start) if foul and foul.player == player]
