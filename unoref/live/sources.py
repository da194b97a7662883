"""What `--source` or the dashboard asks for, checked, and opened when it is needed."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from scorekeeper import seats
from scorekeeper.errors import UnorefError
from scorekeeper.faces import GameKind
from scorekeeper.phrases import joined, tr
from scorekeeper.setup import Setup
from scorekeeper.spec import SPECS
from vision.sources import Source, Timing, cameras, phone
from vision.sources.address import Address, is_url
from vision.sources.playback import Playback
from vision.sources.stream import open_pipe, open_stream
from vision.sources.video import Video
from vision.types import Frame
from web.table import DEMO

DEMO_PLAYERS = 4  # where the game takes so many


class Choice(NamedTuple):
    kind: Literal["camera", "stream", "phone", "pipe", "video", "demo"]
    address: str


THE_DEMO = Choice("demo", DEMO)
THE_PHONE = Choice("phone", phone.NAME)


def parse(text: str, *, files: bool) -> Choice:
    """Only the command line may name `files`."""
    if text.strip().casefold() == DEMO:
        return THE_DEMO
    if text.strip().casefold() == phone.NAME:
        return THE_PHONE
    if is_url(text):
        Address.parse(text)
        return Choice("stream", text)
    if files and text == "-":
        return Choice("pipe", text)
    if files and Path(text).is_file():
        Video(Path(text))
        return Choice("video", str(Path(text).absolute()))
    if camera := cameras.find_camera(text):
        return Choice("camera", camera.name)
    names = ", ".join(camera.name for camera in cameras.cameras())
    known = tr("The cameras here are: {names}.", names=names) if names else tr("This machine has no camera.")
    shown = text.rpartition("@")[2]  # an address that lacks its scheme may still hold a secret
    if host := re.match(r"([\w-]+(?:[.:][\w-]+)+)[/?]", shown):
        shown = f"{host[1]}/…"
    if files:  # only the command line takes them
        unknown = (
            f"'{shown}' is not a camera, a video file or a stream's address (which begins with http:// or rtsp://)."
        )
    else:
        unknown = tr(
            "'{address}' is not a camera or a stream's address (which begins with http:// or rtsp://).", address=shown
        )
    raise UnorefError(joined((unknown, known)))


def opened(choice: Choice, after: float, timing: Timing) -> Source:
    """A video skips what the game has seen of it, which is the first `after` seconds."""
    if choice.kind == "camera":
        return cameras.open_camera(choice.address, timing)
    if choice.kind == "stream":
        return open_stream(choice.address, timing)
    if choice.kind == "phone":
        return phone.PhoneFeed(timing)
    if choice.kind == "pipe":
        return open_pipe(timing)

    def film(wanted: Callable[[float], bool]) -> Iterator[Frame]:
        video = Video(Path(choice.address))
        yield from video.frames(lambda t: t >= after and wanted(t))
        if video.damage:
            raise video.damage

    return Playback(Path(choice.address).name, film, timing)


def no_camera_advice(sentence: str) -> str:
    return joined((sentence, cameras.PI_ADVICE if cameras.has_pi_module() else None))


def demo_setup(game: GameKind) -> Setup:
    places = seats.spread(min(DEMO_PLAYERS, SPECS[game].players[-1]))
    return Setup(game, tuple(place.title() for place in places), places)


def demo(setup: Setup, seed: int, timing: Timing) -> Source:
    def film(wanted: Callable[[float], bool]) -> Iterator[Frame]:
        from simulator.demo import frames  # a table with a camera never loads the simulator

        return (Frame(image, t) for image, t in frames(setup, seed))

    return Playback(DEMO, film, timing)
