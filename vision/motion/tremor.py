"""Tells held cards from lying ones: no hand keeps a card as still as a table does."""

import math
from collections import deque
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from models.arms import MASK_STRIDE
from vision.motion.camera import Steadied
from vision.motion.difference import detail
from vision.motion.masks import Mask, grown
from vision.types import Array

STEP_S, STEPS = 0.5, 3  # the latest frame is compared with this many earlier ones, so far apart
STILL, STILL_IN_SWAY = 0.07, 0.25  # pixels of the thumbnail; the second is what the stabiliser leaves of a sway
POINTS, FEWEST_POINTS = 12, 3  # that are tracked in each group of cards
WINDOW = (7, 7)


class _Earlier(NamedTuple):
    t: float
    detail: Array
    warp: Array | None


class Tremor:
    """Optical flow over a whole group of cards, whose median ignores a shadow or a finger that crosses them."""

    def __init__(self) -> None:
        self._earlier: deque[_Earlier] = deque(maxlen=STEPS)

    def remember(self, frame: Steadied, t: float) -> None:
        if not self._earlier or t - self._earlier[-1].t >= STEP_S:
            self._earlier.append(_Earlier(t, detail(frame.tone), frame.warp))

    def moving(self, cards: Mask, covered: Mask, frame: Steadied) -> Mask:
        """The groups of `cards` that have shifted of late, or of which too little is not `covered` to tell."""
        if len(self._earlier) < STEPS or not cards.any():
            return cards
        now, slack, moving = detail(frame.tone), self._slack(frame), cards.copy()
        count, labels = cv2.connectedComponents(cards.view(np.uint8))
        for group in (labels == label for label in range(1, count)):
            around = grown(group, 1) if np.count_nonzero(group) < POINTS else group
            cells = np.argwhere(around & ~covered)[:, ::-1]
            points = ((cells[:: len(cells) // POINTS + 1] + 0.5) * MASK_STRIDE - 0.5).astype(np.float32)
            if all(_shift(now, earlier.detail, points) < slack for earlier in self._earlier):
                moving &= ~group
        return moving

    def _slack(self, frame: Steadied) -> float:
        is_steady = all(np.array_equal(frame.warp, earlier.warp) for earlier in self._earlier)  # type: ignore[arg-type]
        return STILL if is_steady else STILL_IN_SWAY


def _shift(now: Array, before: Array, points: Array) -> float:
    if len(points) < FEWEST_POINTS:
        return np.inf
    # A pyramid would let a shadow or a patterned cloth mislead it, and a large shift need not be measured well.
    found, tracked, _ = cv2.calcOpticalFlowPyrLK(now, before, points, None, winSize=WINDOW, maxLevel=0)
    flow = (found - points)[tracked.ravel() > 0]
    # A hand moves all points one way. Noise moves each another way, and cancels in the median.
    return math.hypot(*map(median, flow.T.tolist())) if len(flow) >= FEWEST_POINTS else np.inf
