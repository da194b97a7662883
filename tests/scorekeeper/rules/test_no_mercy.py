import pytest

from tests.scorekeeper.typed import cards, fouls

DEALT = "C deals / starter red-3"
B_IS_OUT = f"B gets 15 / {DEALT} / A plays +10 blue / B draws 10"


def mercy(play, rules="", players="A, B, C"):
    return cards(play, rules, players, "UNO Show ’Em No Mercy")


@pytest.mark.parametrize(
    ("play", "called"),
    [
        (f"{DEALT} / A plays red +2 / B plays blue +4 / C plays +6 green / A draws 12 / B plays green-1", []),
        (f"{DEALT} / A plays red +4 / B plays red +2", ["B out-of-turn"]),
        (f"{DEALT} / A plays red +2 / B plays blue +2 / C draws 3 / A plays blue-1", ["C wrong-draw"]),
        (f"{DEALT} / A plays red +2 / B plays wild-roulette", ["B out-of-turn"]),
        (f"{DEALT} / A plays blue +2", ["A no-match"]),
        (f"{DEALT} / A plays wild reverse draw 4 blue / C draws 4 / B plays blue-1", []),
        (f"{DEALT} / A draws 2 / A draws 3 / A plays red-1", []),
        (f"{DEALT} / A draws 2 / B plays red-1", ["A wrong-draw"]),
        (f"{DEALT} / A plays red-skipall / A plays red-1", []),
        (f"{DEALT} / A plays wild-roulette green / B draws 6 / C plays green-1", []),
        (f"{DEALT} / A plays wild-roulette green / B draws 6 / C plays red-1", ["C no-match"]),
        (f"{DEALT} / A plays wild-roulette green / B plays +10", ["B out-of-turn"]),
        (f"{DEALT} / A plays red-1 / A sheds 2", ["A out-of-turn"]),
        (f"{DEALT} / A plays red-discard / A sheds 7", ["A wrong-count"]),
        (f"{DEALT} / A plays red-discard / A sheds 5 / B catches A / A draws 2", []),
        ("C deals / starter red-skip / starter wild-draw6 / starter red-0 / A plays red-1", []),
        ("C deals / starter red-reverse / A plays red-1", ["A bad-starter"]),
        (f"{B_IS_OUT} / B is out / C plays blue-1 / A plays blue-2 / C plays blue-3", []),
        (f"{B_IS_OUT} / C plays blue-1 / A plays blue-2 / C plays blue-3", []),
        (f"{B_IS_OUT} / C plays blue-1 / A plays blue-2 / B plays blue-3", ["B out-of-turn"]),
        (f"{B_IS_OUT} / C plays blue-reverse / C plays blue-2", []),
        (f"{B_IS_OUT} / C plays wild-reverse4 red / C draws 4 / A plays red-2", []),
        (f"{B_IS_OUT} / C plays wild-reverse4 red / C plays +6 red / A draws 10", []),
        (f"B gets 20 / {DEALT} / A plays +10 blue / B draws 5 / B is out / C plays blue-1", []),
        (f"A gets 23 / {DEALT} / A draws 2 / B plays red-1", []),
        (f"{DEALT} / B is out", ["B wrong-count"]),
    ],
)
def test_what_is_a_foul(play, called):
    assert fouls(mercy(play)) == called


def test_a_7_and_a_0_move_only_the_hands_that_are_still_in():
    play = "D gets 4 / B gets 15 / D deals / starter red-3 / A plays +10 red / B draws 10 / C gets 10 / C plays red-0"
    assert list(map(len, mercy(play, players="A, B, C, D").state.hands)) == [4, 0, 6, 9]
    swapped = mercy(f"{play} / D plays red-7 / D swaps with A", players="A, B, C, D")
    assert list(map(len, swapped.state.hands)) == [8, 0, 6, 4]


def test_the_last_player_in_wins_and_one_round_is_the_game():
    play = f"{B_IS_OUT} / A gets 20 / C plays +6 red / A draws 6"
    state = mercy(play).state
    assert (state.over, state.winner, state.totals) == (True, "C", {"A": 0, "B": 0, "C": 1})
    state = mercy(play, "target: 1000").state
    assert (state.scored, state.winner, state.totals["C"]) == (True, None, 500)


def test_with_a_target_the_cards_of_who_is_out_do_not_count():
    play = f"{B_IS_OUT} / A gets 4 / C plays blue-discard / C sheds 6 / A shows red +4 blue-9 +10 green-skipall"
    game = mercy(f"{play} / B shows red-9", "target: 1000")
    assert (game.state.scored, game.state.totals["C"]) == (True, 250 + 20 + 9 + 50 + 20)


def test_a_last_cards_draw_can_put_a_player_out():
    game = mercy(f"A gets 1 / B gets 20 / C gets 1 / {DEALT} / A plays +6 / B draws 6 / C shows red-5", "target: 1000")
    assert (fouls(game), game.state.rounds) == ([], (("A", 255, (255, 0, 0)),))


def test_a_score_pad_needs_only_who_is_out_and_the_counts():
    assert mercy("B is out / C counts 30", "target: 1000").state.totals == {"A": 280, "B": 0, "C": 0}
    assert mercy("B is out / A is out").state.winner == "C"
