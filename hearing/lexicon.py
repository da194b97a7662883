"""Finds words in the spotter's speech sounds, and weighs each against the talk that sounds like it."""

import numpy as np
from numpy.typing import NDArray

from models.phones import GAP, NOTHING, PHONES

# In `PHONES`: the usual way first, and then how children and people with another first language say it.
SAID = {
    "uno": "uno, u no",
    "red": "ɹed",
    "yellow": "jelo, jelə",
    "green": "ɡɹin",
    "blue": "blu, bəlu",
    "pink": "pɪŋk, piŋk",
    "teal": "til, tiəl",
    "orange": "oɹɪndʒ, oɹəndʒ, aɹɪndʒ, oɹendʒ",
    "purple": "pɜpəl, pɜɹpəl",
}
LIKE = {
    "uno": "no, o no, ono, ju no, juno, dʒuno, hu noz, no no, tu no, aɪ no, ə no",
    "red": "bed, bɹed, ɹedi, ded, sed, hed, fɹed, led, wet, ɹaɪt, ɹɪd, ɹid, ɹaɪd, ɹod",
    "yellow": "həlo, helo, felo, melo, jel, pɪlo",
    "green": "əɡɹi, əɡɹid, kwin, dɹim, kɹim, ɡɹɪn, θɹi, skɹin, klin, ɡɹeɪt, ɡɹeɪn",
    "blue": "ɡlu, klu, flu, blo, blum, bɹu, bu, du, tɹu, bəlun",
    "pink": "θɪŋk, pɪk, dɹɪŋk, pɪɡ, blɪŋk",
    "teal": "dil, ti, tɪl, stil, fil, teɪl, tel",
    "orange": "əɹeɪndʒ, ɹeɪndʒ, foɹən",
    "purple": "pipəl, pɜpəs, tɜtəl, æpəl, sɜkəl",
}
TOGETHER = 6  # frames either way, within which two readings are of the same saying
MISHEARD = 1e-3  # the chance that is left to a word whose sounds were not found
ANYTHING_ELSE = 0.05  # what a word is weighed against when no talk like it was found

Chances = NDArray[np.float64]


class Lexicon:
    def __init__(self, words: tuple[str, ...]) -> None:
        """A word that is not in `SAID` is never found, and has to be taught."""
        listed = [it[word].split(", ") if word in it else [] for it in (SAID, LIKE) for word in words]
        phrases = [phrase for them in listed for phrase in them]
        owners = np.repeat(range(len(listed)), list(map(len, listed)))
        self._belongs = (np.arange(len(listed))[:, None] == owners).astype(float)
        # A phrase is a row of states: each of its sounds, with a wait between them.
        states = [NOTHING.join(phrase) for phrase in phrases]
        self._sounds = np.array([PHONES.index(sound) for sound in "".join(states)])
        self._last = np.cumsum(list(map(len, states))) - 1
        self._first = np.concatenate([[0], self._last[:-1] + 1])
        self._may_step = np.ones(len(self._sounds))
        self._may_step[self._last] = 0
        self._may_skip = self._may_step * (self._sounds != PHONES.index(NOTHING))

    def logits(self, phones: NDArray[np.float32]) -> Chances:
        """Words × the frames at which they might begin."""
        said, like = (_near(it) for it in self.chances(phones))
        return np.log(said + MISHEARD) - np.log(like + ANYTHING_ELSE)

    def chances(self, phones: NDArray[np.float32]) -> tuple[Chances, Chances]:
        """Of each word, and of the talk like it, beginning at each frame. `phones` is frames × probabilities.

        It is the backward pass of connectionist temporal classification, with a gap required on both sides.
        """
        before, after = _gaps(phones), _gaps(phones[::-1])[::-1]
        emitted, begun = phones[:, self._sounds], np.zeros((len(phones), len(self._first)))
        rest = np.zeros(len(self._sounds) + 2)
        for frame in reversed(range(len(phones))):
            rest[:-2] += rest[1:-1] * self._may_step + rest[2:] * self._may_skip
            rest[self._last] += after[frame]
            rest[:-2] *= emitted[frame]
            begun[frame] = rest[self._first]
        said, like = np.split(self._belongs @ (begun.T * before), 2)
        return said, like


def _near(chances: Chances) -> Chances:
    """Summed over `TOGETHER` frames either way."""
    padded = np.pad(chances, ((0, 0), (TOGETHER, TOGETHER)))
    return np.lib.stride_tricks.sliding_window_view(padded, 2 * TOGETHER + 1, 1).sum(2)


def _gaps(phones: NDArray[np.float32]) -> Chances:
    """For each frame, the probability that the last sound before it was a gap."""
    chances = [0.0]
    for nothing, gap in phones[:-1, [PHONES.index(NOTHING), PHONES.index(GAP)]].tolist():
        chances.append(gap + nothing * chances[-1])
    return np.array(chances)
