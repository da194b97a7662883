"""A game, all games and the standings as CSV files."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import get_args

from scorekeeper import leaderboard
from scorekeeper.records import write_action
from scorekeeper.reports.report import counted_fouls
from scorekeeper.session import Game
from scorekeeper.setup import Scoring
from scorekeeper.store import Listed

Row = Iterable[object]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_OF_A_GAME = ("game", "date", "time", "edition", "event", "place", "scoring", "rounds", "finished", "corrected")
_OF_A_CAREER = ("games", "wins", "rounds", "rounds_won", "fouls", "streak", "best_streak")


def one_game(game: Game) -> bytes:
    """A row for each action, with the totals after it."""
    sheet = game.sheet
    fouls = dict(counted_fouls(sheet))
    totals = (f"{player} total" for player in sheet.setup.players)
    rows: list[Row] = [("step", "round", "seconds", "player", "action", "foul", "foul by", *totals)]
    for index, (entry, state) in enumerate(sheet.steps()):
        foul, seconds = fouls.get(index), "" if entry.t is None else round(entry.t, 1)
        deed = (getattr(entry.action, "player", ""), write_action(entry.action))
        call = (foul.kind, foul.player) if foul else ("", "")
        rows.append((index + 1, state.ledger.played + 1, seconds, *deed, *call, *state.totals.values()))
    return _file(rows)


def all_games(games: Sequence[Listed]) -> bytes:
    """A row for each player of each game."""
    heading = (*_OF_A_GAME, "player", "total", "won", "fouls")
    return _file([heading, *(row for game in games for row in _players_rows(game))])


def standings(games: Sequence[Listed]) -> bytes:
    """A row for each player, in the leaderboard's order."""
    scorings = get_args(Scoring)
    rows: list[Row] = [("player", *_OF_A_CAREER, *(f"average_{scoring}" for scoring in scorings))]
    for career in leaderboard.careers(games):
        averages = (round(career.averages[kind], 1) if kind in career.averages else "" for kind in scorings)
        rows.append((_typed(career.player), *(getattr(career, name) for name in _OF_A_CAREER), *averages))
    return _file(rows)


def _players_rows(game: Listed) -> Iterator[Row]:
    result, notes, winners = game.result, game.notes, leaderboard.winners(game)
    started = datetime.fromisoformat(game.started).astimezone()
    when = started.date().isoformat(), _typed(notes.time) or f"{started:%H:%M}"
    about = result["title"], _typed(notes.event), _typed(notes.place), game.setup.scoring, len(result["rounds"])
    status = _yes(leaderboard.is_finished(game)), _yes(notes.is_corrected)
    for player, total in result["totals"].items():
        yield game.id, *when, *about, *status, _typed(player), total, _yes(player in winners), result["fouls"][player]


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"


def _typed(text: str) -> str:
    """A spreadsheet would take a name such as 007 or 1/2 for a number or a date."""
    return f"'{text}" if text[:1].isdigit() and not any(map(str.isalpha, text)) else text


def _inert(cell: object) -> object:
    """A spreadsheet shows this as text, and never runs it as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip('"').startswith(_FORMULA_STARTS) else cell


def _file(rows: Iterable[Row]) -> bytes:
    """The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
