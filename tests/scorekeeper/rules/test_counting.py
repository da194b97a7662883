"""Who went out, what they score, and where a newcomer starts."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.records import RecordError
from scorekeeper.rules import apply, begin
from tests.scorekeeper.rules.test_play import games
from tests.scorekeeper.typed import cards, dice, fouls, quick

A_GOES_OUT = "A gets 1 / starter r1 / A plays r2"
LOWEST = "scoring: lowest"


@pytest.mark.parametrize("nothing", ["B counts 0", "B shows"])
def test_who_counts_nothing_went_out_in_any_order_of_lines(nothing):
    for lines in permutations([nothing, "A counts 21", "C shows r7 wild"]):
        assert cards(" / ".join(lines)).state.totals == {"A": 0, "B": 78, "C": 0}


def test_a_loser_may_hold_only_a_zero():
    assert cards("A counts 0 / B counts 9").state.totals == {"A": 0, "B": 0, "C": 9}
    assert cards("A shows r0 / B counts 9 / C counts 0").state.totals == {"A": 0, "B": 0, "C": 9}


def test_a_hand_with_an_unseen_card_did_not_go_out():
    state = cards("A shows r4 ? / B counts 9").state
    assert (state.out, state.uncounted) == ("C", ("A",))


def test_who_joins_after_the_round_did_not_win_it():
    assert cards("A counts 0 / B counts 9 / D joins after A / C counts 4").state.rounds[0][:2] == ("A", 13)


@pytest.mark.parametrize(
    ("game", "play", "cause"),
    [
        (dice, "A shows r2 w / B shows g4", "nobody went out"),
        (cards, "A counts 1 / B counts 2 / C shows r0", "nobody went out"),
        (cards, "A counts 0 / B counts 7 / C counts 0", "both count 0"),
        (cards, f"{A_GOES_OUT} / B counts 5 / A counts 12", "A went out"),
        (cards, "table | A holds / A shows r5", "A went out"),
        (cards, "table | A holds | B holds", "both hold nothing"),
    ],
)
def test_a_count_that_leaves_no_single_winner_is_refused_with_its_line(game, play, cause):
    with pytest.raises(RecordError, match=cause) as refused:
        game(play)
    assert refused.value.line == 4 + play.count(" / ")


def test_cards_that_the_winner_shows_or_draws_are_a_foul_and_are_not_scored():
    for afterwards, foul in (("A shows wild", "A wrong-count"), ("A draws 2", "A wrong-draw")):
        game = cards(f"{A_GOES_OUT} / B counts 5 / C counts 6 / {afterwards}")
        assert (fouls(game), game.state.totals["A"], game.state.scored) == ([foul], 11, True)


def test_the_last_player_said_to_be_out_is_out():
    state = cards("table | A holds / table | C holds").state
    assert (state.out, state.uncounted) == ("C", ("A", "B"))


@quick
@given(games())
def test_nobody_scores_their_own_cards(game):
    setup, played = game
    state = begin(setup)
    for action in played:
        state = apply(state, action)
        if state.result and setup.counts_hands:
            others = sum(state.leftover(player) for player in setup.players if player not in setup.team(state.out))
            own_gain = state.result.gains[setup.players.index(state.out)]
            assert (state.result.points, own_gain) == (others, others if setup.scoring == "highest" else 0)


HANDS = st.sampled_from([None, "counts 0", "counts 0", "counts 7", "counts 40", "shows", "shows r0", "shows g3 ?"])


@quick
@given(st.lists(HANDS, min_size=2, max_size=4), st.sampled_from(["highest", "lowest", "wins"]))
def test_the_order_of_lines_picks_no_winner(hands, scoring):
    players = "ABCD"[: len(hands)]

    def outcome(lines):
        try:
            return cards(" / ".join(lines), f"scoring: {scoring}", ", ".join(players)).state.rounds
        except RecordError:
            return "refused"

    lines = [f"{player} {hand}" for player, hand in zip(players, hands, strict=True) if hand]
    assert len({outcome(order) for order in permutations(lines)}) == 1


@pytest.mark.parametrize(
    "play",
    [
        "B counts 30 / C counts 45 / round / D joins after A",
        "B counts 30 / C counts 45 / D joins after A / round",
        "table | A holds / D joins after A / B counts 30 / C counts 45",
        "B counts 30 / C counts 45 / round / starter r1 / A plays r2 / D joins after A",
        "B counts 30 / C counts 45 / E joins after A / D joins after E / C leaves / round",
        "B counts 45 / C counts 80 / C leaves / D joins after A",
        "B counts 30 / C counts 45 / round / D joins after A / D leaves / B adjusts 50 / D joins after A",
    ],
)
def test_where_the_lowest_wins_a_newcomer_starts_level_with_the_last_player(play):
    assert cards(play, LOWEST).state.totals["D"] == 45


def test_a_newcomer_does_not_win_for_having_missed_the_rounds():
    play = "B counts 60 / C counts 70 / round / A counts 20 / C counts 10 / D joins after A / round"
    state = cards(f"{play} / A counts 5 / B counts 5 / C counts 30", f"{LOWEST} / target: 100").state
    assert (state.winner, state.totals) == ("A", {"A": 25, "D": 80, "B": 65, "C": 110})


def test_who_comes_back_keeps_their_total_and_where_the_highest_wins_a_newcomer_has_none():
    assert cards("B counts 30 / C counts 45 / B leaves / round / B joins after A", LOWEST).state.totals["B"] == 30
    assert cards("B counts 30 / C counts 45 / D joins after A").state.totals["D"] == 0
