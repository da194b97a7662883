"""A camera or a stream that may lag, hang, freeze or vanish, as a source that does none of those."""

import threading
import time
from collections.abc import Callable
from typing import Protocol

import cv2
import numpy as np

from scorekeeper.errors import UnorefError
from vision.sources import State
from vision.types import Frame, Image

STALL_S = 3.0
OPENING_S = 15.0
RETRY_S = 0.5
WAIT_S = 0.25
MAX_READERS = 4  # a thread that hangs inside a driver cannot be ended, only left behind


class Capture(Protocol):
    """The part of `cv2.VideoCapture` that is needed."""

    def grab(self) -> bool: ...

    def retrieve(self) -> tuple[bool, Image | None]: ...

    def release(self) -> None: ...


class Feed:
    """One thread grabs every frame, so that none grows old in a buffer, and converts only those that are asked for.

    Whoever reads is the watchdog: when that thread stalls, it is left behind and another connects afresh.
    """

    def __init__(self, name: str, connect: Callable[[], Capture], *, frozen_after: float | None = None) -> None:
        """A sensor's noise makes every frame differ, so a camera whose frames do not for `frozen_after` s is stuck."""
        self.name = name
        self.state: State = "starting"
        self.trouble = ""
        self._connect = connect
        self._frozen_after = frozen_after
        self._arrival = threading.Condition()
        self._readers: list[threading.Thread] = []  # the last is the one in charge
        self._newest: Frame | None = None
        self._wanted_from: float | None = None
        self._fingerprint: Image | None = None
        self._began = self._read_at = self._changed_at = time.monotonic()
        with self._arrival:
            self._start_reader()

    def read(self, pace: float) -> Frame | None:
        with self._arrival:
            now = time.monotonic()
            self._newest, self._wanted_from = None, self._read_at + pace
            self._arrival.wait_for(lambda: self._newest, max(self._wanted_from - now, 0) + WAIT_S)
            frame, self._wanted_from = self._newest, None
            if self.state != "ended" and time.monotonic() > self._deadline:
                self._lose(f"{self.name} has stopped sending pictures. Check its cable or its connection.")
                self._start_reader()
            return frame

    def close(self) -> None:
        with self._arrival:
            self.state = "ended"
        self._readers[-1].join(1)  # a camera can be opened again only once it has been released

    def _start_reader(self) -> None:
        self._deadline = time.monotonic() + OPENING_S
        self._readers = [reader for reader in self._readers if reader.is_alive()]
        if len(self._readers) < MAX_READERS:
            self._readers.append(threading.Thread(target=self._keep_reading, name="feed", daemon=True))
            self._readers[-1].start()

    def _is_in_charge(self) -> bool:
        return self.state != "ended" and self._readers[-1:] == [threading.current_thread()]

    def _keep_reading(self) -> None:
        while self._is_in_charge():
            trouble = f"The picture from {self.name} was lost. Check its cable or its connection."
            self._deadline = time.monotonic() + OPENING_S
            try:
                self._read_from(self._connect())
            except UnorefError as error:
                trouble = str(error)
            except cv2.error:
                pass  # the driver's way of saying the same
            with self._arrival:
                if self._is_in_charge():
                    self._lose(trouble)
            time.sleep(RETRY_S if self.state != "ended" else 0)

    def _read_from(self, capture: Capture) -> None:
        connected_at = time.monotonic()
        try:
            while capture.grab() and self._is_in_charge():
                now = time.monotonic()
                self._deadline = now + STALL_S
                if self._wanted_from is None or now < self._wanted_from:
                    continue
                if (image := capture.retrieve()[1]) is None:
                    continue  # one spoilt frame
                if not self._is_frozen(image, now):
                    self._deliver(image, now)
                elif now - connected_at > STALL_S:
                    raise UnorefError(f"The picture from {self.name} is frozen. Uncover it, or plug it in again.")
        finally:
            capture.release()

    def _is_frozen(self, image: Image, now: float) -> bool:
        if self._frozen_after is None:
            return False
        fingerprint = image[::16, ::16].copy()
        if self._fingerprint is None or not np.array_equal(fingerprint, self._fingerprint):
            self._fingerprint, self._changed_at = fingerprint, now
        return now - self._changed_at > self._frozen_after

    def _deliver(self, image: Image, now: float) -> None:
        with self._arrival:
            if self._is_in_charge():
                self.state, self.trouble = "running", ""
                self._newest, self._read_at, self._wanted_from = Frame(image, now - self._began), now, None
                self._arrival.notify_all()

    def _lose(self, trouble: str) -> None:
        self.state, self.trouble = "lost", trouble
