"""A family's own way of saying the words, matched against the sound by dynamic time warping."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearing.sound import Samples
from hearing.spotter import score
from models.words import FEATURES, RATE
from scorekeeper.calls import words_of
from scorekeeper.errors import UnorefError
from scorekeeper.phrases import tr

WINDOW = round(1.5 * RATE)  # samples, in the middle of which a word is put to make an example of it
STEPS = 10  # an example is this many frames, spread evenly over its word
MOST_SKIPPED = 3  # frames of the sound from one step to the next
EVEN_ODDS = 0.73  # the likeness at which a taught word is as likely said as not
SLOPE = 40  # logits for each unit of likeness
FRAME = RATE // 50  # samples, in finding the word in a recording
SPOKEN = 0.12  # of the loudest frame's level, from which a frame is part of the word
ABOVE_THE_ROOM = 4  # times the level of the quiet frames, for anything to have been said
LONGEST_PAUSE_S = 0.2  # within a word
LENGTHS_S = (0.15, 1.2)


@dataclass(frozen=True, slots=True)
class Example:
    """One saying of a word, as numbers from deep in the spotter."""

    word: str
    numbers: bytes  # STEPS × FEATURES, each a signed byte

    def __post_init__(self) -> None:
        if self.word not in words_of() or len(self.numbers) != STEPS * FEATURES:
            raise ValueError("not an example of a word")


def example_of(word: str, recording: Samples) -> Example:
    """From a few seconds in which the word is the loudest thing."""
    start, end = _loudest_stretch(recording)
    if not LENGTHS_S[0] <= (end - start) / RATE <= LENGTHS_S[1]:
        raise UnorefError(tr("That was too short or too long for one word. Say it again, with nobody else talking."))
    lead = (WINDOW - (end - start)) // 2
    frames = score(np.pad(recording, WINDOW)[WINDOW + start - lead :][:WINDOW]).frames
    moments = np.linspace(lead, WINDOW - lead, STEPS + 2)[1:-1] / WINDOW * len(frames)
    chosen = frames[moments.astype(int)]
    return Example(word, np.round(127 * chosen / np.abs(chosen).max()).astype(np.int8).tobytes())


class TaughtWords:
    def __init__(self, words: Sequence[str], examples: Sequence[Example]) -> None:
        self._count = len(words)
        self._words = np.array([words.index(example.word) for example in examples])
        numbers = np.frombuffer(b"".join(example.numbers for example in examples), np.int8)
        self._templates = _directions(numbers.reshape(-1, STEPS, FEATURES).astype(np.float32))

    def logits(self, frames: NDArray[np.float32]) -> NDArray[np.float32]:
        """For each word, and each moment at which it might end."""
        likeness = self._likeness(frames)
        best = np.zeros((self._count, len(frames)), np.float32)
        np.maximum.at(best, self._words, likeness)
        return SLOPE * (best - EVEN_ODDS)

    def _likeness(self, frames: NDArray[np.float32]) -> NDArray[np.float32]:
        """The mean cosine along the best path through each example that ends at each moment."""
        cosines = self._templates @ _directions(frames).T
        totals = cosines[:, 0]
        for step in range(1, STEPS):
            padded = np.pad(totals, ((0, 0), (MOST_SKIPPED, 0)), constant_values=-STEPS)
            totals = cosines[:, step] + np.lib.stride_tricks.sliding_window_view(padded, MOST_SKIPPED + 1, 1).max(2)
        return totals / STEPS


def _directions(frames: NDArray[np.float32]) -> NDArray[np.float32]:
    return frames / (np.linalg.norm(frames, axis=-1, keepdims=True) + 1e-9)


def _loudest_stretch(recording: Samples) -> tuple[int, int]:
    levels = recording[: len(recording) // FRAME * FRAME].reshape(-1, FRAME).std(axis=1)
    room = np.percentile(levels, 20) if len(levels) else 0
    if levels.max(initial=0) <= ABOVE_THE_ROOM * room + 1e-4:
        raise UnorefError(tr("No word was heard. Say it again, nearer to the microphone."))
    spoken = np.flatnonzero(levels > max(SPOKEN * levels.max(), 2 * room))
    stretches = np.split(spoken, np.flatnonzero(np.diff(spoken) * FRAME > LONGEST_PAUSE_S * RATE) + 1)
    word = next(stretch for stretch in stretches if levels.argmax() in stretch)
    return word[0] * FRAME, (word[-1] + 1) * FRAME
