"""What the start page offers after a game has changed, and a deck that is renamed."""

import html
import json
import re

import pytest

from scorekeeper.dares import Dare, Deck, Shelf


@pytest.fixture
def offered(client):
    return lambda: json.loads(html.unescape(re.search("data-form='(.*?)'", client.get("/new").text)[1]))["preset"]


def test_it_offers_those_at_the_table_in_their_order(client, tap, offered):
    seats = ["north", "east", "south", "west"]
    client.post("/api/games", json={"game": "dare", "players": ["A", "B", "C", "D"], "seats": seats, "mode": "taps"})
    for line in ("A leaves", "E joins after C"):
        tap("actions", line=line)
    tap("names", player="B", name="Bo")
    tap("gentle", player="E", gentle=True)
    assert (offered()["players"], offered()["gentle"]) == (["Bo", "C", "E", "D"], ["E"])
    assert offered()["seats"] == ["east", "south", "southwest", "west"]
    tap("actions", line="A joins after Bo")
    assert (offered()["players"], offered()["seats"]) == (["A", "C", "E", "D", "Bo"], [])


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("actions", {"line": "K joins after A"}, "The table is full"),
        ("actions", {"line": '"" joins after A'}, "The name is blank"),
        ("actions", {"line": '"  " joins after A'}, "The name is blank"),
        ("names", {"player": "A", "name": " "}, "The name is blank"),
    ],
)
def test_an_eleventh_player_and_a_blank_name_are_told_why(table, tap, path, body, cause):
    table.deal("game: dare / players: A, B, C, D, E, F, G, H, I, J")
    assert cause in tap(path, **body).json["error"]


def test_every_game_keeps_its_deck_when_that_is_renamed_whatever_is_undone(table, client, tap, shown, offered):
    def dare():
        for line in ("table r3 | A next", "A plays red-dare"):
            tap("actions", line=line)
        tap("dares")
        return shown()["dares"][-1]["text"]

    Shelf(table.store).add(Deck("Ours", (Dare("Hop."),)))
    start = {"game": "dare", "players": ["A", "B"], "mode": "taps", "deck": "Ours"}
    put_aside = client.post("/api/games", json=start).json["id"]
    client.post("/api/games", json=start)
    tap("actions", line="C joins after B")
    client.put("/api/decks", json={"name": "Sunday", "was": "Ours", "dares": [{"text": "Hop."}]})
    client.post("/api/decks", json={"name": "Ours", "dares": [{"text": "Sing."}]})
    table.restart()
    assert tap("undo").json["undone"] == "C joins after B"
    assert (dare(), offered()["deck"]) == ("Hop.", "Sunday")
    client.post(f"/api/games/{put_aside}/resume")
    assert dare() == "Hop."
