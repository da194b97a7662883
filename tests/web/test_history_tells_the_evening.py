"""History, the leaderboard and the exports, through the API."""

import csv
from dataclasses import replace
from unittest.mock import ANY

import pytest

from scorekeeper.actions import Count
from scorekeeper.events import Logged
from scorekeeper.session import Game

THREE = "game: dare / players: Mia, Tom, Uma"
MIA_WINS_30 = "round / Tom counts 10 / Uma counts 20"
# Leo takes Mia's place, and Tom wins with fewer points than she left with.
RELAY = "game: dare / players: Mia, Tom / Tom counts 300 / Leo joins after Mia / Mia leaves"
RELAY += " / round / Leo counts 8 / finish"


@pytest.fixture
def imported(client):
    def send(record, again=""):
        reply = client.post(f"/api/games/import{again}", data=record.replace(" / ", "\n"))
        assert reply.status_code == 200, reply.json
        return f"/api/games/{reply.json['id']}"

    return send


def careers(client):
    return {career["player"]: career for career in client.get("/api/games").json["players"]}


def test_the_winner_who_counts_nothing_wins_by_import_and_by_taps(client, imported, tap):
    lines = ["Uma counts 0", "Mia counts 19", "Tom counts 6"]
    assert client.get(imported(" / ".join([THREE, *lines]))).json["totals"] == {"Mia": 0, "Tom": 0, "Uma": 25}
    client.post("/api/games", json={"game": "dare", "players": ["Mia", "Tom", "Uma"], "mode": "pad"})
    assert [tap("actions", line=line).status_code for line in lines] == [200] * 3
    assert client.get("/api/game").json["rounds"] == [{"winner": "Uma", "points": 25}]


def test_history_says_who_came_and_went_and_when(client, imported):
    game = client.get(imported(RELAY)).json
    (listed,) = client.get("/api/games").json["games"]
    for told in (game, listed):
        assert [change["text"] for change in told["seat_changes"]] == [
            "Leo joined after round 1",
            "Mia left after round 1",
        ]
    assert [played["players"] for played in game["rounds"]] == [["Mia", "Tom"], ["Leo", "Tom"]]


@pytest.mark.parametrize(
    ("play", "text"),
    [
        ("Uma leaves", "Uma left before round 1"),
        (f"{MIA_WINS_30} / round / Uma leaves", "Uma left after round 1"),
        (f"{MIA_WINS_30} / round / starter r1 / Mia plays r2 / Uma leaves", "Uma left during round 2"),
    ],
)
def test_when_somebody_left(client, imported, play, text):
    assert client.get(imported(f"{THREE} / {play}")).json["seat_changes"][0]["text"] == text


def test_two_who_never_met_have_no_head_to_head_and_part_of_a_game_makes_no_average(client, imported):
    imported(RELAY.replace("Leo counts 8", "Tom counts 8"))
    assert client.get("/api/games").json["head_to_head"] == [{"players": ["Leo", "Tom"], "wins": [1, 0]}]
    figures = {
        name: [row[key] for key in ("rounds", "joined", "left", "average")] for name, row in careers(client).items()
    }
    assert figures == {"Leo": [1, 1, 0, None], "Mia": [1, 0, 1, None], "Tom": [2, 0, 0, 0]}


@pytest.mark.parametrize(("winner", "beaten"), [("Mia", {"Tom", "Uma", "Leo"}), ("Leo", {"Mia", "Tom"})])
def test_who_left_in_mid_round_met_those_who_began_it(client, imported, winner, beaten):
    counts = " / ".join(f"{player} counts 5" for player in ("Mia", "Tom", "Leo") if player != winner)
    imported(f"{THREE} / starter r1 / Mia plays r2 / Leo joins after Uma / Uma leaves / {counts} / finish")
    assert {rivalry["players"][1] for rivalry in client.get("/api/games").json["head_to_head"]} == beaten


@pytest.mark.parametrize("play", ["finish", "starter r1 / Mia plays r2 / finish", "Tom leaves / Uma leaves / finish"])
def test_a_game_with_nothing_scored_is_not_on_the_leaderboard(client, imported, play):
    imported(f"{THREE} / date: 2024-03-01 / {MIA_WINS_30} / finish")
    before = client.get("/api/games").json
    imported(f"{THREE} / {play}")
    after = client.get("/api/games").json
    assert (after["players"], after["head_to_head"]) == (before["players"], before["head_to_head"])
    assert [game["has_score"] for game in after["games"]] == [False, True]


def test_games_under_different_scorings_are_kept_apart(client, imported):
    for scoring in ("highest", "lowest", "wins"):
        imported(f"{THREE} / scoring: {scoring} / {MIA_WINS_30} / finish")
    assert (careers(client)["Mia"]["average"], careers(client)["Uma"]["average"]) == (30, 0)
    assert careers(client)["Uma"]["averages"] == {"highest": 0, "lowest": 20, "wins": 0}
    assert [game["scoring_text"] for game in client.get("/api/games").json["games"]] == [
        "First to 3 wins",
        "Lowest total when somebody reaches 500",
        "First to 500",
    ]


def test_a_game_is_found_again_as_it_now_stands_and_only_on_its_day(client, table, tap, imported):
    def status(record):
        return client.post("/api/games/import", data=record.replace(" / ", "\n")).status_code

    table.deal(f"{THREE} / {MIA_WINS_30}")
    assert status(f"{THREE} / {MIA_WINS_30}") == 409
    tap("actions", line="finish")
    assert status(f"{THREE} / {MIA_WINS_30} / finish") == 409
    assert status(f"{THREE} / {MIA_WINS_30}") == 200
    assert [status(f"{THREE} / date: 2024-03-0{day} / {MIA_WINS_30}") for day in (1, 2, 1)] == [200, 200, 409]


def test_adjustments_and_a_newcomers_start_are_in_no_round(client, imported):
    play = f'{MIA_WINS_30} / Tom adjusts -4 "a missed card" / Leo joins after Uma / round / table | Leo holds'
    game = client.get(imported(f"{THREE} / scoring: lowest / {play} / Mia counts 1 / Tom counts 2 / Uma counts 3")).json
    assert [list(played["gains"].values()) for played in game["rounds"]] == [[0, 10, 20, 0], [1, 2, 3, 0]]
    assert [(made["after"], made["player"], made["points"]) for made in game["adjustments"]] == [
        (1, "Tom", -4),
        (1, "Leo", 20),
    ]


def exported_and_imported(client, table, imported):
    path = f"/api/games/{table.game.id}"
    copy = imported(client.get(f"{path}/export.txt").text, "?again")
    assert client.get(copy).json == client.get(path).json | {"revision": ANY}
    return Game.load(table.store, int(copy.rpartition("/")[2]))


def test_a_game_with_dares_is_the_same_after_export_and_import(client, table, tap, imported):
    client.post("/api/decks", json={"name": "Ours, #1", "dares": [{"text": 'Say "moo", #twice.', "seconds": 20}]})
    client.post("/api/games", json={"game": "dare", "players": ["Mia", "Tom"], "mode": "taps", "deck": "Ours, #1"})
    for line in ("Tom deals", "starter r3", "Mia plays red-dare"):
        tap("actions", line=line)
    tap("dares")
    tap("dares/0/outcome", outcome="done")
    copy = exported_and_imported(client, table, imported)
    assert (copy.setup, copy.log) == (table.game.setup, table.game.log)
    assert client.get(f"/api/games/{copy.id}").json["best_dare"]["text"] == 'Say "moo", #twice.'


@pytest.mark.parametrize("mode", ["pad", "taps", "camera"])
def test_an_imported_game_resumes_as_it_was_kept(client, table, tap, shown, imported, mode):
    client.post("/api/games", json={"game": "dare", "players": ["Al!", "Al", "Al."], "mode": mode})
    for line in ("table | Al holds", "Al! counts 7", "Al. counts 2"):
        assert tap("actions", line=line).status_code == 200
    copy = exported_and_imported(client, table, imported)
    client.post(f"/api/games/{copy.id}/resume")
    assert (shown()["id"], shown()["mode"]) == (copy.id, mode)
    assert client.get("/api/game").json["totals"] == {"Al!": 0, "Al": 9, "Al.": 0}


def test_a_correction_is_told_and_outlasts_an_export(client, table, imported):
    game = table.deal(f"{THREE} / {MIA_WINS_30}")
    game.record(Logged(2, (replace(game.log[2], line=None).corrected(Count("Uma", 26)),)))
    copy = exported_and_imported(client, table, imported)
    assert client.get(f"/api/games/{copy.id}").json["corrections"] == [
        {"step": 2, "round": 1, "was": "Uma is left with 20 points", "now": "Uma is left with 26 points"}
    ]


@pytest.mark.parametrize(
    ("record", "title"),
    [
        (f"{THREE} / starter r1 / Mia plays r2", "UNO"),
        (f"{THREE} / starter r1 / Mia plays red-dare", "UNO Dare"),
        (f"{THREE} / Tom shows wild-dare", "UNO Dare"),
        (f"{THREE.replace('dare', 'UNO Dare')} / {MIA_WINS_30}", "UNO Dare"),
        ("game: dice / players: Mia, Tom / Tom counts 3", "UNO Dice"),
    ],
)
def test_cards_are_plain_uno_unless_they_have_dares(client, imported, record, title):
    path = imported(record)
    imported(client.get(f"{path}/export.txt").text, "?again")
    assert [game["title"] for game in client.get("/api/games").json["games"]] == [title, title]


@pytest.mark.parametrize(("rule", "named"), [("gentle-for: Leo", ["Mia"]), ("gentle: yes", [])])
def test_a_gentle_players_fouls_are_in_no_export(client, imported, rule, named):
    play = "Leo joins after Mia / Uma deals / starter r1 / Mia plays b2 / Leo plays g7 (it stands)"
    path = imported(f"{THREE} / {rule} / {play}")
    record = client.get(f"{path}/export.txt").text
    for game in (path, imported(record, "?again")):
        rows = csv.DictReader(client.get(f"{game}/export.csv").data.decode("utf-8-sig").splitlines())
        assert [row["foul by"] for row in rows if row["foul"] or row["foul by"]] == named
        assert [foul["player"] for foul in client.get(f"{game}/export.json").json["fouls"]] == named
    assert "stands" not in record
    assert [name for name, career in careers(client).items() if career["fouls"]] == named


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format: unoref dares 1\nname: Ours\n\n1. Hop.", "This is a deck of dares"),
        ("Do a cartwheel.\nTake a bow.\nEverybody draws a cat.", "If it is a deck of dares"),
        ("1. Do a cartwheel.\n2. Take a bow.", "If it is a deck of dares"),
        ("dare,seconds\nHop,30\nSing,10", "If it is a deck of dares"),
        ("Round,Mia,Tom\n1,0,34\n2,51,\nTotal,51,34", "grid of scores"),
        ("Players;R1;R2\nMary Ann;0;51\nTom;34;-", "grid of scores"),
        ("Mia\tTom\n0\t34", "grid of scores"),
        ("round\nMia plays red-5\nTom draws 1", "does not name the game"),
    ],
)
def test_another_kind_of_file_is_named_for_what_it_is(client, text, cause):
    reply = client.post("/api/games/import", data=text)
    assert (reply.status_code, cause in reply.json["error"]) == (400, True), reply.json
