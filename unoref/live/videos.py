"""Videos that are dropped on the page: each is scored into History, and read again as its faces are put right."""

import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

from calibration.live import Calibration
from scorekeeper.changes import Change
from scorekeeper.errors import UnorefError
from scorekeeper.events import Logged
from scorekeeper.faces import Face, GameKind
from scorekeeper.phrases import joined, tr
from scorekeeper.session import Game
from scorekeeper.spec import SPECS
from scorekeeper.store import Store, StoreError
from scorekeeper.store.folder import PROFILES
from unoref.learning.apart import Apart
from unoref.learning.footage import Disclosure, Footage
from unoref.live import dropped
from unoref.live.dropped import Reading
from unoref.live.footage_folder import FootageFolder, digest_of
from unoref.live.review import moments
from web.learning import Review, Scoring

INCOMING = "incoming"
CHUNK = 2**24  # bytes that are taken in between two looks at the free space
FAULT = tr("unoref could not follow this video.")


class Videos:
    """See `web.learning.Videos`. It works on one at a time. Any thread may call any of it."""

    def __init__(
        self,
        store: Store,
        folder: FootageFolder,
        calibration: Calibration,
        apart: Apart,
        hold: Callable[[], AbstractContextManager[Game]],
    ) -> None:
        """`hold` gives the players' game, and keeps every other thread from changing a stored one."""
        self._store, self._folder, self._calibration, self._apart, self._hold = store, folder, calibration, apart, hold
        self._lock = threading.RLock()
        self._thread: threading.Thread | None = None  # while there is work
        self._scoring = Scoring()
        # The last one that was opened, by its file and that file's time. It is kept because it has the pictures of
        # the cards that the file may not hold, of which a later reading may find that they lay in the open.
        self._open: tuple[tuple[Path, int], Footage, Disclosure] | None = None
        self._incoming = folder.root / INCOMING
        with suppress(OSError):
            self._incoming.unlink()

    def status(self) -> Scoring:
        return self._scoring

    def score(self, video: IO[bytes], name: str, kind: GameKind | None) -> None:
        with self._lock:
            self._check_free()
            try:
                self._folder.root.mkdir(mode=0o700, exist_ok=True)
                with self._incoming.open("wb") as file:
                    while chunk := video.read(CHUNK):
                        self._folder.check_room()
                        file.write(chunk)
            except UnorefError:
                self._incoming.unlink(missing_ok=True)
                raise
            except OSError as error:
                self._incoming.unlink(missing_ok=True)
                raise StoreError(tr("The video cannot be taken in: {cause}.", cause=error.strerror)) from None
            self._begin(Scoring("scoring", name), lambda: self._score(name, kind))

    def has(self, game: int) -> bool:
        return self._folder.dropped(game) is not None

    def review(self, game: int) -> Review:
        footage, disclosure = self._opened(game)
        is_busy = self._scoring.game == game and self._scoring.state == "reading"
        marked = self._folder.dropped(game)
        trouble = (self._scoring.trouble if self._scoring.game == game else "") or (marked.trouble if marked else "")
        return Review(moments(footage, disclosure, self._store.load(game).log), is_busy, trouble)

    def picture(self, game: int, key: int) -> bytes | None:
        footage, disclosure = self._opened(game)
        pictures = footage.appearances[key].pictures if key in disclosure.lying else ()
        return pictures[0].jpeg if pictures else None

    def name(self, game: int, key: int, face: Face | None) -> None:
        with self._lock:
            is_reading = self._scoring.game == game and self._scoring.state == "reading"
            if not is_reading:
                self._check_free()
            footage, disclosure = self._opened(game)
            if key not in disclosure.lying or face not in (None, *SPECS[footage.game].readable_faces):
                raise UnorefError(tr("There is no such face to correct."))
            named = {at: it for at, it in {**footage.named, key: face}.items() if it}
            self._keep(game, replace(footage, named=named), disclosure)
            if not is_reading:
                self._begin(Scoring("reading", game=game), lambda: self._read_again(game))

    def close(self) -> None:
        """Call it once `apart` is closed."""
        if thread := self._thread:
            thread.join()

    def _check_free(self) -> None:
        if self._scoring.state in ("scoring", "reading"):
            raise UnorefError(tr("Another video is being read. Wait until it is done."))

    def _begin(self, scoring: Scoring, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except UnorefError as error:
                self._scoring = self._scoring._replace(state="failed", trouble=self._naming(str(error), scoring.name))
            except Exception:
                logging.getLogger(__name__).exception(FAULT)
                self._scoring = self._scoring._replace(state="failed", trouble=FAULT)

        self._scoring, self._thread = scoring, threading.Thread(target=run, name="video", daemon=True)
        self._thread.start()

    def _score(self, name: str, kind: GameKind | None) -> None:
        def note(share: float) -> None:
            self._scoring = self._scoring._replace(share=share)

        try:
            profiles = self._folder.root.with_name(PROFILES)
            reading, pictures, trouble = self._apart.call(
                dropped.first_reading, self._incoming, kind, profiles, progress=note
            )
        finally:
            self._incoming.unlink(missing_ok=True)
        if not reading.disclosure.lying:
            raise UnorefError(tr("No dice or cards were found in {name}.", name=name))
        with self._hold():
            game = Game(reading.setup, reading.log, store=self._store).id
            assert game
            self._store.mark_watched(game)
        with suppress(StoreError):  # as in play, a game is kept even if its pictures cannot be
            self._store.album.add(game, pictures)
        trouble = self._naming(trouble, name)
        try:
            self._keep(game, reading.footage, reading.disclosure)
            self._folder.mark_dropped(game, trouble)
        except UnorefError as error:  # the game is in History all the same
            trouble = joined([trouble, str(error)])
        self._scoring = Scoring("done", name, 1.0, game, trouble)

    def _naming(self, trouble: str, name: str) -> str:
        """The video as its owner knows it. A sentence that does not name it is left alone, and can be translated."""
        return trouble.replace(str(self._incoming), name) if str(self._incoming) in trouble else trouble

    def _read_again(self, game: int) -> None:
        """Until no face has been named meanwhile."""
        while True:
            footage, disclosure = self._opened(game)
            profiles, own_file = self._calibration.profiles(footage.game), self._folder.file(game)
            earlier = [it for it in self._folder.stored(footage.game) if it.footage != own_file]
            draft, setup = profiles.draft(), self._store.load(game).setup
            reading, outcome = self._apart.call(dropped.next_reading, footage, setup, draft.profile, earlier)
            if outcome.is_changed and footage.profile == draft.profile.name:  # another set must not learn from this one
                profiles.adopt(draft, outcome.profile)
            trouble = (
                "" if self._rewrite(game, reading) else tr("This game has been changed by hand, so its log stays.")
            )
            with self._lock:
                named, disclosure = self._opened(game)[0].named, disclosure | reading.disclosure
                self._keep(game, replace(reading.footage, named=named), disclosure)
                if named == footage.named:
                    self._scoring = Scoring("done", share=1.0, game=game, trouble=trouble)
                    return

    def _rewrite(self, game: int, reading: Reading) -> bool:
        """Unless a person's work would be lost."""
        with self._hold() as current:
            stored, marked = Game.load(self._store, game), self._folder.dropped(game)
            if current.id == game or not marked or marked.log != digest_of(self._store.load(game).log):
                return False
            if (stored.setup, stored.log) != (reading.setup, reading.log):
                stored.change(lambda _: Change(tr("Reading the video again"), Logged(0, reading.log), reading.setup))
                self._folder.mark_dropped(game, marked.trouble)
            return True

    def _opened(self, game: int) -> tuple[Footage, Disclosure]:
        with self._lock:
            if not (self._open and self._open[0] == self._version(game)):
                if not (self.has(game) and (footage := self._folder.load(game))):
                    raise UnorefError(tr("The pictures of this video are no longer kept. Drop it in again."))
                self._open = self._version(game), footage, Disclosure.of_sealed(footage)
            return self._open[1:]

    def _keep(self, game: int, footage: Footage, disclosure: Disclosure) -> None:
        with self._lock:
            self._folder.save(game, footage.sealed(disclosure))
            self._open = self._version(game), footage, disclosure

    def _version(self, game: int) -> tuple[Path, int]:
        """A game that is resumed adds to its file."""
        file = self._folder.file(game)
        return file, file.stat().st_mtime_ns if file.exists() else 0
