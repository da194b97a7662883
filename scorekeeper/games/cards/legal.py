"""What a player of cards may do next. Hands are hidden, so an ordinary play is of a face not yet known."""

from collections.abc import Iterator

from scorekeeper.actions import Action, Challenge, Deal, DoDare, Draw, Pass, Play, Starter, Swap
from scorekeeper.faces import Face
from scorekeeper.games.cards.rules import may_add, may_challenge, may_stack
from scorekeeper.rules.common import needs_starter
from scorekeeper.rules.state import Debt, State


def legal_actions(state: State) -> Iterator[Action]:
    candidates = _paying(state, state.owed) if state.owed else _turns(state)
    judge = state.setup.spec.judge
    return (action for action in (*_swaps(state), *candidates, *_additions(state)) if judge(state, action) is None)


def _swaps(state: State) -> Iterator[Action]:
    if state.swap and not state.out:
        yield from (Swap(state.swap[0], other) for other in state.playing if other != state.swap[0])


def _additions(state: State) -> Iterator[Action]:
    if state.top and state.before_effect and not state.out:
        faces = [Face(colour, state.top.symbol) for colour in state.setup.spec.colour_names]
        yield from (Play(player, face) for face in faces for player in state.playing if may_add(state, player, face))


def _paying(state: State, debt: Debt) -> Iterator[Action]:
    player = debt.player
    yield Draw(player, state.draws_owed(player))
    if state.dared:
        yield DoDare(player)
    if may_stack(state, player, None):
        yield Play(player, None)
    if may_challenge(state, player):
        yield from (Challenge(player, upheld) for upheld in (True, False))


def _turns(state: State) -> Iterator[Action]:
    players = state.playing
    if state.out:
        return
    if not state.opened and not state.dealer:
        yield from map(Deal, players)
    if needs_starter(state):
        yield Starter(None)
        return
    for player in filter(state.may_play, players):
        yield from (Play(player, None), Draw(player))
        if not state.may_begin(player):
            yield Pass(player)
