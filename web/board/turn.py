"""Whose move the page names and offers. Where the rules allow several, it is the likeliest."""

from scorekeeper.actions import Pass, Play
from scorekeeper.faces import WILD_CUSTOM
from scorekeeper.rules import State
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.session import retries
from web.preset import Mode


def to_play(sheet: ScoreSheet, mode: Mode) -> State:
    """The state from which the next tap goes on."""
    sheet = retries.rewound(sheet)
    state = sheet.state
    if mode != "taps" or not anybody_may_draw(state) or _has_passed(sheet):
        return state
    player = state.after(state.played_by or "")  # the family's rule has others draw, which takes nobody's turn
    return state if player == state.turn else state._replace(turn=player, drew=False)


def anybody_may_draw(state: State) -> bool:
    return state.top == WILD_CUSTOM and state.played_by is not None and not (state.out or state.owed)


def _has_passed(sheet: ScoreSheet) -> bool:
    """Since the last play."""
    turns = (entry.action for entry in reversed(sheet.log) if isinstance(entry.action, Play | Pass))
    return isinstance(next(turns, None), Pass)
