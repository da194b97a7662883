"""All that differs from one game to another. The rules, records, session and pages ask a spec, and never a name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from scorekeeper.actions import Action, OwnAction
from scorekeeper.faces import FACES, KNOWN_FACES, Face
from scorekeeper.house_rules import SHARED_FOULS, FoulKind, HouseRule, HouseRules
from scorekeeper.marks import USUAL_COLOURS, Colour, Symbol

if TYPE_CHECKING:
    from scorekeeper.rules import Foul, State


class Prompt(NamedTuple):
    """What the table should do next, in few enough words to read from across the room."""

    headline: str
    detail: str


class Sign(NamedTuple):
    """A few words that stay on the page while they hold, such as the sum that a stack has reached."""

    text: str
    player: str | None = None  # on whose tile; None is for the whole table
    share: float | None = None  # from 0 to 1, how far a gauge behind the words is filled
    tone: Literal["plain", "light", "dark", "alarm"] = "plain"


class Edition(NamedTuple):
    """A game as the start page offers it."""

    title: str
    tagline: str
    sample: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class GameSpec:
    name: str  # in records, flags and the store
    title: str
    tagline: str  # under the title on the start page
    without_dares: Edition | None = None  # the same rules, for a deck that has no Dare cards
    aliases: tuple[str, ...] = ()  # other names that people may type
    players: range
    target: int
    is_one_round: bool = False  # unless the players set a target, one round is the game and no hand is counted
    house_rules: tuple[HouseRule, ...]
    fixed_rules: Mapping[str, Any] = field(default_factory=dict)  # fields of `HouseRules` that this game always has

    piece: Literal["die", "card"]  # dice lie in a line with every hand in view; cards are piled, and hands are hidden
    most_pieces: int
    hand_limit: int | None = None  # who holds this many cards is out of the round
    colours: tuple[Colour, ...] = USUAL_COLOURS
    symbols: tuple[Symbol, ...] = ()
    faces: tuple[Face, ...]
    faces_up: Callable[[State], tuple[Face, ...]] | None = None  # where only some of them can be in play at a time
    sample: tuple[str, ...]  # a few faces that stand for the game on a page
    points: Callable[[Face, HouseRules], int] | None = None  # of a face left in a hand, if not always its symbol's
    has_referee: bool = False  # a camera can follow it
    is_other_edition: bool = False  # its cards are among those that the editions' models are trained on

    actions: frozenset[type] = frozenset()  # beside those that every game has: of `actions.py`, or an `OwnAction`
    fouls: tuple[FoulKind, ...] = SHARED_FOULS  # the kinds that it can call
    foul_rules: Mapping[FoulKind, str] = field(default_factory=dict)  # where its rule is not the usual one, in words
    deal: Callable[[State], State]  # an empty table, made ready for a round's first action. It sets `State.own`.
    may_start: Callable[[Face, HouseRules], bool] = lambda face, house: True  # whether a starter stays
    judge: Callable[[State, Action], Foul | None]
    apply: Callable[[State, Action], State]
    legal_actions: Callable[[State], Iterable[Action]]  # see `scorekeeper.rules.legal_actions`
    begins_round: Callable[[State, Action], bool] = lambda state, action: False  # once the last one has ended

    prompt: Callable[[State], Prompt]  # while a round is under way, or something is still owed
    signs: Callable[[State], Iterable[Sign]] = lambda state: ()
    rulebook: Callable[[HouseRules], Iterable[tuple[str, str]]]  # a heading and a sentence or two for each rule

    @property
    def usual_title(self) -> str:
        return (self.without_dares or self).title

    @property
    def pieces(self) -> str:
        return "dice" if self.piece == "die" else "cards"

    @property
    def open_hands(self) -> bool:
        return self.piece == "die"

    @property
    def readable_faces(self) -> tuple[Face, ...]:
        """Those that the camera is trained to read."""
        return FACES.get(self.name, self.faces) if self.has_referee else ()

    @cached_property
    def is_two_sided(self) -> bool:
        """No card has a back: the draw pile and every held hand show the side that is not in play."""
        return any(symbol.turns_over for symbol in self.symbols)

    @property
    def seen_as(self) -> str:
        """The game whose models look at this one's table, to aim a camera and hide hands. They may not judge it."""
        followed = [spec for spec in (self, *SPECS.values()) if spec.has_referee and spec.piece == self.piece]
        return followed[0].name

    @cached_property
    def symbol_named(self) -> dict[str, Symbol]:
        """Every symbol of its faces. One that `symbols` leaves out is as in the first game that has it, or plain."""
        listed = {symbol.name: symbol for symbol in self.symbols}
        names = dict.fromkeys(face.symbol for face in self.faces)
        return {name: listed.get(name) or known_symbol(name) for name in names}

    @cached_property
    def colour_names(self) -> tuple[str, ...]:
        return tuple(colour.name for colour in self.colours)

    @cached_property
    def own_actions(self) -> tuple[type[OwnAction], ...]:
        return tuple(sorted((kind for kind in self.actions if issubclass(kind, OwnAction)), key=lambda kind: kind.tag))


SPECS: dict[str, GameSpec] = {}


def register(spec: GameSpec) -> None:
    SPECS[spec.name] = spec
    KNOWN_FACES.update({str(face): face for face in spec.faces})


def camera_games() -> list[str]:
    return [name for name, spec in SPECS.items() if spec.has_referee]


def known_colour(name: str) -> Colour:
    """For code that has a colour's name and no game."""
    listed = (colour for spec in SPECS.values() for colour in spec.colours if colour.name == name)
    return next(listed, None) or Colour(name, "", "")


def known_symbol(name: str) -> Symbol:
    """For code that has a face and no game."""
    listed = (symbol for spec in SPECS.values() for symbol in spec.symbols if symbol.name == name)
    return next(listed, None) or Symbol(name=name, title=name.title(), lettering=name[:2].upper())
