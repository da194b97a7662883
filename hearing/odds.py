"""Joins the spotter's opinions, and the taught words, into one logit for each word at each moment."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hearing.lexicon import Lexicon
from hearing.sound import Samples
from hearing.spotter import score
from hearing.taught import Example, TaughtWords
from models.words import RATE
from scorekeeper.calls import UNO, WORDS

APART = 6  # moments, by which two opinions may place one word differently
TO_THE_MIDDLE = 3  # moments, from either end of a word
# The word head and the lexicon learnt from different voices and seldom make the same mistake, so both are weighed.
EACH, BOTH = 0.75, 2.05  # the weight of each, and what is added to their sum
ALONE = 0.5  # is added to the lexicon's, for a colour that the word head does not know
# A game takes a faint word where it expects one, but "oh no" is as likely at that moment as "UNO". So a little under
# the check's least logit, a word is not heard at all. It learnt no colour from a real voice, and doubts them more.
LEAST = np.array([[-0.5 if word == UNO else -3.0] for word in WORDS])
STEEPNESS = 3

Logits = NDArray[np.floating]


class Odds:
    def __init__(self, words: tuple[str, ...], examples: Sequence[Example]) -> None:
        self._known = [words.index(word) for word in WORDS]
        self._lexicon = Lexicon(words)
        self._taught = TaughtWords(words, examples) if examples else None

    def logits(self, samples: Samples, slower: float = 1.0) -> tuple[NDArray[np.floating], Logits]:
        """The moments in seconds, and words × moments. A word scores highly at the moments round its middle."""
        scores = score(samples, slower)
        spelt = _best_near(self._lexicon.logits(scores.phones)[:, ::2], TO_THE_MIDDLE)
        agreed = EACH * (_best_near(scores.words) + spelt[self._known]) + BOTH
        logits = spelt + ALONE
        logits[self._known] = np.minimum(agreed, STEEPNESS * (_best_near(scores.check) - LEAST))
        if self._taught:
            logits = np.logaddexp(logits, _best_near(self._taught.logits(scores.frames), -TO_THE_MIDDLE))
        return (np.arange(logits.shape[1]) + 0.5) * len(samples) / RATE / logits.shape[1], logits


def _best_near(logits: Logits, later: int = 0) -> Logits:
    padded = np.pad(logits, ((0, 0), (APART + later, APART - later)), "edge")
    return np.lib.stride_tricks.sliding_window_view(padded, 2 * APART + 1, 1).max(2)
