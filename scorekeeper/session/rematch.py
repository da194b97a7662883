"""Where one game ends and the next begins."""

from typing import NamedTuple

from scorekeeper.actions import Entry, NewRound
from scorekeeper.rules import State
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.setup import Setup


class Rematch(NamedTuple):
    """The rounds that were played after a game had ended."""

    setup: Setup
    log: tuple[Entry, ...]


def for_those_present(state: State) -> Setup:
    """A set-up like the game's, for the players who are at the table now."""
    setup, present = state.setup, state.present
    if len(present) not in setup.spec.players:
        present = setup.players
    return setup.for_table(present)


def has_ended(state: State) -> bool:
    """Whether no round follows this one. After the last of a set number, only the count of its hands is awaited."""
    rounds = state.setup.rounds
    was_the_last = bool(rounds and state.ledger.played + 1 >= rounds and state.uncounted)
    return state.winner is not None or state.ledger.stopped or was_the_last


def first_deal_after_the_end(sheet: ScoreSheet, start: int) -> int | None:
    """The index of the first round, from `start` on, that began when the game had ended."""
    deals = (index for index in range(start, len(sheet.log)) if isinstance(sheet.log[index].action, NewRound))
    return next((index for index in deals if has_ended(sheet.state_at(index))), None)
