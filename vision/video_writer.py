"""Writes pictures as an H.264 video that a browser plays."""

from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path
from types import TracebackType

import av

from scorekeeper.errors import UnorefError
from scorekeeper.saving import unsaved, written_aside
from vision.sources.decoding import ANY_METADATA
from vision.types import Frame

TICK = Fraction(1, 1000)  # seconds


class VideoWriter:
    """Every picture is scaled to the size of the first. The sound is copied from the video `sound_from`.

    `preset` is x264's: a faster one makes a larger file.
    """

    def __init__(self, path: Path, sound_from: Path | None = None, preset: str = "veryfast") -> None:
        self._path, self._sound_from = path, sound_from
        self._aside = ExitStack()
        self._container = av.open(self._aside.enter_context(written_aside(path)), "w", format="mp4")
        self._stream = self._container.add_stream("libx264", options={"preset": preset, "crf": "23"})
        self._stream.pix_fmt, self._stream.time_base, self._stream.codec_context.time_base = "yuv420p", TICK, TICK
        self._sound = self._container.add_stream("aac", rate=48_000) if _has_sound(sound_from) else None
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
                self._copy_sound()
        except av.FFmpegError as failure:
            raise self._unsaved(failure) from None

    def write(self, frame: Frame) -> None:
        if not self._has_begun:
            self._stream.width, self._stream.height = (side // 2 * 2 for side in frame.image.shape[1::-1])
            self._has_begun = True
        picture = av.VideoFrame.from_ndarray(frame.image, format="bgr24")
        picture.pts, picture.time_base = round(frame.t / TICK), TICK
        try:
            self._container.mux(self._stream.encode(picture))
        except (OSError, av.FFmpegError) as error:
            raise self._unsaved(error) from None

    def _copy_sound(self) -> None:
        if self._sound and self._sound_from:
            with (
                av.open(f"file:{self._sound_from.absolute()}", **ANY_METADATA) as source,
                suppress(av.InvalidDataError),
            ):
                for samples in source.decode(audio=0):
                    samples.pts = None
                    self._container.mux(self._sound.encode(samples))
            self._container.mux(self._sound.encode(None))

    def _unsaved(self, error: OSError | av.FFmpegError) -> UnorefError:
        return unsaved(self._path, error.strerror)


def _has_sound(path: Path | None) -> bool:
    if path is None:
        return False
    with av.open(f"file:{path.absolute()}", **ANY_METADATA) as source:
        return bool(source.streams.audio)
