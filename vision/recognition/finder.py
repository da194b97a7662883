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
from vision.recognition.dice import UNLIKE
from vision.types import Image

AREA = 640 * 360  # of the pyramid's finest level
STEP = 3  # between levels; one level spans a little more than this in sizes
GRID = 16  # the network's sides are multiples of this
MOST_MARKS = 300
MOST_CLOSE_UPS = 8
SURE = 0.8
ENOUGH_FOR_SIZE = 4  # sure marks
ODD_SIZE = 0.4  # of a score, for a mark e times too large or too small


class Finder:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._network = open_network(spec.path("finder"))

    def find(self, image: Image) -> list[Mark]:
        """The marks in the picture, best first."""
        marks, halvings = [], Halvings(image)
        for level in self._pyramid(halvings, *image.shape[1::-1]):
            (maps,) = self._network.run(None, {"pictures": level[None]})
            zoom = (level.shape[1] / image.shape[1], level.shape[0] / image.shape[0])
            marks += peaks(maps[0], self._spec, self._spec.faintest, zoom)
            if self._has_found_their_size(marks, self._spec.sizes[1] / max(zoom)):
                break
        marks = [mark for mark in marks if mark.size >= self._spec.smallest]
        return self._looked_at_closely(self._distinct(_best_first(marks)[:MOST_MARKS]), halvings)

    def _has_found_their_size(self, marks: list[Mark], largest: float) -> bool:
        """Whether no die of this table can be above `largest`. A card may be held to the lens, and must be found."""
        sure = [mark.size for mark in marks if mark.score > SURE and mark.size >= self._spec.smallest]
        return not self._spec.has_cards and len(sure) >= ENOUGH_FOR_SIZE and UNLIKE * median(sure) <= largest

    def _looked_at_closely(self, marks: list[Mark], halvings: Halvings) -> list[Mark]:
        """A mark that is looked at again may fade, or move onto another."""
        doubtful = [mark for mark in marks if mark.score < self._spec.doubtful][:MOST_CLOSE_UPS]
        if not doubtful:
            return marks
        marks = [
            reconsidered(mark, halvings, self._network, self._spec) if mark in doubtful else mark for mark in marks
        ]
        return self._distinct(_best_first(mark for mark in marks if mark.score >= self._spec.faintest))

    def _pyramid(self, halvings: Halvings, width: int, height: int) -> Iterator[Image]:
        zoom, (smallest, largest) = math.sqrt(AREA / (width * height)), self._spec.sizes
        while True:
            columns, rows = (max(round(side * zoom / GRID), 1) * GRID for side in (width, height))
            yield (level := halvings.resized(columns, rows))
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


def _best_first(marks: Iterable[Mark]) -> list[Mark]:
    """The pieces on a table are of one size, so a mark of another size counts for less."""
    listed = list(marks)
    usual = median([mark.size for mark in listed if mark.score > SURE] or [0])
    return sorted(listed, key=lambda mark: ODD_SIZE * abs(math.log(mark.size / (usual or mark.size))) - mark.score)
