import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.actions import Adjust, Entry, TakeBack
from scorekeeper.games import SPECS
from scorekeeper.rules import apply, begin, judge, replay
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.setup import Setup
from tests.scorekeeper.typed import actions, cards, dice, possible, quick


@st.composite
def games(draw):
    game = draw(st.sampled_from(list(SPECS)))
    players = ("A", "B") if game == "dice" else tuple("ABCD"[: draw(st.integers(2, 4))])
    rules = {rule.name: draw(st.sampled_from(rule.values)) for rule in SPECS[game].house_rules if rule.values}
    setup = Setup.checked(game, players, (), possible(rules, players))
    return setup, draw(st.lists(actions(game, players), min_size=20, max_size=70))


@pytest.mark.parametrize(
    ("play", "rules", "winner"),
    [
        ("B counts 199", "", None),
        ("B counts 199 / round / B counts 1", "", "A"),
        ("A counts 50", "target: 50", "B"),
        ("B counts 300 / round / A counts 10", "rounds: 3", None),
        ("B counts 30 / round / A counts 10", "rounds: 2", "A"),
        ("B counts 30 / round / A counts 30", "rounds: 2", None),
        ("B counts 30 / round / A counts 30 / round / A counts 1", "rounds: 2", "B"),
        ("B counts 200 / round / A counts 300", "", "A"),
        ("B counts 200 / A adjusts -1", "", None),
        ("B adjusts 200", "", "B"),
    ],
)
def test_who_wins(play, rules, winner):
    assert dice(play, rules).state.winner == winner


def test_the_lowest_wins_once_somebody_reaches_the_target_and_a_tie_plays_on():
    rules = "scoring: lowest / target: 100"
    assert cards("A counts 100 / B counts 5", rules).state.winner == "C"
    assert cards("A counts 100 / B counts 0", rules).state.winner is None


def test_a_round_that_nobody_finishes_is_not_counted():
    assert dice("starter r1 / A plays r2 / round / B counts 5", "rounds: 2").state.rounds == (("A", 5, (5, 0)),)


@quick
@given(games())
def test_any_actions_at_all_leave_a_game_whose_totals_add_up(game):
    setup, played = game
    state = replay(begin(setup), played)
    assert hash(state) == hash(replay(begin(setup), played))
    gained = sum(sum(result.gains) for result in state.rounds)
    if not (setup.house.partners or setup.house.play_on):
        assert gained == sum(result.points for result in state.rounds)
    assert sum(state.totals.values()) == gained + sum(action.points for action in played if isinstance(action, Adjust))


@quick
@given(games())
def test_any_foul_can_be_taken_back(game):
    setup, played = game
    state = begin(setup)
    for action in played:
        after = apply(state, action)
        if foul := judge(state, action):
            assert foul.player in setup.players
            assert "None" not in foul.message + foul.remedy
            restored = apply(after, TakeBack(foul.player))
            assert restored._replace(rewinds=(), warned=None) == state._replace(rewinds=(), warned=None)
        state = after


@quick
@given(games(), st.integers(0, 70))
def test_a_sheet_that_is_rewritten_is_the_sheet_that_was_written_so(game, start):
    setup, played = game
    log = tuple(map(Entry, played))
    start = min(start, len(log))
    rewritten = ScoreSheet.of(setup, log[:start] + log[::-1]).rewritten(start, log[start:])
    assert rewritten == ScoreSheet.of(setup, log)
    assert rewritten.state_at(start) == replay(begin(setup), played[:start])
