"""From pixels to the reader's input, and from the finder's output to marks. Training and reading share both."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from models.specs import CHANNELS, CROP, STRIDE, Mark, MarkSpec, Spec
from scorekeeper.views import Point

Array = NDArray[Any]
MOST_OVERSAMPLING = 4
TINY = 1e-4  # no network is surer than this


def cut(image: Array, marks: Sequence[Mark], spec: Spec) -> Array:
    """An upright square crop about each mark."""
    crops = np.empty((len(marks), CROP, CROP, 3), np.uint8)
    for crop, mark in zip(crops, marks, strict=True):
        crop[:] = square(image, mark.center, mark.size * spec.kinds[mark.kind].span, mark.angle, CROP)
    return crops


def square(image: Array, center: Point, span: float, angle: float, side: int) -> Array:
    """The `span` pixels about `center`, turned back by `angle` and scaled to `side`."""
    large = side * min(math.ceil(span / side / 1.3), MOST_OVERSAMPLING)  # a warp alone would alias
    matrix = cv2.getRotationMatrix2D(center, angle, large / span)
    matrix[:, 2] += (large - 1) / 2 - np.array(center)
    warped = cv2.warpAffine(image, matrix, (large, large), borderMode=cv2.BORDER_REPLICATE)
    if large == 3 * side:  # the same as the area filter, in half the time
        return cv2.blur(warped, (3, 3))[1::3, 1::3]
    return cv2.resize(warped, (side, side), interpolation=cv2.INTER_AREA)


def log_odds(score: float) -> float:
    return math.log(max(score, TINY) / max(1 - score, TINY))


def chance(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


def peaks(maps: Array, spec: MarkSpec, least: float, zoom: tuple[float, float]) -> list[Mark]:
    """The marks that score at least `least`, in the pixels of the picture that was scaled by `zoom` for the finder."""
    marks = []
    for kind, logits in enumerate(maps[::CHANNELS]):
        summits = (logits >= cv2.dilate(logits, None)) & (logits > log_odds(least))
        cells = (divmod(at, logits.shape[1]) for at in np.flatnonzero(summits).tolist())
        marks += [mark_at(maps, spec, kind, cell, zoom) for cell in cells]
    return marks


def mark_at(maps: Array, spec: MarkSpec, kind: int, cell: tuple[int, int], zoom: tuple[float, float]) -> Mark:
    row, column = cell
    logit, dx, dy, log_size, cos, sin = maps[kind * CHANNELS : (kind + 1) * CHANNELS, row, column].tolist()
    center = ((column + 0.5 + dx) * STRIDE / zoom[0] - 0.5, (row + 0.5 + dy) * STRIDE / zoom[1] - 0.5)
    size = spec.typical_size * math.exp(log_size) / math.sqrt(zoom[0] * zoom[1])
    return Mark(kind, center, size, math.degrees(math.atan2(sin, cos)) / spec.kinds[kind].symmetry, chance(logit))
