"""Talk that sounds like a keyword, said at the very moment when the game expects that word."""

import pytest

from hearing.ear import calls_in
from tests.hearing.sounds import saying
from tests.scorekeeper.referee.cards.test_editions import table_of, turn_over
from tests.scorekeeper.referee.cards.test_heard import after_a_wild, calls, down_to_one, say


def calls_after(table, name):
    for call in calls_in([saying(2, (name, 0.4))]):
        say(table, call.word, call.odds, after=call.t)
    return calls(table)


@pytest.mark.parametrize("name", ["oh-no-0", "oh-no-1", "oh-no-2", "you-know", "no-no", "juno", "who-knows"])
def test_talk_at_a_next_to_last_play_is_no_uno(name):
    assert calls_after(down_to_one(), name) == []


@pytest.mark.parametrize("name", ["glue", "agree", "bed"])
def test_talk_after_a_wild_names_no_colour(name):
    assert calls_after(after_a_wild(), name) == []


def test_the_words_themselves_count_at_those_moments():
    assert calls_after(down_to_one(), "uno") == [("north", "uno")]
    assert calls_after(after_a_wild(), "blue") == [("east", "blue")]


def test_on_flips_dark_side_only_a_dark_colour_counts():
    table = table_of("flip")
    table.play("north", "red-flip")
    turn_over(table, "north", "orange-3")
    table.plays("east wild")
    assert calls_after(table, "blue") == []
    assert calls_after(table, "purple") == [("east", "purple")]
