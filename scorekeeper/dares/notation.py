"""A deck as a text file: a list that people type, or the rows that a spreadsheet saves."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.dares.deck import Dare, DareError, Deck
from scorekeeper.text import decode

VERSION = 1
MAX_BYTES = 1_000_000

Line = tuple[int, str]

_HEADER = re.compile(r"(format|name)\s*[:=]\s*(.*)", re.IGNORECASE)
_FORMAT = re.compile(r"unoref\s+dares\s+(\d{1,6})", re.IGNORECASE)
_MARKER = re.compile(r"(?:(\d{1,4})(?:[.):]\s+|\t)|[-*•–]\s+)\s*")
_RULER = re.compile(r"[-=_*,;\s]*|```\w*")
_TIMER = re.compile(r"[\[(]([^\[\]()]*)[\])]\.?$")
_NO_TIMER = "no timer"
_DURATION = re.compile(
    r"(?:(?P<minutes>\d{1,6}) ?(?::|m|mins?|minutes?) ?)?(?:(?P<seconds>\d{1,6})(?:[.,]0+)? ?(?:s|secs?|seconds?)?)?\.?"
)
_TEXT_COLUMNS = {"dare", "dares", "text"}
_TIMER_COLUMNS = {"seconds", "timer", "time"}
_NUMBER_COLUMNS = {"number", "no", "no.", "#"}


def write_deck(deck: Deck) -> str:
    lines = [f"format: unoref dares {VERSION}", f"name: {deck.name}", ""]
    for number, dare in enumerate(deck.dares, 1):
        timer = f"{dare.seconds} s" if dare.seconds else _NO_TIMER if _TIMER.search(dare.text) else None
        lines.append(f"{number}. {dare.text}" + (f" [{timer}]" if timer else ""))
    return "\n".join(lines) + "\n"


def read_deck(data: bytes, name: str = "My dares") -> Deck:
    """The deck in a file. It is called `name` unless the file names it."""
    if len(data) > MAX_BYTES:
        raise DareError(f"A deck file may be {MAX_BYTES // 1_000_000} MB at most.")
    text = decode(data)
    if text.lstrip().startswith(("{", "<?xml", "<!", "%PDF")):
        raise DareError("This is not a plain list of dares. Save it as text or CSV, one dare a line.")
    lines = [(at, line) for at, line in enumerate(text.splitlines(), 1) if not _RULER.fullmatch(line)]
    dares = _from_spreadsheet(lines)
    if dares is None:
        name, dares = _from_list([(at, line.strip()) for at, line in lines], name)
    if not dares:
        raise DareError("There are no dares in this file. Write one on each line.")
    return Deck(name, tuple(dares))


@contextmanager
def _on_line(at: int) -> Iterator[None]:
    try:
        yield
    except (DareError, csv.Error) as error:
        raise DareError(f"Line {at}: {error}") from None


def _from_list(lines: list[Line], name: str) -> tuple[str, list[Dare]]:
    body: list[Line] = []
    for at, line in lines:
        header = _HEADER.fullmatch(line)
        if header and header[1].lower() == "name":
            name, body = header[2], []  # whatever stands above a header is a title
        elif header:
            with _on_line(at):
                _check_format(header[2])
            body = []
        elif not line.startswith("#"):
            body.append((at, line))
            if _MARKER.match(line):
                return name, _marked_dares([other for other in lines if other[0] >= at and other[1][0] != "#"])
    return name, [_dare(at, line) for at, line in body]


def _marked_dares(lines: list[Line]) -> list[Dare]:
    """The dares of a list with numbers or bullets."""
    dares: list[Dare] = []
    for at, line in lines:
        marker = _MARKER.match(line)
        with _on_line(at):
            if not marker:
                raise DareError("this has no number or bullet, as the dares above have. Add one, or start it with #.")
            _check_number(marker[1], len(dares) + 1)
        dares.append(_dare(at, line[marker.end() :]))
    return dares


def _check_format(written: str) -> None:
    known = _FORMAT.fullmatch(written)
    if not known:
        raise DareError(f"the format of a deck is 'unoref dares {VERSION}', not {written[:40]!r}.")
    if int(known[1]) > VERSION:
        raise DareError("this deck was saved by a newer unoref. Update unoref to read it.")


def _check_number(written: str | None, expected: int) -> None:
    """Numbers pick dares in the boxed game, so a list is never renumbered in silence."""
    if written and written.lstrip("0") != str(expected):
        raise DareError(f"this is dare {expected}, but it is numbered {written[:10]}. Number them in order from 1.")


def _dare(at: int, line: str) -> Dare:
    with _on_line(at):
        timer = _TIMER.search(line)
        if timer and not timer[1].strip().isdigit():  # a bare "(3)" is part of the dare
            seconds = _duration(timer[1])
            if seconds is not None or timer[1] == _NO_TIMER:
                return Dare(line[: timer.start()], seconds)
        return Dare(line)


def _duration(written: str) -> int | None:
    parts = _DURATION.fullmatch(" ".join(written.lower().split()))
    if not parts or not any(parts.groups()):
        return None
    return 60 * int(parts["minutes"] or 0) + int(parts["seconds"] or 0)


def _from_spreadsheet(lines: list[Line]) -> list[Dare] | None:
    """The rows under a heading such as `dare,seconds`, or None if there is no such heading."""
    for index, (_, line) in enumerate(lines):
        for delimiter in ",;\t|":
            heading = [cell.strip().strip('"').strip().lower() for cell in line.split(delimiter)]
            if _TEXT_COLUMNS.intersection(heading) and _MARKER.match(line) is None and _is_heading(heading):
                return list(_rows(lines[index + 1 :], heading, delimiter))
    return None


def _is_heading(cells: list[str]) -> bool:
    return cells == ["dare"] or bool((_TIMER_COLUMNS | _NUMBER_COLUMNS).intersection(cells))


def _rows(lines: list[Line], heading: list[str], delimiter: str) -> Iterator[Dare]:
    def cell(row: list[str], names: set[str]) -> str:
        return next((value.strip() for name, value in zip(heading, row, strict=False) if name in names), "")

    rows = csv.reader((line + "\n" for _, line in lines), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    count = 0
    while rows.line_num < len(lines):
        with _on_line(lines[rows.line_num][0]):
            row = next(rows)
            if not any(row) or row[0].startswith("#") or row[0].strip().lower() == "total":
                continue
            if any(value.strip() for value in row[len(heading) :]):
                raise DareError(f"this row has too many cells. Put quotes round a dare that holds {delimiter!r}.")
            count += 1
            _check_number(cell(row, _NUMBER_COLUMNS), count)
            timer = cell(row, _TIMER_COLUMNS)
            seconds = _duration(timer)
            if timer and seconds is None:
                raise DareError(f"{timer[:40]!r} is not a time. Write seconds, such as 30, or leave it empty.")
            dare = Dare(cell(row, _TEXT_COLUMNS), seconds or None)
        yield dare
