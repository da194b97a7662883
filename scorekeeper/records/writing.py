"""A game written as a record, which reads back as the same game."""

import datetime
import re
from collections.abc import Sequence

from scorekeeper import actions as a
from scorekeeper.faces import Face
from scorekeeper.notes import Notes
from scorekeeper.records import header
from scorekeeper.records.lines import is_verb
from scorekeeper.records.words import Names, quote, split
from scorekeeper.rules.play import impossible_counts
from scorekeeper.rules.validity import faces_in
from scorekeeper.setup import Setup, name_key

_PLAIN_NAME = re.compile(r"[^\W\d_][^\W_]*(?:[ '-][^\W_]+)*")
_RESERVED = frozenset(
    {
        "round",
        "starter",
        "finish",
        "table",
        "corrected",
        "and",
        "v",
        "vs",
        "versus",
        "next",
        "holds",
        "foul",
        "stands",
        *header.known_keys(),
        *header.REMARKS,
    }
)


def write_record(
    setup: Setup,
    log: Sequence[a.Entry],
    started: datetime.datetime | None = None,
    *,
    watched: bool = False,
    notes: Notes | None = None,
) -> str:
    lines = [f"{key}: {value}" for key, value in _header(setup, started, watched, notes or Notes()).items() if value]
    # A correction or an earlier release can leave a count that the reader refuses, unless it is marked "no foul".
    impossible = dict(impossible_counts(setup, log))
    for index, entry in enumerate(log):
        lines += [""] if index == 0 or isinstance(entry.action, a.NewRound) else []
        remark = " (no foul)" if entry.excused or index in impossible else " (it stands)" * (entry.verdict == "stands")
        lines.append(_line(entry.action, setup) + remark)
        if dare := entry.dare:
            lines.append(f"dare {quote(dare.text)}" + f" {dare.seconds} s" * bool(dare.seconds) + " done" * dare.done)
        if entry.heard and (isinstance(entry.action, a.CallUno) or getattr(entry.action, "colour", None)):
            lines.append(f"heard at {max(entry.heard.t, 0):.2f} s")
        if entry.was:
            lines.append(f"corrected from {write_action(entry.was)}")
    return "\n".join(lines) + "\n"


def _header(setup: Setup, started: datetime.datetime | None, watched: bool, notes: Notes) -> dict[str, str | None]:
    first = [at for at, player in enumerate(setup.players) if player not in setup.late]
    return {
        "format": f"unoref record {header.VERSION}",
        "game": setup.game,
        "edition": setup.spec.title if setup.dares else None,
        "players": ", ".join(_name(setup.players[at]) for at in first),
        "seats": ", ".join(setup.seats[at] for at in first if setup.seats),
        "date": started.date().isoformat() if started else None,
        "time": quote(notes.time) if notes.time else started.time().isoformat("seconds") if started else None,
        "event": notes.event and quote(notes.event),
        "place": notes.place and quote(notes.place),
        "mode": "camera" if watched else "pad" if setup.pad else None,
        "deck": setup.deck and quote(setup.deck),
        "gentle-for": ", ".join(map(_name, setup.gentle_for)),
        **setup.written_rules,
    }


def _line(action: a.Action, setup: Setup) -> str:
    """Unquoted, a newcomer called `Bo` would be read as a player called `Bo!` who is there already."""
    if isinstance(action, a.Join):
        others = Names(tuple(player for player in setup.players if player != action.player))
        if others.readings(split(action.player)):
            return f"{quote(action.player)} {write_deed(action)}"
    return write_action(action)


def write_action(action: a.Action) -> str:
    player = getattr(action, "player", None)
    return f"{_name(player)} {write_deed(action)}" if player else write_deed(action)


def write_deed(action: a.Action) -> str:
    """An action's line, less the name of the player who begins it."""
    match action:
        case a.NewRound():
            return "round"
        case a.Finish():
            return "finish"
        case a.Starter(face, colour):
            return f"starter {_face(face)}" + (f" {colour}" if colour else "")
        case a.AsItLies(line, hands, turn, direction):
            held = [_listing(f"{_name(player)} holds", hand) for player, hand in hands]
            going = [f"{_name(turn)} next"] if turn else []
            going += ["clockwise" if direction > 0 else "anticlockwise"] if direction else []
            return " | ".join([_listing("table", line), *held, *going])
        case a.Roll(_, faces):
            return _listing("rolls", faces)
        case a.Show(_, faces):
            return _listing("shows", faces)
        case a.Play(_, face, colour, at_back):
            return f"plays {_face(face)}" + (f" {colour}" if colour else "") + " at back" * at_back
        case a.Draw(_, count, from_front):
            return f"draws {count}" + " from front" * from_front
        case a.Catch(_, caught):
            return f"catches {_name(caught)}"
        case a.Take(_, face, giver):
            return f"takes {_face(face)} from {_name(giver)}"
        case a.Turn(_, before, after):
            return f"turns {_face(before)} to {_face(after)}"
        case a.DoDare(_, number):
            return "does dare" if number is None else f"does dare {number}"
        case a.FailDare(_, earlier):
            return "fails dare" if earlier is None else f"fails earlier dare {earlier}"
        case a.Swap(_, other):
            return f"swaps with {_name(other)}"
        case a.Gets(_, count):
            return f"gets {count}"
        case a.Join(_, neighbour):
            return f"joins after {_name(neighbour)}"
        case a.Challenge(_, upheld):
            return "wins challenge" if upheld else "loses challenge"
        case a.Count(_, points):
            return f"counts {points}"
        case a.Adjust(_, points, note):
            return f"adjusts {points:+}" + (f" {quote(' '.join(note.split()))}" if note.strip() else "")
        case a.OwnAction():
            amount = f" {action.count}" if hasattr(action, "count") else ""
            return _listing(action.verbs[0] + amount, faces_in(action))
    return _VERBS[type(action)]


_VERBS: dict[type, str] = {
    a.Start: "starts",
    a.Deal: "deals",
    a.Pass: "passes",
    a.CallUno: "calls uno",
    a.Leave: "leaves",
    a.TakeBack: "takes back",
}


def _name(player: str) -> str:
    """Quoted, unless it could be nothing but a name."""
    words = name_key(player).split()
    plain = _PLAIN_NAME.fullmatch(player) and not any(word in _RESERVED or is_verb(word) for word in words)
    return player if plain else quote(player)


def _face(face: Face | None) -> str:
    return str(face) if face else "?"


def _listing(lead: str, faces: a.Faces) -> str:
    return " ".join([lead, *map(_face, faces)])
