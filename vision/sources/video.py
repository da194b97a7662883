"""A video file, upright and with each frame's own time."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import av

from scorekeeper.phrases import tr
from vision.photos import UnreadableError, is_photo, read_start
from vision.sources.decoding import ANY_METADATA, MAX_VIDEO_PIXELS, Converter, decode, video_stream
from vision.types import Frame

USUAL_FPS = 30.0
TICK_S = 0.001  # between frames that carry the same timestamp
RESTART_S = 1.0  # a timestamp that falls by more than this begins another recording, joined to the first
MOST_DECODERS = 8
AHEAD = 6  # frames that are decoded before they are needed
_CONTAINERS = (b"ftyp", b"AVI ", b"\x1a\x45\xdf\xa3")  # MP4 and MOV, AVI, Matroska and WebM


class Video:
    def __init__(self, path: Path) -> None:
        if is_photo(path):
            raise UnreadableError(tr("{path}: this is a photo, and a video is needed", path=path))
        self._path = path
        try:
            # The prefix keeps FFmpeg from taking a name with a colon for a URL.
            self._container = av.open(f"file:{path.absolute()}", **ANY_METADATA)
        except av.FFmpegError:
            raise self._unplayable() from None
        if (stream := video_stream(self._container)) is None:
            raise self._unplayable()
        decoder = stream.codec_context
        if decoder.width * decoder.height > MAX_VIDEO_PIXELS:
            raise UnreadableError(
                tr(
                    "{path}: {width}×{height} is over the limit for videos, which is 8K",
                    path=path,
                    width=decoder.width,
                    height=decoder.height,
                )
            )
        decoder.thread_type = "AUTO"
        decoder.thread_count = min(max((os.cpu_count() or 1) - 1, 1), MOST_DECODERS)  # one core is left for watching
        self._stream = stream
        self._interval = 1 / float(stream.guessed_rate or USUAL_FPS)
        self._start = float((stream.start_time or 0) * (stream.time_base or 0))
        self._read_until = 0.0  # the latest time in any track, as the sound may outlast the picture
        self.duration: float = self._declared_duration()  # 0 if unknown
        self.played = 0.0  # seconds, to the end of the last frame so far
        self.damage: UnreadableError | None = None  # known once the frames have run out

    def frames(self, wanted: Callable[[float], bool] = lambda t: True) -> Iterator[Frame]:
        """Every frame is decoded, as the next depends on it; only those whose time is `wanted` are given."""
        t, converter = None, Converter(self._stream)
        with self._container:
            for frame, t in self._timed(self._decoded()):
                self.played = t + self._interval
                if wanted(t):
                    yield Frame(converter.lazy(frame), round(t, 3))
        if t is None:
            self.damage = self._unplayable()
        elif max(self.played, self._read_until) < min(0.95 * self.duration, self.duration - 1):
            self.damage = UnreadableError(
                tr(
                    "{path}: the video is cut off after {t} of {duration} s",
                    path=self._path,
                    t=round(t),
                    duration=round(self.duration),
                )
            )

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

    def _decoded(self) -> Iterator[av.VideoFrame]:
        # Past a break in the file, `damage` says how far it got. PyAV raises IndexError for a track that appears late.
        with suppress(av.FFmpegError, IndexError):
            for packet in self._container.demux():
                if packet.stream_index == self._stream.index:
                    yield from decode(self._stream, packet) if packet.size else ()
                elif packet.pts is not None and packet.stream.type == "audio":
                    self._read_until = float(packet.pts * packet.time_base) - self._start
        yield from decode(self._stream, None)

    def _timed(self, frames: Iterator[av.VideoFrame]) -> Iterator[tuple[av.VideoFrame, float]]:
        """Times are the file's own, counted from its first frame, and always rise."""
        t, shift, unit = -math.inf, -self._start, float(self._stream.time_base or 0)
        in_order = self._container.format.name == "avi"  # AVI stores no time of showing, only the order of decoding
        for frame in frames:
            stamp = frame.dts if in_order or frame.pts is None else frame.pts
            following = max(t + self._interval, 0.0)
            if stamp is not None and (t < 0 or stamp * unit + shift < t - RESTART_S):
                shift = following - stamp * unit
            t = following if stamp is None else max(stamp * unit + shift, t + TICK_S)
            yield frame, t

    def _declared_duration(self) -> float:
        stream, container = self._stream, self._container
        if container.format.name == "avi":  # FFmpeg shortens the duration of a cut-off AVI, but not its count of frames
            return float(stream.frames * (stream.time_base or 0))
        if stream.duration and stream.time_base:
            return float(stream.duration * stream.time_base)
        return max((container.duration or 0) / av.time_base - self._start, 0.0)

    def _unplayable(self) -> UnreadableError:
        head = read_start(self._path, 12)
        if any(container in head for container in _CONTAINERS):
            return UnreadableError(
                tr("{path}: the file is cut off, damaged or in a format that cannot be played", path=self._path)
            )
        return UnreadableError(tr("{path}: not a photo or a video, or one that is cut off", path=self._path))
