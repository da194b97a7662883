"""What the dashboard needs of the running table. Any thread may call any of it."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal, Protocol

from flask import current_app, g

from calibration.live import Calibration
from hearing.taught import Example
from scorekeeper.faces import GameKind
from scorekeeper.session import Game
from scorekeeper.setup import Setup
from scorekeeper.store import Store
from scorekeeper.views import Box, View
from web.learning import Keeping, Learning, Videos

DEMO = "demo"

CameraState = Literal[
    "starting",  # no picture yet
    "watching",  # the table is at rest
    "waiting",  # for a hand to leave
    "lost",  # no picture comes; it keeps trying
    "ended",  # the video is over
    "paused",
    "away",  # the host is setting the camera up or teaching, so the referee does not look
    "off",  # this game is kept by taps
]


@dataclass(frozen=True, slots=True)
class Camera:
    """What the camera is doing."""

    state: CameraState
    source: str  # for people: a camera's name, a file's, a stream's host, or DEMO
    message: str = ""  # why, when something is amiss: "No camera was found, so this is the demo table."
    view: View | None = None  # the latest, with only what every player may see
    other_game: GameKind | None = None  # whose pieces are on the table, if that is not the game that is on


Microphone = Literal["dashboard", "phone", "video"]


@dataclass(frozen=True, slots=True)
class Hearing:
    """What the microphone is doing."""

    on: bool
    microphone: Microphone  # where the sound is to come from
    has_sound: bool
    word: str | None  # heard a moment ago, whether or not it counted


class Listening(Protocol):
    def status(self) -> Hearing: ...

    def turn(self, on: bool) -> None: ...

    def is_undecided(self) -> bool:
        """Whether the host has never turned it on or off."""
        ...

    def words(self) -> tuple[str, ...]:
        """Those of the game in play."""
        ...

    def offer(self, pcm: bytes, rate: int, sender: str) -> bool:
        """The next mono samples, of 16 bits. False while listening is off, or another sender's are being taken."""
        ...

    def announce(self, words: Collection[str], *, speaking: bool) -> None:
        """A page starts or stops saying something with these words, which meanwhile are no player's."""
        ...

    def learn(self, word: str) -> None:
        """Wait for the word to be said, and keep it with the family's words."""
        ...

    def forget(self) -> None: ...

    def taught(self) -> tuple[Example, ...]: ...


class Phone(Protocol):
    """The source that a phone's browser sends its frames to."""

    pace: float  # seconds: it need not send faster

    def offer(self, jpeg: bytes, sender: str, *, take_over: bool = False) -> bool:
        """False if another phone is sending, and this one does not `take_over`."""
        ...


class Network(Protocol):
    @property
    def secure_address(self) -> str | None:
        """Such as `https://192.168.1.20:8766`, once a phone has been wanted as the camera."""
        ...

    def listen_for_phone(self) -> None: ...

    def addresses(self) -> list[str]:
        """This machine's addresses on its networks. The first is the one in use."""
        ...

    def choose_address(self, address: str) -> None: ...


class Table(Protocol):
    @property
    def network(self) -> Network: ...

    @property
    def listening(self) -> Listening: ...

    @property
    def store(self) -> Store: ...

    @property
    def calibration(self) -> Calibration: ...

    @property
    def learning(self) -> Learning: ...

    @property
    def keeping(self) -> Keeping: ...

    @property
    def videos(self) -> Videos: ...

    def hold(self) -> AbstractContextManager[Game]:
        """The current game, which no other thread touches meanwhile. Re-entrant.

        There always is one: the last one played, else a new one. If its revision has moved on when the
        block ends, that is a change.
        """
        ...

    def hold_for_history(self) -> AbstractContextManager[Game]:
        """As `hold`, while a stored game is corrected. It gives the players' game even if the demo is showing."""
        ...

    def start(self, setup: Setup, *, watched: bool) -> None:
        """Make a new game the current one. Unless `watched`, it has no referee.

        While the demo is on, its bots play `setup` too, and the players' game waits for a camera.
        """
        ...

    def start_other_game(self) -> None:
        """Put the game aside, and begin the one whose pieces are on the table."""
        ...

    def resume(self, game: int) -> None:
        """Make a stored game the current one."""
        ...

    def delete(self, game: int) -> None:
        """Delete a stored game. If the players are in the middle of it, a new one like it takes its place."""
        ...

    def wait(self, seen: int, timeout: float) -> int:
        """The count of changes to the game or the camera, as soon as it is not `seen` or the time is up."""
        ...

    def announce(self) -> None:
        """Count a change that the game's revision does not show."""
        ...

    def camera(self) -> Camera: ...

    def preview(self) -> bytes | None:
        """The newest frame as a small JPEG, with nothing drawn on it and no hand of cards in sight."""
        ...

    def close_up(self) -> tuple[bytes, Box] | None:
        """The same, cropped to the pieces, and that part of the picture in fractions."""
        ...

    def cameras(self) -> list[str]:
        """The names of this machine's cameras."""
        ...

    def camera_preview(self, name: str) -> bytes | None:
        """A small JPEG from the camera of that name, in use or not."""
        ...

    def choose(self, source: str | None) -> None:
        """Watch a camera by name, a URL, "phone" or DEMO; with None, the remembered camera or the first.

        The demo plays a game of its own, and leaving it goes back to the players' game. A stream that gives no
        picture is refused while the source in use gives one.
        """
        ...

    def phone(self) -> Phone | None:
        """None unless a phone is the source."""
        ...

    def quit(self) -> None:
        """Stop unoref, in a moment."""
        ...

    def share(self, shared: bool) -> None:
        """Start or stop listening on the home network as well."""
        ...

    def shared_address(self) -> str | None:
        """Such as `http://192.168.1.20:8765`, or None while sharing is off."""
        ...

    def read_photo(self, photo: bytes, game: GameKind) -> View: ...

    def problem_report(self) -> bytes:
        """The last views and frames, as a zip file that `unoref` can replay."""
        ...


def current_table() -> Table:
    """The table that this request is for: the app's own, or a club night's extra one."""
    table: Table = g.get("extra_table") or current_app.extensions["table"]
    return table
