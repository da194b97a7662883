"""Taps on the game in play, through the JSON routes."""

import json
from random import Random

import pytest

from scorekeeper.dares import Shelf
from scorekeeper.faces import FACES, Face
from scorekeeper.records.words import quote
from tests.web.stand_in import CARDS, DARED, DEALT


def test_the_report_is_the_contracts(table, client, tap):
    table.deal(DEALT)
    tap("actions", line="North plays blue-2")
    report = client.get("/api/game").json
    assert list(report)[:10] == [
        "source",
        "game",
        "players",
        "plays",
        "fouls",
        "rounds",
        "totals",
        "winner",
        "questions",
        "calls",
    ]
    assert report["plays"] == [{"player": "North", "face": "blue-2"}]
    assert report["fouls"][0]["kind"] == "no-match"


def test_two_people_tapping_the_same_thing_count_once(table, tap):
    game = table.deal(DEALT)
    seen = game.revision
    assert [tap("actions", line="North draws 1", revision=seen).status_code for _ in "12"] == [200, 200]
    assert len(game.log) == 5


def test_a_tap_on_an_older_table_is_refused(table, tap):
    game = table.deal(DEALT)
    seen = game.revision
    tap("actions", line="North plays red-1", revision=seen)
    assert tap("actions", line="North plays green-3", revision=seen).status_code == 409
    assert tap("undo", id=game.id + 1).status_code == 409
    assert len(game.log) == 5


def test_a_call_of_uno_holds_though_the_camera_has_just_seen_the_play(table, tap, shown):
    game = table.deal(f"{DEALT} / table r3 | North holds r1 b2 | North next", watched=True)
    seen = game.revision
    table.see("red-1")
    assert shown()["players"][0]["uno"] == "due"
    assert [tap("actions", line="North calls uno", revision=seen).status_code for _ in "12"] == [200, 200]
    assert shown()["players"][0]["uno"] == "called"
    assert [step["text"] for step in shown()["steps"]].count("North calls UNO") == 1


def test_a_wilds_colour_is_named_once(table, tap, shown):
    table.deal(f"{DEALT} / North plays wild")
    assert shown()["needs_colour"]
    assert [tap("colour", colour=name).status_code for name in ("pink", "blue", "blue", "red")] == [400, 200, 200, 409]
    assert (shown()["colour"], shown()["needs_colour"]) == ("blue", False)


def test_a_corrected_face_clears_its_foul_and_teaches_the_reader(table, tap, shown):
    table.deal(DEALT, watched=True)
    table.see("blue-2")
    assert shown()["fouls"][0]["evidence"]["where"] == [10, 20]
    tap("face", position=1, was="blue-2", face="red-1")
    assert (shown()["line"], shown()["fouls"]) == (["red-3", "red-1"], [])
    assert table.calibration == [((10, 20), "red-1", 1)]


def test_a_correction_never_lands_on_another_die(table, tap, shown):
    table.deal(f"{DEALT} / North plays r1")
    assert tap("face", player="North", position=0, was="red-1", face="red-2").status_code == 409
    assert shown()["players"][0]["hand"][0] == "blue-2"


@pytest.mark.parametrize(
    ("verdict", "statuses", "top"),
    [("taken-back", ["taken-back"], "red-3"), ("stands", ["stood"], "blue-2"), ("no-foul", [], "blue-2")],
)
def test_the_first_verdict_settles_a_foul(table, tap, shown, verdict, statuses, top):
    table.deal(f"{DEALT} / North plays b2")
    tap("fouls/4", verdict=verdict)
    assert tap("fouls/4", verdict="taken-back").status_code == 200
    assert ([foul["status"] for foul in shown()["fouls"]], shown()["line"][-1]) == (statuses, top)


def test_no_dare_comes_twice_until_the_deck_is_used_up(table, tap, shown):
    deck = Shelf(table.store).decks()[0]
    table.deal(f"{CARDS} / South deals / starter r3")
    for _ in deck.dares:
        tap("actions", line="table red-3 | North holds ? ? ? | North next")
        tap("actions", line="North plays red-dare")
        tap("dares")
    assert sorted(dare["text"] for dare in shown()["dares"]) == sorted(dare.text for dare in deck.dares)


def test_a_dare_fails_turns_later_and_an_undo_brings_it_back(table, tap, shown):
    game = table.deal(DARED)
    tap("dares")
    tap("actions", line="South plays red-5")
    tap("dares/0/outcome", outcome="failed")
    tap("dares/0/outcome", outcome="failed")
    assert (game.state.draws_due("East"), shown()["dares"]) == (2, [])
    tap("undo")
    assert (game.state.draws_due("East"), len(shown()["dares"])) == (0, 1)


def test_in_the_boxed_game_the_cards_number_picks_the_dare(table, tap, shown):
    deck = Shelf(table.store).decks()[0]
    table.deal(DARED.replace("South deals", "rules: boxed / South deals"))
    assert shown()["dared"] == {"player": "East", "numbers": len(deck.dares)}
    assert tap("dares", number=999).status_code == 400
    tap("dares", number=3)
    assert shown()["dares"][0]["text"] == deck.numbered(3).text


def test_a_score_pad_takes_a_hand_of_any_size(client, tap, shown):
    client.post("/api/games", json={"game": "dare", "players": ["A", "B"], "mode": "pad"})
    assert tap("hand", player="B", points=9).status_code == 400
    tap("actions", line=shown()["moves"][0]["line"])
    tap("hand", player="B", faces=["red-7", "wild"])
    assert (shown()["result"], shown()["fouls"]) == ({"winner": "A", "points": 57, "scored": True}, [])


def test_a_rematch_keeps_the_set_up_and_two_taps_make_one(table, client):
    first = table.deal(f"{DEALT.replace('North starts', 'target: 50')} / North adjusts 50")
    ids = {client.post("/api/games/rematch").json["id"] for _ in "12"}
    assert (ids, table.game.setup, table.game.log) == ({first.id + 1}, first.setup, ())


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("dice", ["A", 'B "the" 2nd'], {}),
        ("dice", ["round", "draws"], {"draw-end": "mixed"}),
        ("dare", ["A", "B", "#1"], {}),
        ("dare", ["A", "B"], {"stacking": "yes", "challenge": "yes", "draw-until-playable": "yes"}),
    ],
)
def test_the_moves_on_offer_finish_a_round_with_no_foul(table, client, tap, shown, game, players, rules):
    client.post("/api/games", json={"game": game, "players": players, "rules": rules, "mode": "taps"})
    random = Random(1)
    for _ in range(400):
        now, state = shown(), table.game.state
        if now["result"] and not now["turn"]:
            break
        if now["dared"]:
            tap("dares")
            continue
        sensible = [move for move in now["moves"] if not move["face"] or "takes" in move["line"] or fits(state, move)]
        sensible = [move for move in sensible if move["menu"] != "Draw several…"]
        move = random.choice(sensible[:1] * 3 + sensible)
        choices = [face for face in FACES[game] if "plays" not in move["line"] or state.matches(face)]
        choices = [face for face in choices if move["label"] != "Stack" or face.symbol.startswith("draw")]
        who = [quote(move["players"][0])] if move["asks_player"] else []
        line = " ".join([*who, move["line"], *map(str, random.choices(choices, k=move["asks_faces"]))])
        assert tap("actions", line=line).status_code == 200
        assert table.game.calls == ()
    assert table.game.state.out in players


def fits(state, move):
    return state.matches(Face.named(move["face"]))


BUSY = "North plays red-dare / East does dare / North plays wild"
# For each route, a request that it takes after `BUSY`.
REQUESTS = {
    "game/actions": {"line": "North adjusts 1", "round": 2},
    "game/hand": {"player": "East", "points": 3, "round": 1},
    "game/rounds/1": {"winner": "East", "hands": {"North": 3}},
    "game/colour": {"colour": "red"},
    "game/face": {"face": "red-4", "position": 0, "step": 4, "was": "red-3"},
    "game/fouls/7": {"verdict": "stands"},
    "game/answers": {"question": "1", "value": "red-5"},
    "game/pause": {"paused": True},
    "game/rule": {"name": "jump-in", "value": "yes"},
    "game/gentle": {"player": "East", "gentle": True},
    "game/names": {"player": "East", "name": "Eve"},
    "game/dares": {"number": 1},
    "game/dares/0/outcome": {"outcome": "done"},
    "game/undo": {},
    "games": {"game": "dare", "players": ["A", "B"], "seats": ["north", "south"], "rules": {}, "mode": "pad"},
    "decks": {"name": "Ours", "dares": [{"text": "Hop."}]},
}
OPTIONAL = {"round", "step", "was", "number", "seats", "rules", "mode", "id", "revision"}
VALUES = (True, 2, 2.5, "two", [2], {"two": [2]})


def malformed(body):
    """Each field left out, or of each other type, and bodies that are no JSON object."""
    yield from ("[]", "2", '"two"', "null", "{", b"\xff\xfe{", '{"two": "\\ud800"}', "[" * 5000)
    for name, good in body.items():
        yield from (json.dumps({**body, name: value}) for value in VALUES if type(value) is not type(good))
        if isinstance(good, list):
            yield json.dumps({**body, name: [2]})
        if name not in OPTIONAL:
            yield json.dumps({field: value for field, value in body.items() if field != name})


@pytest.mark.parametrize("path", REQUESTS)
def test_a_malformed_request_is_refused_in_words_and_changes_nothing(table, client, shown, path):
    game = table.deal(f"{CARDS} / East counts 1 / South counts 1 / round / South deals / starter r3 / {BUSY}")
    body = REQUESTS[path] | ({"id": game.id, "revision": game.revision} if path.startswith("game/") else {})
    before = shown(), client.get("/api/decks").json
    for data in malformed(body):
        response = client.post(f"/api/{path}", data=data)
        assert (response.status_code, response.json["error"][-1]) == (400, "."), data
    assert (shown(), client.get("/api/decks").json) == before
    assert client.post(f"/api/{path}", json=body).status_code == 200
