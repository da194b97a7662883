"""What of a stream reaches the spotter."""

import numpy as np
import pytest

from hearing.ear import calls_in
from hearing.gate import Gate
from models.words import RATE
from tests.hearing.sounds import clip, saying


def passed(sound):
    return [(it.start, it.start + len(it.samples) / RATE) for it in Gate().stretches(sound)]


def test_a_steady_hum_and_hiss_are_soon_shut_out_and_a_word_over_them_is_not():
    hum = 0.1 * np.sin(2 * np.pi * 50 * np.arange(30 * RATE) / RATE) + np.random.default_rng(0).normal(
        0, 0.01, 30 * RATE
    )
    ((start, end),) = [it for it in passed(saying(30, ("uno", 20)) + hum) if it[1] > 3]
    assert 19.5 < start < 20
    assert 20.4 < end < 21.3


def test_talk_with_no_pause_is_scored_little_more_than_once():
    assert (
        1
        <= sum(end - start for start, end in passed(np.tile(clip("red")[800:-1600], 300)))
        / (300 * (len(clip("red")) - 2400) / RATE)
        < 1.35
    )


@pytest.mark.parametrize("t", np.arange(2.4, 3.8, 0.2).round(1))
def test_a_word_is_heard_once_wherever_unbroken_sound_is_cut(t):
    seconds = np.arange(6 * RATE) / RATE
    music = 0.04 * np.sin(2 * np.pi * 1500 * seconds) * (seconds % 0.2 < 0.1)
    (call,) = calls_in([saying(6, ("yellow", t)) + music])
    assert call.word == "yellow"
    assert t - 0.2 < call.t < t + 0.8
