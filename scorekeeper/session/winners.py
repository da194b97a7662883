"""What a correction does to the result of the game, in words."""

from scorekeeper.changes import Change
from scorekeeper.rules import State
from scorekeeper.rules.score_sheet import ScoreSheet


def upset(sheet: ScoreSheet, change: Change) -> str | None:
    """None if `change` leaves the winner as it is."""
    after = sheet.rewritten(change.edit.start, change.edit.entries).state
    was, now = _winner(sheet.state), _winner(after)
    if was == now:
        return None
    if now is None:
        return f"That takes the win from {was}: {'the game ends in a tie' if after.over else 'the game goes on'}."
    in_place_of = f", in place of {was}" if was else ""
    won_in, played = _won_in(after), after.standing.played
    too_late = " The rounds after it no longer decide the game." if won_in < played else ""
    when = f" after round {won_in}" if won_in else ""
    return f"That makes {now} the winner{when}{in_place_of}.{too_late}"


def _winner(state: State) -> str | None:
    return state.winner if state.over else None


def _won_in(state: State) -> int:
    ledger = state.standing
    while ledger.earlier and ledger.earlier.winner == state.winner:
        ledger = ledger.earlier
    return ledger.played
