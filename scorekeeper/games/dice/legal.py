"""What a player of UNO Dice may do next."""

from collections.abc import Iterator

from scorekeeper.actions import Action, Draw, Pass, Play, Roll, Start, Starter, Take
from scorekeeper.games.dice.rules import HAND, draws_from_front, judge, take_due
from scorekeeper.rules.common import needs_starter
from scorekeeper.rules.state import State


def legal_actions(state: State) -> Iterator[Action]:
    if state.owed:
        return _paying(state, state.owed.player)
    return (action for action in _candidates(state) if judge(state, action) is None)


def _paying(state: State, player: str) -> Iterator[Action]:
    if due := state.draws_due(player):
        yield Draw(player, due, draws_from_front(state, player))
    elif take_due(state, player):
        giver = state.after(player)
        yield from (Take(player, face, giver) for face in dict.fromkeys(state.hand(giver)))
    else:
        yield Roll(player, (None,) * state.size(player))


def _candidates(state: State) -> Iterator[Action]:
    players = state.setup.players
    if state.out:
        return
    yield from (Roll(player, (None,) * HAND) for player in players if player in state.unrolled)
    if needs_starter(state):
        yield Starter(None)
        return
    if not state.opened and state.turn is None:
        yield from map(Start, players)
    for player in filter(state.may_play, players):
        yield from (Play(player, face) for face in dict.fromkeys(state.hand(player)))
        if not state.may_begin(player):
            yield Pass(player)
        elif len(state.line) == 1:
            yield Roll(player, (None,) * state.size(player))
        else:
            yield Draw(player, 1, draws_from_front(state, player))
