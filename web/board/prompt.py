"""The one thing that the table should do next, in few enough words to read from across the room."""

from scorekeeper.games import Prompt
from scorekeeper.rules import Round, State
from scorekeeper.session.snapshot import Snapshot
from web.preset import Mode


def prompt(now: Snapshot, state: State, mode: Mode) -> Prompt:
    if now.finished:
        return _won(state, state.winner, "the game!") if state.winner else Prompt("A tie", "The game is over")
    if state.over:
        return Prompt("One moment", "The win waits until the foul is settled")
    if state.result and (state.scored or not state.owed):
        return _round_over(state, state.result)
    if mode == "pad" and not state.owed:
        when = "they do" if state.setup.house.play_on else "the round ends"
        return Prompt("Who went out?", f"Tap their name when {when}")
    return state.setup.spec.prompt(state)


def _round_over(state: State, result: Round) -> Prompt:
    if state.uncounted:
        return Prompt(result.winner, "Is out! Count the other hands")
    gain = f", and scores {result.points}" if state.setup.scoring == "highest" else ""
    return _won(state, result.winner, f"the round{gain}")


def _won(state: State, winner: str, what: str) -> Prompt:
    team = state.setup.team(winner)
    if len(team) == 1:
        return Prompt(winner, f"Wins {what}")
    return Prompt(" and ".join(team), f"Win {what.replace('scores', 'score')}")
