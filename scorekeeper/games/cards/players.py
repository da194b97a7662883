"""Players who come and go."""

from scorekeeper.actions import Join
from scorekeeper.rules import retiring
from scorekeeper.rules.common import with_hand
from scorekeeper.rules.state import State


def without(state: State, player: str) -> State:
    """A hand that has been counted stays in the round's score. Any other is not scored."""
    if len(state.present) == 1 or state.over:
        return state
    counted = state.counts[state.setup.players.index(player)] is not None
    had_the_turn = state.turn == player
    state = state._replace(
        order=tuple(name for name in state.present if name != player),
        hands=state.hands if counted else with_hand(state, player, ()),
        turn=state.after(player) if had_the_turn else state.turn,
        drew=state.drew and not had_the_turn,
        debts=tuple(debt for debt in state.debts if debt.player != player),
        called=state.called - {player},
        exposed=state.exposed - {player},
        swap=None if state.swap and state.swap[0] == player else state.swap,
        lost_count=state.lost_count or state.swap is not None,
    )
    return retiring.settled(state)


def joined(state: State, join: Join, hand_size: int) -> State:
    """Who joins after the round has ended is dealt in with the next. Who is there already only changes places."""
    player = join.player
    others = [name for name in state.present if name != player]
    others.insert(others.index(join.neighbour) + 1 if join.neighbour in others else len(others), player)
    dealt = not state.out and player not in state.present and player not in state.retired
    return state._replace(
        order=tuple(others), hands=with_hand(state, player, (None,) * hand_size) if dealt else state.hands
    )
