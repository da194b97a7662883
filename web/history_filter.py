"""Which past games a request asks for."""

from collections.abc import Sequence
from datetime import date, datetime

from flask import request

from scorekeeper.errors import UnorefError
from scorekeeper.setup import name_key
from scorekeeper.store import Listed
from web.board.standing import Json


def asked_for(games: Sequence[Listed]) -> list[Listed]:
    """By the query's `player`, `edition`, `event`, `from` and `to`. A blank one lets every game through."""
    first, last = _day("from") or date.min, _day("to") or date.max
    wanted = {name: name_key(request.args.get(name, "")) for name in _VALUES}
    return [
        game
        for game in games
        if first <= datetime.fromisoformat(game.started).astimezone().date() <= last
        and all(key in map(name_key, _VALUES[name](game)) for name, key in wanted.items() if key)
    ]


def choices(games: Sequence[Listed]) -> Json:
    """The values that each filter can take, spelt as in the newest game."""
    found = {}
    for name, values in _VALUES.items():
        spelt = {name_key(value): value for game in reversed(games) for value in values(game) if value}
        found[name] = [spelt[key] for key in sorted(spelt)]
    return found


def _players(game: Listed) -> list[str]:
    return list(filter(game.setup.is_named, game.setup.players))


def _edition(game: Listed) -> list[str]:
    return [game.result["title"]]


def _event(game: Listed) -> list[str]:
    return [game.notes.event]


_VALUES = {"player": _players, "edition": _edition, "event": _event}


def _day(name: str) -> date | None:
    try:
        return date.fromisoformat(text) if (text := request.args.get(name)) else None
    except ValueError:
        raise UnorefError(f'"{name}" must be a date, as in 2024-05-31.') from None
