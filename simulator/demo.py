"""The demo table: bots who play one game, a little untidily, and foul now and then. Only its pixels leave here."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.setup import Setup
from simulator import card_game, dice_game
from simulator.film import film
from simulator.life import Life
from simulator.render.paint import Array
from simulator.render.prints import showroom_print
from simulator.script import Gesture

FOULS = 0.07  # of the turns
DICE_MESS = dice_game.Mess.only(fidget=0.1, tidy=0.04, slide=0.02, caught=0.1)
CARD_MESS = 0.1
SCENERY = 3  # a seed: every demo is played in the same room
FELT = (88.0, 92.0, 24.0)
TILT = 25.0
FPS = 10
APPLAUSE_S = 15.0


def script(setup: Setup, seed: int) -> Iterator[Gesture]:
    if setup.game == "dice":
        return dice_game.play(setup, seed, fouls=FOULS, mess=DICE_MESS)
    return card_game.play(setup, seed, fouls=FOULS, mess=CARD_MESS)


def frames(setup: Setup, seed: int) -> Iterator[tuple[Array, float]]:
    """Each frame and its time. The table stays as it lies for a while after the game is won."""
    gestures = list(script(setup, seed))
    gestures[-1] = replace(gestures[-1], pause=APPLAUSE_S)
    life = Life(setup.seats, holding=True, tossed=0.2, clutter=True, tilt=TILT)
    return film(setup.game, gestures, seed=SCENERY, fps=FPS, look=showroom_print(), felt=FELT, life=life)
