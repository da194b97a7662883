"""What the readings of one die add up to."""

import math
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from scorekeeper.faces import FACES, Face

DICE_FACES = FACES["dice"]
INDEX = {face: index for index, face in enumerate(DICE_FACES)}

Costs = tuple[float, ...]  # for each face, how much less likely it is than the likeliest

HALF_RIGHT = 1e-3  # however sure the reader is, a face with the same colour or symbol has this chance
ALL_WRONG = 2e-4
UPSIDE_DOWN = 0.01  # 6 for 9, or 9 for 6
SURE = 0.96  # only readings this confident count for more by being repeated
REPEATED = (1.0, 1.3, 1.5)  # the weight of a sure reading, seen once, twice or more without moving
CEILING = 13.0  # enough readings can overturn any face
OVERRULED = 1.0  # the most that a reading can cost against a face that a person gave

FLAT: Costs = (0.0,) * len(DICE_FACES)


class Reading(NamedTuple):
    top: int  # the index of the likeliest face
    confidence: float
    costs: Costs
    repeats: int = 0

    @classmethod
    def of(cls, odds: Mapping[Face, float]) -> "Reading":
        known = {INDEX[face]: chance for face, chance in odds.items() if face in INDEX and chance > 0}
        if not known:
            return cls(0, 0.0, FLAT)
        top = max(known, key=known.__getitem__)
        floors, costs = _floors(top, round(max(0.0, 1 - sum(known.values())), 2))
        best = math.log(known[top] + floors[top])
        listed = [max(0.0, best + cost) for cost in costs]
        for index, chance in known.items():
            listed[index] = max(0.0, best - math.log(chance + floors[index]))
        return cls(top, known[top], tuple(listed))


class Evidence:
    """A die that lies still is misread in the same way each time, so only a move makes a reading independent."""

    __slots__ = ("_banked", "_here", "_offset", "costs", "face", "given")

    def __init__(self, banked: Costs = FLAT, here: tuple[Reading, ...] = (), *, given: bool = False) -> None:
        total = banked
        for reading in here:
            weight = REPEATED[reading.repeats]
            total = tuple([ours + weight * theirs for ours, theirs in zip(total, reading.costs, strict=True)])
        self._banked, self._here, self._offset = banked, here, min(total)
        self.costs = tuple([cost - self._offset for cost in total]) if self._offset else total
        self.face = DICE_FACES[total.index(self._offset)] if any(self.costs) else None
        self.given = given  # by a person

    @classmethod
    def given_as(cls, face: Face | None) -> "Evidence":
        return cls(tuple(CEILING * (other != face) for other in DICE_FACES), given=True) if face else BLANK

    @property
    def confidence(self) -> float:
        """Of the best reading since the die last moved."""
        return 1.0 if self.given else max((reading.confidence for reading in self._here), default=0.0)

    def cost(self, face: Face | None) -> float:
        return self.costs[INDEX[face]] if face in INDEX else 0.0

    def likely(self, within: float) -> list[Face]:
        """The faces that come so near to the likeliest, in order."""
        ranked = sorted((cost, index) for index, cost in enumerate(self.costs) if cost <= within)
        return [DICE_FACES[index] for _, index in ranked] if self.face else []

    def clash(self, reading: Reading) -> float:
        """Roughly what `added` would cost, and much sooner."""
        if self.face is None:
            return 0.0
        if any(reading.top == earlier.top for earlier in self._here):
            return 0.0
        cost = min(self.costs[reading.top], reading.costs[INDEX[self.face]])
        return min(cost, OVERRULED) if self.given else cost

    def added(self, reading: Reading, *, moved: bool) -> tuple["Evidence", float]:
        """With one more reading, and how far that reading disagrees with the rest."""
        if self.given or not reading.confidence:
            return self, self.clash(reading)
        if moved:
            evidence = Evidence(tuple([min(cost, CEILING) for cost in self.costs]), (reading,))
            return evidence, evidence._offset
        alike = next((earlier for earlier in self._here if earlier.top == reading.top), None)
        if alike:
            repeats = min(alike.repeats + (min(alike.confidence, reading.confidence) >= SURE), len(REPEATED) - 1)
            if repeats == alike.repeats and (alike.confidence >= min(reading.confidence, SURE)):
                return self, 0.0
            reading = max(alike, reading, key=lambda either: either.confidence)._replace(repeats=repeats)
        others = [earlier for earlier in self._here if earlier is not alike]
        evidence = Evidence(self._banked, (*others[-2:], reading))
        return evidence, max(0.0, evidence._offset - self._offset)


BLANK = Evidence()


def may_follow(one: Face, other: Face) -> bool:
    """Whether the two could be neighbours in a fair line."""
    return one.is_wild or other.is_wild or one.colour == other.colour or one.symbol == other.symbol


@cache
def _floors(top: int, unlisted: float) -> tuple[Costs, Costs]:
    """The chance of each face that the reader did not list, and its cost."""
    read = DICE_FACES[top]

    def floor(face: Face) -> float:
        if face.colour == read.colour and {face.symbol, read.symbol} == {"6", "9"}:
            return UPSIDE_DOWN
        return HALF_RIGHT if face.colour == read.colour or face.symbol == read.symbol else ALL_WRONG

    floors = tuple(floor(face) + unlisted / len(DICE_FACES) for face in DICE_FACES)
    return floors, tuple(-math.log(chance) for chance in floors)
