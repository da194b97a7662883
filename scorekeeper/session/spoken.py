"""Which of the words that were heard count in the game: "UNO" at a next-to-last play, and a colour at a wild."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.actions import CallUno, Catch, Draw, Entry, Heard, NewRound, Play
from scorekeeper.calls import LIKELY, UNO, Call
from scorekeeper.changes import Change
from scorekeeper.events import Logged
from scorekeeper.phrases import tr
from scorekeeper.rules.fouls import spoken_colour
from scorekeeper.rules.score_sheet import ScoreSheet, shared_start
from scorekeeper.session.corrections import wild_on_top

# In seconds from the view that first showed the play. Players speak while their hand still hides the piece.
UNO_FROM, UNO_USUALLY, UNO_UNTIL = -4.0, -0.7, 5.0
COLOUR_FROM, COLOUR_UNTIL = -3.0, 8.0
KEPT_S = 120.0  # for which an "UNO" may still be explained, by somebody going out sooner than the count had it


class Calls:
    """The words that were heard lately, and are waiting for a play that gives them a meaning."""

    def __init__(self) -> None:
        self._waiting: list[Call] = []

    def add(self, call: Call) -> None:
        self._waiting = [*(old for old in self._waiting if old.t > call.t - KEPT_S), call]

    def next_change(self, sheet: ScoreSheet) -> Change | None:
        """A word is used once."""
        for call in self._waiting:
            if change := _uno(sheet, call) if call.word == UNO else _colour(sheet, call):
                self._waiting.remove(call)
                return change
        return None


def _uno(sheet: ScoreSheet, call: Call) -> Change | None:
    if (index := _best_play(sheet, call.t)) is None:
        return None
    return _with_uno(sheet, list(sheet.log), index, Heard(call.t, call.odds >= LIKELY))


def uno_moved(sheet: ScoreSheet) -> Change | None:
    """To a play that fits it better: two players may go down to one within a moment of each other."""
    last = next((at for at in _this_round(sheet) if isinstance(sheet.log[at].action, CallUno)), None)
    if last is None or (heard := sheet.log[last].heard) is None or sheet.log[last - 1].t is None:
        return None
    index = _best_play(sheet, heard.t)
    if index is None or index < last or _misfit(sheet.log[index], heard.t) >= _misfit(sheet.log[last - 1], heard.t):
        return None
    return _with_uno(sheet, [*sheet.log[:last], *sheet.log[last + 1 :]], index - 1, heard)


def _with_uno(sheet: ScoreSheet, log: list[Entry], index: int, heard: Heard) -> Change:
    play = log[index].action
    assert isinstance(play, Play)
    log.insert(index + 1, Entry(CallUno(play.player), heard=heard))
    start = shared_start(sheet.log, log)
    return Change(tr("The “UNO” heard from {player}", player=play.player), Logged(start, tuple(log[start:])))


def _best_play(sheet: ScoreSheet, t: float) -> int | None:
    near = [at for at in _this_round(sheet) if UNO_FROM <= t - (sheet.log[at].t or -KEPT_S) <= UNO_UNTIL]
    uncalled = [at for at in near if _wants_a_call(sheet, at)]
    return min(uncalled, key=lambda at: _misfit(sheet.log[at], t), default=None)


def _misfit(entry: Entry, t: float) -> float:
    return abs(t - (entry.t or 0) - UNO_USUALLY)


def _this_round(sheet: ScoreSheet) -> Iterator[int]:
    """The index of each entry that stands, the newest first."""
    undone = sheet.undone()
    for index in reversed(range(len(sheet.log))):
        if isinstance(sheet.log[index].action, NewRound):
            return
        if index not in undone:
            yield index


def _wants_a_call(sheet: ScoreSheet, index: int) -> bool:
    """Whether that entry is a next-to-last play, by the count or because its player went out with the next."""
    play = sheet.log[index].action
    if not isinstance(play, Play):
        return False
    player, since = play.player, [entry.action for entry in sheet.log[index + 1 :]]
    if CallUno(player) in since or any(isinstance(it, Catch) and it.caught == player for it in since):
        return False
    moves = [type(it) for it in since if isinstance(it, Play | Draw) and it.player == player]
    after = sheet.state_at(index + 1)
    went_out = sheet.state.out == player and moves == [Play] and player not in after.called
    return went_out or (player in after.exposed and after.sizes_known)


def _colour(sheet: ScoreSheet, call: Call) -> Change | None:
    if (wild := wild_on_top(sheet)) is None or call.word not in sheet.state.colours_up:
        return None
    index, action = wild
    entry = sheet.log[index]
    was_tapped = action.colour and not entry.heard
    if entry.t is None or was_tapped or not COLOUR_FROM <= call.t - entry.t <= COLOUR_UNTIL:
        return None
    if any(isinstance(earlier.action, Play) and (earlier.t or 0) >= call.t for earlier in sheet.log[:index]):
        return None  # it was said of the piece before
    colour, heard = call.word, Heard(call.t, call.odds >= LIKELY)
    if entry.heard and action.colour == colour:
        heard = Heard(entry.heard.t, entry.heard.clearly or heard.clearly)
    elif entry.heard and entry.heard.clearly and not heard.clearly:  # only a clear word changes a clear one
        colour, heard = action.colour or colour, entry.heard
    named = replace(entry, action=replace(action, colour=colour), heard=heard)
    return Change(tr("The colour {colour}, as heard", colour=spoken_colour(colour)), sheet.edit(index, named))
