"""Counting the losers' hands. A hand has one count in the log, and counting it again replaces that."""

from collections.abc import Iterator

from scorekeeper.actions import Count, Entry, Show
from scorekeeper.changes import Change
from scorekeeper.errors import UnorefError
from scorekeeper.events import Logged
from scorekeeper.reports.wording import described
from scorekeeper.rules import State
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.rules.validity import check_action
from scorekeeper.session import rounds


def counted(sheet: ScoreSheet, count: Show | Count, round_number: int | None = None) -> Change | None:
    """In the round of that number, from 1, or else in the last."""
    check_action(sheet.setup, count)
    end = len(sheet.log) if round_number is None else rounds.span(sheet, round_number).stop
    state = sheet.state_at(end)
    if state.out is None:
        raise UnorefError("A hand is counted once another player has gone out.")
    if state.out == count.player:
        raise UnorefError(f"{count.player} went out in that round, and has no hand to count.")
    if count.player not in state.losers:
        raise UnorefError(f"{count.player} was not in that round.")
    index = count_at(sheet, count.player, end)
    if index is None:
        return Change(described(count), Logged(end, (Entry(count), *sheet.log[end:])))
    return None if sheet.log[index].action == count else Change(described(count), sheet.edit(index, Entry(count)))


def count_at(sheet: ScoreSheet, player: str, end: int) -> int | None:
    """The index of the entry that gives `player`'s count after the first `end` entries."""
    if sheet.state_at(end).counts[sheet.setup.players.index(player)] is None:
        return None
    undone = sheet.undone()
    for index in reversed(range(end)):
        action = sheet.log[index].action
        if isinstance(action, Show | Count) and action.player == player and index not in undone:
            return index
    return None


def should_hold(sheet: ScoreSheet, player: str) -> int | None:
    """How many pieces the log gives `player` at the end of this round, where it has followed the play."""
    index = count_at(sheet, player, len(sheet.log))
    state = sheet.state if index is None else sheet.state_at(index)
    if not (state.line and state.sizes_known):
        return None
    return state.size(player) + (0 if state.dared == player else state.draws_due(player))


def round_ends(sheet: ScoreSheet) -> Iterator[tuple[int, State]]:
    """For each round in which somebody went out: the length of the log at its end, and the state then."""
    before = sheet.state_at(0)
    for index, (_, state) in enumerate(sheet.steps()):
        if state.ledger.played > before.ledger.played:
            yield index, before
        before = state
    if before.out:
        yield len(sheet.log), before
