import csv
import json

import pytest

from scorekeeper import history, leaderboard, spreadsheets
from scorekeeper.session import Game
from scorekeeper.setup import Setup
from scorekeeper.store import Store

WON = b"game: dice\nplayers: Ann, =1+1\nAnn counts 30\nround\n=1+1 counts 150\nAnn adjusts 60 @SUM(A1)"
UNFINISHED = b"game: dare\nplayers: ann, Bo\nBo counts 7\nround\nstarter r1\nann plays b2"


@pytest.fixture
def store():
    with Store(None) as opened:
        yield opened


def test_careers_and_the_chart(store):
    history.import_record(store, UNFINISHED)
    history.import_record(store, WON)
    Game(Setup("dice", ("Never", "Played")), store=store)
    games = history.past_games(store)
    rows = [
        (row.player, row.games, row.wins, row.averages.get("highest"), row.rounds_won, row.fouls)
        for row in leaderboard.careers(games)
    ]
    assert rows == [("Ann", 1, 1, 210, 2, 1), ("=1+1", 1, 0, 30, 1, 0), ("Bo", 0, 0, None, 0, 0)]
    assert [played["totals"] for played in history.chart(games[0].result)] == [
        {"Ann": 0, "=1+1": 30},
        {"Ann": 210, "=1+1": 30},
    ]


def test_streaks_and_head_to_head(store):
    for day, winner in enumerate(["Ann", "Ann", "Bo", "Ann"], start=1):
        history.import_record(
            store, f"game: dare\nplayers: Ann, Bo, Cy\ndate: 2024-05-0{day}\n{winner} adjusts 500".encode()
        )
    games = history.past_games(store)
    assert [(row.player, row.streak, row.best_streak) for row in leaderboard.careers(games)] == [
        ("Ann", 1, 2),
        ("Bo", 0, 1),
        ("Cy", 0, 0),
    ]
    assert leaderboard.head_to_head(games) == [(("Ann", "Bo"), (3, 1)), (("Ann", "Cy"), (3, 0)), (("Bo", "Cy"), (1, 0))]


def test_an_exported_record_imports_as_the_same_game(store):
    game = history.import_record(store, WON)
    assert history.import_record(store, history.as_record(game), again=True).sheet == game.sheet
    assert json.loads(history.as_json(game)).items() >= {"version": 1, "winner": "Ann"}.items()


def test_no_cell_of_the_spreadsheet_is_a_formula(store):
    rows = list(csv.reader(spreadsheets.one_game(history.import_record(store, WON)).decode("utf-8-sig").splitlines()))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]
    assert (rows[0][-1], rows[3][3], rows[-1][-2:]) == ("'=1+1 total", "'=1+1", ["210", "30"])
