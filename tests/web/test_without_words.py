"""The turn and a foul as pictures, for every game."""

import pytest
from playwright.sync_api import expect

from tests.web.stand_in import CARDS, DEALT

BEGUN = f"{CARDS} / South deals / starter r3"
FLIP, NO_MERCY = (BEGUN.replace("dare", game) for game in ("flip", "no-mercy"))
DRAW_FOUR = f"{BEGUN} / North plays wild-draw4 blue"
OUT = f"{CARDS} / table r5 | North holds"
MISMATCH = f"{BEGUN} / North plays b2"


def play(colours, symbols, faces):
    return {"do": "play", "colours": colours, "symbols": symbols, "faces": faces}


def draw(count, until=None):
    return {"do": "draw", "count": count, "until": until}


RED_OR_3 = play(["red"], ["3"], ["wild"])


@pytest.mark.parametrize(
    ("record", "players", "options"),
    [
        (CARDS, [], [{"do": "deal"}]),
        (BEGUN, ["North"], [RED_OR_3, draw(1)]),
        (f"{BEGUN} / North plays wild green", ["East"], [play(["green"], [], ["wild"]), draw(1)]),
        (DRAW_FOUR, ["East"], [draw(4)]),
        (f"{BEGUN} / North plays red-dare", ["East"], [draw(2), {"do": "dare"}]),
        (f"{DEALT} / North plays r1", ["South"], [play(["red"], ["1"], ["wild"]), draw(1)]),
        (DEALT, ["North"], [RED_OR_3, {"do": "roll"}]),
        (f"{FLIP} / North plays red-flip", [], [{"do": "turn-over"}]),
        (f"{FLIP} / North plays red-flip / top pink-4", ["East"], [play(["pink"], ["4"], ["wild"]), draw(1)]),
        (f"{NO_MERCY} / North plays wild-draw6 red", ["East"], [draw(6), play([], [], ["wild-draw6", "wild-draw10"])]),
        (f"{NO_MERCY} / North plays wild-roulette blue", ["East"], [draw(1, "blue")]),
        (OUT, ["East", "South"], [{"do": "show"}]),
        (f"{OUT} / East counts 4 / South counts 5", ["North"], [{"do": "out"}]),
        (f"{OUT} / East counts 400 / South counts 500", ["North"], [{"do": "win"}]),
    ],
)
def test_the_cue_says_who_and_what(table, shown, record, players, options):
    table.deal(record)
    assert shown()["cue"] == {"players": players, "options": options, "foul": None}


def test_a_foul_is_told_with_what_should_have_happened(table, shown):
    table.deal(f"{BEGUN} / North plays wild green / East plays b2")
    assert shown()["cue"]["foul"] == {"player": "East", "face": "blue-2", "top": "wild", "colour": "green"}
    table.deal(f"{BEGUN} / South plays r2")
    cue = shown()["cue"]
    assert (cue["foul"]["player"], cue["foul"]["top"], cue["players"]) == ("South", None, ["North"])


def test_a_player_keeps_their_animal_at_another_table_and_no_two_share_one(table, client, shown):
    def animals():
        with client.get("/api/events") as stream:
            next(stream.response)
        return {player["name"]: player["picture"] for player in shown()["players"]}

    table.deal("game: uno / players: Ann, Bo / Bo counts 1")
    first = animals()
    table.deal("game: uno / players: Cy, Bo, Ann")
    assert animals().items() > first.items()
    client.post("/api/players/picture", json={"player": "Ann", "picture": first["Bo"]})
    assert len(set(animals().values())) == 3


def test_the_tv_draws_whose_turn_four_cards_and_the_two_that_do_not_match(table, visit):
    table.deal(DRAW_FOUR)
    tv = visit("/tv")
    expect(tv.locator(".cue [data-do=draw] .back")).to_have_count(4)
    lit = tv.locator(".player[aria-current] .animal").get_attribute("data-picture")
    expect(tv.locator(".whose .animal")).to_have_attribute("data-picture", lit)
    assert tv.locator(".cue").inner_text() == ""

    table.deal(MISMATCH)
    expect(tv.locator(".slip [data-sign=unequal]")).to_be_in_viewport(ratio=1)
    expect(tv.locator(".cue .task")).to_be_in_viewport(ratio=1)
    assert [face.get_attribute("aria-label") for face in tv.locator(".slip .face").all()] == ["Blue 2", "Red 3"]
