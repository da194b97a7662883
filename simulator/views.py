"""A script as the views that an imperfect eye would report, with no pictures in between."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from scorekeeper.faces import FACES, Face, GameKind
from scorekeeper.views import Box, Piece, Point, Reach, View
from simulator.script import CARD_SIZE, DIE_EDGE, SAME_SEAT, TABLE, Gesture, Prop

PICTURE = Box(0, 0, *TABLE)
GESTURE_S = 1.5
HAND_RADIUS = 75.0
MISREAD_CONFIDENCE = (0.5, 0.95)
USUAL_CONFIDENCE = (0.96, 0.999)
SHAKY_CONFIDENCE = (0.6, 0.96)
STAKED = 0.9  # the eye names a face from this confidence on


@dataclass(frozen=True, slots=True)
class Noise:
    missed: float = 0.03  # of the pieces, in each reading
    misread: float = 0.02  # with the truth second
    lasting: float = 0.1  # of the misreads: they stay until the piece moves
    shaky: float = 0.05  # of the right readings: no surer than a misread, so that confidence gives nothing away
    jitter: float = 0.02  # of a piece's size


PERFECT = Noise(0, 0, 0, 0, 0)
USUAL = Noise()


def views(game: GameKind, gestures: Iterable[Gesture], seed: int = 0, noise: Noise = USUAL) -> Iterator[View]:
    """One view each time that the table comes to rest. No gesture is taken before it is needed."""
    eye = _Eye(game, Random(seed), noise)
    t = 0.0
    table: tuple[Prop, ...] = ()
    resting: list[Gesture] = []
    stirred: list[Box] = []
    reaches: list[Reach] = []
    for gesture in gestures:
        t += GESTURE_S
        if gesture.kind == "bump":
            stirred.append(PICTURE)
        else:
            left = [other for other in resting if math.dist(other.origin, gesture.origin) < SAME_SEAT]
            resting = [other for other in resting if other not in left] + [gesture] * gesture.rests
            stirred += [_arm(other) for other in (*left, gesture)]
            stirred += [_around(prop.at, eye.size) for prop in _changed(table, gesture.table)]
            reaches.append(Reach(gesture.origin, gesture.tip, t - GESTURE_S / 2))
        table = gesture.table
        if gesture.pause > 0:
            hidden = tuple(map(_arm, resting))
            yield View(eye.read(table, hidden), TABLE, t, hidden, tuple(stirred), tuple(reaches))
            stirred, reaches = [], []
            t += gesture.pause


class _Eye:
    def __init__(self, game: GameKind, random: Random, noise: Noise) -> None:
        self.size = DIE_EDGE if game == "dice" else CARD_SIZE[1]
        self._game, self._random, self._noise = game, random, noise
        self._stuck: dict[Prop, dict[Face, float]] = {}  # a prop that moves is no longer its key

    def read(self, table: Sequence[Prop], hidden: Sequence[Box]) -> tuple[Piece, ...]:
        self._stuck = {prop: odds for prop, odds in self._stuck.items() if prop in table}
        pieces = []
        for index, prop in enumerate(table):
            above = [] if self._game == "dice" else [math.dist(prop.at, other.at) for other in table[index + 1 :]]
            visible = PICTURE.holds(prop.at) and not any(box.holds(prop.at) for box in hidden) and not _buried(above)
            if visible and self._random.random() >= self._noise.missed:
                pieces.append(self._piece(prop, covered=any(gap < CARD_SIZE[0] * 0.9 for gap in above)))
        self._random.shuffle(pieces)
        return tuple(pieces)

    def _piece(self, prop: Prop, *, covered: bool) -> Piece:
        x, y, size, turn = (self._random.gauss(0, self._noise.jitter) for _ in range(4))
        center = (prop.at[0] + x * self.size, prop.at[1] + y * self.size)
        angle = (prop.angle + math.degrees(turn)) % (90 if self._game == "dice" else 180)
        odds = self._odds(prop, prop.face) if prop.face else {}
        face = next((face for face, chance in odds.items() if chance >= STAKED), None)
        colour, symbol = face or (None, None)
        return Piece(center, self.size * (1 + size), angle, odds, face, symbol, colour, covered, prop.face is None)

    def _odds(self, prop: Prop, truth: Face) -> dict[Face, float]:
        random, noise = self._random, self._noise
        if prop in self._stuck:
            return self._stuck[prop]
        if prop.cocked:
            return {truth: random.uniform(0.2, 0.6), self._confused(truth): random.uniform(0.1, 0.4)}
        if random.random() < noise.misread:
            odds = _odds(self._confused(truth), truth, random.uniform(*MISREAD_CONFIDENCE))
            if random.random() < noise.lasting:
                self._stuck[prop] = odds
            return odds
        confidence = random.uniform(*(SHAKY_CONFIDENCE if random.random() < noise.shaky else USUAL_CONFIDENCE))
        return _odds(truth, self._confused(truth), confidence)

    def _confused(self, truth: Face) -> Face:
        """Another face: mostly one that has the colour or the symbol right."""
        anything = truth.is_wild or self._random.random() < 0.2
        while True:
            face = self._random.choice(FACES[self._game])
            if face != truth and (anything or face.colour == truth.colour or face.symbol == truth.symbol):
                return face


def _odds(first: Face, second: Face, confidence: float) -> dict[Face, float]:
    return {first: confidence, second: (1 - confidence) * 0.9}


def _buried(gaps: Sequence[float]) -> bool:
    """Whether no corner of a card shows, given how far off each card above it lies."""
    width = CARD_SIZE[0]
    return any(gap < width * 0.15 for gap in gaps) or sum(gap < width * 0.45 for gap in gaps) >= 3


def _changed(before: Sequence[Prop], after: Sequence[Prop]) -> list[Prop]:
    return sorted({*before} ^ {*after}, key=lambda prop: (prop.id, prop.at))


def _around(point: Point, radius: float) -> Box:
    return Box(point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius)


def _arm(gesture: Gesture) -> Box:
    hand, (x, y) = _around(gesture.tip, HAND_RADIUS), gesture.origin
    return Box(min(hand.left, x), min(hand.top, y), max(hand.right, x), max(hand.bottom, y))
