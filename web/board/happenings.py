"""What has just happened in a game, for a program that acts on moments and does not want to compare states."""

from collections.abc import Iterator

from scorekeeper.actions import Play
from scorekeeper.rules import State
from scorekeeper.rules.score_sheet import shared_start
from scorekeeper.session.snapshot import Snapshot
from web.board.standing import Json


def happenings(before: Snapshot, now: Snapshot) -> Iterator[tuple[str, Json]]:
    """Each with its event's name. A correction of an earlier play is no new play."""
    log, state = now.sheet.log, now.sheet.state
    start = shared_start(before.sheet.log, log)
    plays = [(step, entry.action) for step, entry in enumerate(log[start:], start) if isinstance(entry.action, Play)]
    for step, play in plays[sum(isinstance(entry.action, Play) for entry in before.sheet.log[start:]) :]:
        yield "play", {"step": step, "player": play.player, "face": play.face and str(play.face), "colour": play.colour}
    called = {(step, foul.kind) for step, foul in before.sheet.fouls}
    for call in now.open_calls():
        if (call.step, call.foul.kind) not in called:
            yield "foul", {"step": call.step, "player": call.foul.player, "kind": call.foul.kind}
    for number in range(_rounds_scored(before.sheet.state), _rounds_scored(state)):
        played = state.rounds[number]
        yield "round", {"round": number + 1, "winner": played.winner, "points": played.points, "totals": state.totals}
    if now.finished and not before.finished:
        yield "finished", {"winner": now.winner, "totals": state.totals}


def _rounds_scored(state: State) -> int:
    return state.ledger.played + state.scored
