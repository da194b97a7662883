"""A tap counts once, and nothing is discarded unasked."""

import pytest
from playwright.sync_api import expect

from scorekeeper.dares import Dare, Deck, Shelf
from scorekeeper.events import Notice
from tests.web.pointing import press, prompt, total
from tests.web.stand_in import CARDS, DARED, DEALT, DICE

PHONE = {"width": 390, "height": 844}
OUT = f"{CARDS} / table r3 | North holds ? | East holds ? ? ? ? | South holds ? | North next / North plays r1"

# Clicks, waits for the page to be drawn again, and gives what a second tap on that spot would hit. The page's timers
# stand still meanwhile, so the second tap comes within the pause however slow the machine is.
TAP_AND_AIM_AGAIN = """async (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const timer = window.setTimeout;
    window.setTimeout = (run, ms) => (ms >= 250 && ms <= 1000 ? 0 : timer(run, ms));
    button.click();
    while (button.isConnected) await new Promise((resolve) => timer(resolve, 10));
    const buttons = [...document.querySelectorAll("main button")];
    const live = buttons.filter((one) => getComputedStyle(one).pointerEvents !== "none");
    return [document.elementFromPoint(x + width / 2, y + height / 2).closest("button") !== null, live.length];
}"""


@pytest.mark.parametrize(
    ("record", "label"),
    [
        (DEALT, "Play Red 1"),
        (f"{CARDS} / South deals / starter r3", "Draw"),
        (DARED, "Draw two"),
        (DARED, "Failed"),
        (f"{CARDS} / East counts 1 / South counts 1", "Next round"),
    ],
)
def test_the_second_half_of_a_double_tap_finds_no_button(table, client, visit, record, label):
    table.deal(record)
    if label == "Failed":
        client.post("/api/game/dares", json={})
    steps = len(table.game.log)
    button = visit().get_by_role("button", name=label, exact=True)
    assert button.evaluate(TAP_AND_AIM_AGAIN) == [False, 0]
    assert len(table.game.log) == steps + 1


def test_a_new_game_asks_first_and_history_resumes_the_old_one(table, visit):
    first = table.deal(f"{DEALT} / North adjusts 7")
    page = visit("/new")
    press(page, "Start")
    expect(page.get_by_role("dialog")).to_contain_text("A game is under way")
    press(page, "Cancel")
    assert table.game is first
    press(page, "Start", "Start the new game")
    expect(total(page, "North")).to_have_text("0")
    press(visit(f"/history/{first.id}"), "Resume")
    expect(total(page, "North")).to_have_text("7")


def test_a_new_round_with_a_hand_uncounted_asks_first(table, visit):
    table.deal(f"{OUT} / East counts 5")
    page = visit()
    press(page, "Put right", "Begin a new round")
    expect(page.get_by_role("dialog")).to_contain_text("Not every hand is counted: South.")
    assert table.game.state.out == "North"
    press(page, "Go ahead")
    expect(prompt(page)).to_contain_text("Round 2")


def test_the_second_screen_to_save_a_deck_is_told(table, client, visit):
    Shelf(table.store).add(Deck("Ours", (Dare("Hop."),)))
    page = visit("/dares")
    press(page, "Ours")
    expect(page.get_by_role("heading", name="Ours")).to_be_visible()
    client.put("/api/decks", json={"name": "Ours", "dares": [{"text": "Hop."}, {"text": "Sing."}]})
    press(page, "Save the deck")
    expect(page.get_by_role("dialog")).to_contain_text("Ours was changed on another screen")
    assert len(Shelf(table.store).deck("Ours").dares) == 2


def test_the_deck_in_use_is_renamed_and_deleting_it_says_that_it_is_in_use(table, client, visit):
    Shelf(table.store).add(Deck("Ours", (Dare("Hop."),)))
    client.post("/api/games", json={"game": "dare", "players": ["A", "B"], "deck": "Ours"})
    page = visit("/dares")
    press(page, "Ours")
    expect(page.get_by_label("Name of the deck")).to_have_value("Ours")
    page.get_by_label("Name of the deck").fill("Sunday")
    press(page, "Save the deck")
    expect(page.get_by_role("alert")).to_have_text("Saved Sunday.")
    press(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text("The game in play draws its dares from it")


def test_a_hand_outlasts_a_failed_network_and_close_and_is_warned_about_before_it_counts(table, page, visit):
    table.deal(OUT)
    page.set_viewport_size(PHONE)
    press(visit(), "Count East’s hand", "Tap the cards in", "Red 1", "Red 1", "Red 2")
    expect(page.get_by_role("button", name="That’s the hand")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("should have 4, and so far it has 3")
    page.route("**/api/game/hand?ask", lambda route: route.abort())
    press(page, "Red 3", "That’s the hand")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("not answering")
    page.unroute("**/api/game/hand?ask")
    press(page, "Close", "Count East’s hand", "Go on with the hand", "That’s the hand")
    expect(total(page, "North")).to_have_text("7")


def test_taking_a_photo_opens_a_phones_camera(table, visit):
    table.deal(OUT)
    press(page := visit(), "Count East’s hand")
    expect(page.get_by_label("Take a photo")).to_have_attribute("capture", "environment")


def test_an_empty_target_shows_the_one_that_will_hold(visit):
    page = visit("/new")
    expect(page.get_by_label("Target")).to_have_attribute("placeholder", "200")
    page.get_by_text("House rules").click()
    page.get_by_label("Scoring").select_option("wins")
    expect(page.get_by_label("Target")).to_have_attribute("placeholder", "3")


def test_a_round_after_a_tie_is_called_a_tie_break(table, visit):
    table.deal(f"{DICE} / rounds: 2 / South counts 9 / round / North counts 9 / round")
    expect(prompt(visit())).to_contain_text("Tie-break · round 3")


def test_an_earlier_count_is_corrected_and_undo_says_what_it_undid(table, visit):
    table.deal(f"{DICE} / South counts 81 / round / North counts 2 / round")
    press(page := visit(), "Put right", "Correct a count", "Round 1: 81 for South")
    page.get_by_label("Points").fill("18")
    press(page, "Score it")
    expect(total(page, "North")).to_have_text("18")
    press(page, "Undo")
    expect(page.get_by_role("alert")).to_have_text("Undone: South is left with 18 points")


def test_the_tv_shows_that_the_referee_was_blind(table, visit):
    table.deal(DEALT, watched=True)
    page = visit("/tv")
    with table.hold() as game:
        game.record(Notice("blind", "I could not see the table for a while."))
    expect(page.locator("#calls .notice")).to_have_text("I could not see the table for a while.")
