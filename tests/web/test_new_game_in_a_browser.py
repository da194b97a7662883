"""The start page, and what must be legible on a phone and a TV."""

from playwright.sync_api import expect

from scorekeeper.dares import Dare, Deck, Shelf
from tests.web.pointing import press, prompt
from tests.web.stand_in import CARDS

PHONE = {"width": 390, "height": 844}
TV = {"width": 1920, "height": 1080}
LONG = ["Maximiliana Featherstonehaugh-Cholmondel", "Great-grandfather Bartholomew the Second", "Bo"]

CUT_NAMES = """(names) => [...document.querySelectorAll("main :is(h1, h2, button, .name, .caption)")]
    .filter((node) => names.some((name) => node.textContent.includes(name)))
    .filter((node) => getComputedStyle(node).overflow !== "visible")
    .filter((node) => node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 4)
    .map((node) => node.outerHTML)"""


def test_rules_outlast_a_tap_on_a_tile_and_remembered_ones_are_shown(table, visit):
    page = visit("/new")
    page.get_by_text("House rules").click()
    page.get_by_role("switch", name="Gentle").check()
    page.get_by_role("spinbutton", name="Rounds").fill("3")
    page.get_by_label("Turning a die").check()
    page.get_by_role("radio", name="UNO Dare").check()
    page.get_by_role("switch", name="Stacking").check()
    page.get_by_role("radio", name="UNO Two to ten").check()
    press(page, "Start")
    expect(prompt(page)).to_be_attached()
    assert table.game.setup.written_rules == {"rounds": "3", "gentle": "yes", "stacking": "yes"}
    expect(visit("/new").locator("summary")).to_contain_text("Gentle · Stacking")
    expect(page.get_by_role("switch", name="Stacking")).to_be_visible()
    expect(visit("/rules").locator("#rules")).to_contain_text("Gentle. For everybody")


def test_on_a_phone_it_opens_at_the_top_under_a_solid_heading_with_links_for_fingers(page, visit):
    page.set_viewport_size(PHONE)
    expect(visit("/new").get_by_role("button", name="Keep these rules")).to_be_visible()
    page.evaluate("scrollTo(0, 400)")
    page.reload()
    expect(page.get_by_role("button", name="Keep these rules")).to_be_visible()
    assert page.evaluate("scrollY") == 0
    assert min(link.bounding_box()["height"] for link in page.locator("nav a").all()) >= 44
    assert page.locator(".go").evaluate("(node) => getComputedStyle(node).backgroundColor").startswith("rgb(")


def test_long_names_can_be_read_whole_on_a_phone(table, page, visit):
    page.set_viewport_size(PHONE)
    table.deal(f"game: dare / players: {', '.join(LONG)} / table | {LONG[0]} holds / Bo counts 3")
    expect(visit().locator(".tally")).to_be_visible()
    assert page.evaluate(CUT_NAMES, LONG) == []
    table.deal(f"game: dare / players: {', '.join(LONG)} / table r3 | {LONG[0]} holds ? ? | {LONG[0]} next")
    expect(page.get_by_role("button", name=f"UNO! {LONG[0]}")).to_be_visible()
    assert page.evaluate(CUT_NAMES, LONG) == []


def test_the_tv_shows_every_dare_under_way_whole(table, client, tap, page, visit):
    words = "Walk round the table backwards, and tell each player what you like best about them, in a whisper"
    Shelf(table.store).add(Deck("Long", tuple(Dare(f"{words} {number}.", 30) for number in range(5))))
    client.post("/api/games", json={"game": "dare", "players": ["A", "B"], "deck": "Long"})
    table.deal(f"{CARDS} / South deals / starter r3")
    page.set_viewport_size(TV)
    visit("/tv")
    for count, player in enumerate(("North", "South", "East", "North", "South"), start=1):
        tap("actions", line=f"{player} plays red-dare")
        tap("dares")
        tap(f"dares/{count - 1}/timer")
        expect(page.get_by_role("timer")).to_have_count(count)
        expect(page.locator(".call.dare").last).to_be_in_viewport(ratio=0.98)
