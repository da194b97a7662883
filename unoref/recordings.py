"""Photos and videos as views, for the commands that work on files."""

import math
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Protocol

import click

from calibration.eye import TableEye
from calibration.profiles.archive import load_profile
from hearing.ear import calls_in
from hearing.sound import NoSoundError, Samples, joined, tracks
from hearing.taught import Example
from scorekeeper.calls import Call
from scorekeeper.faces import GameKind
from scorekeeper.session import Game
from scorekeeper.views import View
from unoref.annotated_video import annotated_frame
from vision.sources.recording import Recording
from vision.sources.video import Video
from vision.types import Frame, Image
from vision.video_writer import SOUND_RATE, VideoWriter
from vision.watch import Reads, Snapshot, Watcher

SAME_CALL_S = 0.5  # one word that is heard on two tracks is placed at most this far apart


class Bar(Protocol):
    pos: int

    def update(self, n_steps: int) -> None: ...


def progress(
    length: int, label: str, *, shown: bool = True, beside_output: bool = False
) -> AbstractContextManager[Bar]:
    """A bar on standard error, if that is a terminal. Where results scroll past on it, they are the progress."""
    shown = shown and sys.stderr.isatty() and not (beside_output and sys.stdout.isatty())
    return click.progressbar(length=length, label=label, file=sys.stderr, hidden=not shown)


def eye_for(game: GameKind, profile: Path | None) -> TableEye:
    return TableEye(game, load_profile(profile, game) if profile else None)


def read_still(image: Image, eye: Reads) -> View:
    return View(eye.read(image), (image.shape[1], image.shape[0]))


def watch_video(video: Video | Recording, eye: TableEye, bar: Bar, game: Game | None = None) -> Iterator[Snapshot]:
    """A `game` that is given each view before the next is asked for says when to look for counted cards."""
    watcher = Watcher(eye, eye.area)
    for snapshot in watcher.follow(_counted(video.frames(watcher.wants), video, bar)):
        yield snapshot
        watcher.counting = game is not None and game.may_be_counting


def calls_in_file(path: Path, examples: Sequence[Example]) -> list[Call]:
    """Each track is heard alone, so that music on one drowns no voice on another."""
    calls: list[Call] = []
    for sound in tracks(path):
        for call in calls_in(sound, examples):
            same = [known for known in calls if known.word == call.word and abs(known.t - call.t) < SAME_CALL_S]
            if all(call.odds > known.odds for known in same):
                calls = [*(known for known in calls if known not in same), call]
    return sorted(calls, key=lambda call: call.t)


def sound_of(recording: Recording) -> Iterator[Samples] | None:
    """For a saved video. It is read once the frames have run out, when the start of each file is known."""

    def pieces() -> Iterator[Samples]:
        yield from joined(recording.paths, recording.starts, SOUND_RATE)

    for path in recording.paths:
        with suppress(NoSoundError):
            tracks(path)
            return pieces()
    return None


def referee(game: Game, snapshots: Iterator[Snapshot], recording: Recording, examples: Sequence[Example]) -> list[Call]:
    """Gives `game` the views and the calls, in order of time. Returns the calls."""
    coming, heard, files_heard = deque[Call](), list[Call](), 0

    def hear_until(t: float) -> None:
        nonlocal files_heard
        for path, start in list(zip(recording.paths, recording.starts, strict=False))[files_heard:]:
            files_heard += 1
            with suppress(NoSoundError):
                coming.extend(call._replace(t=round(start + call.t, 2)) for call in calls_in_file(path, examples))
        while coming and coming[0].t <= t:
            heard.append(coming.popleft())
            game.hear(heard[-1])

    for view, _ in snapshots:
        hear_until(view.t)
        game.see(view)
    hear_until(math.inf)
    game.finish()
    return heard


def watch_and_draw(video: Recording, eye: TableEye, game: Game, writer: VideoWriter, bar: Bar) -> Iterator[Snapshot]:
    """As `watch_video`, and writes every frame with what `game` believed drawn on it."""
    watcher, view = Watcher(eye, eye.area), None

    def written() -> Iterator[Frame]:
        for frame in _counted(video.frames(), video, bar):
            yield frame
            writer.write(Frame(annotated_frame(frame, watcher, view, game), frame.t))

    for snapshot in watcher.follow(written()):
        view = snapshot.view
        yield snapshot
        watcher.counting = game.may_be_counting


def _counted(frames: Iterator[Frame], video: Video | Recording, bar: Bar) -> Iterator[Frame]:
    """`bar` counts the video's seconds."""
    for frame in frames:
        if frame.t >= bar.pos + 1:
            bar.update(1)
        yield frame
    bar.update(max(0, round(video.duration) - bar.pos))
