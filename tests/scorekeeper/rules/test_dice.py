import pytest

from scorekeeper.faces import Face
from scorekeeper.games.dice import SPEC
from tests.scorekeeper.typed import DEALT, dice, fouls

LONG_LINE = "table r1 r2 r3 r4 | A holds r5 r+2 b1 w | B holds g4 y2 b3 | A next"
LAST_TWO = "table b1 b2 b3 b4 r3 | A holds r1 r+2 | B holds r4 w g+1 y5 | A next"
SHORT_LINE = "table r3 | A holds r1 r2 | B holds r4 w g+1 y5 b1 b1 b1 b1 | A next"


@pytest.mark.parametrize(
    "play",
    [
        f"{DEALT} / A plays r1 / B plays b1 / A plays w green / B plays g2",
        f"{DEALT} / B plays r4",
        f"{DEALT} / A plays w / B plays b1",
        f"{DEALT} / A rolls b1 b1 b1 b1 r2 / A plays r2",
        f"{DEALT} / A rolls b1 b1 b1 b1 b2 / B rolls y1 y1 y1 y1 y2 / B passes / A rolls b1 b1 b1 b1 b2",
        f"{DEALT} / A plays r1 at back",
        f"A rolls r4 / B rolls w / A starts / {DEALT} / A plays r1",
        "A rolls r1 b2 g3 w y+1 / starter w / starter r+1 / starter r3 / A plays r1",
        "starter ? / A plays b2 / B plays ? / A draws 2 / A rolls ? ? ? ? ? ?",
        f"{LONG_LINE} / A draws 1 / A rolls r1 r1 r1 r1 r1 / B plays g4",
        f"{LONG_LINE} / A plays r+2 / B draws 1 / B draws 1 / B rolls r1 r1 r1 r1 r1 / B passes / A plays r5",
        "table r3 | A holds r+2 r1 r1 | B holds b1 | A next / A plays r+2 / B draws 1 / B rolls g1 g1 / A plays r1",
        f"{LAST_TWO} / A plays r1 / B catches A / A draws 2 / A rolls g1 g2 g3 / B plays r4",
        f"{SHORT_LINE} / A plays r1 / B catches A / A draws 1 / A takes w from B / A rolls g1 g2 g3 / B plays r4",
    ],
)
def test_fair_play_is_not_called(play):
    assert fouls(dice(play)) == []


@pytest.mark.parametrize(
    ("play", "foul"),
    [
        (f"{DEALT} / A plays b2 / B plays b1", "A no-match"),
        (f"{DEALT} / A plays w green / B plays r4 / A plays r1", "B no-match"),
        (f"{DEALT} / A plays r1 / A plays w red / B plays r4", "A out-of-turn"),
        (f"B starts / {DEALT} / A plays r1 / B plays r4", "A out-of-turn"),
        (f"{LONG_LINE} / B draws 1 / B rolls r1 r1 r1 r1 / B plays r1 / A plays r5", "B out-of-turn"),
        (f"{LONG_LINE} / A plays r+2 / B draws 2 / B rolls r1 r1 r1 r1 r1 / B plays r1 / A plays r5", "B out-of-turn"),
        (f"{LONG_LINE} / A plays r+2 / A plays r5 / B draws 2 / B rolls r1 r1 r1 r1 r1", "B wrong-draw"),
        (f"{LONG_LINE} / A plays r+2 / B draws 1 / B rolls r1 r1 r1 r1 / A plays r5", "B wrong-draw"),
        (f"{LONG_LINE} / A draws 1 / A draws 1 / A draws 1 / A rolls r1 r1 r1 r1 r1 r1 r1", "A wrong-draw"),
        (f"{LONG_LINE} / A passes / B plays g4", "A wrong-draw"),
        (f"{DEALT} / A draws 1 / A rolls r1 r1 r1 r1 r1 r1 / A plays r1 / B plays r4", "A wrong-draw"),
        (f"{SHORT_LINE} / A plays r1 / B catches A / A draws 1 / A rolls g1 g2 / B plays r4", "A wrong-draw"),
        (f"{LONG_LINE} / A takes g4 from B / A plays r5", "A wrong-draw"),
        ("A rolls r1 b2 g3 w y+1 / starter r+1 / A plays r1 / B plays r4", "A bad-starter"),
        (f"{LAST_TWO} / A calls uno / A plays r1 / B catches A / B plays r4", "B bad-catch"),
        (f"{LAST_TWO} / A plays r1 / A calls uno / B catches A / A draws 2 / A rolls g1 g2 g3", "B bad-catch"),
        (f"{LAST_TWO} / A plays r1 / B plays r4 / B catches A", "B bad-catch"),
        (f"{LONG_LINE} / A draws 1 / A plays r5 / B draws 1", "A no-reroll"),
        (f"{LONG_LINE} / A draws 1 / B plays g4 / A rolls g1 g1 g1 g1 g1 / A plays g1", "A no-reroll"),
        (f"{LONG_LINE} / A draws 1 / A rolls g1 g1 / A plays r5", "A no-reroll"),
        (f"{LONG_LINE} / A rolls r1 r1 r1 r1 / A plays r1", "A illegal-reroll"),
        (f"{LONG_LINE} / A draws 1 / A rolls b1 b1 b1 b1 b1 / A rolls r1 r1 r1 r1 r1", "A illegal-reroll"),
        (f"{LONG_LINE} / A turns b1 to g4 / A plays g4 / B plays g4", "A turned-die"),
        (f"{LONG_LINE} / A plays b4 / B plays b3 / A plays b1", "A turned-die"),
        (f"{LONG_LINE} / A draws 1 from front / A rolls r1 r1 r1 r1 r1 / B plays b3", "A wrong-end"),
        (f"{LONG_LINE} / A plays b1 at back / B plays b3", "A wrong-end"),
        (f"{LAST_TWO} / A plays r1 / B plays r4 / A plays r+2 / B plays w / B plays y5", "B out-of-turn"),
    ],
)
def test_a_foul_is_called_once_and_play_goes_on(play, foul):
    assert fouls(dice(play)) == [foul]


def test_a_call_says_what_happened_which_rule_and_what_to_do():
    ((_, foul),) = dice(f"{DEALT} / A plays b2").fouls
    assert foul.message == "Blue 2 matches neither red nor 3."
    assert "colour or the symbol" in foul.rule(SPEC)
    assert "Take it back" in foul.remedy


def test_must_play_forbids_a_draw_only_with_a_known_match():
    assert fouls(dice(f"{LONG_LINE} / A draws 1", "must-play: yes")) == ["A declined-play"]
    assert fouls(dice(f"{LONG_LINE} / A plays r5 / B draws 1", "must-play: yes")) == []
    assert fouls(dice(f"{LONG_LINE} / A plays w / B draws 1", "must-play: yes")) == []


@pytest.mark.parametrize(
    ("end", "turn", "penalty"), [("back", "back", "back"), ("front", "front", "front"), ("mixed", "front", "back")]
)
@pytest.mark.parametrize("drawn", ["front", "back"])
def test_the_end_to_draw_from(end, turn, penalty, drawn):
    on_a_turn = dice(f"{LONG_LINE} / A draws 1 from {drawn}", f"draw-end: {end}")
    for_a_penalty = dice(f"{LONG_LINE} / A plays r+2 / B draws 2 from {drawn}", f"draw-end: {end}")
    assert fouls(on_a_turn) == ["A wrong-end"] * (drawn != turn)
    assert fouls(for_a_penalty) == ["B wrong-end"] * (drawn != penalty)


def test_a_draw_from_the_front_uncovers_the_die_to_match():
    assert dice(f"{LONG_LINE} / A draws 1 from front", "draw-end: front").state.top == Face.named("red-3")


def test_the_last_die_draws_and_the_rerolled_hand_is_scored():
    ending = f"{LAST_TWO} / A plays r1 / B plays r4 / A plays r+2"
    assert not dice(ending).state.scored
    assert dice(f"{ending} / B draws 2 / B rolls r1 r1 r1 r1 r+1").state.totals == {"A": 24, "B": 0}
    assert dice(ending, "last-die-draws: no").state.scored
    gathered_up = dice(f"{ending} / round / {DEALT}")
    assert (fouls(gathered_up), gathered_up.state.totals) == ([], {"A": 75, "B": 0})


def test_a_take_back_restores_the_table_and_keeps_an_adjustment():
    before = dice(f"{LONG_LINE} / B adjusts 5").state
    assert dice(f"{LONG_LINE} / A plays b1 / B plays b3 / B adjusts 5 / A takes back").state == before


def test_the_next_set_up_begins_a_round_with_no_line_to_say_so():
    game = dice(f"table r1 | A holds r2 | B holds b5 / A plays r2 / {DEALT} / B plays r4")
    assert (fouls(game), len(game.state.rounds), game.state.size("B")) == ([], 1, 4)
