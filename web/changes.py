"""Wakes the open pages when the game or the camera has changed."""

import threading


class Changes:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._count = 0

    def announce(self) -> None:
        with self._changed:
            self._count += 1
            self._changed.notify_all()

    def wait(self, seen: int, timeout: float) -> int:
        """The count of changes, as soon as it is not `seen` or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self._count != seen, timeout)
            return self._count
