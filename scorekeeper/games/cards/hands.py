"""Cards that move whole hands: 7 and 0 under `seven-zero`, Wild Swap Hands and Wild Shuffle Hands."""

from scorekeeper.actions import Swap
from scorekeeper.faces import WILD_SHUFFLE, WILD_SWAP, Face
from scorekeeper.rules.state import State


def moved_by(state: State, player: str, face: Face) -> State:
    """With the hands where `face` sends them. `player` has just laid it, and holds more."""
    if _swaps(state, face):
        if len(state.playing) == 2:
            return _exchanged(state, player, state.after(player))
        return state._replace(swap=(player, tuple(map(len, state.hands))), lost_count=not state.sizes_known)
    if face == WILD_SHUFFLE:
        at = state.playing.index(player) + 1
        from_the_left = (*state.playing[at:], *state.playing[:at])
        each, spare = divmod(sum(map(state.size, from_the_left)), len(from_the_left))
        return _resized(state, {name: each + (place < spare) for place, name in enumerate(from_the_left)})
    if face.symbol == "0" and state.setup.house.seven_zero:
        return _resized(state, {state.after(name): state.size(name) for name in state.playing})
    return state


def may_swap(state: State, player: str) -> bool:
    if state.swap:
        return player == state.swap[0] or state.lost_count
    return state.lost_count or (player == state.played_by and (state.top is None or _swaps(state, state.top)))


def swapped(state: State, swap: Swap) -> State:
    """A swap may be named some turns late: what each of the two has played and drawn since then is kept."""
    player, other = swap.player, swap.other
    if state.out or other not in state.playing:
        return state
    if state.swap is None or state.swap[0] != player:
        done_already = state.top is not None and may_swap(state, player)  # as with two players
        return state if done_already else _exchanged(state, player, other)
    before = dict(zip(state.setup.players, state.swap[1], strict=True))
    gain = before[other] - before[player]
    sizes = {player: state.size(player) + gain, other: state.size(other) - gain}
    if state.lost_count or min(sizes.values()) < 1:
        return state._replace(swap=None, lost_count=True)
    return _resized(state._replace(swap=None), sizes)


def with_card_to_spare(state: State, player: str) -> State:
    """While the sizes are unknown, no play is taken for a last card. The round then ends when hands are counted."""
    if state.sizes_known or state.size(player) > 1:
        return state
    return _resized(state, {player: 2})._replace(lost_count=True)


def _swaps(state: State, face: Face) -> bool:
    return face == WILD_SWAP or (face.symbol == "7" and state.setup.house.seven_zero)


def _exchanged(state: State, player: str, other: str) -> State:
    return _resized(state, {player: state.size(other), other: state.size(player)})


def _resized(state: State, sizes: dict[str, int]) -> State:
    """A call of UNO, made or missed, was about the hand that has gone."""
    pairs = zip(state.setup.players, state.hands, strict=True)
    return state._replace(
        hands=tuple((None,) * sizes[player] if player in sizes else hand for player, hand in pairs),
        called=state.called.difference(sizes),
        exposed=state.exposed.difference(sizes),
        lost_count=not state.sizes_known,
    )
