"""Finds the places worth reading, at every size, by running one small network over a pyramid of the picture."""

import math
from collections.abc import Iterable, Iterator

import cv2

from models.codec import peaks
from models.specs import Mark, Spec
from vision.network import open_network
from vision.types import Image

AREA = 640 * 360  # of the pyramid's finest level
STEP = 3  # between levels; one level spans a little more than this in sizes
GRID = 16  # the network's sides are multiples of this
MOST_MARKS = 300


class Finder:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._network = open_network(spec.path("finder"))

    def find(self, image: Image) -> list[Mark]:
        """The marks in the picture, best first."""
        marks = []
        for level in self._pyramid(image):
            (maps,) = self._network.run(None, {"pictures": level[None]})
            zoom = (level.shape[1] / image.shape[1], level.shape[0] / image.shape[0])
            marks += peaks(maps[0], self._spec, self._spec.faintest, zoom)
        marks = [mark for mark in marks if mark.size >= self._spec.smallest]
        return self._distinct(sorted(marks, key=lambda mark: -mark.score)[:MOST_MARKS])

    def _pyramid(self, image: Image) -> Iterator[Image]:
        height, width = image.shape[:2]
        zoom, (smallest, largest) = math.sqrt(AREA / (width * height)), self._spec.sizes
        while True:
            image = _resized(image, *(max(round(side * zoom / GRID), 1) * GRID for side in (width, height)))
            yield image
            if max(width, height) * zoom <= 1.1 * largest or min(width, height) * zoom / STEP < max(smallest, GRID):
                return
            zoom /= STEP

    def _distinct(self, best_first: Iterable[Mark]) -> list[Mark]:
        kept: list[Mark] = []
        for mark in best_first:
            if not any(self._same_place(mark, better) for better in kept):
                kept.append(mark)
        return kept

    def _same_place(self, one: Mark, other: Mark) -> bool:
        small, large = sorted((one.size, other.size))
        near = math.dist(one.center, other.center) < self._spec.kinds[one.kind].spacing * small
        return one.kind == other.kind and near and large < 2 * small


def _resized(image: Image, width: int, height: int) -> Image:
    """Halving is many times faster than OpenCV's general area filter, and the last short step needs no filter."""
    while image.shape[1] > 1.8 * width and image.shape[0] > 1.8 * height:
        even = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]
        image = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(image, (width, height))
