"""What the readings of one die add up to."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.faces import Face

Costs = tuple[float, ...]  # for each face, how much less likely it is than the likeliest

# How much likelier a misread is between some faces than between any two.
HALF_RIGHT = 5.0  # they have the same colour or the same symbol
UPSIDE_DOWN = 50.0  # they are a 6 and a 9 of one colour

SHARPNESS = 1.6  # a face with odds p has the weight p ** SHARPNESS
BLUNDER = 0.0005  # the least weight that the faces which were not offered share

SURE = 0.96  # only readings this confident count for more by being repeated
LEGIBLE = 0.6  # a less confident reading may be of anything
REPEATED = (1.0, 1.3, 1.5)  # the weight of a sure reading, seen once, twice or more without moving
CEILING = 13.0  # enough readings can overturn any face
OVERRULED = 1.0  # the most that a reading can cost against a face that a person gave


class Reading(NamedTuple):
    top: int  # the index of the likeliest face
    confidence: float
    costs: Costs
    unlisted: float  # the cost of the truth being none of the faces offered; negative where that is the likeliest
    repeats: int = 0


class FaceModel:
    """Turns the reader's odds into costs over one game's faces."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces, self.index = tuple(faces), {face: index for index, face in enumerate(faces)}
        self._confusions = [_confusions(read, self.faces) for read in self.faces]
        self.blank = Evidence(self, (0.0,) * len(self.faces))

    def read(self, odds: Mapping[Face, float]) -> Reading:
        known = {self.index[face]: chance for face, chance in odds.items() if face in self.index and chance > 0}
        if not known:
            return Reading(0, 0.0, self.blank.costs, -CEILING)
        top = max(known, key=known.__getitem__)
        rest = BLUNDER + max(0.0, 1 - known[top]) ** SHARPNESS
        weights = [rest * share for share in self._confusions[top]]
        for index, chance in known.items():
            weights[index] += chance**SHARPNESS
        best = weights[top]
        costs = tuple([math.log(best / weight) if weight < best else 0.0 for weight in weights])
        return Reading(top, known[top], costs, math.log(best / rest))

    def given(self, face: Face | None) -> "Evidence":
        """What a person says."""
        costs = tuple(CEILING * (other != face) for other in self.faces)
        return Evidence(self, costs, given=True) if face else self.blank


class Evidence:
    """A piece that lies still is misread in the same way each time, so only a move makes a reading independent."""

    __slots__ = ("_banked", "_here", "_model", "_offset", "costs", "face", "given")

    def __init__(self, model: FaceModel, banked: Costs, here: tuple[Reading, ...] = (), *, given: bool = False) -> None:
        total = banked
        for reading in here:
            weight = REPEATED[reading.repeats]
            total = tuple([ours + weight * theirs for ours, theirs in zip(total, reading.costs, strict=True)])
        self._model, self._banked, self._here, self._offset = model, banked, here, min(total)
        self.costs = tuple([cost - self._offset for cost in total]) if self._offset else total
        self.face = model.faces[total.index(self._offset)] if any(self.costs) else None
        self.given = given  # by a person

    @property
    def confidence(self) -> float:
        """Of the best reading since the piece last moved."""
        return 1.0 if self.given else max((reading.confidence for reading in self._here), default=0.0)

    @property
    def was_sure(self) -> bool:
        """Whether its face rests on more than one unsure reading."""
        return self.confidence >= SURE or any(self._banked)

    @property
    def unlisted(self) -> float:
        """The cost of the truth being a face that no reading has offered since the piece last moved."""
        return max((reading.unlisted for reading in self._here), default=-CEILING) - self._offset / 2

    def cost(self, face: Face | None) -> float:
        index = self._model.index
        return self.costs[index[face]] if face in index else 0.0

    def likely(self, within: float) -> list[Face]:
        """The faces that come so near to the likeliest, in order."""
        ranked = sorted((cost, index) for index, cost in enumerate(self.costs) if cost <= within)
        return [self._model.faces[index] for _, index in ranked] if self.face else []

    def clash(self, reading: Reading) -> float:
        """Roughly what `added` would cost, and much sooner."""
        if self.face is None:
            return 0.0
        if any(reading.top == earlier.top for earlier in self._here):
            return 0.0
        cost = min(self.costs[reading.top], reading.costs[self._model.index[self.face]])
        return min(cost, OVERRULED) if self.given else cost

    def added(self, reading: Reading, *, moved: bool) -> tuple["Evidence", float]:
        """With one more reading, and how far that reading disagrees with the rest."""
        if self.given or not reading.confidence:
            return self, self.clash(reading)
        if moved:
            evidence = Evidence(self._model, tuple([min(cost, CEILING) for cost in self.costs]), (reading,))
            return evidence, evidence._offset
        alike = next((earlier for earlier in self._here if earlier.top == reading.top), None)
        if alike:
            repeats = min(alike.repeats + (min(alike.confidence, reading.confidence) >= SURE), len(REPEATED) - 1)
            if repeats == alike.repeats and (alike.confidence >= min(reading.confidence, SURE)):
                return self, 0.0
            reading = max(alike, reading, key=lambda either: either.confidence)._replace(repeats=repeats)
        others = [earlier for earlier in self._here if earlier is not alike]
        evidence = Evidence(self._model, self._banked, (*others[-2:], reading))
        return evidence, max(0.0, evidence._offset - self._offset)


def _confusions(read: Face, faces: Sequence[Face]) -> Costs:
    """Each face's share of the misreads in which `read` is offered and the truth is not."""

    def likeness(face: Face) -> float:
        if face.colour == read.colour and {face.symbol, read.symbol} == {"6", "9"}:
            return UPSIDE_DOWN
        return HALF_RIGHT if face.colour == read.colour or face.symbol == read.symbol else 1.0

    total = sum(map(likeness, faces))
    return tuple(likeness(face) / total for face in faces)
