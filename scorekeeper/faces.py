"""What a die or a card can show."""

from typing import NamedTuple

GameKind = str  # the name of a registered game

COLOURS = ("red", "yellow", "green", "blue")
NUMBERS = tuple("0123456789")


class Face(NamedTuple):
    """A colour and a symbol. Wild faces have no colour."""

    colour: str | None
    symbol: str

    def __str__(self) -> str:
        return "wild" if self.symbol == "wild" else f"{self.colour or 'wild'}-{self.symbol}"

    @property
    def is_wild(self) -> bool:
        return self.colour is None

    @property
    def is_number(self) -> bool:
        return self.symbol in NUMBERS

    @classmethod
    def named(cls, name: str) -> "Face":
        """The face whose written form is exactly `name`, such as `red-5` or `wild-draw4`."""
        try:
            return KNOWN_FACES[name]
        except KeyError:
            raise ValueError(f"{name!r} is not a face") from None


def in_every_colour(*symbols: str, colours: tuple[str, ...] = COLOURS) -> tuple[Face, ...]:
    return tuple(Face(colour, symbol) for colour in colours for symbol in symbols)


WILD = Face(None, "wild")
WILD_DRAW4 = Face(None, "draw4")
WILD_DARE = Face(None, "dare")
WILD_SHUFFLE = Face(None, "shuffle")
WILD_SWAP = Face(None, "swap")
WILD_CUSTOM = Face(None, "custom")
NEWER_WILDS = (WILD_SHUFFLE, WILD_SWAP, WILD_CUSTOM)  # in decks sold since 2018

# The faces that the camera is trained to read.
FACES: dict[GameKind, tuple[Face, ...]] = {
    "dice": (*in_every_colour(*NUMBERS, "draw1", "draw2"), WILD),
    "dare": (
        *in_every_colour(*NUMBERS, "skip", "reverse", "draw2", "dare"),
        WILD,
        WILD_DRAW4,
        WILD_DARE,
        *NEWER_WILDS,
    ),
}

KNOWN_FACES: dict[str, Face] = {}  # of every registered game, by written form
