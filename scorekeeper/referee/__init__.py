"""Explains what the camera saw as the likeliest actions."""

from collections.abc import Iterable

from scorekeeper.actions import Entry
from scorekeeper.referee.decoders import decoder_for
from scorekeeper.referee.protocol import Referee
from scorekeeper.referee.search import Search
from scorekeeper.referee.weights import Weights, fitted
from scorekeeper.rules import State
from scorekeeper.setup import Setup

__all__ = ["Referee", "may_be_counting", "referee_for"]


def referee_for(
    setup: Setup, log: Iterable[Entry] = (), *, live: bool = False, weights: Weights | None = None
) -> Referee:
    """A referee that goes on from `log`, which it takes as true. A `live` one may ask about the table's habits."""
    return Search(*decoder_for(setup, weights or fitted(), live=live), setup, log)


def may_be_counting(state: State, referee: Referee | None) -> bool:
    """Whether losers may be laying cards down: the last player is out, or is if the count is one too high.

    A hand may be larger than its count too, so a score does not end that until the cards are gathered.
    """
    if state.setup.spec.open_hands or (state.scored and not (referee and referee.hands_are_open)):
        return False
    return state.out is not None or (state.played_by is not None and state.size(state.played_by) == 1)
