import pytest

from tests.scorekeeper.typed import cards, fouls

DEALT = "C deals / starter r5"
NEARLY_OUT = "table r5 | A holds ? ? | B holds ? ? ? | C holds ? ? ? | A next"
LAST_CARD = "table r5 | A holds ? | B holds ? ? | C holds ? | A next"


@pytest.mark.parametrize(
    ("play", "rules"),
    [
        (f"{DEALT} / A plays r1 / B plays b1 / C plays w green / A plays g2", ""),
        (f"{DEALT} / A draws 1 / A plays r1 / B draws 1 / C draws 1 / C passes / A plays r2", ""),
        (f"{DEALT} / A plays red skip / C plays red reverse / B plays r1 / A plays r2", ""),
        (f"{DEALT} / A plays r+2 / B draws 1 / B draws 1 / C plays +4 / A draws 4 / B plays g1", ""),
        (f"{DEALT} / A plays r+2 / B draws 2 / B draws 1 / B plays r1", "draw-skips: no"),
        (f"{DEALT} / A plays red dare / B does dare / C plays r1 / B fails dare / B draws 2 / A plays r2", ""),
        (f"{DEALT} / A plays wild dare green / B draws 2 / C plays red dare", ""),
        (f"{DEALT} / A plays red dare / B does dare 4 / B plays r1", "dare-skips: no"),
        (f"{DEALT} / A plays r+2 / B plays b+2 / C plays +4 red / A draws 8 / B plays r1", "stacking: yes"),
        (f"{DEALT} / A draws 3 / A draws 1 / A plays r1", "draw-until-playable: yes"),
        (f"{DEALT} / A plays +4 red / B wins challenge / A draws 4 / B plays r1", "challenge: yes"),
        (f"{DEALT} / A plays +4 red / B loses challenge / B draws 6 / C plays r1", "challenge: yes"),
        (f"{DEALT} / A plays ? / B draws 4 / C plays g1 / A plays g2", ""),
        ("C deals / starter +4 / starter red dare / starter red skip / B plays r1", ""),
        ("C deals / starter r+2 / A draws 2 / B plays r1", ""),
        ("C deals / starter red reverse / C plays r1 / B plays r2", ""),
        ("C deals / starter w / A plays g1", ""),
        ("C deals / starter red dare / A does dare / B plays r1", "rules: boxed"),
        ("starter r5 / B plays r1 / C plays r2", ""),
        ("starter r+2 / B draws 2 / C plays r2", ""),
        (f"{NEARLY_OUT} / A plays r1 / B plays r2 / C catches A / A draws 2 / C plays r3", ""),
        (f"{NEARLY_OUT} | anticlockwise / A plays r1 / C plays r2", ""),
    ],
)
def test_fair_play_is_not_called(play, rules):
    assert fouls(cards(play, rules)) == []


@pytest.mark.parametrize(
    ("play", "rules", "foul"),
    [
        (f"{DEALT} / A plays b1 / B plays b2", "", "A no-match"),
        (f"{DEALT} / B plays r1 / C plays r2", "", "B out-of-turn"),
        (f"{DEALT} / A plays red skip / B draws 1 / C plays r2", "", "B out-of-turn"),
        (f"{DEALT} / A plays r+2 / B plays b+2 / C draws 2 / A plays b1", "", "B out-of-turn"),
        (f"{DEALT} / A plays +4 red / B wins challenge / B draws 4", "", "B out-of-turn"),
        (f"{DEALT} / A does dare / A plays r1", "", "A out-of-turn"),
        (f"{DEALT} / A plays r+2 / C plays r1 / B draws 2 / A plays r2", "", "B wrong-draw"),
        (f"{DEALT} / A plays r+2 / B draws 2 / B draws 1 / B draws 1 / C plays r1", "", "B wrong-draw"),
        (f"{DEALT} / A plays red dare / C plays r1 / A plays r2", "", "B wrong-draw"),
        (f"{DEALT} / A draws 2 / B plays r1", "", "A wrong-draw"),
        (f"{DEALT} / A passes / B plays r1", "", "A wrong-draw"),
        (f"{DEALT} / A draws 2 / B plays r1", "draw-until-playable: yes", "A wrong-draw"),
        ("C deals / starter red dare / A plays r1 / B plays r2", "", "A bad-starter"),
        (f"{NEARLY_OUT} / A plays r1 / A calls uno / B catches A / B plays r2", "", "B bad-catch"),
        (f"{NEARLY_OUT} / A plays r1 / B plays r2 / C catches A / A draws 2", "rules: boxed", "C bad-catch"),
        (f"{LAST_CARD} / A plays r1 / B shows r1 / C shows r2", "", "B wrong-count"),
        (f"{LAST_CARD} / A plays r+2 / B shows r1 r2 / C shows r2", "", "B wrong-draw"),
    ],
)
def test_a_foul_is_called_once_and_play_goes_on(play, rules, foul):
    assert fouls(cards(play, rules)) == [foul]


def test_with_two_players_reverse_is_a_skip():
    assert cards("B deals / starter r5 / A plays red reverse", players="A, B").state.turn == "A"


def test_an_unseen_reverse_shows_in_who_plays_next():
    assert fouls(cards("D deals / starter r5 / A plays ? / D plays g1 / C plays g2", players="A, B, C, D")) == []


def test_a_call_lapses_on_drawing():
    play = "table r5 | A holds ? | A next / A calls uno / A draws 1 / A plays r1 / B catches A"
    assert cards(play).state.draws_due("A") == 2


@pytest.mark.parametrize(
    ("rules", "totals"),
    [
        ("", {"A": 136, "B": 0, "C": 0}),
        ("rules: boxed", {"A": 106, "B": 0, "C": 0}),
        ("scoring: lowest", {"A": 0, "B": 127, "C": 9}),
    ],
)
def test_a_round_is_scored_with_the_cards_that_the_last_one_drew(rules, totals):
    game = cards(f"{LAST_CARD} / A plays r+2 / B draws 2 / B shows r7 red skip red dare wild / C counts 9", rules)
    assert (fouls(game), game.state.totals) == ([], totals)


def test_a_round_waits_for_every_hand():
    state = cards(f"{LAST_CARD} / A plays r1 / C shows r2").state
    assert (state.uncounted, state.scored) == (("B",), False)
