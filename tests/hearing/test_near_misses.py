"""Talk that sounds like a keyword, said at the very moment when the game expects that word."""

import pytest

from hearing.ear import calls_in
from tests.hearing.sounds import saying
from tests.scorekeeper.referee.cards.test_heard import after_a_wild, calls, down_to_one, say

JUNO = pytest.param("juno", marks=pytest.mark.xfail(strict=True, reason="in this voice it still passes for UNO"))


def calls_after(table, name):
    for call in calls_in([saying(2, (name, 0.4))]):
        say(table, call.word, call.odds, after=call.t)
    return calls(table)


@pytest.mark.parametrize("name", ["oh-no-0", "oh-no-1", "oh-no-2", "you-know", "no-no", JUNO, "who-knows"])
def test_talk_at_a_next_to_last_play_is_no_uno(name):
    assert calls_after(down_to_one(), name) == []


@pytest.mark.parametrize("name", ["glue", "agree", "bed"])
def test_talk_after_a_wild_names_no_colour(name):
    assert calls_after(after_a_wild(), name) == []


def test_the_words_themselves_count_at_those_moments():
    assert calls_after(down_to_one(), "uno") == [("north", "uno")]
    assert calls_after(after_a_wild(), "blue") == [("east", "blue")]
