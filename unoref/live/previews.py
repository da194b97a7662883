"""Pictures from the cameras that are not in use, for choosing between them."""

import threading

from vision.photos import encode_jpeg, shrunk
from vision.sources import cameras
from vision.sources.feed import Feed

SIDE = 320
LINGER_S = 5.0  # a camera is switched off when no page has asked for it in this time


class Previews:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: dict[str, tuple[Feed, threading.Timer]] = {}

    def jpeg(self, name: str) -> bytes | None:
        """None until the camera has started, or if there is no such camera."""
        with self._lock:
            if name in self._open:
                feed, timer = self._open[name]
                timer.cancel()
            elif name in (camera.name for camera in cameras.cameras()):
                feed = cameras.open_camera(name)
            else:
                return None
            timer = threading.Timer(LINGER_S, self._switch_off, (name,))
            timer.daemon = True
            timer.start()
            self._open[name] = feed, timer
        frame = feed.read(0)
        return encode_jpeg(shrunk(frame.image, SIDE)) if frame else None

    def close(self) -> None:
        for name in list(self._open):
            self._switch_off(name)

    def _switch_off(self, name: str) -> None:
        with self._lock:
            if name in self._open:
                feed, timer = self._open.pop(name)
                timer.cancel()
                feed.close()
