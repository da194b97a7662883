from collections import Counter

import pytest

from scorekeeper import rules
from scorekeeper.actions import Gets, Join, Leave, Play, Show, Swap, TakeBack
from scorekeeper.house_rules import HouseRules
from scorekeeper.setup import Setup
from simulator.card_game import TODAYS_WILDS, play
from simulator.script import TABLE

HOUSES = [
    HouseRules(),
    HouseRules(rules="boxed", target=200),
    HouseRules(stacking=True, challenge=True, scoring="lowest", target=200),
    HouseRules(draw_until_playable=True, draw_skips=False, dare_skips=False, rounds=2),
    HouseRules(jump_in=True, multiples=True, seven_zero=True, target=200),
    HouseRules(hand_size=3, scoring="wins", target=2),
]


def table_of(players, house=HOUSES[0]):
    return Setup("dare", tuple("ABCDEFGHIJ"[:players]), house=house)


def judged(setup, gestures):
    state, fouls = rules.begin(setup), []
    for action in (action for gesture in gestures for action in gesture.actions):
        state, foul = rules.step(state, action)
        fouls += [foul.kind] if foul else []
    return state, fouls


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("players", [2, 3, 6, 10])
def test_bots_play_a_whole_game_by_the_rules(players, house):
    setup = table_of(players, house)
    state, fouls = judged(setup, play(setup, players, mess=1))
    assert state.winner and state.scored
    assert fouls == []


@pytest.mark.parametrize("rule", ["jump_in", "multiples"])
def test_bots_use_a_family_rule_in_ways_that_would_be_fouls_without_it(rule):
    gestures = list(play(table_of(4, HouseRules(**{rule: True})), 1, rounds=3))
    assert "out-of-turn" in judged(table_of(4), gestures)[1]


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("players", [2, 3, 6])
def test_bots_play_todays_deck_with_a_child_who_comes_and_goes(players, house):
    setup = table_of(players, house)
    state, fouls = judged(setup, play(setup, players, mess=1, extra_cards=TODAYS_WILDS, with_child=True))
    assert state.winner and state.scored
    assert fouls == []


def test_bots_play_each_new_card_and_each_new_line_of_a_record():
    gestures = play(table_of(4), 1, rounds=4, extra_cards=TODAYS_WILDS * 2, with_child=True)
    actions = [action for gesture in gestures for action in gesture.actions]
    assert {action.face for action in actions if isinstance(action, Play)} >= set(TODAYS_WILDS)
    assert set(map(type, actions)) >= {Gets, Leave, Join, Swap}


def test_a_seed_gives_the_same_game_again():
    assert list(play(table_of(4), 1, mess=1, fouls=0.1)) == list(play(table_of(4), 1, mess=1, fouls=0.1))


def test_fouls_are_planted_and_some_are_taken_back():
    setup = table_of(4)
    gestures = list(play(setup, 2, fouls=0.1, rounds=4))
    _, fouls = judged(setup, gestures)
    taken_back = sum(isinstance(action, TakeBack) for gesture in gestures for action in gesture.actions)
    assert {"no-match", "out-of-turn"} <= set(fouls) <= {"no-match", "out-of-turn", "bad-starter", "wrong-draw"}
    assert 0 < taken_back < len(fouls)


@pytest.mark.parametrize("players", [2, 4, 10])
def test_what_is_played_or_shown_lies_in_the_picture(players):
    for gesture in play(table_of(players), 3, mess=1, rounds=2):
        seen = Counter(prop.face for prop in gesture.table if 0 < prop.at[0] < TABLE[0] and 0 < prop.at[1] < TABLE[1])
        for action in gesture.actions:
            if isinstance(action, Play):
                assert seen[action.face]
            if isinstance(action, Show):
                assert Counter(action.faces) <= seen
