"""The row of speed.py that gives the latency in processor time, which other work on the machine does not lengthen."""

import tempfile
import threading
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.figure import Figure
from benchmarks.footage import FPS, LIFT_S, Recording, record
from benchmarks.live import PLAYS, SEED, in_time
from scorekeeper.actions import Play
from scorekeeper.faces import GameKind
from unoref import heap
from unoref.live import sources
from unoref.live.table import LiveTable
from vision.sources import State
from vision.sources.video import Video
from vision.types import Frame


class _Reel:
    """A camera whose clock runs only while the capture thread works, or waits for a frame."""

    def __init__(self, video: Path, first: int) -> None:
        self.name, self.trouble = "reel", ""
        self.state: State = "running"
        self.table: LiveTable | None = None
        self.shown: dict[float | None, float] = {}  # each play's time in the game, and when the game first had it
        self.ended = threading.Event()
        self._frames, self._due = Video(video).frames(lambda t: t >= self._due), first / FPS
        self._given: tuple[float, float] | None = None  # the last frame's time, and the thread's

    def read(self, pace: float) -> Frame | None:
        if self.table is None or self.ended.is_set():
            time.sleep(0.01)
            return None
        if self._given:
            t, worked = self._given[0], time.thread_time() - self._given[1]
            self._due = t + max(pace, worked)
            with self.table.hold() as game:
                self.shown = {it.t: t + worked for it in game.log if isinstance(it.action, Play)} | self.shown
        if frame := next(self._frames, None):
            self._given = frame.t, time.thread_time()
        else:
            self.ended.set()
        return frame

    def close(self) -> None:
        self.state = "ended"


def promptness(game: GameKind, quick: bool, films: int) -> Figure:
    """Each showing begins a frame later, so that other frames are watched."""
    heap.tune()
    waits: list[float] = []
    for showing in count():
        waits += _waits(record(game, SEED + showing % films, quick), showing // films)
        if quick or len(waits) >= PLAYS:
            break
    return in_time(waits)


def _waits(recording: Recording, first: int) -> list[float]:
    reel = _Reel(recording.video, first)
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(sources, "opened", return_value=reel),
        closing(LiveTable(Path(folder), sources.Choice("pipe", "-"), recording.setup.game)) as table,
    ):
        table.start(recording.setup, watched=True)
        time.sleep(0.1)  # for the loop that this has replaced to end
        reel.table = table
        reel.ended.wait()
    clear = [frame / FPS for frame in recording.plays_end]
    return [min((when for when in reel.shown.values() if when > t - LIFT_S), default=np.inf) - t for t in clear]
