"""Where each round lies in the log."""

from bisect import bisect_left

from scorekeeper.actions import Finish, NewRound
from scorekeeper.errors import UnorefError
from scorekeeper.rules.score_sheet import ScoreSheet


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


def last_begun(sheet: ScoreSheet) -> int:
    """The index at which the round under way begins, after any that were given up."""
    log = sheet.log
    start = _closing(sheet, sheet.state.ledger.played)
    return next(
        (at + 1 for at in reversed(range(start, len(log))) if isinstance(log[at].action, NewRound | Finish)), start
    )
