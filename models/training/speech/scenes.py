"""Sound to learn from: a voice in a room, through a microphone, with whatever else is going on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from models.codec import Array
from models.words import RATE, resampled
from simulator.render.paint import log_uniform, pick

BLOCK = 4096  # samples. Fourier transforms are quick at multiples of it.
ECHO = RATE // 2


class Saying(NamedTuple):
    samples: Array
    phones: list[int]


def scene(rng: Generator, sayings: Sequence[Saying], talk: Sequence[Array], noises: Sequence[Array]) -> Saying:
    """The sayings one after another. Some of the `talk` and the `noises` may be heard behind them."""
    parts, phones = [np.zeros(_pause(rng))], sayings[0].phones[:1]
    for samples, its_phones in sayings:
        sized = resampled(samples.astype(np.float32), _size(rng))
        parts += [sized / _level(sized) * log_uniform(rng, 0.5, 1), np.zeros(_pause(rng))]
        phones = phones + its_phones[1:]
    voice = np.concatenate([*parts, np.zeros(max(RATE // 2 - sum(map(len, parts)), 0))], dtype=np.float32)
    sound = voice if rng.random() < 0.12 else recorded(rng, voice, talk, noises)
    return Saying(np.pad(sound, (_pause(rng) // 2, _pause(rng) // 2)) if rng.random() < 0.3 else sound, phones)


def recorded(rng: Generator, voice: Array, talk: Sequence[Array], noises: Sequence[Array]) -> Array:
    length, level = ((len(voice) + ECHO) // BLOCK + 1) * BLOCK, _level(voice)
    spectrum = np.fft.rfft(voice, length)
    if rng.random() < 0.5:
        spectrum *= np.fft.rfft(_room(rng), length)
    for chance, other, below in (
        (0.65, lambda: hiss(rng, length), (10, 45)),
        (0.2, lambda: _excerpt(rng, pick(rng, noises), length), (5, 25)),
        (0.12, lambda: _excerpt(rng, pick(rng, talk), length), (14, 30)),
    ):
        if rng.random() < chance:
            sound = other()  # type: ignore[no-untyped-call]
            spectrum += np.fft.rfft(sound) * (level / _level(sound) * 10 ** (-rng.uniform(*below) / 20))
    samples = np.fft.irfft(spectrum * _microphone(rng, length))[: len(voice)].astype(np.float32)
    return np.tanh(samples / (np.abs(samples).max() + 1e-6) * rng.uniform(1, 6)) if rng.random() < 0.12 else samples


def _pause(rng: Generator) -> int:
    return round(RATE * pick(rng, [0, rng.uniform(0, 0.25), rng.uniform(0.2, 0.6)], [1, 3, 2]))


def _size(rng: Generator) -> float:
    """How much larger the speaker is made: a child's voice is a grown-up's, played faster."""
    return float(pick(rng, [1, rng.uniform(0.86, 1.2), rng.uniform(0.7, 0.88)], [2, 6, 2]))


def _excerpt(rng: Generator, samples: Array, length: int) -> Array:
    padded = np.pad(samples.astype(np.float32), (0, max(length - len(samples), 0)))
    return np.roll(padded, rng.integers(len(padded)))[:length]


def _level(samples: Array) -> float:
    """Of its loudest tenth of a second."""
    tenth = RATE // 10
    return float(np.sqrt(np.add.reduceat(np.square(samples), np.arange(0, len(samples), tenth)).max() / tenth)) + 1e-6


def hiss(rng: Generator, length: int) -> Array:
    spectrum = np.fft.rfft(rng.standard_normal(length, np.float32))
    return np.fft.irfft(spectrum * (np.fft.rfftfreq(length, 1 / RATE) + 40) ** -rng.uniform(0, 1.1))


def _room(rng: Generator) -> Array:
    """The direct sound, and a diffuse echo that falls by 60 dB in the room's reverberation time."""
    t = np.arange(ECHO) / RATE
    echo = rng.standard_normal(len(t)) * 10 ** (-3 * t / rng.uniform(0.12, 0.7)) * (t > 0.003)
    echo *= 10 ** (-rng.uniform(-2, 14) / 20) / np.linalg.norm(echo)
    echo[0] = 1
    return echo.astype(np.float32)


def _microphone(rng: Generator, length: int) -> Array:
    """Its gain at each frequency."""
    hertz = np.fft.rfftfreq(length, 1 / RATE) + 1
    decibels = np.interp(np.log(hertz), np.log(np.geomspace(80, 8000, 8)), rng.normal(0, 4, 8))
    lowest, highest = log_uniform(rng, 30, 400), pick(rng, [9000, 3800, rng.uniform(3000, 8000)], [4, 1, 1])
    return 10 ** (decibels / 20) / (1 + (lowest / hertz) ** 4) / (1 + (hertz / highest) ** 24)
