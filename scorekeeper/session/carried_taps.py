"""What people tapped or said in a round, done again while another edition's referee watches that round anew."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.actions import Adjust, CallUno, Entry, NewRound, Play, Starter
from scorekeeper.changes import Change
from scorekeeper.errors import UnorefError
from scorekeeper.events import Logged
from scorekeeper.reports.wording import described
from scorekeeper.rules import judge
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.rules.validity import check_action
from scorekeeper.session import moves
from scorekeeper.spec import GameSpec

SAME_PLAY_S = 1.5  # by which two referees may time one card differently


class Tap(NamedTuple):
    """A tap has no time of its own, so it is placed between the camera's entries on either side of it."""

    entry: Entry
    after: float
    before: float


def taps_in(entries: Sequence[Entry]) -> Iterator[Tap]:
    """All but adjustments, which stay with the game whose score they changed."""
    after = -math.inf
    for index, entry in enumerate(entries):
        after = after if entry.t is None else entry.t
        is_amended = entry.was or entry.verdict or getattr(entry.action, "colour", None)
        if (_is_added(entry) or is_amended) and not isinstance(entry.action, Adjust | NewRound):
            later = (it.t for it in entries[index + 1 :] if it.t is not None and it.t > after)
            yield Tap(entry, after, next(later, math.inf))


def repeated(sheet: ScoreSheet, tap: Tap, tapped_in: GameSpec) -> Change | None:
    """None where the new referee has seen as much itself, or the new rules have no place for it."""
    try:
        return _added(sheet, tap) if _is_added(tap.entry) else _amended(sheet, tap.entry, tapped_in)
    except UnorefError:
        return None


def _is_added(entry: Entry) -> bool:
    return entry.t is None or isinstance(entry.action, CallUno)


def _added(sheet: ScoreSheet, tap: Tap) -> Change | None:
    action = tap.entry.action
    since = (it.action for it in sheet.log if it.t is not None and it.t > tap.after)
    is_seen = any(type(it) is type(action) and moves.players_in(it) == moves.players_in(action) for it in since)
    if is_seen or not moves.added(sheet, (action,)) or judge(sheet.state, action):
        return None
    return Change(described(action), Logged(len(sheet.log), (tap.entry,)))


def _amended(sheet: ScoreSheet, old: Entry, tapped_in: GameSpec) -> Change | None:
    """A face that the first edition lacks stands, since nobody could choose it there."""
    apart = {
        index: abs(it.t - (old.t or 0.0))
        for index, it in enumerate(sheet.log)
        if it.t is not None and type(it.action) is type(old.action)
    }
    index = min(apart, key=apart.__getitem__, default=None)
    if index is None or apart[index] > SAME_PLAY_S:
        return None
    new, spec = sheet.log[index], sheet.setup.spec
    if isinstance(laid := new.action, Play | Starter) and isinstance(old.action, Play | Starter):
        is_its_own = laid.face not in (None, *tapped_in.readable_faces)
        if old.was and not is_its_own and old.action.face in spec.faces:
            new = new.corrected(old.action)
        elif laid.face and laid.face.is_wild and old.action.colour in sheet.state_at(index).colours_up:
            new = replace(new, action=replace(laid, colour=old.action.colour), heard=old.heard)
    elif old.was:
        new = new.corrected(old.action)
    check_action(sheet.setup, new.action)
    new = replace(new, verdict=old.verdict, excused=new.excused or old.verdict == "no-foul")
    return None if new == sheet.log[index] else Change(described(new.action), sheet.edit(index, new))
