"""Yes-or-no maps over the cells of a thumbnail. A place among the cells is a complex number: column, and row."""

from functools import cache

import cv2
import numpy as np

from vision.types import Array

Mask = Array  # rows × columns of bool


def grown(mask: Mask, cells: int) -> Mask:
    return cv2.dilate(mask.view(np.uint8), _square(2 * cells + 1)).view(bool)


@cache
def _square(side: int) -> Array:
    return np.ones((side, side), np.uint8)


def border(mask: Mask) -> Mask:
    """The part of `mask` that lies along the picture's edge."""
    rim = mask.copy()
    rim[1:-1, 1:-1] = False
    return rim


def parts_with(mask: Mask, seeds: Mask) -> Mask:
    """The connected parts of `mask` that hold any of the `seeds`."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    kept = np.bincount(labels[seeds & mask], minlength=count) > 0
    return mask if kept[1:].all() else kept[labels]


def disc(shape: tuple[int, ...], centre: complex, radius: float) -> Mask:
    canvas = np.zeros(shape, np.uint8)
    return cv2.circle(canvas, (round(centre.real), round(centre.imag)), round(radius), 1, cv2.FILLED).view(bool)


def cell_of(place: complex, mask: Mask) -> tuple[int, int]:
    """The row and column of the nearest cell."""
    return min(max(round(place.imag), 0), mask.shape[0] - 1), min(max(round(place.real), 0), mask.shape[1] - 1)


def enlarged(mask: Mask, like: Array) -> Mask:
    """At the size of the picture `like`."""
    return cv2.resize(mask.view(np.uint8), like.shape[1::-1], interpolation=cv2.INTER_NEAREST).view(bool)
