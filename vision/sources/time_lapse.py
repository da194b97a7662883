"""Tells a time-lapse from real time. Nothing in the file says which it is, but no real arm comes and goes so fast."""

from collections import deque

import cv2
import numpy as np

from vision.motion.difference import strongest, tone
from vision.types import Frame, Image

STEP_S = 0.1  # between looks
LONGEST_STEP_S = 0.14  # with fewer frames than this allows, real time looks like a time-lapse
LONGEST_SPAN_S = 0.35  # the same, of the three steps that are compared
CELLS = (32, 18)
SAME, CHANGED = 8, 22  # differences in a cell's tone. In plain values, dim light would leave only thrown cards.
LEAST_CELLS, MOST_CELLS = 4, 200  # that an arm covers in one step; more is a change of light or a knock
LEAST_MOVES, ENOUGH_MOVES = 20, 1000
# Of the cells that something covers, the share that are bare again at the next look.
# Games in real time give about 0.05 and up to 0.11. Eight times as fast, they give 0.3 to 0.7.
TIME_LAPSE_SHARE = 0.25


class TimeLapseDetector:
    def __init__(self) -> None:
        self._looks: deque[tuple[float, Image]] = deque(maxlen=4)
        self._moves = self._covered = self._bare_again = 0
        self._due = 0.0

    @property
    def is_time_lapse(self) -> bool:
        return self._moves >= LEAST_MOVES and self._bare_again > TIME_LAPSE_SHARE * self._covered

    def wants(self, t: float) -> bool:
        return t + 0.002 >= self._due and self._moves < ENOUGH_MOVES  # times are rounded to milliseconds

    def see(self, frame: Frame) -> None:
        if not self.wants(frame.t):
            return
        self._due = max(self._due + STEP_S, frame.t + STEP_S / 2)
        if self._looks and frame.t - self._looks[-1][0] > LONGEST_STEP_S:
            self._looks.clear()
        # The whole picture costs nothing more where the frame is watched too, as most of these are.
        sampled = cv2.resize(frame.image, (5 * CELLS[0], 5 * CELLS[1]), interpolation=cv2.INTER_NEAREST)
        self._looks.append((frame.t, tone(cv2.resize(sampled, CELLS, interpolation=cv2.INTER_AREA))))
        if len(self._looks) < 4 or frame.t - self._looks[0][0] > LONGEST_SPAN_S:
            return
        earlier, during, after = (strongest(cv2.absdiff(self._looks[at][1], self._looks[1][1])) for at in (0, 2, 3))
        covered = (earlier < SAME) & (during > CHANGED)
        if (count := int(np.count_nonzero(covered))) >= LEAST_CELLS and np.count_nonzero(during > SAME) <= MOST_CELLS:
            self._moves, self._covered = self._moves + 1, self._covered + count
            self._bare_again += int(np.count_nonzero(covered & (after < SAME)))
