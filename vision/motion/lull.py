"""Saves the work of watching while the picture stays as it was."""

import cv2

from vision.halvings import Halvings
from vision.types import Frame, Image

GLIMPSE = (80, 45)
SAME = 14  # the most by which grain or a codec changes any colour of any pixel of a glimpse
LONGEST_S = 5.0  # between frames that are watched all the same, to follow a slow change of light


class Lull:
    """Begins with a frame that was watched, at a table that had been still for a while."""

    def __init__(self, watched: Frame) -> None:
        self._size, self._glimpse, self._until = watched.size, _glimpse(watched), watched.t + LONGEST_S
        self.passed_over: Frame | None = None  # the latest, unless a frame just like it is watched next

    def passes_over(self, frame: Frame) -> bool:
        """After False, this lull is over."""
        if frame.size != self._size or cv2.norm(_glimpse(frame), self._glimpse, cv2.NORM_INF) > SAME:
            return False
        self.passed_over = frame if frame.t < self._until else None
        return self.passed_over is not None


def _glimpse(frame: Frame) -> Image:
    """Of the whole picture and not only the play area, as the page shows it all."""
    return Halvings(frame.at_least((4 * GLIMPSE[0], 4 * GLIMPSE[1]))).resized(*GLIMPSE)
