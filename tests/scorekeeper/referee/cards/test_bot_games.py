"""What the filmed corpus lacks: big tables, and gaps. `benchmarks/referee.py --simulated` plays many more."""

from dataclasses import replace

from simulator.views import LIVELY
from tests.scorekeeper.referee.marks import marks


def test_messy_bot_games_of_two_to_ten_players_are_followed():
    tally = marks("dare", *range(8))
    assert tally.exact >= 7
    assert tally.followed >= 0.95 * tally.plays
    assert tally.caught >= 0.6 * tally.planted > 5  # some of them no camera can see
    assert tally.false == 0
    assert tally.questions <= tally.plays / 12


def test_a_lively_table_with_gaps_is_followed_unaided_and_no_score_is_wrong_in_silence():
    tally = marks("dare", *range(6), noise=replace(LIVELY, blackout=0.005), aided=False)
    assert tally.followed >= 0.85 * tally.plays
    assert tally.false == 0
    assert tally.unasked == 0
