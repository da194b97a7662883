"""The faces of the dice, and how they are read."""

from scorekeeper.faces import FACES, Face
from scorekeeper.referee.evidence import FaceModel

DICE_FACES = FaceModel(FACES["dice"])
BLANK = DICE_FACES.blank


def may_follow(one: Face, other: Face) -> bool:
    """Whether the two could be neighbours in a fair line."""
    return one.is_wild or other.is_wild or one.colour == other.colour or one.symbol == other.symbol
