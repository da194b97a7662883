from dataclasses import replace
from random import Random

import pytest

from scorekeeper.actions import Draw, Play, Roll, Starter
from scorekeeper.games import SPECS
from scorekeeper.records import write_action
from scorekeeper.rules import begin, legal_actions, step
from scorekeeper.setup import Setup
from tests.scorekeeper.typed import DEALT, cards, dice


def lines(sheet):
    return [write_action(action) for action in legal_actions(sheet.state)]


def test_what_may_be_done_with_dice():
    assert lines(dice(f"{DEALT} / A plays r1")) == ["B plays red-4", "B plays red-5", "B plays blue-1", "B draws 1"]
    assert "B draws 1" not in lines(dice(f"{DEALT} / A plays r1", "must-play: yes"))
    assert lines(dice(f"{DEALT} / A plays r1 / B draws 1")) == ["B rolls ? ? ? ? ? ?"]


def test_what_may_be_done_with_cards():
    assert lines(cards("C deals / starter r1 / A plays r-dare")) == ["B draws 2", "B does dare"]
    assert lines(cards("C deals / starter r1 / A draws 1")) == ["A plays ?", "A passes", "B plays ?", "B draws 1"]


def with_faces(state, action, random):
    faces = state.setup.spec.faces
    match action:
        case Roll():
            return replace(action, faces=tuple(random.choices(faces, k=len(action.faces))))
        case Starter():
            return Starter(random.choice(faces))
        case Play(_, None):
            fitting = [face for face in faces if not step(state, replace(action, face=face))[1]]
            return replace(action, face=random.choice(fitting)) if fitting else action
    return action


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("game", "players"), [("dice", "AB"), ("dare", "AB"), ("dare", "ABCD")])
def test_legal_actions_alone_finish_a_round_with_no_foul(game, players, seed):
    random = Random(seed)
    rules = {rule.name: random.choice(rule.values) for rule in SPECS[game].house_rules if 0 < len(rule.values) < 4}
    state = begin(Setup.checked(game, players, (), rules))
    for _ in range(2000):
        legal = list(legal_actions(state))
        assert not any(step(state, action)[1] for action in legal)
        (action,) = random.choices(legal, [1 if isinstance(action, Draw) else 8 for action in legal])
        state, _ = step(state, with_faces(state, action, random))
        if state.out:
            break
    assert state.out in players
