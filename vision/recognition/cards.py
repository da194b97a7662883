"""Gathers marks into cards. A card shows up to three: its middle, and an index in each of two corners."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

import numpy as np

from models.cards import BACK, CARD_WIDTH, CORNER, INDEX_AT, MIDDLE
from models.specs import NOTHING, SPECS, Mark, Spec
from scorekeeper.faces import NEWER_WILDS, WILD
from scorekeeper.views import Piece
from vision.recognition.reader import Readings
from vision.recognition.sightings import Sighting, verdict
from vision.types import Array

INDEX = complex(*INDEX_AT)  # points are complex numbers here, so that a product turns and scales them

FAINT = 0.1  # a mark believed less than this is ignored
BELIEF = 0.45  # the least for a card, from all of its marks
PLAIN_VIEW = 0.8  # the finder scores a half-hidden mark below this, and the reader can only guess at such a mark
MISREAD = 0.01  # the share of marks that are read wrongly however plain they look
MIDDLE_WEIGHT = 10  # in placing a card, against a corner's 1

# How far two marks of one card usually differ: in the centre that they point to (card heights), degrees and log size.
SLIP, TWIST, STRETCH = 0.075, 11.0, 0.2
WORST_FIT = 14.0  # of the squares of those three, plus the surprise of what the marks show
NEAREST = {MIDDLE: 0.22, CORNER: 0.135}  # card heights; any nearer and one would hide the other
INSET = 0.02  # how far within an outline a point must be to be surely inside
HIDING = 0.12  # and how far, for the whole of a middle there to be hidden
SIZE_RATIO = 1.6  # cards that overlap are never more unlike in size


@cache
def _wheel_fits(symbols: tuple[str, ...]) -> tuple[int, Array]:
    """The class of a Wild's wheel, and how well that index fits each middle: the newer wilds often have it too."""
    return symbols.index(WILD.symbol), 0.7 * np.isin(symbols, [face.symbol for face in NEWER_WILDS])


@dataclass(frozen=True, eq=False)
class _Clue:
    """A mark, and what it shows if it is real."""

    spec: Spec
    mark: Mark
    presence: float  # the reader's belief that it is real
    symbols: Array
    colours: Array

    @property
    def belief(self) -> float:
        return self.presence * min(self.mark.score / PLAIN_VIEW, 1)

    @cached_property
    def middles(self) -> Array:
        """How well each symbol in a card's middle would go with this mark."""
        wheel, fits = _wheel_fits(self.spec.symbol_classes)
        return self.symbols + self.symbols[wheel] * fits if self.mark.kind == CORNER else self.symbols

    @cached_property
    def symbol(self) -> str:
        return self.spec.symbol_classes[self.symbols.argmax()]

    @cached_property
    def is_back(self) -> bool:
        return self.symbol == BACK

    @cached_property
    def at(self) -> complex:
        return complex(*self.mark.center)

    @cached_property
    def pose(self) -> complex:
        """Takes a point of an upright card of height 1 to its offset in the picture."""
        return cmath.rect(self.mark.size, math.radians(self.mark.angle))

    @cached_property
    def centre(self) -> complex:
        return self.at - INDEX * self.pose if self.mark.kind == CORNER else self.at


@dataclass(frozen=True, eq=False)
class _Card:
    clues: tuple[_Clue, ...]

    @cached_property
    def middle(self) -> _Clue | None:
        return next((clue for clue in self.clues if clue.mark.kind == MIDDLE), None)

    @cached_property
    def corners(self) -> list[_Clue]:
        return [clue for clue in self.clues if clue.mark.kind == CORNER]

    @cached_property
    def centre(self) -> complex:
        if len(self.corners) == 2:
            return (self.corners[0].at + self.corners[1].at) / 2
        weights = [MIDDLE_WEIGHT * clue.belief**6 if clue is self.middle else 1 for clue in self.clues]
        return sum(weight * clue.centre for weight, clue in zip(weights, self.clues, strict=True)) / sum(weights)

    @cached_property
    def pose(self) -> complex:
        """The distance between two marks gives size and angle far better than either mark does."""
        return (self.corners[0].at - self.centre) / INDEX if self.corners else self.clues[0].pose

    @property
    def belief(self) -> float:
        return 1 - math.prod(1 - clue.belief for clue in self.clues)

    @cached_property
    def symbols(self) -> Array:
        return self._pooled([clue.middles if self.middle else clue.symbols for clue in self.clues])

    @property
    def face_down(self) -> bool:
        return self.clues[0].is_back  # a back has no other mark

    def holds(self, point: complex, inset: float = 0) -> bool:
        spot = (point - self.centre) / self.pose
        return abs(spot.real) < CARD_WIDTH / 2 - inset and abs(spot.imag) < 0.5 - inset

    def unseen(self) -> Iterator[complex]:
        """Where the marks that were not found ought to be."""
        if not self.middle:
            yield self.centre
        if not self.face_down:
            yield from (self.centre - INDEX * self.pose, self.centre + INDEX * self.pose)[: 2 - len(self.corners)]

    def piece(self, covered: bool) -> Piece:
        presence = 1 - math.prod(1 - clue.presence for clue in self.clues)
        colours = self._pooled([clue.colours for clue in self.clues])
        at, size = (self.centre.real, self.centre.imag), abs(self.pose)
        angle = math.degrees(cmath.phase(self.pose)) % 180
        if self.face_down:
            return Piece(at, size, angle, covered=covered, face_down=True)
        return Piece(at, size, angle, *verdict(self.clues[0].spec, self.symbols * presence, colours), covered=covered)

    def _pooled(self, odds: Sequence[Array]) -> Array:
        if len(odds) == 1:
            return odds[0]
        product = np.ones_like(odds[0])
        for clue, own in zip(self.clues, odds, strict=True):
            trust = clue.belief * (1 - MISREAD)
            say = 1 if clue is self.middle else len(self.corners) ** -0.5  # two indices tend to be misread alike
            product *= (trust * own + (1 - trust) / len(own)) ** say
        return product / product.sum()


def assemble(marks: Sequence[Mark], readings: Readings, spec: Spec = SPECS["dare"]) -> list[Sighting]:
    cards: list[_Card] = []
    for card in sorted(
        _gathered(_clues(marks, readings, spec)), key=lambda card: -sum(clue.belief for clue in card.clues)
    ):
        if card.belief >= BELIEF and not any(_is_part_of(card, better) for better in cards):
            cards.append(card)
    cards = [card for card in cards if _is_credible(card, cards)]
    return [Sighting(card.piece(_is_covered(card, cards)), tuple(clue.mark for clue in card.clues)) for card in cards]


def _clues(marks: Sequence[Mark], readings: Readings, spec: Spec) -> list[_Clue]:
    real = np.array(spec.symbol_classes) != NOTHING
    clues = [
        _Clue(spec, mark, float(symbols.sum()), symbols / max(symbols.sum(), 1e-9), colours)
        for mark, symbols, colours in zip(marks, readings.symbols * real, readings.colours, strict=True)
    ]
    kept: list[_Clue] = []
    for clue in sorted(clues, key=lambda clue: -clue.presence * clue.mark.score):
        if clue.belief >= FAINT and not any(_is_found_twice(clue, better) for better in kept):
            kept.append(clue)
    return kept


def _is_found_twice(clue: _Clue, better: _Clue) -> bool:
    """Two levels of the pyramid may place one mark differently, and each half of a wide index may pass for one."""
    is_wide = better.mark.kind == CORNER and better.symbol in better.spec.wide_indices
    small, large = sorted((clue.mark.size, better.mark.size))
    near = abs(clue.at - better.at) < NEAREST[clue.mark.kind] * better.mark.size * (1 + is_wide / 2)
    return clue.mark.kind == better.mark.kind and near and large < SIZE_RATIO * small


def _gathered(clues: Sequence[_Clue]) -> list[_Card]:
    """Join the pairs that fit best first, as long as every two marks of a card could belong together."""
    misfits = {frozenset(pair): misfit for pair in combinations(clues, 2) if (misfit := _misfit(*pair)) < math.inf}
    groups: dict[_Clue, tuple[_Clue, ...]] = {clue: (clue,) for clue in clues}
    for pair in sorted((pair for pair in misfits if misfits[pair] < WORST_FIT), key=misfits.__getitem__):
        joined = tuple(clue for clue in clues if any(clue in groups[member] for member in pair))
        if all(frozenset(two) in misfits for two in combinations(joined, 2)):
            groups.update(dict.fromkeys(joined, joined))
    return [_Card(group) for group in dict.fromkeys(groups.values())]


def _misfit(one: _Clue, other: _Clue) -> float:
    """How badly two marks would do as parts of one card. Infinite where they cannot be."""
    slip = abs(one.centre - other.centre) / max(one.mark.size, other.mark.size)
    if slip > 0.5 or one.mark.kind == other.mark.kind == MIDDLE or one.is_back or other.is_back:
        return math.inf
    turn = (one.mark.angle - other.mark.angle) % 360 - 180
    if one.mark.kind != other.mark.kind:
        turn = (turn + 90) % 180 - 90
    elif abs(turn) > 90:
        return math.inf
    shape = (slip / SLIP) ** 2 + (turn / TWIST) ** 2 + (math.log(one.mark.size / other.mark.size) / STRETCH) ** 2
    # Small indices are misread now and then, but their colour hardly ever.
    return (
        shape
        - math.log(min(float(one.middles @ other.middles), 1) + MISREAD)
        - 2 * math.log(one.colours @ other.colours + MISREAD / 3)
    )


def _is_part_of(card: _Card, better: _Card) -> bool:
    """A wild's index looks like a tiny wild, and a heap of cards like one huge card."""
    small, large = sorted((card, better), key=lambda either: abs(either.pose))
    if abs(large.pose) > SIZE_RATIO * abs(small.pose):
        return all(large.holds(clue.at) for clue in small.clues)
    if len(card.clues) > 1 or not better.holds(card.clues[0].at, INSET):
        return False
    # A lone mark on the better card's face would be that of a card on top, which would hide the middle.
    if card.middle:
        on_index = any(abs(card.centre - own.at) < NEAREST[CORNER] * abs(better.pose) for own in better.corners)
        return on_index or card.belief < PLAIN_VIEW
    return better.middle is not None and better.middle.belief > PLAIN_VIEW and card.holds(better.centre, HIDING)


def _is_credible(card: _Card, cards: Sequence[_Card]) -> bool:
    """One faint mark is a card only where a surer card of its size could be hiding the rest. Elsewhere it is print."""
    if card.face_down or max(clue.mark.score for clue in card.clues) >= PLAIN_VIEW:
        return True
    sure = (other for other in cards if len(other.clues) > 1 or (other.corners and other.belief > 1 - FAINT))
    alike = (other for other in sure if abs(math.log(abs(card.pose / other.pose))) < 1.75 * STRETCH)
    return any(abs(other.centre - card.centre) < abs(other.pose) for other in alike)


def _is_covered(card: _Card, cards: Sequence[_Card]) -> bool:
    if not card.middle:
        return True
    others = [other for other in cards if other is not card]
    half_shows = len(card.corners) < 2 and card.middle.mark.score < PLAIN_VIEW
    if half_shows and any(card.holds(clue.at, INSET) for other in others for clue in other.clues):
        return True
    return any(_signs_over(other, card) > _signs_over(card, other) for other in others)


def _signs_over(upper: _Card, lower: _Card) -> float:
    """A card on top shows its marks within the other's outline, and hides the other's marks within its own."""
    shown = sum(clue.belief for clue in upper.clues if lower.holds(clue.at))
    return shown + sum(upper.holds(point) for point in lower.unseen())
