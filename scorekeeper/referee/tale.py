"""One telling of a game: a log that shares its beginning with its rivals, and the state that it leads to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from scorekeeper.actions import AsItLies, Entry, Faces, Play, Roll, Show, Starter
from scorekeeper.faces import Face
from scorekeeper.rules import Foul, State, begin, step
from scorekeeper.setup import Setup

FOUL_COST = 5.0  # every cost is minus the natural log of a probability: one action in 150 is a given foul


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Tale:
    """A linked list, newest entry first, so that extending it copies nothing."""

    setup: Setup
    state: State
    last: tuple["Tale", Entry] | None = None  # the tale before the newest entry, and that entry
    foul: Foul | None = None  # what the rules make of the newest entry, unless it is excused
    length: int = 0
    cost: float = 0.0  # of all its fouls

    @classmethod
    def begin(cls, setup: Setup, log: Iterable[Entry] = ()) -> "Tale":
        return cls(setup, begin(setup)).then(*log)

    def then(self, *entries: Entry) -> "Tale":
        tale = self
        for entry in entries:
            state, foul = step(tale.state, entry.action)
            foul = None if entry.excused else foul
            cost = tale.cost + (FOUL_COST if foul else 0.0)
            tale = Tale(tale.setup, state, (tale, entry), foul, tale.length + 1, cost)
        return tale

    def backwards(self, start: int = 0) -> Iterator[tuple[int, Entry, Foul | None]]:
        """Each entry with its index and its foul, from the newest down to index `start`."""
        tale = self
        while tale.last and tale.length > start:
            yield tale.length - 1, tale.last[1], tale.foul
            tale = tale.last[0]

    def since(self, start: int) -> tuple[Entry, ...]:
        return tuple(entry for _, entry, _ in self.backwards(start))[::-1]

    def until(self, length: int) -> "Tale":
        tale = self
        while tale.last and tale.length > length:
            tale = tale.last[0]
        return tale

    def fork(self, other: "Tale") -> int:
        """How many entries the two begin with alike."""
        alike = min(self.length, other.length)
        ours, theirs = self.until(alike), other.until(alike)
        while ours is not theirs and ours.last and theirs.last:
            if ours.last[1] != theirs.last[1]:
                alike = ours.length - 1
            ours, theirs = ours.last[0], theirs.last[0]
        return alike

    def find(self, entry: Entry) -> int | None:
        """The index of the newest entry with the same action at the same time."""
        alike = (index for index, ours, _ in self.backwards() if ours.t == entry.t and ours.action == entry.action)
        return next(alike, None)

    def rewritten(self, index: int, *entries: Entry, replacing: int = 1) -> "Tale":
        """With `entries` at `index` instead, and all that followed judged again."""
        return self.until(index).then(*entries, *self.since(index + replacing))

    def under(self, setup: Setup) -> "Tale":
        return Tale.begin(setup, self.since(0))

    def refaced(self, index: int, face: Face, wrong: Face | None = None) -> "Tale":
        """With another face for the play or starter at `index`, also in the roll that a played die came from.

        A table that was taken as it lay has several faces in its line, so `wrong` says which.
        """
        entry, *later = self.since(index)
        action, earlier = entry.action, self.until(index)
        if isinstance(action, AsItLies):
            lying = replace(action, line=swapped(action.line, wrong, face))
            return earlier.then(replace(entry, action=lying), *later)
        if not isinstance(action, Play | Starter):
            return self
        if isinstance(action, Play):
            earlier = earlier.rehanded(action.player, action.face, face)
        return earlier.then(replace(entry, action=replace(action, face=face)), *later)

    def rehanded(self, player: str, wrong: Face | None, right: Face | None) -> "Tale":
        """With one face put right where the log last gave `player`'s whole hand."""
        for index, entry, _ in self.backwards():
            action = entry.action
            if isinstance(action, Roll | Show) and action.player == player:
                action = replace(action, faces=swapped(action.faces, wrong, right))
            elif isinstance(action, AsItLies) and player in dict(action.hands):
                hands = dict(action.hands)
                hands[player] = swapped(hands[player], wrong, right)
                action = replace(action, hands=tuple(hands.items()))
            else:
                continue
            return self if action == entry.action else self.rewritten(index, replace(entry, action=action))
        return self


def swapped(faces: Faces, wrong: Face | None, right: Face | None) -> Faces:
    if wrong not in faces:
        return faces
    at = faces.index(wrong)
    return (*faces[:at], right, *faces[at + 1 :])
