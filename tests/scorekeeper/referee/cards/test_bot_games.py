from collections import Counter

import pytest

from benchmarks.referee import referee_game


def test_messy_bot_games_of_two_to_ten_players_are_followed():
    tally = sum((referee_game("dare", seed) for seed in range(20)), Counter())
    assert tally["exact"] == tally["rounds"] == 20
    assert tally["caught"] >= 0.8 * tally["planted"] > 10
    assert tally["false"] <= tally["plays"] / 1000
    assert tally["questions"] <= tally["plays"] / 25


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(2092, id="the pile is missed in three views running"),
        pytest.param(2134, id="a hand's last card is found late, beside an empty seat"),
        pytest.param(3025, id="the count puts the loser out"),
    ],
)
def test_a_hard_round_is_scored_exactly(seed):
    assert referee_game("dare", seed)["exact"] == 1
