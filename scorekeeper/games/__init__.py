"""One folder for each game, with one `GameSpec`. To add a game, write its spec and `register` it."""

from scorekeeper.actions import OwnAction
from scorekeeper.marks import Colour, Symbol
from scorekeeper.spec import SPECS, GameSpec, Prompt, Sign, register

__all__ = ["SPECS", "Colour", "GameSpec", "OwnAction", "Prompt", "Sign", "Symbol", "register"]
