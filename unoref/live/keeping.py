"""Keep this game: a silent video of the table, with all but the pieces blanked, written a few seconds at a time."""

import io
import logging
import shutil
import threading
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from scorekeeper.errors import UnorefError
from scorekeeper.history import as_record
from scorekeeper.phrases import joined, tr
from scorekeeper.session import Game
from scorekeeper.store import Store
from unoref.learning.archive import RECORD, VIDEO, write_footage
from unoref.live.footage_folder import FootageFolder
from unoref.live.learning import Learning
from vision.segments import join
from vision.types import Frame
from vision.video_writer import VideoWriter
from web.learning import Kept

SETTING = "keep-games"
FRAME_S = 0.2
SEGMENT_S = 5.0  # so a crash loses no more video than this
CLIP_S = (4.0, 1.5)  # before and after the view that showed a step
SOME_PROFILE = "kept"  # in place of the name that the family gave theirs, since the file may be published
STOPPED = tr("The video of this game is no longer being kept. Its plays still are.")

Look = Callable[[], tuple[int, Frame] | None]  # the id of the game that is being refereed, and its blanked picture


class Keeping:
    """See `web.learning.Keeping`. Any thread may call any of it."""

    def __init__(self, store: Store, folder: FootageFolder, learning: Learning, look: Look) -> None:
        self._store, self._folder, self._learning, self._look = store, folder, learning, look
        self._is_on = store.setting(SETTING) is True
        self.trouble = ""
        self._lock = threading.Lock()
        self._game, self._frames = 0, list[Frame]()  # that are not yet written
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="keeping", daemon=True)
        self._thread.start()

    def status(self) -> Kept:
        return Kept(self._is_on, self.trouble, self._folder.used(), self._folder.budget)

    def turn(self, on: bool) -> None:
        self._store.save_setting(SETTING, on)
        self._is_on, self.trouble = on, ""

    def has(self, game: int) -> bool:
        return bool(self._folder.segments(game))

    def clip(self, game: int, t: float) -> bytes | None:
        self._write()
        start, end = t - CLIP_S[0], t + CLIP_S[1]
        segments = {at: path for at, path in self._segments(game).items() if start - SEGMENT_S < at < end}
        if not segments:
            return None
        join(segments, clip := io.BytesIO(), start=start, end=end)
        return clip.getvalue()

    def export(self, game: Game, file: BinaryIO) -> None:
        assert game.id
        self._write()
        self._learning.save(game.id)
        if not (self.has(game.id) and (footage := self._folder.load(game.id))):
            raise UnorefError(tr("This game was not kept, or its video has made room for later ones."))
        with zipfile.ZipFile(file, "w") as archive, TemporaryDirectory() as scratch:
            write_footage(archive, replace(footage, profile=SOME_PROFILE))
            archive.writestr(RECORD, as_record(game, self._store.notes(game.id)))
            with Path(scratch, VIDEO).open("w+b") as video, archive.open(VIDEO, "w", force_zip64=True) as member:
                join(self._segments(game.id), video, start=0)
                video.seek(0)
                shutil.copyfileobj(video, member)

    def discard(self, game: int) -> None:
        with self._lock:
            self._frames = self._frames if game != self._game else []
            for segment in self._folder.segments(game):
                segment.unlink(missing_ok=True)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._write()

    def _segments(self, game: int) -> dict[float, Path]:
        return {int(path.stem) / 1000: path for path in self._folder.segments(game)}

    def _run(self) -> None:
        while not self._closing.wait(FRAME_S):
            try:
                self._step()
            except Exception:  # a picture that cannot be made must not end the game
                logging.getLogger(__name__).exception(STOPPED)
                self.trouble = STOPPED

    def _step(self) -> None:
        seen = self._look() if self._is_on else None
        if seen and seen[0] != self._game:  # the next game may find room again
            self.trouble = ""
        seen = None if self.trouble else seen
        with self._lock:
            is_new = seen and (seen[0] != self._game or not self._frames or seen[1].t != self._frames[-1].t)
            goes_on = seen and self._frames and seen[0] == self._game and 0 <= seen[1].t - self._frames[0].t < SEGMENT_S
        if not goes_on:
            self._write()
        if seen and is_new:
            with self._lock:
                self._game = seen[0]
                self._frames.append(seen[1])

    def _write(self) -> None:
        with self._lock:
            frames, self._frames = self._frames, []
            if not frames:
                return
            try:
                path = self._folder.make_room(self._game) / f"{round(frames[0].t * 1000):010}.mp4"
                with VideoWriter(path, hasty=True) as writer:
                    for image, t in frames:
                        writer.write(Frame(image, t - frames[0].t))
            except UnorefError as error:
                with suppress(UnorefError):  # a game that has been deleted is no trouble
                    self._store.started(self._game)
                    self.trouble = joined([STOPPED, str(error)])
