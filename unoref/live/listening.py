"""The table's microphone: whether it is on, whose sound is taken, and passing the words on to the game."""

import math
import threading
import time
from collections import deque
from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import Protocol

import numpy as np

from calibration.live import Calibration
from hearing.ear import Ear
from hearing.sound import Resampler, Samples
from hearing.taught import Example, example_of
from models.words import RATE
from scorekeeper.calls import LIKELY, Call, words_of
from scorekeeper.errors import UnorefError
from scorekeeper.phrases import tr
from scorekeeper.session import Game
from scorekeeper.store import Store
from web.table import Hearing, Microphone

SETTING = "listening"
SILENCE_S = 2.0  # after which another sender's sound is taken
SHOWN_S = 4.0  # for which the last word is shown
LONGEST_ANNOUNCEMENT_S = 20.0  # in case the page never says that it has finished
ECHO_S = 0.4
LESSON_S = 2.5


class Owner(Protocol):
    store: Store
    calibration: Calibration

    def hold(self) -> AbstractContextManager[Game]: ...

    def microphone(self) -> Microphone: ...

    def clock(self) -> float | None:
        """The game's time at this moment, or None while no referee is watching it."""
        ...


class Listening:
    """See `web.table.Listening` for what each method promises. Any thread may call any of it."""

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self.is_on = owner.store.setting(SETTING) is True
        self._lock = threading.Condition()
        self._sender, self._heard_at = "", -math.inf
        self._resampler, self._ear = Resampler(), Ear()
        self._examples: tuple[Example, ...] = ()
        self._began = 0.0  # when the ear's sound did, by `time.monotonic`
        self._last_word: tuple[str, float] | None = None
        self._announcements: deque[tuple[Collection[str], float, float]] = deque(maxlen=20)
        self._lesson: list[Samples] | None = None

    def turn(self, on: bool) -> None:
        self._owner.store.save_setting(SETTING, on)
        with self._lock:
            self.is_on, self._heard_at, self._ear = on, -math.inf, Ear()

    def is_undecided(self) -> bool:
        return self._owner.store.setting(SETTING) is None

    def words(self) -> tuple[str, ...]:
        with self._owner.hold() as game:
            return words_of(game.setup.spec)

    def status(self) -> Hearing:
        now, last = time.monotonic(), self._last_word
        word = last[0] if last and now - last[1] < SHOWN_S else None
        return Hearing(self.is_on, self._owner.microphone(), now - self._heard_at < SILENCE_S, word)

    def offer(self, pcm: bytes, rate: int, sender: str) -> bool:
        with self._lock:
            if not self._takes_from(sender):
                return False
            calls = self._hear(samples := self._resampler.of_pcm(pcm, rate))
            # The piece that came soonest tells best when the sound began. Its clock may run 1% slow.
            self._began = min(self._began + len(samples) / RATE / 100, self._heard_at - self._ear.t)
            calls = [call._replace(t=call.t + self._began) for call in calls]
            calls = [call for call in calls if not self._is_announced(call)]
        if calls:
            now = self._owner.clock()
            self._pass_on(calls, None if now is None else now - time.monotonic())
        return True

    def offer_track(self, samples: Samples, t: float) -> None:
        """The sound of the video that is being played, up to the game's time `t`."""
        with self._lock:
            calls = self._hear(samples) if self._takes_from("video") else []
            offset = t - self._ear.t
        self._pass_on(calls, offset)

    def announce(self, words: Collection[str], *, speaking: bool) -> None:
        now = time.monotonic()
        with self._lock:
            if speaking:
                self._announcements.append((words, now - ECHO_S, now + LONGEST_ANNOUNCEMENT_S))
            elif said := next((it for it in self._announcements if it[0] == words and it[2] > now + ECHO_S), None):
                self._announcements.remove(said)
                self._announcements.append((words, said[1], now + ECHO_S))

    def learn(self, word: str) -> None:
        with self._lock:
            if self._lesson is not None or not self.status().has_sound:
                raise UnorefError(tr("No sound is coming. Turn listening on, and allow the microphone."))
            self._lesson = lesson = list[Samples]()
            self._lock.wait_for(lambda: sum(map(len, lesson)) >= LESSON_S * RATE, LESSON_S + SILENCE_S)
            self._lesson = None
        example = example_of(word, np.concatenate([np.zeros(0, np.float32), *lesson]))
        self._owner.calibration.household.learn_words([example])

    def forget(self) -> None:
        self._owner.calibration.household.forget_words()

    def taught(self) -> tuple[Example, ...]:
        return self._owner.calibration.household.words

    def _takes_from(self, sender: str) -> bool:
        now = time.monotonic()
        was_silent = now - self._heard_at > SILENCE_S
        if not self.is_on or (sender != self._sender and not was_silent):
            return False
        if was_silent or self.taught() != self._examples:
            self._examples = self.taught()
            self._resampler, self._ear, self._began = Resampler(), Ear(self._examples), math.inf
        self._sender, self._heard_at = sender, now
        return True

    def _hear(self, samples: Samples) -> list[Call]:
        if self._lesson is not None:
            self._lesson.append(samples)
            self._lock.notify_all()
            samples = np.zeros_like(samples)  # a word that is being taught is no part of the game
        return self._ear.hear(samples)

    def _is_announced(self, call: Call) -> bool:
        return any(call.word in words and start <= call.t <= end for words, start, end in self._announcements)

    def _pass_on(self, calls: list[Call], offset: float | None) -> None:
        """`offset` takes their times to the game's clock."""
        for call in calls:
            if call.word not in self.words():
                continue
            if call.odds >= LIKELY:
                self._last_word = call.word, time.monotonic()
            if offset is not None:
                with self._owner.hold() as game:
                    game.hear(call._replace(t=round(call.t + offset, 2)))
