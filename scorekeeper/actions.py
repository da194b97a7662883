"""What can happen in a game: one class for each line of a record. A face that nobody saw is None."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from scorekeeper.faces import Face
from scorekeeper.views import Point

Faces = tuple[Face | None, ...]


@dataclass(frozen=True, slots=True)
class NewRound:
    pass


@dataclass(frozen=True, slots=True)
class Start:
    """Dice: won the roll-off."""

    player: str


@dataclass(frozen=True, slots=True)
class Deal:
    player: str


@dataclass(frozen=True, slots=True)
class Starter:
    face: Face | None
    colour: str | None = None  # named for a wild face


@dataclass(frozen=True, slots=True)
class Roll:
    """The whole hand after a roll."""

    player: str
    faces: Faces


@dataclass(frozen=True, slots=True)
class Play:
    player: str
    face: Face | None
    colour: str | None = None  # named for a wild face
    at_back: bool = False  # dice: laid at the wrong end of the line


@dataclass(frozen=True, slots=True)
class Draw:
    player: str
    count: int = 1
    from_front: bool = False


@dataclass(frozen=True, slots=True)
class Pass:
    player: str


@dataclass(frozen=True, slots=True)
class CallUno:
    player: str


@dataclass(frozen=True, slots=True)
class Catch:
    player: str
    caught: str


@dataclass(frozen=True, slots=True)
class Take:
    """Dice: the part of the UNO penalty that the line could not give."""

    player: str
    face: Face | None
    giver: str


@dataclass(frozen=True, slots=True)
class Turn:
    """Dice: a die in the hand shows another face, with no roll."""

    player: str
    before: Face | None
    after: Face | None


@dataclass(frozen=True, slots=True)
class DoDare:
    player: str
    number: int | None = None


@dataclass(frozen=True, slots=True)
class FailDare:
    player: str
    earlier: int | None = None  # the number of a dare that was under way, where it is not the player's latest


@dataclass(frozen=True, slots=True)
class Challenge:
    """Cards: doubts a Wild Draw Four. It is upheld if its player held the current colour."""

    player: str
    upheld: bool


@dataclass(frozen=True, slots=True)
class Swap:
    """Cards: exchanges hands, after a 7 or a Wild Swap Hands."""

    player: str
    other: str


@dataclass(frozen=True, slots=True)
class Gets:
    """Cards: is dealt a hand of this size in this round."""

    player: str
    count: int


@dataclass(frozen=True, slots=True)
class Leave:
    player: str


@dataclass(frozen=True, slots=True)
class Join:
    """Cards: sits down on the left of `neighbour`."""

    player: str
    neighbour: str


@dataclass(frozen=True, slots=True)
class Finish:
    """The game ends here, and the leader wins."""


@dataclass(frozen=True, slots=True)
class Show:
    """Cards: a hand laid down at the end of a round."""

    player: str
    faces: Faces


@dataclass(frozen=True, slots=True)
class Count:
    """A loser's leftovers as a number, where nobody saw the faces."""

    player: str
    points: int


@dataclass(frozen=True, slots=True)
class TakeBack:
    """The player's last foul is undone at the table, with whatever followed it."""

    player: str


@dataclass(frozen=True, slots=True)
class Adjust:
    """A corrected score."""

    player: str
    points: int
    note: str = ""


@dataclass(frozen=True, slots=True)
class AsItLies:
    """The table is taken as it lies, whatever led to it. A player who is left out keeps their hand."""

    line: Faces  # dice from back to front, or the top card alone
    hands: tuple[tuple[str, Faces], ...] = ()
    turn: str | None = None  # None: whoever acts next
    direction: int | None = None  # cards: 1 is clockwise and -1 anticlockwise; None keeps it


@dataclass(frozen=True, slots=True)
class OwnAction:
    """An action that one game brings. Its line in a record is `[PLAYER] VERB [COUNT or FACE]`.

    A subclass is a frozen dataclass with any of the fields `player`, and `count` or `face`.
    """

    tag: ClassVar[str]  # people's games are stored under it, so it never changes and no other action has it
    verbs: ClassVar[tuple[str, ...]]  # a record writes the first, and reads any
    words: ClassVar[str]  # for people, between the player and the count or the face
    label: ClassVar[str]  # of its button


Action = (
    NewRound
    | Start
    | Deal
    | Starter
    | Roll
    | Play
    | Draw
    | Pass
    | CallUno
    | Catch
    | Take
    | Turn
    | DoDare
    | FailDare
    | Challenge
    | Swap
    | Gets
    | Leave
    | Join
    | Finish
    | Show
    | Count
    | TakeBack
    | Adjust
    | AsItLies
    | OwnAction
)


@dataclass(frozen=True, slots=True)
class TakenDare:
    """The dare that a `DoDare` drew from the deck, and how far it has got."""

    text: str
    seconds: int | None = None
    ends: float | None = None  # when its timer runs out, in seconds since 1970
    done: bool = False


@dataclass(frozen=True, slots=True)
class Heard:
    """An "UNO", or a wild's colour, that is known only from the microphone."""

    t: float
    clearly: bool


@dataclass(frozen=True, slots=True)
class Entry:
    """An action in a game's log, and where it is known from."""

    action: Action
    t: float | None = None  # the view that first showed it
    line: int | None = None  # its line in a record
    where: Point | None = None  # the piece to ring in the picture
    excused: bool = False  # no foul is called on it, whatever the rules make of it
    verdict: Literal["stands", "no-foul"] | None = None  # what the players said of its foul
    dare: TakenDare | None = None
    heard: Heard | None = None
    was: Action | None = None  # what the log first said here, if a person has corrected it

    def corrected(self, action: Action) -> "Entry":
        first = self.was or self.action
        return replace(self, action=action, heard=None, was=None if action == first else first)
