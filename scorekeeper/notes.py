"""What History keeps about a game beside its play: the occasion, and each correction made after the end."""

from dataclasses import dataclass

LONGEST_NOTE = 1000  # characters; even with every one a quotation mark, it fits on a line of a record


@dataclass(frozen=True, slots=True)
class Amendment:
    when: str  # ISO 8601, in UTC
    text: str  # the name of the change, as Undo gives it
    totals: tuple[tuple[str, int], ...]  # as they were before
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Notes:
    event: str = ""
    place: str = ""
    time: str = ""  # a record's, as typed, where it could not be made the game's start
    amendments: tuple[Amendment, ...] = ()

    @property
    def is_corrected(self) -> bool:
        return any(not amendment.undone for amendment in self.amendments)


def one_line(text: str) -> str:
    return " ".join("".join(letter if letter >= " " else " " for letter in text).split())[:LONGEST_NOTE]
