from dataclasses import replace
from random import Random

import pytest

from scorekeeper.actions import Draw, Entry, Play, Roll, Starter
from scorekeeper.games import SPECS
from scorekeeper.games.flip.rules import Top
from scorekeeper.records import read_record, write_action, write_record
from scorekeeper.rules import begin, legal_actions, step
from scorekeeper.setup import Setup
from scorekeeper.store import codec
from tests.scorekeeper.typed import DEALT, cards, dice, possible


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
    faces = state.faces_up
    match action:
        case Roll():
            return replace(action, faces=tuple(random.choices(faces, k=len(action.faces))))
        case Starter():
            return Starter(random.choice(faces))
        case Top():
            return Top(random.choice(faces))
        case Play(_, None):
            fitting = [face for face in faces if not step(state, replace(action, face=face))[1]]
            return replace(action, face=random.choice(fitting)) if fitting else action
    return action


TABLES = [("dice", "AB"), *((game, players) for game in ("dare", "flip", "no-mercy") for players in ("AB", "ABCD"))]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_legal_actions_alone_finish_a_round_with_no_foul(game, players, seed):
    random = Random(seed)
    rules = {rule.name: random.choice(rule.values) for rule in SPECS[game].house_rules if 0 < len(rule.values) < 4}
    setup = Setup.checked(game, players, (), possible(rules, players))
    state, played = begin(setup), []
    while not state.out and len(played) < 2000:
        legal = list(legal_actions(state))
        assert not any(step(state, action)[1] for action in legal)
        assert {getattr(action, "player", None) for action in legal}.isdisjoint(state.retired)
        (action,) = random.choices(legal, [1 if isinstance(action, Draw) else 8 for action in legal])
        played.append(with_faces(state, action, random))
        state, _ = step(state, played[-1])
    assert state.out in players
    log = tuple(map(Entry, played))
    assert [entry.action for entry in read_record(write_record(setup, log).encode())[1]] == played
    assert codec.loads(codec.dumps((setup, log))) == (setup, log)
