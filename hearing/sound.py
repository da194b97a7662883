"""Sound as the spotter takes it: mono, at its rate, from a file's track or from a microphone's samples."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from models.words import RATE
from scorekeeper.errors import UnorefError
from vision.photos import read_start
from vision.sources.decoding import ANY_METADATA

Samples = NDArray[np.float32]

RATES = range(8_000, 192_001)
SLIP_S = 0.1  # a track's timestamps may run this far ahead of its samples before the gap is filled
LONGEST_GAP_S = 600  # a longer jump in the timestamps is a fault in them
MOST_TRACKS = 16
CHANNEL_GAIN = 0.707  # as in FFmpeg's own mix of stereo
INVERTED = -0.3  # a channel whose correlation with the leading one is below this
POLARITY_S = 1.0  # over which that is measured


class NoSoundError(UnorefError):
    """The file opens, but has no track of sound that can be decoded."""


class Resampler:
    """It goes on from one frame to the next, even where the rate or the channels change."""

    def __init__(self, rate: int = RATE) -> None:
        self._rate = rate
        self._format: object = None
        self._resampler = av.AudioResampler()
        self._covariance = np.zeros((1, 1))  # of the channels, lately

    def of_frame(self, frame: av.AudioFrame) -> Samples:
        channels = frame.layout.nb_channels
        if (kind := (frame.format.name, frame.layout.name, frame.sample_rate)) != self._format:
            self._format, self._resampler = kind, av.AudioResampler("flt", None, self._rate)
            self._covariance = np.zeros((channels, channels))
        frame.pts = None
        parts = [part.to_ndarray()[0] for part in self._resampler.resample(frame)]
        samples = np.nan_to_num(np.concatenate([np.zeros(0), *parts], dtype=np.float32))
        return samples if channels == 1 else self._mono(samples.reshape(-1, channels))

    def _mono(self, samples: Samples) -> Samples:
        """A badly wired microphone gives one channel upside down, which would cancel the other. It is turned back."""
        fading = np.exp(-len(samples) / self._rate / POLARITY_S)
        self._covariance = fading * self._covariance + samples.T.astype(float) @ samples
        levels = np.sqrt(self._covariance.diagonal())
        lead = np.argmax(levels >= levels.max() / 3)  # not the loudest, which two equal channels would take in turns
        is_inverted = self._covariance[lead] < INVERTED * levels[lead] * levels
        return (samples @ np.where(is_inverted, -CHANNEL_GAIN, CHANNEL_GAIN)).astype(np.float32)

    def of_pcm(self, pcm: bytes, rate: int) -> Samples:
        """From mono samples of 16 bits, the low byte first."""
        if rate not in RATES or len(pcm) % 2:
            raise UnorefError(f"Sound must be 16-bit samples, at {RATES[0]} to {RATES[-1]} a second.")
        frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, "<i2")[None], "s16", "mono")
        frame.sample_rate = rate
        return self.of_frame(frame)


def tracks(path: Path, rate: int = RATE) -> list[Iterator[Samples]]:
    """Each track that can be decoded, in short pieces. The voices may be on any of them.

    In a video each starts with the first picture, and keeps time with the others.
    """
    read_start(path, 1)  # which says so if the file is missing or unreadable
    with _opened(path) as container:
        count = len(container.streams.audio)
    found = (_in_time(path, number, rate) for number in range(min(count, MOST_TRACKS)))
    decoding = [chain([first], pieces) for pieces in found if (first := next(pieces, None)) is not None]
    if not decoding:
        cause = (
            "its sound is empty, damaged or in a format that cannot be played" if count else "this file has no sound"
        )
        raise NoSoundError(f"{path}: {cause}")
    return list(decoding)


def track(path: Path, rate: int = RATE) -> Iterator[Samples]:
    """All of a file's tracks, mixed."""
    found = tracks(path, rate)
    return found[0] if len(found) == 1 else _mixed(found)


def joined(paths: Sequence[Path], starts: Sequence[float], rate: int) -> Iterator[Samples]:
    """The sound of several videos, each from its start to the next one's."""
    given = 0
    for path, start, end in zip(paths, starts, [*starts[1:], math.inf], strict=True):
        while (silent := min(round(start * rate) - given, rate)) > 0:
            given += silent
            yield np.zeros(silent, np.float32)
        with suppress(NoSoundError):
            for samples in track(path, rate):
                kept = samples[: max(round(min(end * rate - given, len(samples))), 0)]
                given += len(kept)
                yield kept


class Soundtrack:
    """A video's sound, taken in step with its frames. A video with none is silent."""

    def __init__(self, path: Path) -> None:
        self._t = 0.0
        try:
            self._pieces = track(path)
        except NoSoundError:
            self._pieces = iter(())

    def until(self, t: float, *, longest: float = 2.0) -> Samples:
        """What has not been taken yet. After a jump ahead, only the last of it."""
        pieces = [np.zeros(0, np.float32)]
        while self._t < t and (piece := next(self._pieces, None)) is not None:
            self._t += len(piece) / RATE
            pieces += [piece] if self._t > t - longest else []
        return np.concatenate(pieces)


def _opened(path: Path) -> av.container.InputContainer:
    try:
        # The prefix keeps FFmpeg from taking a name with a colon for a URL.
        return av.open(f"file:{path.absolute()}", "r", **ANY_METADATA)
    except av.FFmpegError:
        raise UnorefError(f"{path}: not a sound or a video, or a damaged one") from None


def _mixed(sounds: list[Iterator[Samples]]) -> Iterator[Samples]:
    waiting = {sound: np.zeros(0, np.float32) for sound in sounds}
    while True:
        refilled = ((sound, left if len(left) else next(filter(len, sound), None)) for sound, left in waiting.items())
        if not (waiting := {sound: left for sound, left in refilled if left is not None}):
            return
        length = min(map(len, waiting.values()))
        yield np.sum([left[:length] for left in waiting.values()], axis=0) / len(sounds)
        waiting = {sound: left[length:] for sound, left in waiting.items()}


def _in_time(path: Path, number: int, rate: int) -> Iterator[Samples]:
    with _opened(path) as container:
        if (stream := container.streams.audio[number]).codec_context is None:  # such as an iPhone's spatial track
            return
        clock = next((video for video in container.streams.video if video.start_time is not None), stream)
        start, given, resampler = float((clock.start_time or 0) * (clock.time_base or 0)), 0, Resampler(rate)
        for frame in _decoded(container, stream):
            t = given / rate if frame.time is None else frame.time - start
            if t < -SLIP_S and not given:
                continue
            samples, gap = resampler.of_frame(frame), t - given / rate
            if SLIP_S < gap < LONGEST_GAP_S:
                samples = np.pad(samples, (round(gap * rate), 0))
            given += len(samples)
            yield samples


def _decoded(container: av.container.InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    """Damaged packets are passed over, and a file that is cut off ends there."""
    with suppress(av.FFmpegError, IndexError):
        for packet in container.demux(stream):
            with suppress(av.FFmpegError):
                yield from packet.decode()
