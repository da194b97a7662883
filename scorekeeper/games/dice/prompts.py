"""What the screen tells players of UNO Dice."""

from collections.abc import Iterator

from scorekeeper.games.dice.rules import take_due
from scorekeeper.house_rules import HouseRules
from scorekeeper.rules.common import needs_starter
from scorekeeper.rules.state import State
from scorekeeper.spec import Prompt

_DRAWING = {
    "back": "Take the oldest die, at the back of the line.",
    "front": "Take the newest die, at the front of the line.",
    "mixed": "Take the newest die on a turn, and the oldest for a penalty.",
}


def prompt(state: State) -> Prompt:
    if needs_starter(state):
        if state.line:
            return Prompt("Again", "Roll the starter until it shows a number")
        return Prompt("Roll the dice", "Five each, and one for the line")
    player = state.next_to_act
    if player is None:
        return Prompt("Play on", "Whoever is next may go")
    if state.owed:
        tasks = [f"draw {due}"] if (due := state.draws_due(player)) else []
        tasks += ["take a die from the other hand"] if take_due(state, player) else []
        return Prompt(player, ", then ".join([*tasks, "re-roll"]).capitalize())
    otherwise = "pass" if not state.may_begin(player) else "re-roll" if len(state.line) == 1 else "draw"
    return Prompt(player, f"Play a match, or {otherwise}")


def rulebook(house: HouseRules) -> Iterator[tuple[str, str]]:
    yield "Set-up", "Roll five dice each. The eleventh is rolled until it shows a number, and begins the line."
    turn = "Play a die that matches the front of the line in colour or symbol."
    turn += " Or draw one, re-roll the whole hand, and play if you like."
    yield "A turn", turn + " If you hold a match, you must play." * house.must_play
    yield "Drawing", f"{_DRAWING[house.draw_end]} One die always stays: with a line of one, just re-roll."
    last = "even" if house.last_die_draws else "except"
    yield "Draw One, Draw Two", f"The opponent draws, re-rolls and misses the turn, {last} after the round’s last die."
    yield "Wild", "It plays on anything, and names the next colour."
    yield "“UNO”", "Call it as you go down to one die. Caught before the opponent begins, you draw two and re-roll."
    yield "Points", "Numbers as they read, Draw dice 20, Wild 50."
