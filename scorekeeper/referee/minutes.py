"""The log as the game has it: the best tale, less the fouls that are in doubt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.actions import Entry
from scorekeeper.events import Logged
from scorekeeper.referee.tale import Tale
from scorekeeper.rules import Foul

Charge = tuple[str, str, float | None]  # a foul's kind, player and time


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
                self._verdicts[foul.kind, foul.player, entry.t] = True

    def _calls(self, index: int, entry: Entry, foul: Foul, misgivings: Misgivings) -> bool:
        charge = (foul.kind, foul.player, entry.t)
        if charge not in self._verdicts:
            if self._disputed(index, foul, misgivings.lost):
                self._verdicts[charge] = False
            elif self._disputed(index, foul, misgivings.near) or misgivings.poor_view(foul):
                self._unsettled = index
            else:
                self._verdicts[charge] = True
        return self._verdicts.get(charge, False)

    def _disputed(self, index: int, foul: Foul, rivals: Iterable[Tale]) -> bool:
        for rival in rivals:
            fork = min(index, self._tale.fork(rival))
            if _count(foul, rival, fork) < _count(foul, self._tale, fork):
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


def _count(foul: Foul, tale: Tale, start: int) -> int:
    """A reading in which the same player broke another rule is no innocent one."""
    return sum(other is not None and other.player == foul.player for _, _, other in tale.backwards(start))
