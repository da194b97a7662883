"""A camera or a stream that may lag, hang, freeze or vanish, as a source that does none of those."""

import threading
import time
from collections.abc import Callable
from typing import Protocol

import cv2
import numpy as np

from scorekeeper.errors import UnorefError
from scorekeeper.phrases import joined, tr
from vision.sources import WAIT_S, State, Timing
from vision.types import Frame, Image, LazyImage

KEEPS_TRYING = tr("unoref keeps trying.")
OPENING_S = 60.0  # before a connection that is still being opened is given up for another
UNDECODED_S = 15.0  # the same, for data that gives no picture; key frames can be ten seconds apart
LEAST_GRAB_S = 0.004  # DirectShow's `grab` returns at once, and would spin a core
MAX_READERS = 4  # a thread that hangs inside a driver cannot be ended, only left behind


class Capture(Protocol):
    """The part of `cv2.VideoCapture` that is needed."""

    def grab(self) -> bool: ...

    def retrieve(self) -> tuple[bool, Image | LazyImage | None]: ...

    @property
    def release(self) -> Callable[[], None]: ...


class Feed:
    """One thread grabs every frame, so that none grows old in a buffer, and converts only those that are asked for.

    The feed is running only while it gives pictures. Whoever reads is the watchdog: it calls the feed lost when its
    requests go unanswered, and starts another thread when the first one hangs.
    """

    def __init__(
        self,
        name: str,
        connect: Callable[[], Capture],
        timing: Timing,
        *,
        starts_in: float = 0,
        frozen_after: float | None = None,
    ) -> None:
        """The first picture may take `starts_in` seconds longer than the others.

        A sensor's noise makes every frame differ, so a camera whose frames do not for `frozen_after` s is stuck.
        """
        self.name = name
        self.state: State = "starting"
        self.trouble = ""
        self._connect, self._starts_in, self._frozen_after = connect, starts_in, frozen_after
        self._timing = timing
        self._arrival = threading.Condition()
        self._readers: list[threading.Thread] = []  # the last is the one in charge
        self._newest: Frame | None = None
        self._wanted_from: float | None = None  # None while no request is open
        self._undecoded = 0  # frames that gave no picture, since the last that did
        self._grabbed_at = 0.0
        self._fingerprint: Image | None = None
        self._began = self._read_at = self._changed_at = time.monotonic()
        with self._arrival:
            self._start_reader()

    def read(self, pace: float) -> Frame | None:
        with self._arrival:
            now = time.monotonic()
            if self._newest and now - self._read_at > WAIT_S:  # it came after its request had timed out, long ago
                self._newest = None
            if self._newest is None and self._wanted_from is None:
                self._wanted_from = max(self._read_at + pace, now)
            self._arrival.wait_for(lambda: self._newest, max((self._wanted_from or now) - now, 0) + WAIT_S)
            frame, self._newest = self._newest, None
            if frame is None and self.state != "ended":
                self._check_health(time.monotonic())
            return frame

    def close(self) -> None:
        with self._arrival:
            self.state = "ended"
        self._readers[-1].join(1)  # a camera can be opened again only once it has been released

    def _check_health(self, now: float) -> None:
        patience = self._timing.lost_s + (self._starts_in if self.state == "starting" else 0)
        if self.state != "lost" and now - (self._wanted_from or now) > patience:
            if self._undecoded and now - self._grabbed_at < self._timing.lost_s / 2:
                self._lose(self._undecodable())
            elif self.state == "starting":
                self._lose(joined((tr("{name} has sent no picture yet.", name=self.name), KEEPS_TRYING)))
            else:
                self._lose(
                    tr("{name} has stopped sending pictures. Check its cable or its connection.", name=self.name)
                )
        if now > self._hung_at:
            self._start_reader()

    def _start_reader(self) -> None:
        self._hung_at = time.monotonic() + OPENING_S
        self._readers = [reader for reader in self._readers if reader.is_alive()]
        if len(self._readers) < MAX_READERS:
            self._readers.append(threading.Thread(target=self._keep_reading, name="feed", daemon=True))
            self._readers[-1].start()

    def _is_in_charge(self) -> bool:
        return self.state != "ended" and self._readers[-1:] == [threading.current_thread()]

    def _keep_reading(self) -> None:
        while self._is_in_charge():
            trouble = tr("The picture from {name} was lost. Check its cable or its connection.", name=self.name)
            self._hung_at = time.monotonic() + OPENING_S
            try:
                self._read_from(self._connect())
            except UnorefError as error:
                trouble = str(error)
            except cv2.error:
                pass  # the driver's way of saying that the picture was lost
            with self._arrival:
                if self._is_in_charge():
                    self._lose(trouble)
            time.sleep(self._timing.retry_s if self.state != "ended" else 0)

    def _read_from(self, capture: Capture) -> None:
        connected_at = now = time.monotonic()
        try:
            while capture.grab() and self._is_in_charge():
                time.sleep(max(now + LEAST_GRAB_S - time.monotonic(), 0))
                self._grabbed_at = now = time.monotonic()
                self._hung_at, wanted_from = now + self._timing.hang_s, self._wanted_from
                if wanted_from is None or now < wanted_from:
                    continue
                if (pixels := capture.retrieve()[1]) is None:
                    self._undecoded += 1
                    if now - max(wanted_from, connected_at) > UNDECODED_S:
                        raise UnorefError(self._undecodable())
                elif not self._is_frozen(frame := Frame(pixels, now - self._began), now):
                    self._deliver(frame, now)
                elif now - connected_at > self._timing.lost_s:
                    raise UnorefError(
                        tr("The picture from {name} is frozen. Uncover it, or plug it in again.", name=self.name)
                    )
        finally:
            capture.release()

    def _is_frozen(self, frame: Frame, now: float) -> bool:
        if self._frozen_after is None:
            return False
        fingerprint = frame.image[::16, ::16].copy()
        if self._fingerprint is None or not np.array_equal(fingerprint, self._fingerprint):
            self._fingerprint, self._changed_at = fingerprint, now
        return now - self._changed_at > self._frozen_after

    def _deliver(self, frame: Frame, now: float) -> None:
        with self._arrival:
            if self._is_in_charge():
                self.state, self.trouble, self._undecoded = "running", "", 0
                self._newest, self._read_at, self._wanted_from = frame, now, None
                self._arrival.notify_all()

    def _undecodable(self) -> str:
        return tr(
            "{name} is connected, but gives no picture that can be decoded. Restart it, or plug it in again.",
            name=self.name,
        )

    def _lose(self, trouble: str) -> None:
        self.state, self.trouble = "lost", trouble
