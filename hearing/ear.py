"""Finds the words in each stretch of talk that the gate lets through, and says each word once."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from hearing.gate import PAUSE, STEP, Gate, Stretch
from hearing.odds import Odds
from hearing.sound import Samples
from hearing.taught import Example
from models.words import RATE
from scorekeeper.calls import Call, words_of

FAINTEST = -1.5  # the least logit that is passed on. The game takes such a call only where the word is expected.
WORTH_A_LOOK = -2.5
SECOND_LOOKS = (0.92, 1.12)  # how much slower the sound is played
AROUND_S = 0.9  # of it, on either side of the word
# A call mostly stands alone. In running talk every syllable is a chance to mishear, and a true keyword is seldom one.
IN_TALK = -3.0  # added to the logit
WORD_S = 0.45  # a keyword reaches no farther than this from its middle
LOUD = 0.25  # of the loudest moment's level
SAME_CALL_S = 0.7  # two calls of one word are at least this far apart


class Ear:
    """It listens for the words of every game."""

    def __init__(self, examples: Sequence[Example] = ()) -> None:
        self.t = 0.0  # seconds of sound so far
        self._words = words_of()
        self._gate, self._odds = Gate(), Odds(self._words, examples)
        self._last: dict[str, Call] = {}

    def hear(self, samples: Samples) -> list[Call]:
        """A word that the next stretch hears better is given again, with the same time and higher odds."""
        self.t += len(samples) / RATE
        return [call for stretch in self._gate.stretches(samples) for call in self._calls(stretch)]

    def finish(self) -> list[Call]:
        """The sound has ended, perhaps on a word."""
        return self.hear(np.zeros((PAUSE + 1) * STEP, np.float32))

    def _calls(self, stretch: Stretch) -> Iterator[Call]:
        for within, word, first_look in sorted(self._candidates(stretch)):
            in_talk = IN_TALK * _is_in_talk(stretch.samples, within)
            if first_look + in_talk < WORTH_A_LOOK:
                continue
            # The spotter's mistakes seldom survive a change of speed, and so little gets this far that it is cheap.
            looks = [first_look, *(self._look(stretch.samples, within, word, slower) for slower in SECOND_LOOKS)]
            logit = float(np.mean(looks)) + in_talk
            if logit < FAINTEST:
                continue
            call = Call(word, round(max(stretch.start + within, 0), 2), float(1 / (1 + np.exp(-logit))))
            if (last := self._last.get(word)) and call.t - last.t < SAME_CALL_S:
                if call.odds <= last.odds:
                    continue
                call = call._replace(t=last.t)
            self._last[word] = call
            yield call

    def _candidates(self, stretch: Stretch) -> Iterator[tuple[float, str, float]]:
        """Each with its time in the stretch, and its logit."""
        times, logits = self._odds.logits(stretch.samples)
        logits[:, (times < stretch.whole[0]) | (times > stretch.whole[1])] = -np.inf
        for word, row in zip(self._words, logits, strict=True):
            while (best := row.max()) >= WORTH_A_LOOK:
                near = np.abs(times - times[row.argmax()]) < SAME_CALL_S
                yield float(times[near & (row > best - 1)].mean()), word, float(best)
                row[near] = -np.inf

    def _look(self, samples: Samples, t: float, word: str, slower: float) -> float:
        start = max(t - AROUND_S, 0)
        times, logits = self._odds.logits(samples[round(start * RATE) : round((t + AROUND_S) * RATE)], slower)
        return float(logits[self._words.index(word), np.abs(start + times - t) < WORD_S / 2].max())


def _is_in_talk(samples: Samples, t: float) -> bool:
    """Whether there is talk beside the word at `t`."""
    levels = samples.reshape(-1, STEP).std(axis=1)
    apart = np.abs((np.arange(len(levels)) + 0.5) * STEP / RATE - t)
    loud = levels > LOUD * levels[apart < WORD_S].max()
    return int(np.count_nonzero(loud & (apart > WORD_S) & (apart < AROUND_S))) > 2


def calls_in(sound: Iterable[Samples], examples: Sequence[Example] = ()) -> list[Call]:
    """In order of time, each with its best odds."""
    ear = Ear(examples)
    calls = [*(call for samples in sound for call in ear.hear(samples)), *ear.finish()]
    return sorted({(call.t, call.word): call for call in calls}.values(), key=lambda call: call.t)
