"""The ratchet: filmed games, from the views that the models gave. Raise these figures whenever they are beaten."""

from itertools import islice

import pytest

from benchmarks import corpus
from benchmarks.referee import Marks, refereed
from scorekeeper.referee.weights import cards, dice

# The games, and then the least of what is good and the most of what is bad.
RATCHET = {
    "dare": (12, {"rounds": 24, "exact": 15, "caught": 14}, {"unasked": 1, "lost": 8, "false": 0, "questions": 24}),
    "flip": (2, {"rounds": 4, "exact": 2, "caught": 2}, {"unasked": 0, "lost": 0, "false": 0, "questions": 5}),
    "no-mercy": (7, {"rounds": 7, "exact": 7, "caught": 1}, {"lost": 3, "false": 0, "questions": 0}),
    "dice": (6, {"rounds": 12, "exact": 10, "caught": 2}, {"unasked": 1, "lost": 3, "false": 0, "questions": 3}),
}


def test_no_feature_of_cards_takes_its_weight_from_dice():
    assert not cards.PRIORS.keys() & dice.PRIORS.keys()


@pytest.mark.parametrize("game", RATCHET)
def test_the_look_games_go_no_worse(game):
    games, least, most = RATCHET[game]
    marks = sum((refereed(it)[1] for it in islice(corpus.recordings(game, "look"), games)), Marks())
    figures = {**vars(marks), "lost": marks.plays - marks.followed}
    assert {name: figures[name] for name in least if figures[name] < least[name]} == {}
    assert {name: figures[name] for name in most if figures[name] > most[name]} == {}


@pytest.mark.parametrize(
    ("name", "most_lost"),
    [
        pytest.param("dice-3003", 6, id="a doubted foul is not called once the doubt has faded"),
        pytest.param("dice-3005", 0, id="a slid line of repeated faces keeps its ends"),
        pytest.param("no-mercy-3000", 5, id="draws from a pile that was never found reopen a round"),
        pytest.param("flip-3015", 0, id="cards that seemed to be counted after a wrong end become plays"),
        pytest.param("no-mercy-3012", 0, id="a held back is not taken for a far draw pile"),
    ],
)
def test_a_game_that_went_wrong_is_followed_with_no_false_call(name, most_lost):
    marks = refereed(corpus.load(corpus.FOLDER / "mended" / f"{name}.json.xz"))[1]
    assert (marks.false, marks.exact) == (0, marks.rounds)
    assert marks.plays - marks.followed <= most_lost
