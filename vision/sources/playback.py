"""Frames that could come at any speed, played in real time."""

import time
from collections.abc import Callable, Iterator

from scorekeeper.errors import UnorefError
from vision.sources import State, Timing
from vision.types import Frame

Film = Callable[[Callable[[float], bool]], Iterator[Frame]]  # given which times are wanted, it yields those frames

IDLE_S = 0.2


class Playback:
    """A slow machine plays it slowly and skips nothing, so the same film always gives the same game."""

    def __init__(self, name: str, film: Film, timing: Timing) -> None:
        self.name = name
        self.state: State = "starting"
        self.trouble = ""
        self._film, self._timing = film, timing
        self._frames: Iterator[Frame] | None = None
        self._next: Frame | None = None
        self._t = self._wanted_from = self._shown_at = 0.0

    def read(self, pace: float) -> Frame | None:
        if self.state == "running":
            self._wanted_from = self._t + pace
        frame = self._next = self._next or self._take()
        if frame is None:
            time.sleep(IDLE_S)
            return None
        due = self._shown_at + (frame.t - self._t) / self._timing.speed
        early = due - time.monotonic() if self.state == "running" else 0
        time.sleep(min(max(early, 0), IDLE_S))
        if early > IDLE_S:
            return None
        self.state, self._next, self._t, self._shown_at = "running", None, frame.t, time.monotonic()
        return frame

    def close(self) -> None:
        self.state, self._frames, self._next = "ended", None, None  # the frames and their decoder refer back to this

    def _take(self) -> Frame | None:
        if self.state == "ended":
            return None
        try:
            frames = self._frames = self._frames or self._film(lambda t: t >= self._wanted_from)
            return next(frame for frame in frames if frame.t >= self._wanted_from)
        except StopIteration:
            self.state = "ended"
        except UnorefError as error:
            self.state, self.trouble = "ended", str(error)
        return None
