"""The last views and frames of a game as one zip file, which `read` and `score` can replay."""

import io
import json
import platform
import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from calibration.zips import DAMAGE, ZIP_SIGNATURE, TooLargeError, open_zip, read_member
from scorekeeper.actions import Entry
from scorekeeper.errors import UnorefError
from scorekeeper.events import Message
from scorekeeper.history import as_record
from scorekeeper.session import Game
from scorekeeper.session.journal import Replay
from scorekeeper.setup import Setup
from scorekeeper.store import codec
from scorekeeper.views import View
from vision.photos import UnreadableError, decode_photo, read_start
from vision.types import Frame

FORMAT, VERSION = "unoref problem report", 2
FRAMES_KEPT = 20
# Each limit is several times what a report of the longest game needs.
MAX_BYTES = 40_000_000
MAX_MEMBER_BYTES = 5_000_000  # unpacked
MAX_MEMBERS = 100
MAX_VIEWS = 1000
MAX_PIECES = 200  # in one view
MAX_ENTRIES = 20_000
MAX_FRAME_PIXELS = 9_000_000


class Recorder:
    """Holds the recent past in memory. It is written only when somebody asks."""

    def __init__(self) -> None:
        self._frames: deque[tuple[float, bytes]] = deque(maxlen=FRAMES_KEPT)

    def add_frame(self, t: float, jpeg: bytes) -> None:
        self._frames.append((t, jpeg))

    def as_zip(self, game: Game, source: str) -> bytes:
        frames = {f"frames/{number:02}.jpg": frame for number, frame in enumerate(self._frames.copy())}
        about = {
            "format": FORMAT,
            "version": VERSION,
            "unoref": version("unoref"),
            "system": f"{platform.platform()}, Python {platform.python_version()}",
            "source": source,
            "frames": {name: t for name, (t, _) in frames.items()},
        }
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("about.json", json.dumps(about, indent=2))
            archive.writestr("replay.json", codec.dumps(game.replay()))
            archive.writestr("record.txt", as_record(game))
            for name, (_, jpeg) in frames.items():
                archive.writestr(name, jpeg, zipfile.ZIP_STORED)
        return file.getvalue()


def is_report(path: Path) -> bool:
    return read_start(path, 4) == ZIP_SIGNATURE


def load_replay(path: Path) -> Replay:
    with _opened(path) as archive:
        replay = Replay(*codec.loads(read_member(archive, "replay.json", MAX_MEMBER_BYTES).decode()))
        kinds: list[tuple[Any, Any]] = [([replay.setup], Setup), (replay.log, Entry), (replay.items, View | Message)]
        if not all(isinstance(item, kind) for items, kind in kinds for item in items):
            raise ValueError("not a replay")
        if len(replay.log) > MAX_ENTRIES or len(replay.items) > MAX_VIEWS:
            raise TooLargeError(f"it is over the limit of {MAX_VIEWS} views and {MAX_ENTRIES} actions")
        if any(len(view.pieces) > MAX_PIECES for view in replay.items if isinstance(view, View)):
            raise TooLargeError(f"a view is over the limit of {MAX_PIECES} pieces")
        return replay


def load_frames(path: Path) -> Iterator[Frame]:
    with _opened(path) as archive:
        for name, t in _about(archive)["frames"].items():
            jpeg = read_member(archive, name, MAX_MEMBER_BYTES)
            yield Frame(decode_photo(jpeg, f"{path}, {name}", MAX_FRAME_PIXELS), float(t))


def _about(archive: zipfile.ZipFile) -> Any:
    return json.loads(read_member(archive, "about.json", MAX_MEMBER_BYTES))


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    if len(data := read_start(path, MAX_BYTES + 1)) > MAX_BYTES:
        raise UnreadableError(f"{path}: it is over the limit for a problem report, {MAX_BYTES // 10**6} MB")
    try:
        with open_zip(data, MAX_MEMBERS) as archive:
            about = _about(archive)
            if about["format"] != FORMAT:
                raise ValueError("another kind of file")
            if about["version"] > VERSION:
                raise UnorefError(f"{path}: this problem report is from a newer unoref; upgrade to read it")
            yield archive
    except TooLargeError as error:
        raise UnreadableError(f"{path}: {error}") from None
    except (*DAMAGE, AttributeError):
        raise UnreadableError(f"{path}: not a problem report, or a damaged one") from None
