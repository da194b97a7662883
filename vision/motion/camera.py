"""Gives each frame as if the camera had never moved, and knows when it shows nothing of the table."""

import math
from itertools import combinations
from typing import Literal, NamedTuple

import cv2
import numpy as np

from scorekeeper.views import Box
from vision.motion.difference import NEUTRAL, detail, tone
from vision.motion.grid import Grid
from vision.motion.masks import Mask, enlarged, grown
from vision.motion.stabiliser import Stabiliser, warped_back
from vision.types import Array, Frame, Image, turned_size

BLACK = 16  # a picture with nothing brighter shows nothing
ALIKE = 0.45  # a correlation of detail above which two thumbnails show one table from one place
CLEARLY = 0.25  # by which a turned picture must correlate better
COARSE = 16  # cells along each side, in which a cloth's pattern is averaged away
FEATURELESS = 14  # the strongest detail in the picture of a covered lens
UPHEAVAL = 0.6  # the share of the picture that changes when the camera is moved or covered
UNLIKE = 14  # tones
FARTHEST = 0.1  # of the picture's width: any farther, and too much of the first picture is out of view
QUARTER_TURNS = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}

Trouble = Literal["blind", "moved"]


class Steadied(NamedTuple):
    """A frame as it came, and what it takes to bring it back into place."""

    thumbnail: Image
    tone: Image
    source: Frame
    turns: int
    warp: Array | None

    def image(self) -> Image:
        turned = _turned(self.source.image, self.turns)
        return turned if self.warp is None else warped_back(turned, self.warp)


class Camera:
    """One placing of the camera, from the picture that it first gave."""

    def __init__(self, first: Image, area: Box, turns: int = 0) -> None:
        self.turns = turns  # quarter turns that bring the picture the right way round
        self.grid = Grid(_turned(first, turns), area)
        self._stabiliser = Stabiliser()
        self._tone = tone(self.grid.thumbnail(_turned(first, turns)))
        self._detail = detail(self._tone)

    def steadied(self, frame: Frame, people: Mask) -> Steadied | Trouble:
        """`people` is where they were last seen. After "moved", this camera is of no further use."""
        bare = enlarged(~grown(people, 2), self._detail).view(np.uint8)
        likeness, seen = self._seen(frame, self.turns, bare)
        if seen and cv2.minMaxLoc(cv2.extractChannel(seen[0], 1))[1] < BLACK:
            return "blind"
        if likeness < ALIKE:
            other, turns = max((self._seen(frame, turns, bare)[0], turns) for turns in range(4))
            if other > max(likeness + CLEARLY, ALIKE):
                turned = self._seen(frame, turns, bare)
                # A patterned cloth that has shifted may by chance fit better upside down. What lies on it will not.
                if seen is None or (turned[1] and 2 * self._coarse_change(turned[1][1]) < self._coarse_change(seen[1])):
                    self.turns, (likeness, seen) = turns, turned
        if seen is None:
            return "moved"
        thumbnail, tones, details = seen
        warp = self._stabiliser.warp
        self._stabiliser.follow(details, people, frame.t)
        if likeness < ALIKE and warp is self._stabiliser.warp and _is_upheaval(tones, self._tone):
            return "moved" if cv2.norm(cv2.absdiff(details, NEUTRAL), cv2.NORM_INF) > FEATURELESS else "blind"
        self._tone, self._detail, warp = tones, details, self._stabiliser.warp
        if not self._stabiliser.is_displaced(self.grid.thumbnail_size):
            return Steadied(thumbnail, tones, frame, self.turns, None)
        middle = np.array([*self.grid.thumbnail_size, 2]) / 2
        if np.abs(warp @ middle - middle).max() > FARTHEST * max(self.grid.thumbnail_size):
            return "moved"
        thumbnail, tones = warped_back(thumbnail, warp), warped_back(tones, warp)
        return Steadied(thumbnail, tones, frame, self.turns, self.grid.for_picture(warp))

    def _coarse_change(self, tones: Image) -> float:
        now, before = (cv2.resize(it, (COARSE, COARSE), interpolation=cv2.INTER_AREA) for it in (tones, self._tone))
        return cv2.norm(now, before, cv2.NORM_L1)

    def _seen(self, frame: Frame, turns: int, bare: Array) -> tuple[float, tuple[Image, Image, Array] | None]:
        """How like the last frame's `bare` parts it is when turned so; and its thumbnail, its tone and its detail."""
        if frame.size != turned_size(self.grid.size, turns):
            return -1.0, None
        thumbnail = self.grid.thumbnail(_turned(frame.image, turns))
        tones = tone(thumbnail)
        details = detail(tones)
        return _correlation(details, self._detail, bare), (thumbnail, tones, details)


def _turned(image: Image, turns: int) -> Image:
    return cv2.rotate(image, QUARTER_TURNS[turns]) if turns else image


def _correlation(one: Array, other: Array, where: Array) -> float:
    """From three squared distances, which OpenCV sums in whole numbers."""
    flat = np.full_like(one, NEUTRAL)
    first, second, apart = (cv2.norm(*pair, cv2.NORM_L2SQR, where) for pair in combinations((flat, one, other), 2))
    return (first + second - apart) / 2 / (math.sqrt(first * second) + 1)


def _is_upheaval(now: Image, before: Image) -> bool:
    return bool((cv2.absdiff(now, before)[::3, ::3].max(axis=2) > UNLIKE).mean() > UPHEAVAL)
