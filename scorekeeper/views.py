"""What the camera saw, as plain values. Positions are pixels of the upright picture, with y pointing down."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.faces import Face

Point = tuple[float, float]


def point(at: complex) -> Point:
    return at.real, at.imag


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y = point
        return self.left - margin <= x <= self.right + margin and self.top - margin <= y <= self.bottom + margin


@dataclass(frozen=True, slots=True)
class Piece:
    """One die or one card."""

    center: Point
    size: float  # a die's edge, or a card's height
    angle: float = 0.0  # degrees clockwise: modulo 90 for a die, modulo 180 for a card
    odds: Mapping[Face, float] = field(default_factory=dict)  # the likely faces; the rest is "no UNO face"
    face: Face | None = None  # set only where the reader would stake a call on it
    symbol: str | None = None
    colour: str | None = None
    covered: bool = False  # a card that lies partly under another
    face_down: bool = False

    @property
    def confidence(self) -> float:
        return max(self.odds.values(), default=0.0)


@dataclass(frozen=True, slots=True)
class Track:
    """One piece in one place, over all the views that showed it there. One that is moved begins another track."""

    id: int
    piece: Piece  # its best pose, with the odds of all its readings. They are empty unless it lies.
    born: float
    seen: float  # when a view last showed it
    new_at: float | None = None  # when a view last showed it anew: as lying, as clear, or with another face
    readings: int = 1
    misses: int = 0  # views in a row that showed its place, and not it
    lies: bool = True  # it is on the table, and not in a hand
    is_gripped: bool = False  # every view so far has taken it for a card in a hand
    rest: float = 0.0  # the most seconds for which it has kept its pose
    was_clear: bool = False  # some view showed nothing on top of it
    returns: bool = False  # when it was new, such a card lay about there before

    @property
    def at(self) -> complex:
        return complex(*self.piece.center)

    @property
    def face(self) -> Face | None:
        """The likeliest."""
        return max(self.piece.odds, key=self.piece.odds.__getitem__, default=None)


@dataclass(frozen=True, slots=True)
class Reach:
    """An arm that came into the picture."""

    origin: Point  # where it crossed the picture's edge
    tip: Point  # the farthest that the hand went before it turned back
    t: float  # when it was there


@dataclass(frozen=True, slots=True)
class View:
    """The table at rest, and what stirred since the view before."""

    pieces: tuple[Piece, ...]
    size: tuple[int, int]  # the picture's width and height
    t: float = 0.0  # seconds; never falls within a game
    hidden: tuple[Box, ...] = ()  # under an arm or still moving, so nothing is known of these areas
    stirred: tuple[Box, ...] = ()  # where anything moved; a piece outside them was not touched
    reaches: tuple[Reach, ...] = ()  # in order of time
    blind: float = 0.0  # seconds since the view before in which the camera showed nothing of the table
    gripped: tuple[Piece, ...] = ()  # in or beside a hand, for the tracker alone to tell whether they lie
    tracks: tuple[Track, ...] | None = None  # what the tracker made of the pieces, which it then leaves out
    held: tuple[Track, ...] = ()  # cards that were read in a hand since the last play, once they are secret no longer
