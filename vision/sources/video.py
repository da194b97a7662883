"""A video file, upright and with each frame's own time."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from vision.photos import UnreadableError, is_photo, read_start
from vision.types import Frame

MAX_VIDEO_PIXELS = 36_000_000  # 8K
USUAL_FPS = 30.0
SKIPPED_FRAMES = 30  # in a row, before a damaged video is given up
MOST_DECODERS = 8
AHEAD = 6  # frames that are decoded before they are needed
_CONTAINERS = (b"ftyp", b"AVI ", b"\x1a\x45\xdf\xa3")  # MP4 and MOV, AVI, Matroska and WebM
_TEXT_CODECS = ("ansi", "bint", "xbin")  # FFmpeg will play a text file as a film


def codec_of(capture: cv2.VideoCapture) -> str:
    return (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little").decode("ascii", "replace")


class Video:
    def __init__(self, path: Path) -> None:
        if is_photo(path):
            raise UnreadableError(f"{path}: this is a photo, and a video is needed")
        self._path = path
        decoders = min(max((os.cpu_count() or 1) - 1, 1), MOST_DECODERS)  # one core is left for watching
        # An absolute path keeps FFmpeg from taking a name with a colon for a URL.
        self._capture = cv2.VideoCapture(
            os.fsencode(path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, decoders]
        )
        if not self._capture.isOpened() or codec_of(self._capture) in _TEXT_CODECS:
            raise self._unplayable()
        width, height = (int(self._capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        if width * height > MAX_VIDEO_PIXELS:
            raise UnreadableError(f"{path}: {width}×{height} is over the limit for videos, which is 8K")
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / (fps if fps > 0 else USUAL_FPS)
        self.duration: float = max(0.0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT) * self._interval)  # 0 if unknown
        self.damage: UnreadableError | None = None  # known once the frames have run out

    def frames(self, wanted: Callable[[float], bool] = lambda t: True) -> Iterator[Frame]:
        """Every frame is decoded, as the next depends on it; only those whose time is `wanted` become pictures."""
        t = None
        try:
            while any(self._capture.grab() for _ in range(SKIPPED_FRAMES)):
                stamp = max(0.0, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
                t = stamp if t is None or stamp > t else t + self._interval
                if wanted(t) and (image := self._capture.retrieve()[1]) is not None:
                    yield Frame(image, round(t, 3))
        finally:
            self._capture.release()
        if t is None:
            self.damage = self._unplayable()
        elif t + self._interval < min(0.95 * self.duration, self.duration - 1):
            self.damage = UnreadableError(f"{self._path}: the video is cut off after {t:.0f} of {self.duration:.0f} s")

    def every(self, seconds: float) -> Iterator[Frame]:
        """Frames at least `seconds` apart. Another thread decodes the next ones while each is being looked at."""
        last = -math.inf

        def is_due(t: float) -> bool:
            nonlocal last
            last = t if t - last >= seconds else last
            return t == last

        frames = self.frames(is_due)
        with ThreadPoolExecutor(1) as decoder:
            coming = deque(decoder.submit(next, frames, None) for _ in range(AHEAD))
            while frame := coming.popleft().result():
                coming.append(decoder.submit(next, frames, None))
                yield frame

    def _unplayable(self) -> UnreadableError:
        head = read_start(self._path, 12)
        if any(container in head for container in _CONTAINERS):
            return UnreadableError(f"{self._path}: the video is cut off, damaged or in a format that cannot be played")
        return UnreadableError(f"{self._path}: not a photo or a video")
