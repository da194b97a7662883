"""Flip, No Mercy, places and partners: whole games by taps, History, and what is said of the camera."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from scorekeeper.setup import Setup
from tests.calibration.sets import laid_out
from tests.web.apps import create_app
from tests.web.pointing import press, prompt, total
from unoref.live.table import LiveTable
from vision.photos import encode_jpeg

PHONE, TV = {"width": 390, "height": 844}, {"width": 1920, "height": 1080}
FOUR = ["Ann", "Bo", "Cy", "Di"]


@pytest.fixture
def screens(table, new_page):
    """A phone on the start page, and the TV."""
    table.open()
    phone, tv = new_page(viewport=PHONE), new_page(viewport=TV)
    phone.goto(f"{table.address}/new")
    tv.goto(f"{table.address}/tv")
    return phone, tv


def start(page, title, *, target, cards_each):
    page.get_by_role("radio", name=title).check()
    expect(page.get_by_role("radio", name="Camera")).to_be_enabled()
    page.get_by_role("radio", name="Taps").check()
    press(page, "Add a player")
    for number, name in enumerate(FOUR[:3], start=1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    page.get_by_label("Target").fill(str(target))
    page.get_by_label("Cards each").fill(str(cards_each))
    press(page, "Start", "Dealer", "Cy", "Starter", "Red 3")


def tile(page, player):
    return page.locator(".player", has=page.get_by_role("heading", name=player, exact=True))


def test_a_whole_game_of_flip(screens, axe):
    phone, tv = screens
    start(phone, "UNO Flip", target=100, cards_each=3)
    expect(prompt(tv)).to_contain_text("Light side")
    press(phone, "Play", "Red Flip")
    expect(prompt(tv)).to_contain_text("Turn the piles and hands to the dark sideDark side")
    press(phone, "New top card")
    expect(phone.get_by_role("button", name="Red 4")).to_have_count(0)
    press(phone, "Pink 4", "Play", "Teal 5")
    expect(tv.locator(".foul h2")).to_have_text("Teal 5 matches neither pink nor 4.")
    press(phone, "Taken back", "Play", "Wild Draw Color", "Teal")
    expect(prompt(tv)).to_contain_text("CyDraw until teal comes")
    assert axe(phone) == []
    press(phone, "Draw how many?", "2", "Play", "Teal Skip Everyone", "Play", "Teal 1")
    press(phone, "Count Bo’s hand", "Tap the cards in", "Wild", "Purple Draw Five", "That’s the hand")
    press(phone, "Count Cy’s hand")
    expect(phone.get_by_text("Take a photo")).to_have_count(1)
    phone.get_by_label("Points").fill("45")
    press(phone, "Score it")
    for page in screens:
        expect(prompt(page)).to_contain_text("AnnWins the game!")
        expect(total(page, "Ann")).to_have_text("105")


def test_a_whole_game_of_no_mercy(screens, axe):
    phone, tv = screens
    start(phone, "UNO No Mercy", target=300, cards_each=9)
    press(phone, "Play", "Red Draw Four", "Stack", "Wild Draw Six", "Stack", "Wild Draw Ten", "Blue")
    expect(prompt(tv)).to_contain_text("AnnDraw 20, or stack +10 or moreStack +20")
    expect(tile(tv, "Ann")).to_contain_text("17 short of 25")
    assert axe(phone) == []
    press(phone, "Draw 20")
    expect(tile(tv, "Ann")).to_have_text("Ann0Out")
    press(phone, "Draw several…", "3", "Play", "Wild Color Roulette", "Green", "Draw how many?", "13")
    expect(tile(tv, "Cy").locator(".alarm")).to_have_text("4 short of 25")
    press(phone, "Play", "Green Discard All", "Bo sheds…", "9", "Count Cy’s hand")
    phone.get_by_label("Points").fill("180")
    press(phone, "Score it")
    for page in screens:
        expect(prompt(page)).to_contain_text("BoWins the game!")
        expect(total(page, "Bo")).to_have_text("430")


@pytest.mark.parametrize(
    ("record", "sign"),
    [
        ("game: flip / players: A, B / B deals / starter r3 / A plays red-flip / top pink-4", "Dark side"),
        ("game: no-mercy / players: A, B, C / starter r3 / A plays red-discard / A sheds 2", "21 short of 25"),
        ("game: no-mercy / players: A, B, C / mode: pad / B is out", "Out"),
    ],
)
def test_an_edition_is_stored_replayed_exported_and_imported(table, client, record, sign):
    game = table.deal(record)
    last = client.get(f"/api/games/{game.id}/steps/{len(game.log) - 1}").json
    assert sign in [shown["text"] for shown in last["after"]["signs"]]
    exported = client.get(f"/api/games/{game.id}/export.txt").data
    assert record.split(" / ")[-1] in exported.decode()
    again = client.post("/api/games/import?again", data=exported).json["id"]
    assert client.get(f"/api/games/{again}/export.txt").data == exported
    assert record.split(" / ")[-1] in client.get(f"/api/games/{again}/export.csv").text
    assert client.get("/rules").status_code == 200


def test_the_card_that_a_flip_turned_up_can_be_corrected(table, tap, shown):
    table.deal("game: flip / players: A, B / B deals / starter r3 / A plays red-flip / top wild")
    assert not shown()["needs_colour"]
    tap("face", position=0, face="teal-9")
    assert shown()["line"] == ["teal-9"]


def test_places_on_the_pad(client, tap, shown):
    client.post("/api/games", json={"game": "uno", "players": FOUR, "mode": "pad", "rules": {"play-on": "yes"}})
    for player, still_in in (("Cy", FOUR), ("Ann", ["Ann", "Bo", "Di"]), ("Di", ["Bo", "Di"])):
        moves = {move["label"]: move["line"] for move in shown()["moves"]}
        assert list(moves) == still_in
        tap("actions", line=moves[player])
    assert [(sign["player"], sign["text"]) for sign in shown()["signs"]][:2] == [
        ("Ann", "2nd place"),
        ("Cy", "1st place"),
    ]
    (past,) = client.get("/api/games").json["games"]
    assert (past["winner"], past["totals"]) == ("Cy", {"Ann": 2, "Bo": 0, "Cy": 3, "Di": 1})


def test_partners_on_the_pad_share_a_corrected_round_and_the_win(table, client, tap, shown):
    rules = {"partners": "yes", "target": "50"}
    client.post("/api/games", json={"game": "flip", "players": FOUR, "mode": "pad", "rules": rules})
    tap("actions", line="table | Cy holds")
    assert list(shown()["should_hold"]) == ["Bo", "Di"]
    assert tap("rounds/1", winner="Di", hands={"Ann": 20, "Cy": 40}).status_code == 200
    assert shown()["prompt"] == {"headline": "Bo and Di", "detail": "Win the game!"}
    history = client.get("/api/games").json
    assert history["games"][0]["winners"] == ["Bo", "Di"]
    assert {career["player"]: career["wins"] for career in history["players"]} == {"Ann": 0, "Bo": 1, "Cy": 0, "Di": 1}
    assert {rivalry["players"][0] for rivalry in history["head_to_head"]} == {"Bo", "Di"}


def test_a_rematch_drops_partners_if_the_table_is_odd(table, client):
    table.deal("game: uno / players: A, B, C, D / partners: yes / D leaves")
    client.post("/api/games/rematch")
    assert (table.game.setup.players, table.game.setup.written_rules) == (("A", "B", "C"), {})


def test_the_table_restarts_on_an_edition_and_reads_a_photo_of_a_hand(tmp_path, monkeypatch):
    monkeypatch.setattr("vision.sources.cameras.cameras", list)
    with closing(LiveTable(tmp_path)) as table:
        table.start(Setup.checked("no-mercy", FOUR), watched=False)
        create_app(table).test_client().post("/api/game/actions", json={"line": "starter red-3"})
    with closing(LiveTable(tmp_path)) as table:
        client = create_app(table).test_client()
        assert client.get("/api/game").json["game"] == "no-mercy"
        assert [client.get(page).status_code for page in ("/camera", "/teach", "/api/phone/advice")] == [200] * 3
        photo = encode_jpeg(laid_out("red-draw4 wild-draw10", game="no-mercy")[0])
        pieces = client.post("/api/photo", data=photo).json["pieces"]
        assert {piece["face"] for piece in pieces} == {"red-draw4", "wild-draw10"}
        table.choose("demo")
        assert client.get("/api/game").json["game"] == "no-mercy"
