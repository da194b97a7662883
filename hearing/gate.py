"""Cuts a stream of sound at its pauses, and lets through only the stretches in which a voice may be."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearing.sound import Samples
from models.words import RATE

STEP = RATE // 20  # samples. The lengths below are in these steps.
PAUSE = 5  # ends a stretch, and is kept on either side of it
SHORTEST = 2  # loud steps; a click has fewer
LONGEST, OVERLAP = 76, 18  # talk with no pause is cut, and the pieces overlap by the length of a slow word
ROOM = 40  # the quietest of the last so many steps is the level of the room
ABOVE_THE_ROOM = 1.7  # times its level
BELOW_THE_VOICE = 0.06  # of the stretch's loudest level, under which an echo counts as a pause
SILENT = 5e-5
VOICE_BAND = slice(200 * STEP // RATE, 4000 * STEP // RATE)
TAPER = np.hanning(STEP).astype(np.float32) ** 0.5  # keeps a hum out of that band


class Stretch(NamedTuple):
    samples: Samples
    start: float  # in seconds of the stream
    whole: tuple[float, float]  # in seconds of the stretch. A word outside them is whole in the one before or after.


class Gate:
    def __init__(self) -> None:
        self._left = np.zeros(0, np.float32)  # less than a step
        self._steps = [np.zeros(STEP, np.float32)] * PAUSE
        self._count = 0  # of the steps so far
        self._levels = deque([0.0], maxlen=ROOM)
        self._loudest, self._loud, self._quiet = 0.0, 0, 0  # its level, the loud steps, and the steps since
        self._was_cut = False

    def stretches(self, samples: Samples) -> Iterator[Stretch]:
        """Those that end within `samples`."""
        sound = np.concatenate([self._left, samples], dtype=np.float32)
        whole = len(sound) // STEP * STEP
        steps, self._left = sound[:whole].reshape(-1, STEP), sound[whole:]
        levels = np.linalg.norm(np.fft.rfft(steps * TAPER)[:, VOICE_BAND], axis=1) / STEP
        for step, level in zip(steps, levels.tolist(), strict=True):
            self._take(step, level)
            if self._quiet >= PAUSE:
                if self._loud >= SHORTEST:
                    yield self._stretch(is_cut=False)
                self._steps, self._loudest, self._loud, self._was_cut = self._steps[-PAUSE:], 0.0, 0, False
            elif len(self._steps) >= LONGEST:
                yield self._stretch(is_cut=True)
                self._steps, self._loudest, self._was_cut = self._steps[-OVERLAP:], self._loudest / 2, True

    def _take(self, step: Samples, level: float) -> None:
        self._steps.append(step)
        self._levels.append(level)
        self._count += 1
        if level > max(SILENT, ABOVE_THE_ROOM * min(self._levels), BELOW_THE_VOICE * self._loudest):
            self._loudest, self._loud, self._quiet = max(self._loudest, level), self._loud + 1, 0
        else:
            self._quiet += 1

    def _stretch(self, *, is_cut: bool) -> Stretch:
        steps, edge = len(self._steps), OVERLAP / 2 - 1  # a word between two pieces is then heard in both
        start, first, last = (
            it * STEP / RATE for it in (self._count - steps, edge * self._was_cut, steps - edge * is_cut)
        )
        return Stretch(np.concatenate(self._steps), start, (first, last))
