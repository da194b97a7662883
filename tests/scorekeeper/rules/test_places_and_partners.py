import pytest

from scorekeeper.records import RecordError
from tests.scorekeeper.typed import cards, fouls

FOUR = "A, B, C, D"
ONE_EACH = "A gets 1 / B gets 1 / C gets 1 / D gets 1 / D deals / starter red-3"
CARD_GAMES = ["dare", "flip", "no-mercy"]


@pytest.mark.parametrize("game", CARD_GAMES)
def test_each_scores_one_for_every_player_who_is_still_in(game):
    play = f"{ONE_EACH} / A plays red-skip / C plays red-1"
    assert cards(play, "play-on: yes", FOUR, game).state.out is None
    done = cards(f"{play} / D plays red-2", "play-on: yes", FOUR, game)
    assert (fouls(done), done.state.over, done.state.winner) == ([], True, "A")
    assert done.state.rounds == (("A", 3, (3, 0, 2, 1)),)


@pytest.mark.parametrize(
    ("play", "called"),
    [
        ("A plays red-1 / B draws 1 / C draws 1 / D draws 1 / B plays red-2", []),
        ("A plays red-1 / B draws 1 / C draws 1 / D draws 1 / A plays red-2", ["A out-of-turn"]),
        ("A plays red +2 / B draws 2 / C plays red-2 / D draws 1 / B plays red-reverse / B plays red-4", []),
        ("A plays red-reverse / D plays red-2 / C draws 1", []),
    ],
)
def test_who_goes_out_drops_out_of_the_turn_order(play, called):
    assert fouls(cards(f"{ONE_EACH} / {play}", "play-on: yes", FOUR)) == called


def test_a_challenge_brings_back_who_went_out():
    play = f"{ONE_EACH} / A plays +4 blue / B wins challenge / A draws 4 / B plays blue-1"
    game = cards(play, "play-on: yes / challenge: yes", FOUR)
    assert (fouls(game), game.state.places) == ([], (("B", 3),))


def test_places_end_when_the_others_leave_and_go_on_to_a_target():
    state = cards("table | B holds / C leaves / round / table | A holds", "play-on: yes / target: 3").state
    assert (state.totals, state.winner) == ({"A": 1, "B": 2, "C": 0}, None)


@pytest.mark.parametrize("game", CARD_GAMES)
def test_both_partners_score_the_opponents_hands_and_the_first_listed_wins(game):
    play = f"{ONE_EACH} / A gets 2 / A plays red-skip / C plays red-1 / B shows red-9 / D shows blue-skip"
    state = cards(play, "partners: yes / target: 25", FOUR, game).state
    assert (state.over, state.winner, state.rounds) == (True, "A", (("C", 29, (29, 0, 29, 0)),))


@pytest.mark.parametrize(
    ("play", "rules", "totals"),
    [
        ("B counts 5 / D counts 7", "", [12, 0, 12, 0]),
        ("B counts 5 / D counts 7 / A counts 50", "", [12, 0, 12, 0]),
        ("B counts 5 / D counts 7 / A counts 50", "scoring: lowest", [0, 12, 0, 12]),
        ("table | D holds", "scoring: wins", [0, 1, 0, 1]),
        ("E joins after A / table | A holds / B counts 5 / D counts 7 / E counts 1", "", [13, 0, 0, 13, 0]),
    ],
)
def test_partners_on_a_score_pad(play, rules, totals):
    state = cards(play, f"partners: yes / {rules}", FOUR).state
    assert (state.scored, list(state.totals.values())) == (True, totals)


@pytest.mark.parametrize(
    ("rules", "players", "play", "advice"),
    [
        ("partners: yes", "A, B, C", "", "takes 4, 6, 8 or 10 players, and not 3"),
        ("partners: yes / play-on: yes", FOUR, "", "Choose one"),
        ("play-on: yes", FOUR, "B counts 5", "no hand is counted"),
    ],
)
def test_what_cannot_be_scored_is_refused(rules, players, play, advice):
    with pytest.raises(RecordError, match=advice):
        cards(play, rules, players)
