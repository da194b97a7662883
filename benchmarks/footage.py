"""The rendered films that speed.py shows to the running program."""

import subprocess
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import av
import cv2
import numpy as np

from benchmarks.filming import VIDEOS
from models.words import RATE
from scorekeeper.actions import Play
from scorekeeper.faces import GameKind
from scorekeeper.setup import Setup
from simulator import card_game, dice_game
from simulator.film import CARRY_S, REACH_S, film, timetable
from simulator.life import Life
from simulator.script import TABLE
from tests.hearing.sounds import clip, pcm
from vision.photos import encode_jpeg
from vision.sources.video import Video
from vision.types import Frame
from vision.video_writer import VideoWriter

FPS = 30
LIFT_S = 0.15  # after letting go of a piece, until the hand is off it
PLAYERS = {"dice": ("north", "south"), "dare": ("north", "east", "south", "west")}
GRAIN = 3  # grey levels of a sensor's noise
KEY_FRAME_S, BIT_RATE = 2, 2_000_000  # as network cameras have them at 720p
SPARSE_FPS = 10


class Recording(NamedTuple):
    setup: Setup
    plays_end: list[int]  # for each play, the first frame in which its piece lies clear
    video: Path

    def jpegs(self) -> list[bytes]:
        return [encode_jpeg(frame.image) for frame in Video(self.video).frames()]

    def still(self, codec: str) -> list[bytes]:
        """The packets of a camera that shows one moment in mid-game, with new grain in each frame."""
        image = next(Video(self.video).frames(lambda t: t >= self.plays_end[0] / FPS + REACH_S)).image
        grain = np.empty(image.shape, np.int16)
        images = (
            cv2.add(image, cv2.randn(grain, (0,) * 3, (GRAIN,) * 3), dtype=cv2.CV_8U) for _ in range(KEY_FRAME_S * FPS)
        )
        if codec == "mjpeg":
            return list(map(encode_jpeg, images))
        encoder = av.CodecContext.create("libx264", "w")
        encoder.width, encoder.height = TABLE
        encoder.pix_fmt, encoder.bit_rate, encoder.framerate = "yuv420p", BIT_RATE, FPS
        encoder.options = {"preset": "veryfast", "tune": "zerolatency"}
        frames = (av.VideoFrame.from_ndarray(image, "bgr24") for image in images)
        return [bytes(packet) for frame in frames for packet in encoder.encode(frame)]

    def with_talk(self) -> Path:
        """With a synthetic voice that never pauses, and fewer frames, so that hours of it take minutes."""
        if not (path := self.video.with_suffix(".talk.mp4")).exists():
            talk = np.concatenate([clip("talk"), clip("uno"), clip("talk"), clip("red")])
            sound = pcm(np.resize(talk, round(Video(self.video).duration * RATE)))
            inputs = ["-i", self.video, "-f", "s16le", "-ar", str(RATE), "-i", "-"]
            output = ["-r", str(SPARSE_FPS), "-preset", "veryfast", "-f", "mp4", path.with_suffix(".part")]
            subprocess.run(["ffmpeg", "-v", "error", "-y", *inputs, *output], input=sound, check=True)
            path.with_suffix(".part").replace(path)
        return path


def record(game: GameKind, seed: int, quick: bool) -> Recording:
    """The first minute of a game of bots, or less if it is to be `quick`."""
    setup, seconds = Setup(game, PLAYERS[game], PLAYERS[game]), 20 if quick else 60
    bots = dice_game.play(setup, seed, mess=dice_game.Mess.only()) if game == "dice" else card_game.play(setup, seed)
    timed = list(takewhile(lambda row: row[1] < seconds, timetable(bots)))
    plays = [start for gesture, start, _ in timed if any(isinstance(action, Play) for action in gesture.actions)]
    path = VIDEOS / f"speed-{game}-{seed}-{seconds}.mp4"
    if not path.exists():
        VIDEOS.mkdir(parents=True, exist_ok=True)
        life = Life(setup.seats, holding=True, tossed=0.2, clutter=True, tilt=25)
        with VideoWriter(path) as writer:
            for shot in film(game, [gesture for gesture, _, _ in timed], seed=seed, fps=FPS, size=TABLE, life=life):
                writer.write(Frame(*shot))
    return Recording(setup, [round((start + REACH_S + CARRY_S + LIFT_S) * FPS) for start in plays], path)
