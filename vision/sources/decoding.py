"""What video files and streams share: FFmpeg's packets become frames, and frames become upright pictures."""

from collections.abc import Callable
from functools import lru_cache, partial
from threading import Lock
from typing import Any

import av
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter

from vision.sources import hdr
from vision.types import Image, LazyImage, Size, turned_size

MAX_VIDEO_PIXELS = 36_000_000  # 8K
MOST_STRETCH = 4  # a tag that makes pixels wider or narrower than this is wrong
SIZES_IN_USE = 4  # for each of which the conversion tables are kept
_TEXT_CODECS = ("ansi", "bintext", "xbin", "idf")  # FFmpeg will play a text file as a film

# Which PyAV is installed depends on the Python and the system: 15 on macOS 13, 18 on Python 3.11, or else later.
_PYAV = int(av.__version__.split(".")[0])
# Waking a thread on every core costs more than the conversion. Before 17 it used one anyway.
_ONE_THREAD: dict[str, Any] = {"threads": 1} if _PYAV >= 17 else {}
# A title that is not UTF-8 must not stop a video. Since 19 it does not, and the argument is gone.
ANY_METADATA: dict[str, Any] = {"metadata_errors": "replace"} if _PYAV < 19 else {}


def video_stream(container: av.container.InputContainer) -> av.VideoStream | None:
    """The main moving picture, if there is one that can be decoded. A song's cover is none."""
    stream = container.streams.best("video")
    if not isinstance(stream, av.VideoStream) or stream.disposition & av.stream.Disposition.attached_pic:
        return None
    if stream.codec_context is None or stream.codec_context.name in _TEXT_CODECS:
        return None
    stream.codec_context.options["max_pixels"] = str(MAX_VIDEO_PIXELS)  # the size may change at any frame
    return stream


def decode(stream: av.VideoStream, packet: av.Packet | None) -> list[av.VideoFrame]:  # type: ignore[type-arg]
    """No frames for a damaged packet. With None, those that the decoder still holds."""
    try:
        return stream.decode(packet)
    except av.FFmpegError:
        return []


class Converter:
    """Turns frames into pictures. It keeps FFmpeg's conversion tables from one frame to the next."""

    def __init__(self, stream: av.VideoStream) -> None:
        self._decoder, self._lock = stream.codec_context, Lock()
        self._reformatter_for = lru_cache(SIZES_IN_USE)(lambda size: VideoReformatter())
        # Camcorders and some network cameras store a picture squeezed, and say how wide its pixels are.
        stretch = float(stream.sample_aspect_ratio or 1)
        self._stretch = stretch if 1 / MOST_STRETCH <= stretch <= MOST_STRETCH else 1

    def lazy(self, frame: av.VideoFrame) -> LazyImage:
        """Any thread may convert it, even after its file has been closed."""
        turns = round(frame.rotation / 90)
        size = turned_size((max(round(frame.width * self._stretch), 1), frame.height), turns)
        transfer, primaries = self._decoder.color_trc, self._decoder.color_primaries
        return _Unconverted(size, partial(self._convert, frame, turns, transfer, primaries))

    def _convert(self, frame: av.VideoFrame, turns: int, transfer: int, primaries: int, size: Size) -> Image:
        is_hdr, (width, height) = transfer in (hdr.PQ, hdr.HLG), turned_size(size, turns)
        with self._lock:
            converted = self._reformatter_for(size).reformat(
                frame,
                width,
                height,
                format="bgr48le" if is_hdr else "bgr24",
                # PyAV 15 takes every frame for BT.601 of limited range, unless the source and the target differ.
                dst_colorspace=Colorspace.ITU601,
                src_color_range=frame.color_range,
                # Where nothing is scaled, this gives the same pixels as the default, in a third of the time.
                interpolation="FAST_BILINEAR",
                **_ONE_THREAD,
            )
        pixels: Any = converted.to_ndarray()
        image = hdr.standard_range(pixels, transfer, primaries) if is_hdr else pixels
        return np.ascontiguousarray(np.rot90(image, turns) if turns else image)


class _Unconverted:
    """It keeps the full picture and one reduced one, so that neither depends on whether the other was made."""

    def __init__(self, size: Size, convert: Callable[[Size], Image]) -> None:
        self.size, self._convert = size, convert
        self._made: dict[bool, Image] = {}

    def at_least(self, size: Size) -> Image:
        width, height = map(min, size, self.size)
        is_full = (width, height) == self.size
        image = self._made.get(is_full)
        if image is None or image.shape[1] < width or image.shape[0] < height:
            image = self._made[is_full] = self._convert((width, height))
        return image
