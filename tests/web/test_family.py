"""The family's players, corrections in History, its filters and its CSV files, through the API."""

import csv
import io
import random
from dataclasses import replace

import pytest

from scorekeeper.errors import UnorefError
from scorekeeper.roster import Roster
from scorekeeper.session.score_questions import ScoreQuestion
from scorekeeper.session.table_game import TableGame
from scorekeeper.store import Store
from scorekeeper.store.backup import back_up, finish_restore, prepare_restore

LIA_WINS = "game: uno / players: Lia, Tom / target: 50 / date: 2024-03-01 / Tom counts 60"
CUP_GAME = "game: flip / players: Lía, Uma / target: 50 / date: 2024-04-01 / event: Spring cup / Uma counts 70"
CLOSE = "game: uno / players: Ann, Bo / target: 50 / Bo counts 40 / round / Ann counts 55"


@pytest.fixture
def add(client):
    def send(record):
        reply = client.post("/api/games/import", data=record.replace(" / ", "\n"))
        assert reply.status_code == 200, reply.json
        return f"/api/games/{reply.json['id']}"

    return send


@pytest.fixture
def rename(client):
    return lambda player, name: client.post("/api/players/rename", json={"player": player, "name": name})


def wins(client, query=""):
    return {career["player"]: career["wins"] for career in client.get(f"/api/games?{query}").json["players"]}


def rows(client, path):
    return list(csv.DictReader(io.StringIO(client.get(path).data.decode("utf-8-sig"))))


def test_a_merge_counts_both_names_games_and_undoing_it_brings_everything_back(client, add, rename):
    game = add(LIA_WINS)
    add(CUP_GAME)
    paths = ("/api/games", "/api/players", game, f"{game}/export.txt", f"{game}/steps/0")
    before = [client.get(path).data for path in paths]
    assert client.post("/api/players/rename?ask", json={"player": "Lia", "name": "lía"}).json["confirm"]
    merged = rename("Lia", "lía").json["players"]
    assert [(player["name"], player["games"]) for player in merged] == [("Lía", 2), ("Uma", 1), ("Tom", 1)]
    assert wins(client) == {"Lía": 2, "Tom": 0, "Uma": 0}
    assert client.get(game).json.items() >= {"winner": "Lía", "totals": {"Lía": 60, "Tom": 0}}.items()
    assert client.post("/api/players/undo", json={"name": "Lia"}).status_code == 200
    assert [client.get(path).data for path in paths] == before


def test_a_renamed_player_keeps_their_picture_and_later_games_under_either_name(client, add, rename):
    add(LIA_WINS)
    client.post("/api/players/picture", json={"player": "Lia", "picture": "owl"})
    rename("Lia", "Amelia")
    add(LIA_WINS.replace("03-01", "03-02"))
    add(LIA_WINS.replace("Lia", "Amelia"))
    assert wins(client) == {"Amelia": 3, "Tom": 0}
    assert rename("Amelia", "Lia").json["players"][0].items() >= {"name": "Lia", "picture": "owl", "games": 3}.items()


@pytest.mark.parametrize(
    ("player", "name", "cause"),
    [("Lia", "Tom", "two people"), ("Zed", "Al", "No player"), ("Lia", " ", "blank"), ("Lia", "x" * 41, "40 char")],
)
def test_a_rename_that_cannot_be_is_refused(client, add, rename, player, name, cause):
    add(LIA_WINS)
    assert cause in rename(player, name).json["error"]
    assert wins(client) == {"Lia": 1, "Tom": 0}


def test_merged_names_that_later_meet_in_one_game_keep_their_own_scores(client, add, rename):
    add(LIA_WINS)
    add(CUP_GAME)
    rename("Lia", "Lía")
    assert client.get(add(LIA_WINS.replace("Tom", "Lía"))).json["totals"] == {"Lia": 60, "Lía": 0}


def test_any_run_of_renames_can_be_undone_in_any_order():
    names, chance = ["Ann", "ann", "Bo", "Cy", "Di", "DI"], random.Random(1)
    for _ in range(200):
        roster = Roster()
        for _ in range(8):
            player, name = roster.name_of(chance.choice(names)), chance.choice(names)
            roster = roster.renamed(player, name, [])
            assert roster.name_of(player).lower() == roster.name_of(name).lower()
        for old, _ in chance.sample(list(roster.links.values()), len(roster.links)):
            roster = roster.unlinked(old)
        assert list(map(roster.name_of, names)) == names
    with pytest.raises(UnorefError, match="has not been renamed"):
        roster.unlinked("Ann")


def test_a_finished_game_is_corrected_says_so_and_can_be_put_back(client, add, rename):
    game = add(CLOSE)
    rename("Bo", "Bob")
    count = {"player": "Bob", "points": 70, "round": 1}
    assert "the winner" in client.post(f"{game}/hand?ask", json=count).json["error"]
    assert client.post(f"{game}/hand", json=count | {"revision": 99}).status_code == 409
    assert client.post(f"{game}/hand", json=count).status_code == 200
    assert client.post(f"{game}/actions", json={"line": "Bob adjusts -5"}).status_code == 200
    (listed,) = client.get("/api/games").json["games"]
    assert (listed["corrected"], listed["winner"], listed["totals"]) == (True, "Ann", {"Ann": 70, "Bob": 50})
    assert listed["amendments"][0]["totals"] == {"Ann": 40, "Bo": 55}
    assert [client.post(f"{game}/undo").status_code for _ in range(3)] == [200, 200, 400]
    assert client.get(game).json.items() >= {"corrected": False, "totals": {"Ann": 40, "Bob": 55}}.items()
    assert wins(client) == {"Bob": 1, "Ann": 0}


@pytest.mark.parametrize("mode", ["pad", "camera"])
def test_who_went_out_and_who_played_can_be_corrected(client, add, mode):
    game = add(CLOSE.replace("target", f"mode: {mode} / target"))
    assert client.post(f"{game}/rounds/2", json={"winner": "Ann", "hands": {"Bo": 20}}).status_code == 200
    assert client.post(f"{game}/names", json={"player": "Bo", "name": "Cy"}).status_code == 200
    assert client.get(game).json.items() >= {"winner": "Ann", "totals": {"Ann": 60, "Cy": 0}}.items()


def test_the_table_shows_a_correction_to_the_game_that_has_just_ended(table, client, shown):
    game = f"/api/games/{table.deal(CLOSE).id}"
    client.post(f"{game}/hand", json={"player": "Ann", "points": 58, "round": 2})
    assert [player["total"] for player in shown()["players"]] == [40, 58]


def test_a_correction_leaves_an_open_question_open_until_it_gives_that_count(table, client, add):
    game = add(CLOSE.replace("Bo counts 40", "table r5 | Ann holds / Bo shows r9").replace("tar", "mode: camera / tar"))
    with TableGame.stored(table.store, int(game.rpartition("/")[2])).drafting() as draft:
        draft.go_on_from(tuple(replace(entry, t=1.0) for entry in draft.now.sheet.log))
        draft.keep_asking([ScoreQuestion("q", 0, "Bo", 1.0)])
    assert client.post(f"{game}/actions", json={"line": "Bo adjusts 1"}).status_code == 200
    assert client.get(game).json["provisional"]
    client.post(f"{game}/hand", json={"player": "Bo", "points": 12, "round": 1})
    assert client.get(game).json.items() >= {"provisional": False, "totals": {"Ann": 12, "Bo": 56}}.items()


def test_only_a_finished_game_takes_a_correction_and_no_move(client, add):
    unfinished = add("game: uno / players: Ann, Bo / Bo counts 4")
    assert "not over" in client.post(f"{unfinished}/actions", json={"line": "Bo adjusts 5"}).json["error"]
    assert "Only an adjustment" in client.post(f"{add(CLOSE)}/actions", json={"line": "round"}).json["error"]
    assert client.put("/api/games/99/occasion", json={}).status_code == 404


@pytest.mark.parametrize(
    ("query", "players"),
    [
        ("player=tom", {"Lia", "Tom"}),
        ("edition=UNO Flip", {"Lía", "Uma"}),
        ("event=spring cup", {"Lía", "Uma"}),
        ("from=2024-03-02", {"Lía", "Uma"}),
        ("from=2024-03-01&to=2024-03-01&event=", {"Lia", "Tom"}),
        ("player=Tom&event=Spring cup", set()),
    ],
)
def test_the_filters_narrow_the_leaderboard_and_both_files(client, add, query, players):
    add(LIA_WINS)
    add(CUP_GAME)
    assert set(wins(client, query)) == players
    for table in ("games", "standings"):
        assert {row["player"] for row in rows(client, f"/api/games/{table}.csv?{query}")} == players


def test_a_filter_that_is_no_date_is_refused(client):
    assert "must be a date" in client.get("/api/games?to=Friday").json["error"]


def test_what_people_typed_stays_text_in_a_spreadsheet(client, add):
    add('game: uno / players: "=1+1", "007" / event: @cup / place: 1/2 / "007" counts 9 / "007" adjusts -5 / finish')
    games = [[row[it] for it in ("player", "event", "place", "total")] for row in rows(client, "/api/games/games.csv")]
    assert games == [["'=1+1", "'@cup", "'1/2", "9"], ["'007", "'@cup", "'1/2", "-5"]]
    assert [row["player"] for row in rows(client, "/api/games/standings.csv")] == ["'=1+1", "'007"]
    for table in ("games", "standings"):
        file = client.get(f"/api/games/{table}.csv").data
        assert "a CSV export" in client.post("/api/games/import", data=file).json["error"]


@pytest.mark.parametrize(
    ("typed", "kept"), [("19:30", "19:30"), ("7.30 pm", "19:30"), ("9:05", "09:05"), ("after tea", "after tea")]
)
def test_import_keeps_the_event_the_place_and_the_time_and_so_does_an_export(client, add, typed, kept):
    header = f'time: {typed} / event: "Cup #2, ""final""" / place: Gran’s, upstairs # a remark / target'
    record = client.get(f"{add(LIA_WINS.replace('target', header))}/export.txt").data
    client.post("/api/games/import?again", data=record)
    found = [(row["time"], row["event"], row["place"]) for row in rows(client, "/api/games/games.csv")]
    assert found == [(kept, 'Cup #2, "final"', "Gran’s, upstairs")] * 4


def test_a_backup_holds_the_players_the_occasions_and_the_corrections(table, client, add, rename, tmp_path):
    game = add(CLOSE)
    rename("Bo", "Bob")
    client.put(f"{game}/occasion", json={"event": "Cup", "place": "Home"})
    client.post(f"{game}/actions", json={"line": "Bob adjusts 1"})
    paths = ("/api/players", game)
    before, file = [client.get(path).json for path in paths], io.BytesIO()
    assert (before[1]["event"], before[1]["corrected"]) == ("Cup", True)
    back_up(table.store, file)
    prepare_restore(file, "it", tmp_path)
    finish_restore(tmp_path)
    table.store.close()
    table.store = Store(tmp_path)
    assert [client.get(path).json for path in paths] == before
