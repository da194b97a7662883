"""Notices a mirrored picture: the reader knows print only the right way round, so it is surer of one side.

Each piece has a vote, from 1 for the picture as it is believed to be, to -1 for its mirror image.
"""

import numpy as np

from vision.types import Array

UNSURE = 0.05  # readings this weak are all alike
TURNING_POINT = 2.0  # so two pieces in one picture never overturn what was believed
SETTLED = 5.0
MEMORY = 0.7  # of the evidence so far; the same pieces are seen again and again, and are no new proof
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

    def overturned_by(self, votes: Array) -> bool:
        """Count one picture's votes. True if they have changed the belief."""
        self._support = MEMORY * self._support + float(np.clip(votes, -1, 1).sum())
        if self._support >= -TURNING_POINT:
            return False
        self.mirrored, self._support = not self.mirrored, -self._support
        return True


def votes_of_numerals(believed: Array, flipped: Array) -> Array:
    """From the odds of each piece's likeliest numeral. What is no numeral either way has little say."""
    return np.clip(np.log((believed + UNSURE) / (flipped + UNSURE)), -1, 1) * np.maximum(believed, flipped) ** 2


def votes_of_examples(believed: Array, flipped: Array) -> Array:
    """From each piece's strangeness. What is like no example either way has no say."""
    return np.where(np.minimum(believed, flipped) < 1, flipped - believed, 0)
