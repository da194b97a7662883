"""Where the pixels of a thumbnail, and the cells of its masks, lie in the picture."""

import math

import cv2
import numpy as np

from models import arms
from scorekeeper.views import Box, Point
from vision.motion.masks import Mask, cell_of, disc
from vision.types import Array, Image

TILE = 2  # cells along a side of the smallest box
BAR = 6  # the most that any pixel of a black bar shows
WHOLE_PICTURE = Box(0.0, 0.0, 1.0, 1.0)


class Grid:
    """It covers the play area only, less any black bars. A cell is `arms.MASK_STRIDE` pixels of the thumbnail."""

    def __init__(self, image: Image, area: Box = WHOLE_PICTURE) -> None:
        """`area` is in shares of the picture's width and height."""
        height, width = image.shape[:2]
        self.size = width, height
        across, down = _bars(image)
        left, top = max(int(area.left * width), across), max(int(area.top * height), down)
        right, bottom = min(round(area.right * width), width - across), min(round(area.bottom * height), height - down)
        self._corner, self._extent = np.array([left, top]), np.maximum([right - left, bottom - top], 1)
        zoom = math.sqrt(math.prod(arms.SIZE) / self._extent.prod())
        self.thumbnail_size = [max(round(side * zoom / arms.GRID), 1) * arms.GRID for side in self._extent.tolist()]
        self.shape = self.thumbnail_size[1] // arms.MASK_STRIDE, self.thumbnail_size[0] // arms.MASK_STRIDE
        self._cell = self._extent / self.shape[::-1]
        self._to_picture = np.eye(3)
        self._to_picture[:2] = np.column_stack([np.diag(self._cell / arms.MASK_STRIDE), self._corner])
        self._from_picture = np.linalg.inv(self._to_picture)

    def thumbnail(self, image: Image) -> Image:
        """By halvings, which are many times faster than OpenCV's general area filter."""
        (left, top), (width, height) = self._corner, self._extent
        small, (columns, rows) = image[top : top + height, left : left + width], self.thumbnail_size
        for times in (4, 2, 1):
            small = cv2.resize(small, (times * columns, times * rows))
        return small

    def for_picture(self, warp: Array) -> Array:
        """An affine warp of the thumbnail, as the same warp of the whole picture."""
        return self._to_picture @ warp @ self._from_picture

    def pixel(self, cell: complex) -> Point:
        x, y = (self._corner + self._cell * (cell.real + 0.5, cell.imag + 0.5)).round().tolist()
        return x, y

    def holds(self, mask: Mask, point: Point, radius: float = 0) -> bool:
        """Whether any cell of `mask` lies within `radius` pixels of `point`."""
        place = complex(*((point - self._corner) / self._cell - 0.5))
        cells = radius / self._cell[0]
        return bool(mask[cell_of(place, mask)] or (cells > 1 and (mask & disc(self.shape, place, cells)).any()))

    def boxes(self, mask: Mask) -> tuple[Box, ...]:
        """Rectangles that together cover `mask`."""
        rows, columns = self.shape
        tiles = mask.reshape(rows // TILE, TILE, columns // TILE, TILE).any(axis=(1, 3))
        xs, ys = (
            (start + step * np.arange(0, cells + 1, TILE)).round().astype(int).tolist()
            for start, step, cells in zip(self._corner, self._cell, (columns, rows), strict=True)
        )
        found: list[Box] = []
        tops: dict[tuple[int, int], int] = {}  # each run of tiles in the row above, and the row where it began
        for row, steps in enumerate(np.diff(np.pad(tiles, ((0, 1), (1, 1))))):
            ends = steps.nonzero()[0].tolist()
            runs = {run: tops.pop(run, row) for run in zip(ends[::2], ends[1::2], strict=True)}
            found += [Box(xs[left], ys[top], xs[right], ys[row]) for (left, right), top in tops.items()]
            tops = runs
        return tuple(found)

    def border_point(self, cell: complex, heading: complex) -> Point:
        """Where a line from `cell` leaves the whole picture."""
        start, step = self.pixel(cell), (self._cell * (heading.real, heading.imag)).tolist()
        axes = zip(start, step, self.size, strict=True)
        steps = min((((side if along > 0 else 0) - at) / along for at, along, side in axes if along), default=0)
        return round(start[0] + steps * step[0]), round(start[1] + steps * step[1])


def _bars(image: Image) -> tuple[int, int]:
    """The width of the black bars at the sides, and the height of those above and below. They come in pairs."""
    x, y, width, height = cv2.boundingRect(cv2.threshold(cv2.extractChannel(image, 1), BAR, 1, cv2.THRESH_BINARY)[1])
    across, down = min(x, image.shape[1] - x - width), min(y, image.shape[0] - y - height)
    return (across, down) if 8 * width * height > image[..., 0].size else (0, 0)
