"""What a referee says to a game, and what people say to a referee."""

from dataclasses import dataclass

from scorekeeper.actions import Entry
from scorekeeper.views import Point


@dataclass(frozen=True, slots=True)
class Logged:
    """The log from index `start` on is now `entries`. Mostly this appends; a second thought starts earlier."""

    start: int
    entries: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    value: str  # sent back in the Answer; a face's written form where the choice is a face
    label: str


@dataclass(frozen=True, slots=True)
class Question:
    """One thing that a tap answers. Play goes on under the first choice meanwhile."""

    id: str  # the same again when the same views are replayed
    kind: str  # "face" also takes any face as its answer, and "points" a whole number
    text: str
    choices: tuple[Choice, ...]
    t: float
    where: Point | None = None
    player: str | None = None


@dataclass(frozen=True, slots=True)
class Dropped:
    """Later views settled a question."""

    question: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Advice that needs no answer."""

    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class Habit:
    """The players confirmed a house rule, written as in a record's header."""

    rule: str
    value: str


@dataclass(frozen=True, slots=True)
class Answer:
    question: str
    value: str


@dataclass(frozen=True, slots=True)
class TakeTable:
    """Forget what is in doubt, and go on from the table as it lies."""


Event = Logged | Question | Dropped | Notice | Habit
Message = Answer | TakeTable | Logged  # from people, Logged is a tap, an undo or a correction, and is never doubted
