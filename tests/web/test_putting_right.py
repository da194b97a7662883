"""Corrections of rounds, cards and seats, and what follows from them."""

import pytest

from tests.web.stand_in import CARDS, DARED

ROUNDS = "table | North holds / East counts 10 / South counts 20 / round / East counts 1 / North counts 2 / round"


def totals(board):
    return {player["name"]: player["total"] for player in board["players"]}


def test_the_wrong_winner_of_any_pad_round_is_corrected_and_that_is_one_undo(table, client, tap, shown):
    table.deal(f"{CARDS} / {ROUNDS} / table | East holds")
    assert tap("rounds/1", winner="East", hands={"North": 7}).status_code == 200
    assert totals(shown()) == {"North": 0, "East": 27, "South": 3}
    tap("rounds/2", winner="North", hands={"South": 4, "East": 5})
    tap("rounds/3", winner="South")
    assert client.get("/api/game/rounds").json["rounds"][:2] == [
        {"winner": "East", "hands": {"North": 7, "South": 20}},
        {"winner": "North", "hands": {"East": 5, "South": 4}},
    ]
    assert shown()["result"] == {"winner": "South", "points": 0, "scored": False}
    assert [tap("undo").json["undone"] for _ in "321"][-1] == "The correction of round 1"
    assert totals(shown()) == {"North": 30, "East": 0, "South": 3}


@pytest.mark.parametrize(
    ("number", "body", "cause"),
    [
        (1, {"winner": "East"}, "points that North was left with"),
        (1, {"winner": "Di", "hands": {"North": 1}}, "Di was not in round 1"),
        (1, {"winner": "East", "hands": {"North": 1, "East": 5}}, "no hand to count"),
        (1, {"winner": "East", "hands": {"North": -1}}, "cannot be -1"),
        (3, {"winner": "East"}, "Nobody has gone out"),
        (4, {"winner": "East"}, "has not been played"),
    ],
)
def test_a_correction_of_a_round_that_cannot_be_is_refused(table, tap, shown, number, body, cause):
    table.deal(f"{CARDS} / {ROUNDS} / Di joins after South")
    before = shown()
    assert cause in tap(f"rounds/{number}", **body).json["error"]
    assert shown() == before


@pytest.mark.parametrize(
    ("path", "body", "warning", "winner"),
    [
        ("hand", {"player": "East", "points": 90, "round": 1}, "makes North the winner after round 1, in", "North"),
        ("hand", {"player": "North", "points": 2, "round": 3}, "takes the win from East: the game goes on", None),
        ("rounds/3", {"winner": "South", "hands": {"East": 1}}, "makes South the winner after round 3", "South"),
        ("actions", {"line": "East adjusts -50"}, "takes the win from East", None),
    ],
)
def test_a_correction_that_changes_the_winner_says_so_first(table, tap, shown, path, body, warning, winner):
    table.deal(f"{CARDS} / target: 100 / {ROUNDS} / North counts 99 / South counts 5")
    asked = tap(f"{path}?ask", **body)
    assert (asked.status_code, asked.json["confirm"], shown()["winner"]) == (409, True, "East")
    assert warning in asked.json["error"]
    tap(f"{path}?ask&again", **body)
    assert (shown()["winner"], len(shown()["rounds"])) == (winner, 3)


def test_the_count_that_wins_the_game_and_a_harmless_correction_are_not_asked_about(table, tap, shown):
    table.deal(f"{CARDS} / target: 100 / {ROUNDS} / table | East holds / South counts 5")
    assert tap("hand?ask", player="North", points=99, round=3).status_code == 200
    assert tap("hand?ask", player="East", points=11, round=1).status_code == 200
    assert shown()["winner"] == "East"


def test_a_count_for_the_winner_is_refused(table, tap):
    table.deal("game: dare / players: Ann, Bo / Ann shows red-9")
    assert tap("actions", line="Bo shows blue-3").status_code == 400


def test_an_adjustment_between_rounds_is_in_no_round(table, tap, shown):
    table.deal(f"{CARDS} / East counts 10 / South counts 20")
    tap("actions", line='East adjusts 5 "a found card"')
    assert shown()["rounds"] == [{"winner": "North", "gains": [30, 0, 0]}]
    assert shown()["adjustments"] == [{"after": 1, "player": "East", "points": 5, "note": "a found card"}]


@pytest.mark.parametrize("outcome", [None, "done", "failed"])
def test_a_dare_ends_when_its_card_is_corrected_to_a_skip(table, tap, shown, outcome):
    table.deal(DARED)
    tap("dares")
    if outcome:
        tap("dares/0/outcome", outcome=outcome)
    before = shown()
    tap("face", position=0, face="red-skip")
    assert (shown()["dares"], shown()["fouls"], shown()["turn"]) == ([], [], "South")
    tap("undo")
    assert (shown()["dares"], shown()["steps"]) == (before["dares"], before["steps"])


def test_a_dare_stays_when_its_card_is_corrected_to_another_dare(table, tap, shown):
    table.deal(DARED)
    tap("dares")
    tap("face", position=0, face="wild-dare")
    assert len(shown()["dares"]) == 1


def test_a_dare_ends_when_an_answer_says_that_its_card_was_a_skip(table, tap, shown):
    table.deal(f"{CARDS} / South deals / starter r3", watched=True)
    table.see("red-dare", sure=False)
    tap("dares")
    tap("answers", question="2", value="red-skip")
    assert (shown()["line"], shown()["dares"]) == (["red-skip"], [])


def test_a_player_who_rejoins_elsewhere_has_their_tile_and_their_points_there(table, tap, shown):
    table.deal("game: dare / players: A, B, C, D / A counts 1 / C counts 1 / D counts 1 / round / B leaves")
    assert [player["name"] for player in shown()["players"]] == ["A", "B", "C", "D"]
    tap("actions", line="B joins after C")
    assert [player["name"] for player in shown()["players"]] == ["A", "C", "B", "D"]
    assert shown()["rounds"][0]["gains"] == [0, 0, 3, 0]
