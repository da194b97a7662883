"""What a call says: what happened, which rule it broke, and how to put it right."""

from typing import NamedTuple

from scorekeeper.faces import Face
from scorekeeper.house_rules import FoulKind
from scorekeeper.spec import GameSpec, known_symbol

RULES: dict[FoulKind, str] = {
    "no-match": "A play matches the colour or the symbol before it, or is wild.",
    "out-of-turn": "Players act on their own turn, and not on one that they have to miss.",
    "wrong-draw": "A turn with no play draws one, and a penalty draws exactly what it names.",
    "bad-starter": "The starter is rolled or turned again until it shows a face that may begin a round.",
    "bad-catch": "Only a player who is down to one and has not called UNO can be caught, and only in time.",
    "no-reroll": "A player who draws, or cannot draw, re-rolls the whole hand once.",
    "illegal-reroll": "A hand is re-rolled once after a draw, or when the line is down to one die.",
    "turned-die": "A die keeps its face until the hand is rolled.",
    "wrong-end": "Dice are played at the front of the line, and drawn from the end that the table agreed.",
    "wrong-count": "A hand holds the cards that were dealt and drawn, less those that were played.",
    "declined-play": "At this table, a player who holds a match has to play.",
}

FOUL_NAMES: dict[str, str] = {
    "no-match": "A play that does not match",
    "out-of-turn": "Going out of turn",
    "wrong-draw": "Drawing too few or too many",
    "bad-starter": "Beginning on a wrong starter",
    "bad-catch": "A wrong catch",
    "no-reroll": "Forgetting to re-roll",
    "illegal-reroll": "An extra re-roll",
    "turned-die": "Turning a die",
    "wrong-end": "The wrong end of the line",
    "wrong-count": "A hand of the wrong size",
    "declined-play": "Drawing while holding a match",
}


class Foul(NamedTuple):
    player: str
    kind: FoulKind
    message: str  # what happened
    remedy: str

    def rule(self, spec: GameSpec) -> str:
        return spec.foul_rules.get(self.kind) or RULES[self.kind]


def spoken_symbol(symbol: str) -> str:
    return known_symbol(symbol).title


def spoken(face: Face | None) -> str:
    """A face as people say it: Red 5, Wild Draw Four."""
    if face is None:
        return "An unseen face"
    if face.symbol == "wild":
        return "Wild"
    return f"{(face.colour or 'wild').title()} {spoken_symbol(face.symbol)}"
