"""Where each round lies in the log, and the adjustments that were made between them."""

from bisect import bisect_left
from typing import NamedTuple

from scorekeeper.actions import Adjust
from scorekeeper.errors import UnorefError
from scorekeeper.rules.score_sheet import ScoreSheet


class Adjustment(NamedTuple):
    after: int  # how many rounds had ended
    player: str
    points: int
    note: str


def span(sheet: ScoreSheet, number: int) -> range:
    """The indexes of the entries of the round of that number, from 1. The last round may still be under way."""
    ledger = sheet.state.ledger
    if ledger.stopped and number == ledger.played + 1:
        raise UnorefError(f"The game was finished without round {number}. Undo that first.")
    if not 1 <= number <= ledger.played + 1:
        raise UnorefError(f"Round {number} has not been played.")
    return range(_closing(sheet, number - 1), _closing(sheet, number) - 1)


def _closing(sheet: ScoreSheet, rounds: int) -> int:
    """The length of the log at which that many rounds were behind it, or one more than it has if they never were."""
    lengths = range(len(sheet.log) + 1)
    if rounds > sheet.state.ledger.played:
        return len(lengths)
    return bisect_left(lengths, rounds, key=lambda length: sheet.state_at(length).ledger.played)


def adjustments(sheet: ScoreSheet) -> list[Adjustment]:
    found = []
    for index, entry in enumerate(sheet.log):
        if isinstance(action := entry.action, Adjust):
            state = sheet.state_at(index)
            ended = state.ledger.played + (state.out is not None)
            found.append(Adjustment(ended, action.player, action.points, action.note))
    return found
