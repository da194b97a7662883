"""What each game's pair of models takes and gives. Training and reading both follow this."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from scorekeeper.faces import COLOURS, FACES, NUMBERS, Face, GameKind
from scorekeeper.spec import SPECS as GAMES
from scorekeeper.views import Point

STRIDE = 4  # the finder answers once for each square of this many pixels
CHANNELS = 6  # for each kind of mark: score, offset x and y, log size, and the angle's cosine and sine
CROP = 40  # the side of the reader's input

OTHER, NOTHING = "other", "nothing"  # a piece with no known symbol; no piece at all
PLAIN = "plain"  # none of UNO's colours


class Mark(NamedTuple):
    """A place worth reading: a die's top face, or a card's corner or middle."""

    kind: int  # an index into Spec.kinds
    center: Point
    size: float  # of the whole piece, in pixels
    angle: float  # degrees clockwise, modulo the kind's symmetry
    score: float = 1.0


@dataclass(frozen=True)
class Kind:
    name: str
    symmetry: int  # it looks the same to the finder this many times in a full turn
    span: float  # the side of its crop, as a share of the piece's size
    spacing: float  # two marks are never nearer than this share of the size


@dataclass(frozen=True)
class MarkSpec:
    """What a network's maps mean."""

    kinds: tuple[Kind, ...]
    sizes: tuple[float, float]  # of what it finds, in the pixels of its input

    @property
    def typical_size(self) -> float:
        return float((self.sizes[0] * self.sizes[1]) ** 0.5)


@dataclass(frozen=True)
class Spec(MarkSpec):
    game: GameKind
    symbols: tuple[str, ...]  # all that its reader knows, which may serve other games too
    faintest: float  # the least score that is worth reading
    smallest: float = 0  # in the picture's own pixels; anything less is the weave of a cloth
    doubtful: float = 0  # a mark that scores less is looked at closely, which needs a finder that knows mirrors
    colours: tuple[str, ...] = COLOURS
    faces: tuple[Face, ...] = ()  # the game's own
    wide_indices: tuple[str, ...] = ()  # symbols whose index is a drawing beside a lettering
    models: str = ""  # whose files it uses, if not its own

    @property
    def symbol_classes(self) -> tuple[str, ...]:
        return (*self.symbols, OTHER, NOTHING)

    @property
    def colour_classes(self) -> tuple[str, ...]:
        return (*self.colours, PLAIN)

    @property
    def looks_again(self) -> bool:
        """Whether close-ups check what the finder has found, so that it may be shown more than the plain picture."""
        return self.doubtful > 0

    @property
    def has_cards(self) -> bool:
        return len(self.kinds) > 1

    @property
    def pieces(self) -> str:
        return "cards" if self.has_cards else "dice"

    def path(self, network: str) -> Path:
        return Path(__file__).with_name(f"{self.models or self.game}-{network}.onnx")


SPECS: dict[GameKind, Spec] = {
    "dice": Spec(
        (Kind("top", 4, 1.45, 0.5),),
        (9, 36),
        "dice",
        (*NUMBERS, "draw1", "draw2", "wild"),
        faintest=0.15,
        smallest=13,
        doubtful=0.85,
        faces=FACES["dice"],
    ),
    "dare": Spec(
        (Kind("corner", 1, 0.27, 0.08), Kind("middle", 2, 0.6, 0.15)),
        (36, 140),
        "dare",
        (*NUMBERS, "skip", "reverse", "draw2", "dare", "wild", "draw4", "back", "shuffle", "swap", "custom"),
        faintest=0.15,
        smallest=45,
        faces=FACES["dare"],
    ),
}

PLAIN_CARDS = SPECS["dare"]
OTHER_EDITIONS = tuple(game for game in GAMES.values() if game.is_other_edition)


def _editions() -> Spec:
    """One pair of models, whose reader knows plain UNO's classes and then those that the other editions add."""
    plain, faces = PLAIN_CARDS, [face for game in OTHER_EDITIONS for face in game.faces]
    return replace(
        plain,
        game="editions",
        symbols=(*plain.symbols, *sorted({face.symbol for face in faces} - set(plain.symbols))),
        colours=(*plain.colours, *sorted({face.colour for face in faces if face.colour} - set(plain.colours))),
        faces=tuple(dict.fromkeys((*plain.faces, *faces))),
        wide_indices=tuple(it.name for game in OTHER_EDITIONS for it in game.symbols if it.drawing and it.lettering),
        models="editions",
    )


EDITIONS = _editions()
SPECS |= {game.name: replace(EDITIONS, game=game.name, faces=game.faces) for game in OTHER_EDITIONS}
