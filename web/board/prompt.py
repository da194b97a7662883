"""The one thing that the table should do next, in few enough words to read from across the room."""

from typing import NamedTuple

from scorekeeper.game import Game
from scorekeeper.rules import Debt, Round, State, cards, dice
from web.board.standing import next_to_act
from web.darebook import dared
from web.preset import Mode


class Prompt(NamedTuple):
    headline: str
    detail: str


def prompt(game: Game, mode: Mode) -> Prompt:
    state = game.state
    if game.finished and state.winner:
        return Prompt(state.winner, "Wins the game!")
    if state.owed:
        return Prompt(state.owed.player, _debt(state, state.owed))
    if state.result:
        return _round_over(state, state.result)
    if mode == "pad":
        return Prompt("Who went out?", "Tap their name when the round ends")
    if needs_starter(state):
        return _setting_up(state)
    player = next_to_act(state)
    return Prompt(player, _turn(state, player)) if player else Prompt("Play on", "Whoever is next may go")


def needs_starter(state: State) -> bool:
    if state.opened or (state.line and state.top is None):
        return False
    return not (
        state.top and (state.top.is_number if state.setup.game == "dice" else cards.may_start(state, state.top))
    )


def _debt(state: State, debt: Debt) -> str:
    if dared(state):
        return "Draw two, or do a dare"
    due = state.draws_due(debt.player)
    if state.setup.game == "dare":
        return f"Draw {due}"
    tasks = [f"draw {due}"] if due else []
    tasks += ["take a die from the other hand"] if dice.take_due(state, debt.player) else []
    return ", then ".join([*tasks, "re-roll"]).capitalize()


def _round_over(state: State, result: Round) -> Prompt:
    if state.uncounted:
        return Prompt(result.winner, "Is out! Count the other hands")
    gain = "" if state.setup.house.scoring == "lowest" else f", and scores {result.points}"
    return Prompt(result.winner, f"Wins the round{gain}")


def _setting_up(state: State) -> Prompt:
    with_dice = state.setup.game == "dice"
    if state.line:
        return Prompt("Again", "Roll the starter until it shows a number" if with_dice else "Turn up another starter")
    if with_dice:
        return Prompt("Roll the dice", "Five each, and one for the line")
    return Prompt("Deal the cards", "Seven each, and turn one up")


def _turn(state: State, player: str) -> str:
    with_dice = state.setup.game == "dice"
    if not state.may_begin(player):
        if with_dice:
            return "Play a match, or pass"
        return "Draw until a card fits" if state.setup.house.draw_until_playable else "Play the new card if it fits"
    return "Play a match, or re-roll" if with_dice and len(state.line) == 1 else "Play a match, or draw"
