"""Windows of sound to learn from: a voice in a room, through a microphone, with whatever else is going on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from models.codec import Array
from models.training.speech.recordings import Recordings
from models.training.speech.talk import BEFORE, NEAREST
from models.training.speech.voices import Utterance
from models.words import RATE, WINDOW, WINDOW_S, resampled
from scorekeeper.calls import UNO, WORDS
from simulator.render.paint import log_uniform, pick

NEAR = frozenset(NEAREST.replace(",", " ").split())
RUN_ON = frozenset(lead.split()[-1] for lead in BEFORE if lead)
SPECTRUM = 2**15  # samples: a window and its echo


class Keyword(NamedTuple):
    word: int  # an index into WORDS
    start: float
    end: float
    is_call: bool  # "UNO" is called after a pause. Run on from another word, it is too like "you know" to be taught.


class Window(NamedTuple):
    samples: Array
    keywords: list[Keyword]


def window(rng: Generator, said: Sequence[Utterance], real: Recordings) -> Window:
    match pick(rng, ["synthetic", "words", "talk", "noises"], [62, 11, 23, 4]):
        case "synthetic":
            voice = _synthetic(rng, said)
        case kind:
            voice = Window(_excerpt(rng, resampled(pick(rng, getattr(real, kind)), _size(rng))), [])
    return _recorded(rng, voice, real)


def keyword_window(rng: Generator, said: Sequence[Utterance]) -> Window:
    """With none of the recordings, because a real voice that never says a keyword teaches that no real voice does."""
    background = [pick(rng, said).samples[::-1]]  # backwards, it holds no keyword
    return _recorded(rng, _synthetic(rng, said), Recordings([], background, [_hiss(rng)]))


def _recorded(rng: Generator, voice: Window, real: Recordings) -> Window:
    if rng.random() < 0.12:
        return voice
    samples = _in_a_room(rng, voice.samples) if rng.random() < 0.55 else voice.samples
    for chance, other, below in (
        (0.65, _hiss(rng), (8, 45)),
        (0.2, _excerpt(rng, pick(rng, real.noises)), (3, 25)),
        (0.15, _excerpt(rng, pick(rng, real.talk)), (10, 28)),
    ):
        if rng.random() < chance:
            samples = samples + other * _level(voice.samples) / _level(other) * 10 ** (-rng.uniform(*below) / 20)
    return voice._replace(samples=_through_a_microphone(rng, samples).astype(np.float32))


def _size(rng: Generator) -> float:
    """How much larger the speaker is made: a child's voice is a grown-up's, played faster."""
    return float(pick(rng, [1, rng.uniform(0.88, 1.2), rng.uniform(0.62, 0.88)], [3, 5, 3]))


def _synthetic(rng: Generator, said: Sequence[Utterance]) -> Window:
    """Round one word, which is often a keyword, and is now and then cut from its sentence."""
    wants_keyword = rng.random() < 0.42
    samples, words = pick(rng, said)
    while not (chosen := [word for word in words if (word[0] in WORDS) == wants_keyword]):
        samples, words = pick(rng, said)
    word = _, start, end = max(chosen, key=lambda word: (word[2] - word[1]) * rng.random() * (1 + (word[0] in NEAR)))
    if end - start > 0.28 and rng.random() < 0.35:
        t, (before, after) = np.arange(len(samples)) / RATE, rng.uniform(-0.03, 0.04, 2)
        samples, words = samples * np.clip(np.minimum(t - start + before, end + after - t) / 0.015, 0, 1), [word]
    stretched = resampled(samples, _size(rng))
    scale = len(stretched) / len(samples)
    length = (end - start) * scale
    begins = rng.uniform(0.05, max(WINDOW_S - 0.12 - length, 0.06))
    if not wants_keyword and rng.random() < 0.3:  # cut off, "ready" and "bread" are both "red"
        begins = pick(rng, [-rng.uniform(0, 0.4) * length, WINDOW_S - rng.uniform(0.5, 1) * length])
    shift = begins - start * scale
    keywords = [
        Keyword(WORDS.index(text), a * scale + shift, b * scale + shift, text != UNO or before not in RUN_ON)
        for before, (text, a, b) in zip(["", *(text for text, _, _ in words)], words, strict=False)
        if text in WORDS
    ]
    return Window(_placed(stretched, round(shift * RATE)), keywords)


def _excerpt(rng: Generator, samples: Array) -> Array:
    spare = WINDOW - len(samples)
    return _placed(samples, int(rng.integers(min(spare, 0), max(spare, 0) + 1)))


def _placed(samples: Array, at: int) -> Array:
    part = np.pad(samples, (max(at, 0), WINDOW))[max(-at, 0) :]
    return part[:WINDOW].astype(np.float32)


def _level(samples: Array) -> float:
    """Of its loudest tenth of a second."""
    return float(np.sqrt(np.square(samples).reshape(-1, RATE // 10).mean(axis=1).max())) + 1e-6


def _hiss(rng: Generator) -> Array:
    spectrum = np.fft.rfft(rng.standard_normal(WINDOW, np.float32))
    return np.fft.irfft(spectrum * (np.arange(len(spectrum)) + 60.0) ** -rng.uniform(0, 1.1))


def _in_a_room(rng: Generator, samples: Array) -> Array:
    """The direct sound, and a diffuse echo that falls by 60 dB in the room's reverberation time."""
    t = np.arange(RATE // 2) / RATE
    echo = rng.standard_normal(len(t)) * 10 ** (-3 * t / rng.uniform(0.12, 0.7)) * (t > 0.003)
    echo *= 10 ** (-rng.uniform(-3, 14) / 20) / np.linalg.norm(echo)
    echo[0] = 1
    return np.fft.irfft(np.fft.rfft(samples, SPECTRUM) * np.fft.rfft(echo, SPECTRUM))[:WINDOW]


def _through_a_microphone(rng: Generator, samples: Array) -> Array:
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE) + 1
    decibels = np.interp(np.log(hertz), np.log(np.geomspace(80, 8000, 8)), rng.normal(0, 4, 8))
    lowest, highest = log_uniform(rng, 30, 400), pick(rng, [9000, 3800, rng.uniform(3000, 8000)], [3, 1, 1])
    gains = 10 ** (decibels / 20) / (1 + (lowest / hertz) ** 4) / (1 + (hertz / highest) ** 24)
    samples = np.fft.irfft(np.fft.rfft(samples) * gains)
    return np.tanh(samples / (np.abs(samples).max() + 1e-6) * rng.uniform(1, 6)) if rng.random() < 0.12 else samples
