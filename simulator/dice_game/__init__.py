"""Two bots who play UNO Dice the way that people do: untidily, and now and then against the rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random

from scorekeeper.setup import Setup
from simulator.dice_game.bots import Bots
from simulator.dice_game.mess import Mess
from simulator.script import Gesture

__all__ = ["Mess", "play"]

SEATINGS = (("north", "south"), ("east", "west"), ("southeast", "southwest"), ("east", "south"), ("11", "1"))


def play(
    setup: Setup, seed: int, *, rounds: int | None = None, fouls: float = 0.0, mess: Mess | None = None
) -> Iterator[Gesture]:
    """A game to its end, or for so many `rounds`. `fouls` is the share of turns on which a bot tries to cheat."""
    random = Random(seed)
    seats = setup.seats or random.choice(SEATINGS)
    bots = Bots(replace(setup, seats=seats, players=setup.players or seats), random, mess or Mess(), fouls)
    for played in count(1):
        yield from bots.round(first=played == 1)
        if played == rounds or bots.state.winner:
            return
        yield from bots.clear()
