"""Runs the model on one stretch of sound."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearing.sound import Samples
from models import words
from vision.network import open_network

PITCHES_HZ = (70, 570)
GROWN_UP_HZ = 230  # the encoder has heard few voices that are higher than this
SIZE_BY_PITCH = 0.7  # a voice's resonances rise as about this power of its pitch
MOST_SLOWED = 1.35
FRAME = words.RATE // 25  # samples, in finding the pitch


class Scores(NamedTuple):
    words: NDArray[np.float32]  # logits: each of `scorekeeper.calls.WORDS` × moments
    check: NDArray[np.float32]  # likewise, but only against the talk that is like each word
    phones: NDArray[np.float32]  # twice as many moments × the probability of each of `models.phones.PHONES`
    frames: NDArray[np.float32]  # moments × features, which taught words are matched against


def score(window: Samples, slower: float = 1.0) -> Scores:
    """A child's voice is slowed down until it sounds like a grown-up's, and then by `slower` again."""
    slower *= float(np.clip((_pitch(window) / GROWN_UP_HZ) ** SIZE_BY_PITCH, 1, MOST_SLOWED))
    sound = window if slower == 1 else words.resampled(window, slower)
    outputs = open_network(words.PATH).run(None, {"input_values": words.levelled(sound)})
    return Scores(*(output[0] for output in outputs))


def _pitch(window: Samples) -> float:
    """The median over the loud frames, by autocorrelation."""
    frames = window[: len(window) // FRAME * FRAME].reshape(-1, FRAME)
    levels = frames.std(axis=1)
    spectra = np.abs(np.fft.rfft(frames[levels >= 0.3 * levels.max()], 2 * FRAME)) ** 2
    shortest, longest = (words.RATE // hertz for hertz in reversed(PITCHES_HZ))
    return words.RATE / float(np.median(np.fft.irfft(spectra)[:, shortest:longest].argmax(axis=1) + shortest))
