"""Writes pictures as an H.264 video that a browser plays."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path
from types import TracebackType

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from scorekeeper.errors import UnorefError
from scorekeeper.saving import unsaved, written_aside
from vision.types import Frame

TICK = Fraction(1, 1000)  # seconds
SOUND_RATE = 48_000
BT601 = 6  # FFmpeg's number for the matrix that OpenCV converts with
USUAL, HASTY = {"preset": "veryfast", "crf": "23"}, {"preset": "ultrafast", "qp": "23"}  # x264's options


class VideoWriter:
    """Every picture is scaled to the size of the first. `sound` is mono, and is read after the last picture.

    `hasty` takes a fraction of the time, for a larger file.
    """

    def __init__(self, path: Path, sound: Iterable[NDArray[np.float32]] | None = None, *, hasty: bool = False) -> None:
        self._path, self._samples = path, sound
        self._aside = ExitStack()
        self._container = av.open(self._aside.enter_context(written_aside(path)), "w", format="mp4")
        self._stream = self._container.add_stream("libx264", options=HASTY if hasty else USUAL)
        self._stream.pix_fmt, self._stream.time_base, self._stream.codec_context.time_base = "yuv420p", TICK, TICK
        self._stream.codec_context.colorspace = BT601  # with no tag, players take a large picture for BT.709
        self._sound = None if sound is None else self._container.add_stream("aac", rate=SOUND_RATE, layout="mono")
        self._has_begun = False

    def __enter__(self) -> "VideoWriter":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if error:
            with suppress(OSError, av.FFmpegError):
                self._container.close()
            self._aside.__exit__(kind, error, trace)
            return
        try:
            with self._aside, self._container:
                if not self._has_begun:
                    raise unsaved(self._path, "there is no picture to save")
                self._container.mux(self._stream.encode(None))
                self._write_sound()
        except av.FFmpegError as failure:
            raise self._unsaved(failure) from None

    def write(self, frame: Frame) -> None:
        if not self._has_begun:
            self._stream.width, self._stream.height = (side // 2 * 2 for side in frame.image.shape[1::-1])
            self._has_begun = True
        image = cv2.resize(frame.image, (self._stream.width, self._stream.height), interpolation=cv2.INTER_AREA)
        picture = av.VideoFrame.from_ndarray(cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420), format="yuv420p")
        picture.pts, picture.time_base = round(frame.t / TICK), TICK
        try:
            self._container.mux(self._stream.encode(picture))
        except (OSError, av.FFmpegError) as error:
            raise self._unsaved(error) from None

    def _write_sound(self) -> None:
        if self._sound and self._samples:
            for samples in filter(len, self._samples):
                frame = av.AudioFrame.from_ndarray(samples.clip(-1, 1)[None], "flt", "mono")
                frame.sample_rate = SOUND_RATE
                self._container.mux(self._sound.encode(frame))
            self._container.mux(self._sound.encode(None))

    def _unsaved(self, error: OSError | av.FFmpegError) -> UnorefError:
        return unsaved(self._path, error.strerror)
