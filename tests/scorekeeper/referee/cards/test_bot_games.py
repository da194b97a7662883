from collections import Counter

from benchmarks.referee import referee_game


def test_messy_bot_games_of_two_to_ten_players_are_followed():
    tally = sum((referee_game("dare", seed) for seed in range(20)), Counter())
    assert tally["exact"] == tally["rounds"] == 20
    assert tally["caught"] >= 0.8 * tally["planted"] > 10
    assert tally["false"] <= tally["plays"] / 1000
    assert tally["questions"] <= tally["plays"] / 25
