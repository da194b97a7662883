"""Where a person's tap or correction contradicts a word that was only heard, the person is believed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.actions import NewRound, Play, Starter
from scorekeeper.changes import Change
from scorekeeper.events import Logged
from scorekeeper.rules.score_sheet import ScoreSheet, shared_start


def overruled(sheet: ScoreSheet, change: Change) -> Change:
    """`change`, and with it the removal of each heard word that alone would make a new foul of it."""
    if change.setup:
        return change
    changed = after = sheet.rewritten(change.edit.start, change.edit.entries)
    while fairer := next(_with_fewer_fouls(after, _fouls(after) - _fouls(sheet), change.edit.start), None):
        after = fairer
    if after is changed:
        return change
    start = shared_start(sheet.log, after.log)
    return replace(change, edit=Logged(start, after.log[start:]))


def _with_fewer_fouls(sheet: ScoreSheet, new: Counter[tuple[str, str]], start: int) -> Iterator[ScoreSheet]:
    """The sheet without one heard word, in each way that clears one of the `new` fouls from `start` on."""
    for index, foul in sheet.fouls:
        if index >= start and (key := (foul.player, foul.kind)) in new:
            unheard = (_unheard(sheet, at) for at in _heard_before(sheet, index))
            yield from (other for other in unheard if _fouls(other)[key] < _fouls(sheet)[key])


def _heard_before(sheet: ScoreSheet, index: int) -> Iterator[int]:
    """Within the round, the newest first."""
    for at in reversed(range(index)):
        if isinstance(sheet.log[at].action, NewRound):
            return
        if sheet.log[at].heard:
            yield at


def _unheard(sheet: ScoreSheet, index: int) -> ScoreSheet:
    """A wild loses its colour, and an "UNO" is struck out."""
    entry = sheet.log[index]
    if isinstance(entry.action, Play | Starter):
        edit = sheet.edit(index, replace(entry, action=replace(entry.action, colour=None), heard=None))
    else:
        edit = sheet.edit(index)
    return sheet.rewritten(edit.start, edit.entries)


def _fouls(sheet: ScoreSheet) -> Counter[tuple[str, str]]:
    return Counter((foul.player, foul.kind) for _, foul in sheet.fouls)
