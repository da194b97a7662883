"""What the microphone heard, as plain values."""

from typing import NamedTuple

from scorekeeper.faces import COLOURS
from scorekeeper.spec import SPECS, GameSpec

UNO = "uno"
WORDS = (UNO, *COLOURS)  # those of the classic game
LIKELY = 0.62  # the odds from which a word was heard clearly. A fainter one counts only where the game expects it.


class Call(NamedTuple):
    word: str  # UNO or a colour
    t: float
    odds: float = 1.0


def words_of(*specs: GameSpec) -> tuple[str, ...]:
    """What is called in those games. With none, in any game."""
    return tuple(dict.fromkeys((UNO, *(colour.name for spec in specs or SPECS.values() for colour in spec.colours))))
