"""The one rule for every picture and reading that leaves unoref: with cards about, only what lies still is shown.

A held card has to get past three independent checks to be seen: the mask of people, the test for movement, and a
search of the whole picture for cards, each of which is covered unless it is known to lie on the table.
"""

import math
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np

from calibration.camera.area import in_pixels
from models.specs import PLAIN_CARDS, SPECS
from scorekeeper.faces import GameKind
from scorekeeper.views import Box, Piece, View
from vision.eye import Eye
from vision.halvings import Halvings
from vision.motion.difference import difference, tone
from vision.motion.grid import WHOLE_PICTURE
from vision.motion.masks import Mask, disc, enlarged, grown, parts_with
from vision.photos import shrunk
from vision.types import Image

THUMBNAIL = 384  # pixels along the longer side; a mask has half as many cells
STEP_S, STEPS = 0.5, 3  # a picture is compared with this many earlier ones, so far apart
TREMBLE = 0.06  # the share of an edge's contrast by which a still picture may change
SEARCH_S = 1.0  # between searches while cards are about; whatever has come since is covered because it moved
REMEMBERED_S = 300.0  # for which cards are taken to be about, after the last was seen
MARGIN = 4  # cells round whatever moves or is a person
COVER, WINDOW = 0.8, 0.62  # the radius that is covered, or shown, round a card, in card heights
AROUND = 0.9  # piece sizes from its centre, within which the table is shown in a kept video
SAME_PILE = 0.45  # card heights between the centres of cards that lie on one another
RESTLESS = 0.04  # a card with more than this share of its cells moving is not lying
FROSTED = 24  # pixels across: enough to aim a camera by, too few to read a card


class People(NamedTuple):
    """As the camera's mask has them, in pixels."""

    bodies: Sequence[Box] = ()
    held: Sequence[Box] = ()
    area: Box = WHOLE_PICTURE  # in fractions of the picture; nobody was looked for outside it


class Leave(NamedTuple):
    """Which cards may be shown."""

    at_once: Collection[Piece] = ()  # the referee knows that they have been played or laid down
    if_lying: Collection[Piece] | None = ()  # None: any card


@dataclass(frozen=True, slots=True)
class Inspection:
    """What was found in one picture. With no cards about, nothing is `unsafe`."""

    size: tuple[int, int]
    held: Mask
    unsafe: Mask | None = None
    cards: tuple[Piece, ...] = ()
    lying: tuple[Piece, ...] = ()
    changed: Mask | None = None  # since the view that the referee's cards were read from

    def hidden(self, leave: Leave) -> Mask:
        if self.unsafe is None:
            return self.held
        allowed = [card for card in self.lying if leave.if_lying is None or _is_among(card, leave.if_lying)]
        secret = [it for it in self.cards if not (it.face_down or it in allowed or _is_among(it, leave.at_once))]
        played = self._discs(leave.at_once, WINDOW)
        played = played if self.changed is None else played & ~self.changed
        shown = (self._discs(allowed, WINDOW) | played) & ~self._discs(secret, WINDOW / 2)
        return ((self.unsafe | self._discs(secret, COVER)) & ~shown) | self.held

    def picture(self, image: Image, leave: Leave) -> Image:
        """`image`, at any size, frosted where it is hidden."""
        return _frosted(image, self.hidden(leave))

    def table_alone(self, image: Image, leave: Leave, view: View, people: People, changed: Mask) -> Image:
        """Stricter, for a picture that may leave the house. The mask of people can miss a face that keeps still.

        So nothing is shown but the pieces of `view` and the table between them, and that only where nobody is and
        nothing has `changed` since.
        """
        known = [piece for piece in view.pieces if piece.face or piece.face_down]
        table = self._discs(view.pieces, AROUND).astype(np.uint8)
        if known:
            cv2.fillConvexPoly(table, cv2.convexHull(cv2.findNonZero(self._discs(known, AROUND).view(np.uint8))), 1)
        bodies = _filled(self.held.shape, self.size, [*people.bodies, *people.held, *view.hidden])
        return _frosted(image, self.hidden(leave) | (table == 0) | grown(bodies | changed, MARGIN // 2))

    def view(self, view: View, leave: Leave) -> View:
        """With only the pieces that can be seen in the picture."""
        hidden = self.hidden(leave)
        pieces = tuple(piece for piece in view.pieces if not (hidden & self._discs([piece], 0.1)).any())
        return replace(view, pieces=pieces, gripped=())

    def without_cards(self, view: View) -> View:
        """For a game of dice, whose reader takes the numerals of a card for dice."""
        cards = [card for card in self.cards if not card.face_down] if self.unsafe is not None else []
        loose = (it for it in view.pieces if all(math.dist(it.center, on.center) > WINDOW * on.size for on in cards))
        return replace(view, pieces=tuple(loose))

    def _discs(self, pieces: Collection[Piece], radius: float) -> Mask:
        return _discs(self.held.shape, self.size, pieces, radius)


class Inspector:
    """For one camera. Any thread may call it."""

    def __init__(self) -> None:
        self._eye = Eye(PLAIN_CARDS)
        self._lock = Lock()
        self._earlier: deque[tuple[float, Image]] = deque(maxlen=STEPS + 1)
        self._cards: tuple[Piece, ...] = ()
        self._searched: tuple[float, Image] | None = None
        self._cards_seen_at = -math.inf
        self._viewed: Image | None = None

    def look_for(self, game: GameKind) -> None:
        """An edition's cards need its own models. In any other game, the cards to hide are taken for plain UNO's."""
        spec = SPECS[game] if SPECS[game].has_cards else PLAIN_CARDS
        if spec is not self._eye.spec:
            self._eye = Eye(spec)

    def sees_cards(self, t: float) -> bool:
        return t - self._cards_seen_at < REMEMBERED_S

    def wants(self, t: float) -> bool:
        return not self._earlier or t - self._earlier[-1][0] >= STEP_S

    def remember(self, image: Image, t: float) -> None:
        """A frame that it `wants`, to tell later what has moved."""
        with self._lock:
            self._earlier.append((t, _tones(image)))

    def inspect(
        self, image: Image, t: float, people: People, *, expects_cards: bool, is_view: bool = False
    ) -> Inspection:
        """`is_view` marks the picture that the referee is shown."""
        tones, size = _tones(image), (image.shape[1], image.shape[0])
        shape = (tones.shape[0] // 2, tones.shape[1] // 2)
        bodies, held = (_filled(shape, size, boxes) for boxes in (people.bodies, people.held))
        with self._lock:
            cards = self._search(image, tones, t, is_strict=expects_cards or self.sees_cards(t))
            viewed = self._viewed = tones if is_view else self._viewed
            if not (expects_cards or self.sees_cards(t)):
                return Inspection(size, held & bool(cards))  # the mask alone takes fingers round dice for cards
            moving = self._moving(tones, t, shape)
        is_comparable = viewed is not None and viewed.shape == tones.shape
        changed = grown(difference(tones, viewed), MARGIN) if viewed is not None and is_comparable else moving
        in_hand = held | parts_with(bodies, grown(moving, 1))
        unseen = ~_filled(shape, size, [in_pixels(people.area, image)])
        unsafe = grown(moving | bodies | held, MARGIN) | unseen
        return Inspection(size, held, unsafe, cards, _lying(cards, size, moving, in_hand | unseen), changed)

    def changed(self, image: Image) -> Mask:
        """Since the last view. Everything, if there has been none like it."""
        tones, viewed = _tones(image), self._viewed
        if viewed is None or viewed.shape != tones.shape:
            return np.ones((tones.shape[0] // 2, tones.shape[1] // 2), bool)
        return difference(tones, viewed)

    def _search(self, image: Image, tones: Image, t: float, *, is_strict: bool) -> tuple[Piece, ...]:
        if self._searched and self._searched[1].shape == tones.shape:
            searched_at, before = self._searched
            if (is_strict and 0 <= t - searched_at < SEARCH_S) or not difference(tones, before).any():
                self._cards_seen_at = t if any(card.face for card in self._cards) else self._cards_seen_at
                return self._cards
        self._searched, self._cards = (t, tones), self._eye.read(image)
        if any(card.face for card in self._cards):
            self._cards_seen_at = t
        return self._cards

    def _moving(self, tones: Image, t: float, shape: tuple[int, int]) -> Mask:
        """Everything, until it has watched for long enough to tell."""
        earlier = [(then, old) for then, old in self._earlier if old.shape == tones.shape and then != t]
        if not earlier or t - earlier[0][0] < (STEPS - 1) * STEP_S:
            return np.ones(shape, bool)
        moving: Mask = np.logical_or.reduce([difference(tones, old, TREMBLE) for _, old in earlier])
        return moving


def _frosted(image: Image, hidden: Mask) -> Image:
    if not hidden.any():
        return image
    roughly = Halvings(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)).nearest(4 * FROSTED / max(image.shape))[0]
    grey = shrunk(roughly, FROSTED)
    frosted = cv2.cvtColor(cv2.resize(grey, image.shape[1::-1]), cv2.COLOR_GRAY2BGR)
    return cv2.copyTo(image, enlarged(~hidden, image).view(np.uint8), frosted)


def _lying(cards: Sequence[Piece], size: tuple[int, int], moving: Mask, in_hand: Mask) -> tuple[Piece, ...]:
    """Those that keep still and that nobody touches. The cards of a fan overlap, so if one is held, all are."""
    places = [_discs(moving.shape, size, [card], 0.5) for card in cards]
    held = [place for place in places if (place & in_hand).any() or moving[place].mean() > RESTLESS]
    if not held:
        return tuple(cards)
    fans = parts_with(_discs(moving.shape, size, cards, 0.3), np.logical_or.reduce(held))
    return tuple(card for card in cards if not (fans & _discs(moving.shape, size, [card], 0.1)).any())


def _is_among(card: Piece, pieces: Collection[Piece]) -> bool:
    return any(math.dist(card.center, piece.center) < SAME_PILE * piece.size for piece in pieces)


def _tones(image: Image) -> Image:
    width, height = (2 * max(round(side * THUMBNAIL / max(image.shape) / 2), 1) for side in image.shape[1::-1])
    return tone(cv2.resize(cv2.resize(image, (2 * width, 2 * height)), (width, height)))


def _discs(shape: tuple[int, ...], size: tuple[int, int], pieces: Collection[Piece], radius: float) -> Mask:
    scale, mask = shape[1] / size[0], np.zeros(shape, bool)
    for piece in pieces:
        x, y = (min(max(at * scale, 0), cells - 1) for at, cells in zip(piece.center, shape[::-1], strict=True))
        mask |= disc(shape, complex(x, y), radius * piece.size * scale)
    return mask


def _filled(shape: tuple[int, int], size: tuple[int, int], boxes: Sequence[Box]) -> Mask:
    scale, mask = shape[1] / size[0], np.zeros(shape, bool)
    for left, top, right, bottom in boxes:
        mask[int(top * scale) : math.ceil(bottom * scale), int(left * scale) : math.ceil(right * scale)] = True
    return mask
