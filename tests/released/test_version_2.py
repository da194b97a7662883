"""A store of version 2, whose results were scored by that release's rules and say nothing of who came and went."""

import json
import sqlite3
from contextlib import closing

import pytest

from scorekeeper import history, leaderboard
from scorekeeper.errors import UnconfirmedError
from scorekeeper.session import Game
from scorekeeper.store import Store

RECORD = b"""game: dare\nplayers: Mia, Tom\nscoring: lowest\nTom counts 40\nround\nMia counts 9
Leo joins after Tom\nround\nMia counts 5\nTom counts 6\nfinish"""
ROUNDS = [
    {"winner": "Mia", "points": 40, "totals": {"Mia": 0, "Tom": 40, "Leo": 0}},
    {"winner": "Tom", "points": 9, "totals": {"Mia": 9, "Tom": 40, "Leo": 0}},
    {"winner": "Leo", "points": 11, "totals": {"Mia": 14, "Tom": 46, "Leo": 0}},
]
FOULS = {"Mia": 0, "Tom": 0, "Leo": 0}
RESULT = {"rounds": ROUNDS, "totals": ROUNDS[-1]["totals"], "fouls": FOULS, "winner": "Leo", "finished": True}


@pytest.fixture
def store(tmp_path):
    """It holds the game twice, and the second has a damaged entry."""
    with Store(tmp_path) as new:
        for _ in range(2):
            history.import_record(new, RECORD, again=True)
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as sql, sql:
        sql.execute("ALTER TABLE games DROP COLUMN notes")
        sql.executescript("DROP INDEX games_by_digest; ALTER TABLE games DROP COLUMN digest; PRAGMA user_version = 2")
        sql.execute("UPDATE games SET result = ?", (json.dumps(RESULT),))
        sql.execute("UPDATE entries SET entry = CAST(x'7bff' AS TEXT) WHERE game = 2 AND position = 1")
    with Store(tmp_path) as opened:
        yield opened


def test_a_finished_game_keeps_its_result_and_gains_its_story(store):
    joined = {"player": "Leo", "joined": True, "after": 2, "mid_round": False}
    game = Game.load(store, 1)
    assert game.result() == {**RESULT, "title": "UNO", "finished_early": True, "seat_changes": [joined]}
    grid = history.grid(game)
    assert ([played["gains"]["Leo"] for played in grid["rounds"]], grid["adjustments"]) == ([0, 0, 0], [])


def test_a_damaged_game_stops_neither_the_leaderboard_nor_an_import(store):
    assert leaderboard.careers(history.past_games(store))[0].player == "Leo"
    with pytest.raises(UnconfirmedError, match="as game 1"):
        history.import_record(store, RECORD)
