"""Finds the places worth reading, at every size, by running one small network over a pyramid of the picture."""

import math
from collections.abc import Iterable, Iterator
from statistics import median

import numpy as np

from models.codec import peaks
from models.specs import Mark, Spec
from vision.halvings import Halvings
from vision.network import open_network
from vision.recognition.close_up import reconsidered
from vision.recognition.contrast import stretched, whitened
from vision.types import Image

AREA = 640 * 360  # of the pyramid's finest level
STEP = 3  # between levels; one level spans a little more than this in sizes
GRID = 16  # the network's sides are multiples of this
MOST_MARKS = 300
MOST_CLOSE_UPS = 8
SURE, LIKELY = 0.8, 0.5
SMALL, FINER = 1.35, 1.6  # times the network's least size, under which pieces get one more level; and that level's zoom
ODD_SIZE = 0.4  # of a score, for a mark e times too large or too small


class Finder:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._network = open_network(spec.path("finder"))

    def find(self, image: Image) -> list[Mark]:
        """The marks in the picture, best first."""
        halvings, (height, width) = Halvings(image), image.shape[:2]
        zoom = math.sqrt(AREA / (width * height))
        marks = [mark for level in self._pyramid(halvings, width, height, zoom) for mark in self._marks(level, image)]
        if self._are_small(marks, zoom):
            marks += self._marks(halvings.resized(*_on_grid(width, height, FINER * zoom)), image)
        return self._looked_at_closely(self._distinct(_best_first(marks)[:MOST_MARKS]), halvings)

    def _marks(self, level: Image, image: Image) -> list[Mark]:
        (maps,) = self._network.run(None, {"pictures": (whitened if self._spec.has_cards else stretched)(level)[None]})
        zoom = (level.shape[1] / image.shape[1], level.shape[0] / image.shape[0])
        marks = peaks(maps[0], self._spec, self._spec.faintest, zoom)
        return [mark for mark in marks if mark.size >= self._spec.smallest]

    def _are_small(self, marks: list[Mark], zoom: float) -> bool:
        """Whether the pieces are at the low end of what the network finds, so that it has probably missed some."""
        sizes = [zoom * mark.size for mark in marks if mark.score > LIKELY]
        return self._spec.looks_again and bool(sizes) and median(sizes) < SMALL * self._spec.sizes[0]

    def _looked_at_closely(self, marks: list[Mark], halvings: Halvings) -> list[Mark]:
        """A mark that is looked at again may fade, or move onto another."""
        doubtful = [mark for mark in marks if mark.score < self._spec.doubtful][:MOST_CLOSE_UPS]
        if not doubtful:
            return marks
        marks = [
            reconsidered(mark, halvings, self._network, self._spec) if mark in doubtful else mark for mark in marks
        ]
        return self._distinct(_best_first(mark for mark in marks if mark.score >= self._spec.faintest))

    def _pyramid(self, halvings: Halvings, width: int, height: int, zoom: float) -> Iterator[Image]:
        smallest, largest = self._spec.sizes
        while True:
            yield (level := halvings.resized(*_on_grid(width, height, zoom)))
            if max(width, height) * zoom <= 1.1 * largest or min(width, height) * zoom / STEP < max(smallest, GRID):
                return
            zoom, halvings = zoom / STEP, Halvings(level)

    def _distinct(self, best_first: list[Mark]) -> list[Mark]:
        """Two levels may find one mark, and so may two cells of a level."""
        kinds, sizes = np.array([mark.kind for mark in best_first], int), np.array([mark.size for mark in best_first])
        centers = np.array([complex(*mark.center) for mark in best_first])
        small, large = np.minimum.outer(sizes, sizes), np.maximum.outer(sizes, sizes)
        spacings = np.array([kind.spacing for kind in self._spec.kinds])[kinds]
        same = (kinds == kinds[:, None]) & (abs(centers - centers[:, None]) < spacings * small) & (large < 2 * small)
        kept, taken = [], np.zeros(len(best_first), bool)
        for index, mark in enumerate(best_first):
            if not taken[index]:
                kept.append(mark)
                taken |= same[index]
        return kept


def _on_grid(width: int, height: int, zoom: float) -> tuple[int, int]:
    return max(round(width * zoom / GRID), 1) * GRID, max(round(height * zoom / GRID), 1) * GRID


def _best_first(marks: Iterable[Mark]) -> list[Mark]:
    """The pieces on a table are of one size, so a mark of another size counts for less."""
    listed = list(marks)
    usual = median([mark.size for mark in listed if mark.score > SURE] or [0])
    return sorted(listed, key=lambda mark: ODD_SIZE * abs(math.log(mark.size / (usual or mark.size))) - mark.score)
