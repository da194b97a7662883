"""The rows of speed.py that time the running program from outside."""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import numpy as np

from benchmarks.figure import Figure
from benchmarks.footage import FPS, LIFT_S, PLAYERS, Recording, record
from scorekeeper.faces import GameKind
from tests.vision.sources.stand_ins import Phone, until
from vision.sources.video import Video

MOST_WAIT_S, MOST_STILL, MOST_SCORE, MOST_MB, MOST_GROWTH_MB = 0.3, 1.3, 1.5, 220, 3
SEED = 1
PLAYS = 100  # of each game
STREAMS = {"mjpeg": "video/x-motion-jpeg", "h264": "video/h264"}
SETTLING_S = 4
PREVIEW_S = 0.16
UNOREF = [sys.executable, "-m", "unoref"]
# The program as it is, but for a video that is played without waiting.
HURRY = """
import functools, unoref.cli, unoref.commands.serve as serve, vision.sources
serve.LiveTable = functools.partial(serve.LiveTable, timing=vision.sources.Timing(speed=1e9))
unoref.cli.main()
"""
HURRIED = [sys.executable, "-c", HURRY]
DECODING = """
import cv2, sys
cv2.setNumThreads(1)
video = cv2.VideoCapture(sys.argv[1], cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
assert video.isOpened()
while video.read()[0]: pass
"""
DECODE = [sys.executable, "-c", DECODING]


class Page:
    """Follows the event stream and pulls the preview, as the dashboard does."""

    def __init__(self, process: subprocess.Popen[str], address: str) -> None:
        self.process, self.address = process, address
        self.camera: dict[str, Any] = {}
        self.on_game: Callable[[], None] = lambda: None
        for work in (self._follow, self._pull_previews):
            threading.Thread(target=work, daemon=True).start()

    def ask(self, path: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.address + path, data, {"Content-Type": "application/json"}, method=method)
        with urlopen(request) as response:
            return json.load(response)

    def megabytes(self, field: str) -> float:
        return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0]) / 1000

    def _follow(self) -> None:
        with suppress(Exception), urlopen(f"{self.address}/api/events") as events:  # it ends with the server
            for line in events:
                if line.startswith(b"event: camera"):
                    self.camera = json.loads(next(events).removeprefix(b"data:"))
                elif line.startswith(b"event: game"):
                    self.on_game()

    def _pull_previews(self) -> None:
        with suppress(Exception), closing(HTTPConnection(urlsplit(self.address).netloc)) as connection:
            while True:
                connection.request("GET", "/api/close-up.jpg")
                connection.getresponse().read()
                time.sleep(PREVIEW_S)


@contextmanager
def served(source: object, game: GameKind, command: list[str] = UNOREF) -> Iterator[Page]:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--source", str(source), "--game", game, "--data", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen([*command, "serve", *flags], stdout=subprocess.PIPE, text=True) as process:
            try:
                yield Page(process, re.findall(r"http://\S+", next(iter(process.stdout or ())))[0])
            finally:
                process.terminate()


@contextmanager
def streamed(jpeg: bytes) -> Iterator[Phone]:
    with Phone(np.zeros((8, 8, 3), np.uint8), FPS) as phone:
        phone.jpeg = jpeg
        yield phone


def latency(game: GameKind, quick: bool, films: int) -> Figure:
    """The `films` are shown in turn. A play that never reaches the page waits for the next, or for ever."""
    waits: list[float] = []
    recordings = (record(game, SEED + number, quick) for number in range(films))
    for recording, jpegs in cycle((recording, recording.jpegs()) for recording in recordings):
        waits += _waits(recording, jpegs)
        if quick or len(waits) >= PLAYS:
            break
    return in_time(waits)


def in_time(waits: list[float]) -> Figure:
    middle, late = np.percentile(waits, (50, 95), method="higher")
    prompt = sum(wait <= MOST_WAIT_S for wait in waits)
    text = f"{late:.2f} s at the 95th percentile, median {middle:.2f} s; {prompt} of {len(waits)} plays in time"
    return Figure(text, late <= MOST_WAIT_S)


def _waits(recording: Recording, jpegs: list[bytes]) -> list[float]:
    shown: dict[float, float] = {}  # each play's time in the game, and when a page first had it
    sent: list[float] = []
    with streamed(jpegs[0]) as phone, served(phone.url, recording.setup.game) as page:
        setup = recording.setup
        page.ask("/api/games", {"game": setup.game, "players": setup.players, "seats": setup.seats})
        until(lambda: page.camera.get("view"))

        def note_plays() -> None:
            now = time.monotonic()
            for play in page.ask("/api/game")["plays"]:
                shown.setdefault(play["t"], now)

        page.on_game, began = note_plays, time.monotonic()
        for number, phone.jpeg in enumerate([*jpegs, *jpegs[-1:] * FPS]):
            sent.append(time.monotonic())
            time.sleep(max(0, began + (number + 1) / FPS - time.monotonic()))
    return [
        min((when for when in shown.values() if when > sent[frame] - LIFT_S), default=np.inf) - sent[frame]
        for frame in recording.plays_end
    ]


def still(game: GameKind, quick: bool) -> Figure:
    """The server and a bare decoder take the same stream at the same time."""
    seconds, texts, ratios = 2 if quick else 30, [], []
    for codec, kind in STREAMS.items():
        with (
            looped(record(game, SEED, quick).still(codec), kind) as url,
            served(url, game) as page,
            subprocess.Popen([*DECODE, url]) as decoder,
        ):
            try:
                until(lambda: page.camera.get("view"))
                time.sleep(SETTLING_S)
                before = np.array([cpu_seconds(page.process.pid), cpu_seconds(decoder.pid)])
                time.sleep(seconds)
                ours, bare = (np.array([cpu_seconds(page.process.pid), cpu_seconds(decoder.pid)]) - before) / seconds
            finally:
                decoder.terminate()
        ratios.append(ours / bare)
        texts.append(f"{codec}: {ours:.1%} of a core, {ours / bare:.2f} times decoding")
    return Figure("; ".join(texts), max(ratios) <= MOST_STILL)


@contextmanager
def looped(packets: list[bytes], kind: str) -> Iterator[str]:
    """The address of a stream that gives each reader one packet a frame, from the first."""
    turns = defaultdict[threading.Thread, Iterator[bytes]](lambda: cycle(packets))
    blank = np.zeros((8, 8, 3), np.uint8)
    with Phone(blank, FPS, part=lambda _: next(turns[threading.current_thread()]), kind=kind) as phone:
        yield phone.url


def score(game: GameKind, quick: bool) -> Figure:
    return score_of(record(game, SEED, quick).video, game, PLAYERS[game])


def score_of(video: Path, game: GameKind, seats: Sequence[str]) -> Figure:
    """Start-up counts on both sides. Decoding is timed before and after, as a machine's speed wanders."""
    command = [*UNOREF, "score", "--game", game, *(["--seats", ",".join(seats)] if seats else []), "--json"]
    before, scoring, after = (cpu_seconds_of([*words, video]) for words in (DECODE, command, DECODE))
    ratio, speed = 2 * scoring / (before + after), Video(video).duration / scoring
    text = f"{ratio:.2f} times the processor time of decoding, and {speed:.1f} times real time on one core"
    return Figure(text, ratio <= MOST_SCORE)


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def cpu_seconds_of(command: list[Any]) -> float:
    before = sum(os.times()[2:4])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - before


def start(game: GameKind, quick: bool) -> Figure:
    times = []
    with looped(record(game, SEED, quick).still("mjpeg"), STREAMS["mjpeg"]) as url:
        for _ in range(1 if quick else 5):
            began = time.monotonic()
            with served(url, game) as page:
                until(lambda: page.camera.get("view"))
                times.append(time.monotonic() - began)
    return Figure(f"{np.median(times):.2f} s", bool(np.median(times) <= 2))


def memory(game: GameKind, quick: bool, hours: float) -> Figure:
    """Each rematch plays the recording again, into a new game in the same store. Its sound is listened to."""
    video, sizes = record(game, SEED, quick).with_talk(), []
    seconds = Video(video).duration
    games = 3 if quick else max(math.ceil(hours * 3600 / seconds), 3)
    with served(video, game, HURRIED) as page:
        page.ask("/api/listening", {"on": True}, "PUT")
        until(lambda: page.ask("/api/listening")["has_sound"])
        for _ in range(games):
            until(lambda: page.camera.get("state") == "ended", seconds=600)
            sizes.append(page.megabytes("VmRSS"))
            page.ask("/api/games/rematch", {})
            until(lambda: page.camera.get("state") != "ended")
        peak = page.megabytes("VmHWM")
    _, middle, last = (float(np.median(third)) for third in np.array_split(sizes, 3))
    hours, growth = games * seconds / 3600, last - middle
    text = f"{peak:.0f} MB at most in {hours:.2f} hours; {growth:+.1f} MB from the middle third to the last"
    return Figure(text, peak <= MOST_MB and growth <= MOST_GROWTH_MB)
