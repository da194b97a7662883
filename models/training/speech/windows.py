"""Windows of sound to learn from: a voice in a room, through a microphone, with whatever else is going on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from models.codec import Array
from models.training.speech.negatives import Negatives
from models.training.speech.scenes import hiss, recorded
from models.training.speech.talk import BEFORE, NEAREST
from models.training.speech.voices import Utterance
from models.words import RATE, resampled
from scorekeeper.calls import UNO, WORDS
from simulator.render.paint import pick

NEAR = frozenset(NEAREST.replace(",", " ").split())
RUN_ON = frozenset(lead.split()[-1] for lead in BEFORE if lead)
WINDOW_S = 1.5
WINDOW = round(WINDOW_S * RATE)


class Keyword(NamedTuple):
    word: int  # an index into WORDS
    start: float
    end: float
    is_call: bool  # "UNO" is called after a pause. Run on from another word, it is too like "you know" to be taught.


class Window(NamedTuple):
    samples: Array
    keywords: list[Keyword]


def window(rng: Generator, said: Sequence[Utterance], real: Negatives) -> Window:
    match pick(rng, ["synthetic", "words", "talk", "noises"], [62, 11, 23, 4]):
        case "synthetic":
            voice = _synthetic(rng, said)
        case kind:
            voice = Window(_excerpt(rng, resampled(pick(rng, getattr(real, kind)), _size(rng))), [])
    return _recorded(rng, voice, real)


def keyword_window(rng: Generator, said: Sequence[Utterance]) -> Window:
    """With none of the recordings, because a real voice that never says a keyword teaches that no real voice does."""
    background = [pick(rng, said).samples[::-1]]  # backwards, it holds no keyword
    return _recorded(rng, _synthetic(rng, said), Negatives([], background, [hiss(rng, WINDOW)]))


def _recorded(rng: Generator, voice: Window, real: Negatives) -> Window:
    if rng.random() < 0.12:
        return voice
    return voice._replace(samples=recorded(rng, voice.samples, real.talk, real.noises))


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
