"""Real voices that say "UNO" and "oh no", joined from the vowels and the "no" that each recorded for KLettres.

One speaker says both, so only the first vowel tells them apart, and not the voice or the microphone.
"""

from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.random import Generator

from models.codec import Array
from models.training.speech.audio import load, trimmed
from models.training.speech.voices import Utterance
from models.words import RATE, resampled
from scorekeeper.calls import UNO
from simulator.render.paint import pick

SPEAKERS = ("es", "pt_BR", "ru", "en")  # by language. Those of "it" and "en_GB" are kept for measuring.
SPELLINGS = {"u": ("U", "У"), "o": ("O", "О"), "no": ("NO", "НО")}
FADE = RATE // 40  # samples


def joined(rng: Generator, share: Path, speakers: tuple[str, ...] = SPEAKERS) -> Utterance:
    speaker, vowel = pick(rng, speakers), pick(rng, ["u", "o"])
    first, second = (pick(rng, _recorded(share, speaker, sound)) for sound in (vowel, "no"))
    first = _shortened(resampled(first, rng.uniform(0.88, 1.05)), rng.uniform(0.13, 0.32))
    second = _shortened(resampled(second, rng.uniform(0.95, 1.1)), rng.uniform(0.25, 0.55))[FADE:]
    samples = _faded_into(first / first.std(), second / second.std() * rng.uniform(0.5, 1.2))
    text = "oh no" if vowel == "o" else "you know" if speaker.startswith("en") else UNO  # the letter U is "you"
    return Utterance((0.5 * samples / np.abs(samples).max()).astype(np.float32), [(text, 0, len(samples) / RATE)])


def _shortened(samples: Array, seconds: float) -> Array:
    """From the middle, which keeps how the sound begins and ends."""
    half = round(seconds * RATE / 2) + FADE
    return samples if len(samples) <= 2 * half else _faded_into(samples[: half + half // 3], samples[-2 * half // 3 :])


def _faded_into(first: Array, second: Array) -> Array:
    rising = np.linspace(0, 1, FADE)
    return np.concatenate([first[:-FADE], first[-FADE:] * (1 - rising) + second[:FADE] * rising, second[FADE:]])


@cache
def _recorded(share: Path, speaker: str, sound: str) -> list[Array]:
    listed = ElementTree.parse(share / "klettres" / speaker / "sounds.xml").iter("sound")
    files = sorted({it.attrib["file"] for it in listed if it.attrib["name"] in SPELLINGS[sound]})
    return [trimmed(load(share / "klettres" / file), 0.15) for file in files]
