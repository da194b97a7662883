"""Notices a mirrored picture: the reader knows print only the right way round, so it is surer of one side."""

import numpy as np

from vision.types import Array

UNSURE = 0.05  # readings this weak are all alike
MOST_PER_PIECE = 1.0
TURNING_POINT = 2.5  # so no fewer than three pieces can overturn what was believed
SETTLED = 5.0
MEMORY = 0.6  # of the evidence so far; the same pieces are seen again and again, and are no new proof
RECHECK = 8  # once settled, one picture in this many is checked


class Mirror:
    def __init__(self, mirrored: bool = False) -> None:
        self.mirrored = mirrored
        self._support = 0.0  # for what is believed
        self._pictures = 0

    def is_due(self) -> bool:
        """Whether the picture at hand is worth reading both ways."""
        self._pictures += 1
        return self._support < SETTLED or self._pictures % RECHECK == 0

    def overturned_by(self, believed: Array, flipped: Array) -> bool:
        """Weigh each piece's best odds as it is believed to be, and flipped. True if the belief has changed."""
        votes = np.clip(np.log((believed + UNSURE) / (flipped + UNSURE)), -MOST_PER_PIECE, MOST_PER_PIECE)
        self._support = MEMORY * self._support + float(votes.sum())
        if self._support > -TURNING_POINT:
            return False
        self.mirrored, self._support = not self.mirrored, -self._support
        return True
