import pytest

from scorekeeper.games.flip.rules import side_up
from scorekeeper.records import RecordError
from tests.scorekeeper.typed import cards, fouls

DEALT = "C deals / starter red-3"
DARK = f"{DEALT} / A plays red-flip / top pink-4"


def flip(play, rules="", players="A, B, C"):
    return cards(play, rules, players, "flip")


@pytest.mark.parametrize(
    ("play", "called"),
    [
        (f"{DARK} / B plays teal-4 / C plays teal-draw5 / A draws 5 / B plays wild purple", []),
        (f"{DARK} / B plays teal-5", ["B no-match"]),
        (f"{DARK} / B plays yellow-4", ["B no-match"]),
        (f"{DARK} / B plays wild-draw2", ["B no-match"]),
        (f"{DARK} / B plays wild red", ["B no-match"]),
        (f"{DEALT} / A plays pink-3", ["A no-match"]),
        (f"{DEALT} / A plays red-flip / B plays teal-9 / C plays teal-1", []),
        (f"{DEALT} / A plays red-flip / B plays red-9", ["B no-match"]),
        (f"{DEALT} / A plays red-flip / C plays teal-9", ["C out-of-turn"]),
        (f"{DEALT} / A plays red-flip / top blue-4", ["A no-match"]),
        (f"{DEALT} / A plays red-flip / top pink-draw5 / B plays pink-1", []),
        (f"{DEALT} / A plays red-flip / top wild-drawcolour / B plays teal-1", []),
        (f"{DEALT} / A plays red-flip / top wild / B plays green-1", ["B no-match"]),
        (f"{DEALT} / A plays red-flip / top pink-flip / B plays pink-1", []),
        (f"{DARK} / B plays pink-flip / top red-flip / C plays red-1", []),
        (f"{DARK} / B plays pink-skipall / B plays pink-1", []),
        (f"{DARK} / B plays pink-skipall / C plays pink-1", ["C out-of-turn"]),
        (f"{DARK} / B plays wild-drawcolour teal / C draws 4 / C draws 3 / A plays teal-1", []),
        (f"{DARK} / B plays wild-drawcolour teal / A plays teal-1", ["C wrong-draw"]),
        (f"{DARK} / B plays wild-drawcolour teal / C draws 1 / C plays teal-1", ["C out-of-turn"]),
        (f"{DARK} / B plays wild-drawcolour teal / C draws 1 / A draws 1 / B draws 1 / C draws 2", ["C wrong-draw"]),
        (f"{DEALT} / A plays red-draw1 / B draws 2", ["B wrong-draw"]),
        (f"{DEALT} / A draws 1 / A passes / B plays red-1", []),
        ("C deals / starter wild-draw2 / A plays red-1", ["A bad-starter"]),
        ("C deals / starter pink-1 / A plays red-1", ["A bad-starter"]),
        ("C deals / starter red-flip / top teal-skipall / A plays teal-1", []),
        ("starter red-draw1 / B draws 1 / C plays red-1", []),
    ],
)
def test_what_is_a_foul(play, called):
    assert fouls(flip(play)) == called


@pytest.mark.parametrize(
    ("rules", "play"),
    [
        ("challenge: yes", f"{DEALT} / A plays +2 blue / B loses challenge / B draws 4 / C plays blue-1"),
        ("challenge: yes", f"{DARK} / B plays wild draw color teal / C wins challenge / B draws 6 / C plays teal-1"),
        ("stacking: yes", f"{DARK} / B plays pink +5 / C plays teal +5 / A draws 10 / B plays teal-1"),
        ("jump-in: yes", f"{DARK} / C plays pink-4 / A plays pink-1"),
        ("jump-in: yes", f"{DEALT} / A plays red-flip / C plays red-flip / top teal-2 / A plays teal-1"),
        ("draw-until-playable: yes", f"{DEALT} / A draws 3 / B plays red-1"),
    ],
)
def test_a_house_rule_allows_what_is_otherwise_a_foul(rules, play):
    assert fouls(flip(play, rules)) == []
    assert fouls(flip(play))


def test_a_last_card_flips_and_the_side_that_is_then_up_is_scored():
    out = f"A gets 1 / B gets 3 / C gets 2 / {DEALT} / A plays red-flip"
    game = flip(f"{out} / B shows pink-skipall wild-drawcolour teal-7 / C shows wild orange-draw5")
    assert (fouls(game), game.state.totals["A"]) == ([], 30 + 60 + 7 + 40 + 20)
    ((_, foul),) = flip(f"{out} / C shows wild red-draw1").fouls
    assert foul.message == "C showed the light side, and the dark side is up."


def test_the_light_side_has_its_own_points():
    assert flip("B shows red-draw1 blue-skip green-flip wild-draw2 / C shows red-reverse").state.totals["A"] == 120


@pytest.mark.parametrize(
    ("play", "side"),
    [
        (DARK, "dark"),
        (f"{DARK} / B plays wild", "dark"),
        (f"{DARK} / B plays wild / table wild", "dark"),
        (f"{DARK} / table red-1", "light"),
        (f"{DEALT} / A plays blue-flip / A takes back", "light"),
        (f"{DARK} / round", "light"),
    ],
)
def test_which_side_is_up(play, side):
    assert side_up(flip(play).state) == side


@pytest.mark.parametrize(
    ("game", "play", "advice"),
    [
        ("flip", "A plays red-0", "UNO Flip has no Red 0"),
        ("flip", "A plays wild-draw4", "UNO Flip has no Wild Draw Four"),
        ("flip", "A plays +5", "could be any colour"),
        ("flip", "A sheds 2", "UNO Flip has no 'sheds'"),
        ("dare", "A plays pink 4", "UNO Dare has no Pink 4"),
        ("dare", "top red-4", "UNO Dare has no 'top'"),
        ("no-mercy", "A plays +4", "could be any colour"),
        ("no-mercy", "A plays wild red", "UNO No Mercy has no Wild"),
    ],
)
def test_another_games_line_is_refused_as_such(game, play, advice):
    with pytest.raises(RecordError, match=advice):
        cards(play, game=game)
