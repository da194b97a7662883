import math
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from scorekeeper.house_rules import HouseRules
from scorekeeper.rules import begin, step
from scorekeeper.setup import Setup
from simulator.dice_game import Mess, play
from simulator.script import DIE_EDGE, Gesture, Prop
from simulator.views import PICTURE, Noise, views

SETUP = Setup("dice", ("Ann", "Ben"))


def judged(setup, gestures):
    state, fouls = begin(setup), Counter()
    for action in (action for gesture in gestures for action in gesture.actions):
        state, foul = step(state, action)
        fouls.update([foul.kind] if foul else [])
    return state, fouls


@pytest.mark.parametrize(
    "house", [HouseRules(), HouseRules(draw_end="front", must_play=True), HouseRules(draw_end="mixed", rounds=3)]
)
def test_honest_bots_play_a_whole_game_by_the_rules(house):
    setup = replace(SETUP, house=house)
    state, fouls = judged(setup, play(setup, seed=1))
    assert state.winner and not fouls


def test_cheating_bots_plant_every_foul_that_a_camera_can_see():
    setups = [SETUP, SETUP.with_rule("must-play", "yes")] * 6
    fouls = sum(
        (judged(setup, play(setup, seed, rounds=2, fouls=0.3))[1] for seed, setup in enumerate(setups)), Counter()
    )
    assert set(fouls) == {
        *("no-match", "out-of-turn", "wrong-draw", "bad-starter", "no-reroll"),
        *("illegal-reroll", "turned-die", "wrong-end", "declined-play"),
    }


def test_the_table_always_holds_eleven_dice_that_do_not_overlap():
    for gesture in play(SETUP, seed=2, rounds=2, fouls=0.1, mess=Mess(tidy=0.5, bend=0.2, bump=0.1)):
        seen = [prop.at for prop in gesture.table if PICTURE.holds(prop.at)]
        assert len(gesture.table) == 11
        assert all(math.dist(one, other) > 0.9 * DIE_EDGE for one, other in combinations(seen, 2))


def test_views_miss_and_misread_as_often_as_they_are_told_to():
    truth = next(play(SETUP, seed=0)).table[0].face
    tables = (tuple(Prop(die, truth, (100.0 + 60 * die, 100.0 + turn % 2)) for die in range(10)) for turn in range(600))
    script = [Gesture("move", (0, 0), (0, 0), table) for table in tables]
    pieces = [piece for view in views("dice", script) for piece in view.pieces]
    misread = [piece for piece in pieces if piece.odds[truth] < piece.confidence]
    assert len(pieces) == pytest.approx(0.97 * 6000, rel=0.01)
    assert len(misread) == pytest.approx(0.02 * len(pieces), rel=0.25)
    assert all(0.5 <= piece.confidence <= 0.95 for piece in misread)


def test_a_lasting_misread_stays_until_the_die_moves():
    die = next(play(SETUP, seed=0)).table[0]
    script = [Gesture("move", (0, 0), (0, 0), (replace(die, at=(x, 100.0)),)) for x in (100.0, 100.0, 200.0)]
    first, again, moved = (view.pieces[0].odds for view in views("dice", script, noise=Noise(0, 1, 1)))
    assert first == again != moved
