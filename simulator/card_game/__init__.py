"""Bots that play whole games of UNO Dare, as what their hands do on a table."""

import random
from collections.abc import Iterator

from scorekeeper.setup import Setup
from simulator.card_game.bots import Bots
from simulator.card_game.table import Table
from simulator.script import Gesture


def play(
    setup: Setup, seed: int, *, fouls: float = 0.0, mess: float = 0.0, rounds: int | None = None
) -> Iterator[Gesture]:
    """One game, until it is won or `rounds` are over.

    `fouls` is the chance of a foul on each turn. `mess` runs from 0, a tidy table, to 1, a family's.
    """
    rng = random.Random(seed)
    bots = Bots(setup, Table(setup, rng, mess), rng, fouls)
    while not bots.state.winner and len(bots.state.rounds) != rounds:
        yield from bots.play_round()
