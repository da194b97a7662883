"""Ink on a blank card. Lengths are in card heights, from the card's centre, with y pointing down."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.views import Point
from simulator.render import paint
from simulator.render.paint import Array, Colour

WIDTH_PX, HEIGHT_PX = 144, 224
WIDTH = WIDTH_PX / HEIGHT_PX
_MARGIN_PX = 8  # round a stencil, for its outline and shadow
_SUPERSAMPLING = 3


@dataclass(frozen=True, slots=True)
class Relief:
    """The line round a symbol, and the shadow that lifts it off the card."""

    ink: Colour
    outline: float = 0.0
    shadow: Point = (0.0, 0.0)

    def scaled(self, factor: float) -> "Relief":
        return Relief(self.ink, self.outline * factor, (self.shadow[0] * factor, self.shadow[1] * factor))


def blank(paper: Colour) -> Array:
    return paint.flat(WIDTH_PX, HEIGHT_PX, paper)


def fill(card: Array, shape: Array, ink: Colour) -> None:
    paint.polygon(card, _pixels(shape), ink)


def trace(card: Array, shape: Array, ink: Colour, weight: float) -> None:
    paint.stroke(card, _pixels(shape), ink, weight * HEIGHT_PX - 1, closed=True)


def stencil(shapes: Sequence[Array]) -> Array:
    """The shapes as one mask from 0 to 1, centred on their origin."""
    scale = HEIGHT_PX * _SUPERSAMPLING
    reach = np.ceil(np.abs(np.vstack(shapes)).max(axis=0) * HEIGHT_PX).astype(int) + 1
    mask = np.zeros(2 * _SUPERSAMPLING * reach[::-1], np.uint8)
    for shape in shapes:
        cv2.fillPoly(mask, [(shape * scale + reach * _SUPERSAMPLING).astype(np.int32)], 255)
    return cv2.resize(mask, 2 * reach, interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def sized(mask: Array, height: float, stretch: float = 1.0, widest: float = WIDTH) -> Array:
    """A mask at a given height, squeezed if it would be too wide."""
    return paint.fitted(mask, widest * HEIGHT_PX, height * HEIGHT_PX, stretch)


def warped(mask: Array, slant: float = 0.0, degrees: float = 0.0) -> Array:
    """A mask leaning to the right and turned clockwise, with room made for it."""
    size = np.array(mask.shape[::-1])
    linear = cv2.getRotationMatrix2D((0, 0), -degrees, 1)[:, :2] @ [[1, -slant], [0, 1]]
    room = np.ceil(np.abs(linear) @ size).astype(int)
    return cv2.warpAffine(mask, np.column_stack([linear, (room - 1 - linear @ (size - 1)) / 2]), room)


def stamp(card: Array, mask: Array, at: Point, ink: Colour, relief: Relief | None = None) -> None:
    """Print a mask with its middle at a spot."""
    if relief:
        mask = cv2.copyMakeBorder(mask, *[_MARGIN_PX] * 4, cv2.BORDER_CONSTANT)
        rim = _grown(mask, relief.outline * HEIGHT_PX)
        shift = np.column_stack([np.eye(2), np.multiply(relief.shadow, HEIGHT_PX)])
        _press(card, np.maximum(rim, cv2.warpAffine(rim, shift, rim.shape[::-1])), at, relief.ink)
    _press(card, mask, at, ink)


def _grown(mask: Array, pixels: float) -> Array:
    whole, part = divmod(pixels, 1)
    for step in range(int(whole) + 1):  # crosses and squares in turn grow it about evenly all round
        larger = cv2.dilate(mask, cv2.getStructuringElement((cv2.MORPH_CROSS, cv2.MORPH_RECT)[step % 2], (3, 3)))
        mask = larger if step < whole else cv2.addWeighted(larger, part, mask, 1 - part, 0)
    return mask


def _press(card: Array, mask: Array, at: Point, ink: Colour) -> None:
    left, top = (round(edge) for edge in _pixels(np.array(at)) - (np.array(mask.shape[::-1]) - 1) / 2)
    paint.stamp(card, ink, mask, left, top)


def _pixels(points: Array) -> Array:
    return points * HEIGHT_PX + ((WIDTH_PX - 1) / 2, (HEIGHT_PX - 1) / 2)
