"""The one thing that the table should do next, in few enough words to read from across the room."""

from scorekeeper.games import Prompt
from scorekeeper.rules import Round, State
from scorekeeper.session.snapshot import Snapshot
from web.preset import Mode


def prompt(now: Snapshot, state: State, mode: Mode) -> Prompt:
    if now.finished:
        return Prompt(state.winner, "Wins the game!") if state.winner else Prompt("A tie", "The game is over")
    if state.over:
        return Prompt("One moment", "The win waits until the foul is settled")
    if state.result and (state.scored or not state.owed):
        return _round_over(state, state.result)
    if mode == "pad" and not state.owed:
        return Prompt("Who went out?", "Tap their name when the round ends")
    return state.setup.spec.prompt(state)


def _round_over(state: State, result: Round) -> Prompt:
    if state.uncounted:
        return Prompt(result.winner, "Is out! Count the other hands")
    gain = f", and scores {result.points}" if state.setup.house.scoring == "highest" else ""
    return Prompt(result.winner, f"Wins the round{gain}")
