"""Brushes that every drawing shares. Pictures are 8-bit blue-green-red; masks are floats from 0 to 1."""

import colorsys
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scorekeeper.views import Point

Array = NDArray[Any]
Colour = tuple[float, float, float]
T = TypeVar("T")

SUBPIXEL_BITS = 4


class Sprite(NamedTuple):
    """Ready to be stamped."""

    colour: Array | Colour
    mask: Array
    left: int
    top: int


def pick(rng: Generator, options: Sequence[T], weights: Sequence[float] | None = None) -> T:
    if weights is None:
        return options[int(rng.integers(len(options)))]
    edges = np.cumsum(weights)
    return options[int(np.searchsorted(edges, rng.uniform(0, edges[-1])))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def hsv(hue: float, saturation: float, value: float) -> Colour:
    """`hue` is in degrees."""
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return 255 * blue, 255 * green, 255 * red


def any_colour(rng: Generator) -> Colour:
    """As likely to be near white, near black or drab as to be vivid."""
    saturation, value = pick(
        rng, [((0, 0.15), (0.7, 1)), ((0, 0.5), (0.03, 0.25)), ((0, 0.6), (0.2, 0.9)), ((0.6, 1), (0.35, 1))]
    )
    return hsv(rng.uniform(0, 360), rng.uniform(*saturation), rng.uniform(*value))


def shade(colour: Colour, gain: float) -> Colour:
    return min(colour[0] * gain, 255), min(colour[1] * gain, 255), min(colour[2] * gain, 255)


def brightness(colour: Colour) -> float:
    return 0.11 * colour[0] + 0.59 * colour[1] + 0.3 * colour[2]


def flat(width: int, height: int, colour: Colour) -> Array:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def noise(rng: Generator, width: int, height: int, grain: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit spread, with blotches `grain` pixels tall and `stretch` times as wide."""
    coarse = rng.standard_normal((int(height / grain) + 2, int(width / grain / stretch) + 2), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Generator, width: int, height: int, grain: float) -> Array:
    return sum(noise(rng, width, height, max(grain / 3**octave, 1.5)) * 0.8 * 0.5**octave for octave in range(3))  # type: ignore[return-value]


def mix(under: Array, over: Array | Colour, mask: Array) -> Array:
    """`over` laid on `under` through `mask`."""
    if isinstance(over, tuple):
        over = flat(under.shape[1], under.shape[0], over)
    mask = np.clip(mask, 0, 1, dtype=np.float32)
    return cv2.blendLinear(over, under, mask, 1 - mask)


def scaled(image: Array, gain: Array) -> Array:
    """`image` under light that varies from pixel to pixel."""
    gain = gain.astype(np.float32, copy=False)
    return cv2.multiply(image, cv2.merge([gain] * 3) if gain.ndim == 2 else gain, dtype=cv2.CV_8U)


def stamp(canvas: Array, sprite: Array | Colour, mask: Array, left: int, top: int) -> None:
    """Blend a sprite into the canvas, clipped at the canvas's edges."""
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + mask.shape[1], canvas.shape[1]), min(top + mask.shape[0], canvas.shape[0])
    if x0 < x1 and y0 < y1:
        part = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
        over = flat(x1 - x0, y1 - y0, sprite) if isinstance(sprite, tuple) else sprite[part]
        under = canvas[y0:y1, x0:x1]
        # In bytes, this takes two thirds of the time of `mix`.
        share = cv2.cvtColor(cv2.convertScaleAbs(mask[part], alpha=255), cv2.COLOR_GRAY2BGR)
        cv2.add(cv2.multiply(over, share, scale=1 / 255), cv2.multiply(under, ~share, scale=1 / 255), under)


def place(canvas: Array, sprite: Array | Colour, mask: Array, at: Point, angle: float = 0, scale: float = 1) -> None:
    """Stamp a sprite with its middle at `at`, turned clockwise by `angle` degrees."""
    middle = (mask.shape[1] / 2, mask.shape[0] / 2)
    for placed in posed(canvas, sprite, mask, pose(middle, at, angle, (scale, scale))):
        stamp(canvas, *placed)


def pose(pivot: Point, at: Point, angle: float, scales: Point) -> Array:
    """The affine matrix that scales a sprite along its own axes, turns it clockwise, and puts `pivot` at `at`."""
    linear = cv2.getRotationMatrix2D((0, 0), -angle, 1)[:, :2] * scales
    return np.column_stack([linear, at - linear @ pivot])


def posed(canvas: Array, sprite: Array | Colour, mask: Array, matrix: Array) -> list[Sprite]:
    """What falls on the canvas of a sprite that `matrix` moves: one piece, or none."""
    height, width = mask.shape
    corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]]) @ matrix.T
    left, top = np.maximum(np.floor(corners.min(0)), 0).astype(int).tolist()
    right, bottom = np.minimum(np.ceil(corners.max(0)), canvas.shape[1::-1]).astype(int).tolist()
    if left >= right or top >= bottom:
        return []
    matrix, size = matrix - [[0, 0, left], [0, 0, top]], (right - left, bottom - top)
    if not isinstance(sprite, tuple):
        # One more pixel all round keeps black out of the edge, in a fraction of the time of warping with that border.
        padded = cv2.copyMakeBorder(sprite, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        sprite = cv2.warpAffine(padded, matrix @ [[1, 0, -1], [0, 1, -1], [0, 0, 1]], size)
    return [Sprite(sprite, cv2.warpAffine(mask, matrix, size), left, top)]


def _fixed(points: Any) -> Array:
    return np.round(np.asarray(points) * 2**SUBPIXEL_BITS).astype(np.int32)


def polygon(canvas: Array, points: Any, colour: Colour | float) -> None:
    cv2.fillPoly(canvas, [_fixed(points)], colour, cv2.LINE_AA, SUBPIXEL_BITS)


def stroke(canvas: Array, points: Any, colour: Colour | float, width: float, closed: bool = False) -> None:
    cv2.polylines(canvas, [_fixed(points)], closed, colour, max(round(width), 1), cv2.LINE_AA, SUBPIXEL_BITS)


def oval(canvas: Array, at: Point, radii: Point, colour: Colour | float, angle: float = 0, width: int = -1) -> None:
    centre, axes = _fixed(at).tolist(), _fixed(radii).tolist()
    cv2.ellipse(canvas, centre, axes, angle, 0, 360, colour, width, cv2.LINE_AA, SUBPIXEL_BITS)


def rounded(width: int, height: int, radius: float, inset: float = 0) -> Array:
    """The mask of a rectangle with round corners."""
    x, y = (np.abs(np.arange(n, dtype=np.float32) - (n - 1) / 2) - (n / 2 - inset - radius) for n in (width, height))
    return np.clip(max(radius, 0.5) + 0.5 - np.hypot(np.maximum(x, 0), np.maximum(y, 0)[:, None]), 0, 1)


def grown(mask: Array, pixels: int) -> Array:
    """`mask` made bolder, or thinner for a negative number."""
    if pixels == 0:
        return mask
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * abs(pixels) + 1,) * 2)
    return cv2.dilate(mask, disc) if pixels > 0 else cv2.erode(mask, disc)


def cropped(mask: Array) -> Array:
    """`mask` without its empty margins."""
    left, top, width, height = cv2.boundingRect((mask > 0.05).astype(np.uint8))
    return mask[top : top + height, left : left + width] if width else mask


def fitted(mask: Array, width: float, height: float, stretch: float = 1) -> Array:
    """`mask` at `height`, widened by `stretch`, and squeezed if it would be wider than `width`."""
    natural = mask.shape[1] * stretch * height / mask.shape[0]
    if natural > width:
        natural, height = width, height * (width / natural) ** 0.6
    return cv2.resize(mask, (max(round(natural), 1), max(round(height), 1)), interpolation=cv2.INTER_AREA)
