"""`unoref doctor`: what this machine and its cameras can do, and what to change."""

import platform
import time
from collections.abc import Iterator
from importlib.metadata import version
from itertools import islice
from statistics import median
from typing import NamedTuple

import click
import cv2

from calibration.eye import TableEye
from scorekeeper.errors import UnorefError
from scorekeeper.faces import GameKind
from scorekeeper.games import SPECS
from simulator.demo import frames
from unoref.live import data_folder
from unoref.live.sources import demo_setup
from vision.sources import cameras

SAMPLE_S = 1.5
SMOOTH_FPS = 12
SHARP_LINES = 720
DARK = 45
SLOW_READ_S = 0.3
GOOD = "That is good."
DEMO_FRAME = 100  # by now the bots have something on the table


class Delivery(NamedTuple):
    """What a camera really sends, whatever it was asked for and whatever it claims."""

    size: tuple[int, int]
    codec: str | None
    fps: float
    brightness: float


@click.command()
def doctor() -> None:
    """Try the cameras, time this machine, and say what to change."""
    click.echo(f"unoref {version('unoref')}, Python {platform.python_version()}, {platform.platform()}")
    click.echo(f"OpenCV {cv2.__version__}, onnxruntime {version('onnxruntime')}")
    click.echo(f"Games are kept in {data_folder()}")
    for title, lines in (("Cameras", _cameras()), ("Speed", _speed())):
        click.echo(f"\n{title}")
        for line in lines:
            click.echo(f"  {line}")


def _cameras() -> Iterator[str]:
    cameras.ask_permission()
    found = cameras.cameras()
    if cameras.has_pi_module():
        yield cameras.PI_ADVICE
    elif not found:
        yield "None was found. Plug in a webcam, or use a phone: unoref serve --source phone"
    for name, number in found:
        try:
            delivery = _sample(name)
        except UnorefError as error:
            yield f"{number}: {error}"
            continue
        width, height = delivery.size
        picture = f"{width}×{height} {delivery.codec or ''}".strip()
        yield f"{number}: {name}: {picture} at {delivery.fps:.0f} frames a second"
        yield from (f"   {advice}" for advice in list(_advice(delivery)) or [GOOD])


def _sample(name: str) -> Delivery:
    capture = cameras.connect(name)
    try:
        image, count = capture.read()[1], 0  # the first frame is slow to come
        began = time.monotonic()
        while image is not None and time.monotonic() - began < SAMPLE_S:
            image, count = capture.read()[1], count + 1
        if image is None:
            raise UnorefError(f"{name} opens, but sends no picture. Close other programs, or try another USB port.")
        fps = count / (time.monotonic() - began)
        return Delivery(image.shape[1::-1], cameras.codec_of(capture), fps, float(image.mean()))
    finally:
        capture.release()


def _advice(delivery: Delivery) -> Iterator[str]:
    if min(delivery.size) < SHARP_LINES:
        yield "The picture is coarse: bring the camera close, so that the game fills it."
    if delivery.brightness < DARK:
        yield "The picture is dark: uncover the lens, or add a lamp."
    if delivery.fps < SMOOTH_FPS and delivery.codec in ("MJPG", None):
        yield "It is slow, and may miss a quick hand. Most cameras speed up in more light."
    elif delivery.fps < SMOOTH_FPS:
        yield "It is slow, because it sends raw frames. Plug it into a USB 3 port, with no hub."


def _speed() -> Iterator[str]:
    for game, spec in SPECS.items():
        if not spec.has_referee or spec.is_other_edition:  # its models are as quick as plain UNO's
            continue
        seconds = _read_time(game)
        verdict = "Calls will lag: close other programs, or plug the laptop in." if seconds > SLOW_READ_S else GOOD
        yield f"{spec.title}: a table is read in {1000 * seconds:.0f} ms. {verdict}"


def _read_time(game: GameKind) -> float:
    eye, times = TableEye(game), []
    image, _ = next(islice(frames(demo_setup(game), seed=1), DEMO_FRAME, None))
    for _ in range(5):
        began = time.perf_counter()
        eye.read(image)
        times.append(time.perf_counter() - began)
    return median(times)
