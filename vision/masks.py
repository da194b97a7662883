"""Yes-or-no maps over the cells of a thumbnail."""

import cv2
import numpy as np

from scorekeeper.views import Box, Point
from vision.types import Array

Mask = Array  # rows × columns of bool

TILE = 3  # cells along a side of the smallest box


def grown(mask: Mask, cells: int) -> Mask:
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * cells + 1,) * 2, np.uint8)).view(bool)


def closed(mask: Mask, cells: int) -> Mask:
    """`mask` with gaps of up to twice `cells` filled in."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, np.ones((2 * cells + 1,) * 2, np.uint8)).view(bool)


def without_specks(mask: Mask) -> Mask:
    return mask & (cv2.boxFilter(mask.view(np.uint8), -1, (3, 3), normalize=False) >= 3)


def disc(shape: tuple[int, ...], centre: Point, radius: float) -> Mask:
    canvas = np.zeros(shape, np.uint8)
    return cv2.circle(canvas, (round(centre[0]), round(centre[1])), round(radius), 1, cv2.FILLED).view(bool)


def boxes(mask: Mask, size: tuple[int, int]) -> tuple[Box, ...]:
    """Rectangles that together cover `mask`, in the pixels of a picture of `size`."""
    rows, columns = mask.shape
    tiles = np.logical_or.reduceat(np.logical_or.reduceat(mask, range(0, rows, TILE)), range(0, columns, TILE), axis=1)
    xs = [min(round(i * TILE * size[0] / columns), size[0]) for i in range(tiles.shape[1] + 1)]
    ys = [min(round(i * TILE * size[1] / rows), size[1]) for i in range(tiles.shape[0] + 1)]
    found: list[Box] = []
    tops: dict[tuple[int, int], int] = {}  # each run of tiles in the row above, and the row where it began
    for row, steps in enumerate(np.diff(np.pad(tiles, ((0, 1), (1, 1))))):
        ends = np.flatnonzero(steps).tolist()
        runs = {run: tops.pop(run, row) for run in zip(ends[::2], ends[1::2], strict=True)}
        found += [Box(xs[left], ys[top], xs[right], ys[row]) for (left, right), top in tops.items()]
        tops = runs
    return tuple(found)
