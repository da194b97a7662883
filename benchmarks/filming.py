"""Bot games at lively tables, saved as H.264 and watched from the file, as `unoref score` would."""

import zlib
from collections.abc import Sequence
from pathlib import Path

from calibration.eye import TableEye
from scorekeeper.actions import Entry
from scorekeeper.events import Logged
from scorekeeper.referee import may_be_counting, referee_for
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.setup import Setup
from scorekeeper.views import View
from simulator.film import CARRY_S, REACH_S, film, timetable
from simulator.life import Life
from simulator.script import Gesture
from vision.sources.video import Video
from vision.types import Frame
from vision.video_writer import VideoWriter
from vision.watch import Watcher

VIDEOS = Path("runs/videos")  # filming takes several times as long as watching, so the files are kept
USUAL, SLOW, POOR = (10, (1280, 720)), (5, (1280, 720)), (5, (960, 540))  # frames a second, and size


def camera_for(setup: Setup, seed: int) -> tuple[int, tuple[int, int]]:
    """Plain UNO has the usual one. Rounds in which hands can fill up last twice as long, so none of those does."""
    if setup.spec.piece == "die":
        return POOR if seed % 2 else USUAL
    return SLOW if setup.spec.hand_limit or (setup.spec.is_other_edition and seed % 2) else USUAL


def video_of(setup: Setup, script: Sequence[Gesture], seed: int) -> Path:
    actions = repr([gesture.actions for gesture in script]).encode()
    path = VIDEOS / f"{setup.game}-{seed}-{zlib.crc32(actions):08x}.mp4"
    if not path.exists():
        VIDEOS.mkdir(parents=True, exist_ok=True)
        fps, size = camera_for(setup, seed)
        with VideoWriter(path, hasty=True) as writer:
            for shot in film(setup.game, script, seed=seed, fps=fps, size=size, life=Life.random(setup.seats, seed)):
                writer.write(Frame(*shot))
    return path


def filmed(setup: Setup, script: Sequence[Gesture], seed: int) -> tuple[tuple[Entry, ...], tuple[View, ...]]:
    """What the bots did, and what the camera made of it. The referee says when to look for counted cards."""
    timed = timetable(script, Life.random(setup.seats, seed))
    truth = tuple(Entry(action, start + REACH_S + CARRY_S) for gesture, start, _ in timed for action in gesture.actions)
    watcher, referee, sheet = Watcher(TableEye(setup.game)), referee_for(setup), ScoreSheet.of(setup)
    views = []
    for view, _ in watcher.follow(Video(video_of(setup, script, seed)).frames(watcher.wants)):
        views.append(view)
        for change in (event for event in referee.see(view) if isinstance(event, Logged)):
            sheet = sheet.rewritten(change.start, change.entries)
        watcher.counting = may_be_counting(sheet.state, referee)
    return truth, tuple(views)
