"""Every screen follows from the log: no result before it is true, and undo reverses the last thing done."""

import json
import re

import pytest

from scorekeeper.events import Notice
from tests.scorekeeper.disk import full_disk
from tests.web.stand_in import CARDS, DARED, DEALT, DICE

LAST_CARD = f"{CARDS} / table r3 | North holds ? | East holds ? ? ? ? | South holds ? | North next"


@pytest.fixture
def say(tap):
    def lines(text):
        for line in text.split(" / "):
            assert (response := tap("actions", line=line)).status_code == 200, response.json

    return lines


@pytest.fixture
def winners(client, shown):
    """As the table's page, the report, the history and an export have it."""

    def everywhere():
        listed = client.get("/api/games").json["games"][0]
        exported = client.get(f"/api/games/{listed['id']}/export.json").json
        return {shown()["winner"], client.get("/api/game").json["winner"], listed["winner"], exported["winner"]}

    return everywhere


def totals(board):
    return [player["total"] for player in board["players"]]


def test_nobody_wins_until_the_last_hand_is_counted(client, tap, say, winners):
    client.post("/api/games", json={"game": "dare", "players": ["Mia", "Leo"], "mode": "pad", "rules": {"rounds": 3}})
    say("Leo counts 60 / round / Mia counts 25 / round / table | Leo holds")
    assert winners() == {None}
    tap("hand", player="Mia", points=40)
    assert winners() == {"Leo"}


def test_nobody_wins_until_the_last_draw_is_rolled(table, say, winners):
    table.deal(f"{DICE} / target: 50 / table r1 r2 r3 | North holds r+2 | South holds wild")
    say("North plays r+2")
    assert winners() == {None}
    say("South draws 2 / South rolls r1 r1 r2")
    assert (winners(), table.game.state.totals["North"]) == ({None}, 4)


@pytest.mark.parametrize(("verdict", "winner"), [("stands", "North"), ("no-foul", "North"), ("taken-back", None)])
def test_a_win_waits_for_the_verdict_on_its_foul_over_a_restart(table, tap, say, shown, winners, verdict, winner):
    table.deal(f"{DICE} / target: 20 / table r1 | North holds b2 | South holds wild")
    say("North plays b2")
    table.restart()
    assert (winners(), shown()["finished"], shown()["moves"]) == ({None}, False, [])
    tap("fouls/1", verdict=verdict)
    assert winners() == {winner}


def test_the_chart_ends_at_the_totals(table, client, say):
    game = table.deal(f"{CARDS} / East counts 5 / South counts 5")
    say("round / North adjusts 30")
    past = client.get(f"/api/games/{game.id}").json
    assert past["rounds"][-1]["totals"] == past["totals"] == {"North": 40, "East": 0, "South": 0}


def test_a_player_who_was_caught_has_no_badge(table, shown):
    table.deal(f"{CARDS} / table r3 | North holds ? ? | North next / North plays r5 / East catches North")
    assert shown()["players"][0]["uno"] is None


def test_undo_after_done_brings_the_dare_back_and_leaves_the_play(table, tap, say, shown):
    game = table.deal(DARED)
    tap("dares")
    say("South plays red-5")
    tap("dares/0/outcome", outcome="done")
    assert tap("undo").json["undone"] == "East’s dare is done"
    assert (len(shown()["dares"]), str(game.state.top)) == (1, "red-5")


def test_a_dare_goes_with_the_card_that_is_taken_back(table, tap, shown):
    table.deal(DARED.replace("red-dare", "blue-dare"))
    tap("dares")
    tap("fouls/2", verdict="taken-back")
    tap("dares/0/outcome", outcome="failed")
    assert (shown()["dares"], shown()["players"][1]["owes"]) == ([], 0)


def test_failing_an_earlier_dare_leaves_the_new_one_to_answer(table, client, tap, say, shown):
    game = table.deal(DARED)
    tap("dares")
    say("South plays red-5 / North plays red-dare")
    tap("dares/0/outcome", outcome="failed")
    assert (shown()["prompt"]["detail"], shown()["players"][1]["owes"]) == ("Draw 2", 2)
    say(shown()["moves"][0]["line"])
    assert (shown()["dared"]["player"], shown()["dares"], shown()["fouls"]) == ("East", [], [])
    tap("dares")
    copy = client.post("/api/games/import?again", data=client.get(f"/api/games/{game.id}/export.txt").data).json
    assert client.get(f"/api/games/{copy['id']}").json["fouls"] == []


def test_a_typed_failure_is_about_the_dare_under_way_and_not_the_new_one(table, tap, say, shown):
    table.deal(DARED)
    tap("dares")
    say("South plays red-5 / North plays red-dare / East fails dare / East draws 2")
    assert (shown()["dared"]["player"], shown()["dares"]) == ("East", [])


def test_of_two_dares_under_way_the_one_that_is_tapped_fails(table, tap, say, shown):
    table.deal(DARED)
    tap("dares")
    say("South plays red-5 / North plays red-dare")
    tap("dares")
    tap("dares/0/outcome", outcome="failed")
    assert [dare["id"] for dare in shown()["dares"]] == [1]


@pytest.mark.parametrize("count", [{"points": 4}, {"faces": ["red-1"] * 4}])
def test_a_dare_that_fails_after_the_count_has_the_hand_counted_again(table, tap, say, shown, count):
    table.deal(f"{LAST_CARD} / North plays red-dare")
    tap("dares")
    tap("hand", player="East", **count)
    tap("hand", player="South", points=0)
    tap("dares/0/outcome", outcome="failed")
    say("East draws 2")
    assert (shown()["result"]["scored"], shown()["should_hold"]["East"]) == (False, 6)
    tap("hand", player="East", faces=["red-1"] * 6)
    assert (shown()["result"], shown()["fouls"]) == ({"winner": "North", "points": 6, "scored": True}, [])


def test_undo_after_let_it_stand_reopens_the_foul(table, tap, shown):
    table.deal(f"{DEALT} / North plays b2")
    tap("fouls/4", verdict="stands")
    assert tap("undo").json["undone"] == "Let it stand"
    assert (shown()["fouls"][0]["status"], shown()["line"][-1]) == ("open", "blue-2")


def test_undo_and_redo_outlast_a_restart_and_name_what_they_do(table, tap, say, shown):
    table.deal(DEALT)
    say("North plays red-1")
    tap("face", player="South", position=0, face="red-2")
    table.restart()
    assert tap("undo").json["undone"] == "The correction of Red 4 to Red 2"
    table.restart()
    assert (shown()["players"][1]["hand"][0], shown()["undo"]) == ("red-4", "North plays Red 1")
    tap("redo")
    assert shown()["players"][1]["hand"][0] == "red-2"


def test_a_correction_is_still_undone_in_its_turn_after_the_camera_sees_a_play(table, tap, shown):
    table.deal(DEALT, watched=True)
    tap("face", player="South", position=0, face="red-2")
    table.see("red-1")
    assert [tap("undo").json["undone"] for _ in "12"] == ["North plays Red 1", "The correction of Red 4 to Red 2"]


def test_undoing_a_correction_undoes_what_it_taught(table, tap):
    table.deal(DEALT, watched=True)
    table.see("green-3")
    tap("face", position=1, face="yellow-3")
    table.restart()
    tap("undo")
    assert table.calibration == []
    tap("redo")
    assert table.calibration == [((10, 20), "yellow-3", 1)]


@pytest.mark.parametrize("mend", ["count again", "taken back"])
def test_a_miscounted_hand_is_mended_and_the_other_counts_stay(table, tap, shown, mend):
    table.deal(f"{LAST_CARD} / North plays r1")
    tap("hand", player="East", faces=["red-1"] * 3)
    tap("hand", player="South", points=9)
    (foul,) = shown()["fouls"]
    assert (foul["kind"], shown()["should_hold"]["East"]) == ("wrong-count", 4)
    if mend == "taken back":
        tap(f"fouls/{foul['step']}", verdict="taken-back")
    tap("hand", player="East", faces=["red-1"] * 4)
    assert (shown()["fouls"], totals(shown())) == ([], [13, 0, 0])


def test_a_hand_on_the_pad_is_listed_once(client, tap, say, shown):
    client.post("/api/games", json={"game": "dare", "players": ["A", "B"], "mode": "pad"})
    say("table | A holds")
    for faces in (["red-7"], ["red-7", "wild"]):
        tap("hand", player="B", faces=faces)
    assert [step["faces"] for step in shown()["steps"]] == [[], ["red-7", "wild"]]


def test_faces_and_points_agree_after_a_number_and_then_a_correction(table, tap, shown):
    table.deal(f"{DICE} / table r1 | North holds r2 | South holds b3 b4 / North plays r2")
    tap("hand", player="South", points=30)
    assert (totals(shown()), shown()["players"][1]["faces_count"]) == ([30, 0], False)
    tap("face", player="South", position=0, face="blue-5")
    assert (totals(shown()), shown()["players"][1]["faces_count"]) == ([9, 0], True)


def test_a_count_is_corrected_rounds_later(table, client, tap, shown):
    table.deal(f"{CARDS} / East counts 81 / South counts 2 / round / North counts 1 / East counts 3 / round")
    assert client.get("/api/game/rounds").json["rounds"][0] == {"winner": "North", "hands": {"East": 81, "South": 2}}
    tap("hand", player="East", points=18, round=1)
    assert totals(shown()) == [20, 0, 4]
    assert tap("hand", player="East", points=18, round=3).status_code == 400


@pytest.mark.parametrize("watched", [False, True])
def test_a_tap_that_a_full_disk_refuses_leaves_no_trace(table, tap, shown, watched):
    table.deal(DEALT, watched=watched)
    with full_disk(table.store):
        assert tap("actions", line="North adjusts +100").status_code == 507
    tap("actions", line="North adjusts +100")
    table.see("red-1")
    assert totals(shown()) == [100, 0]


def test_the_referees_notice_that_it_was_blind_is_shown(table, shown):
    table.deal(DEALT, watched=True).record(Notice("blind", "I could not see the table for 12 seconds."))
    assert shown()["notices"] == ["I could not see the table for 12 seconds."]


def test_an_import_keeps_its_date_and_a_second_one_is_asked_about(client):
    record = f"{DICE} / date: 31 May 2024 / South counts 35".replace(" / ", "\n")
    first = client.post("/api/games/import", data=record).json["id"]
    exported = client.get(f"/api/games/{first}/export.txt").text
    assert "date: 2024-05-31\n" in exported
    assert json.loads(client.get(f"/api/games/{first}/export.json").text)["date"] == "2024-05-31"
    again = client.post("/api/games/import", data=exported)
    assert (again.status_code, again.json["error"]) == (409, f"History has this game already, as game {first}.")
    assert client.post("/api/games/import?again", data=exported).status_code == 200
    assert client.post("/api/games/import", data=record.replace("31 May", "30 May")).status_code == 200


@pytest.mark.parametrize(
    ("date", "cause"),
    [
        ("01/02/2024", "2024-01-02 or 2024-02-01"),
        ("soon", "is not a date"),
        ("Friday", "lacks a day"),
        ("May 2024", "lacks a day"),
        ("2024-01", "lacks a day"),
        ("31 May", "or a year"),
    ],
)
def test_an_unclear_date_is_refused_with_its_line(client, date, cause):
    error = client.post("/api/games/import", data=f"{DICE} / date: {date}".replace(" / ", "\n")).json["error"]
    assert error.startswith("Line 3") and cause in error


@pytest.mark.parametrize("form", ["json", "csv"])
def test_our_own_export_is_named_when_it_is_imported(table, client, form):
    exported = client.get(f"/api/games/{table.deal(DEALT).id}/export.{form}").data
    assert f"{form.upper()} export" in client.post("/api/games/import", data=exported).json["error"]


def test_a_house_rule_taken_up_keeps_the_hands_though_a_foul_was_taken_back(table, tap, shown):
    game = table.deal(f"{CARDS} / South deals / starter r3 / North plays r1 / South plays r1 / South takes back")
    assert tap("rule", name="jump-in", value="yes").status_code == 200
    assert [len(player["hand"]) for player in shown()["players"]] == [6, 7, 7]
    assert "would change what has been played" in tap("rule", name="hand-size", value="5").json["error"]
    tap("undo")
    assert (game.setup.house.jump_in, len(game.log)) == (False, 5)


def test_a_rematch_is_for_those_who_are_at_the_table(table, client, tap, say, shown):
    table.deal(f"{CARDS} / East leaves")
    assert "Finish the game instead" in tap("actions", line="South leaves").json["error"]
    say("Di joins after North / finish")
    assert [player["arrival"] for player in shown()["players"]] == [0, 3, 1, 2]
    client.post("/api/games/rematch")
    assert table.game.state.present == ("North", "Di", "South")


def test_the_event_stream_says_what_has_just_happened(table, tap, say):
    table.deal(f"{DICE} / target: 20 / table r1 | North holds b2 | South holds wild")
    stream = table.app.extensions["broadcast"].follow()
    next(stream)

    def names():
        return [name for name in re.findall(r"^event: (\w+)", next(stream), re.M) if name not in ("heartbeat", "game")]

    say("North plays b2")
    assert names() == ["play", "foul", "round"]
    tap("fouls/1", verdict="stands")
    assert names() == ["finished"]
