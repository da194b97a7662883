"""The table's page in Chromium."""

import pytest
from playwright.sync_api import expect

from scorekeeper.dares import Dare, Deck, Shelf
from scorekeeper.faces import Face
from scorekeeper.views import Piece, View
from tests.web.pointing import press, prompt, total
from tests.web.stand_in import CARDS, DARED, DEALT, PICTURE

RECORD_SPEECH = """
    window.said = [];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
    speechSynthesis.speak = ({ text }) => said.push(text);
"""
RECORD_CHIMES = """
    window.notes = 0;
    speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: false }];
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
"""


def pick(page, *faces):
    press(page.get_by_role("dialog"), *faces)


def test_with_nothing_in_view_it_shows_how_to_aim_and_offers_the_demo(table, visit):
    page = visit()
    expect(page.get_by_role("heading", name="Point the camera at the table")).to_be_visible()
    with page.expect_response("**/api/source"):
        press(page, "Watch the demo")
    assert table.chosen == ["demo"]
    table.show(view=View((Piece((90, 90), 40, face=Face.named("red-5")),), (640, 480)), state="waiting")
    expect(page.locator("#aim")).to_be_hidden()
    expect(page.locator("#readings .face.red")).to_be_visible()
    expect(page.locator("#camera-status")).to_have_text("Waiting for a hand to leave")


def test_a_game_of_dice_is_kept_by_taps_alone(visit):
    page = visit()
    page.get_by_role("link", name="New game").click()
    page.get_by_role("radio", name="Taps").check()
    page.get_by_label("Target").fill("20")
    press(page, "Start", "Player 1 rolls")
    pick(page, "Red 1", "Red 2", "Blue 2", "Wild", "Green Draw One")
    press(page, "Player 2 rolls")
    pick(page, "Red 4", "Red 5", "Blue 1", "Blue 5", "Yellow 3")
    press(page, "Starter")
    pick(page, "Red 3")
    expect(prompt(page)).to_contain_text("Whoever is next may go")
    press(page, "Player 1 starts", "Play Red 1", "Play Red 4", "Play Red 2", "Play Red 5", "Play Wild", "Blue")
    expect(page.get_by_role("group", name="The face to match")).to_have_text("Blue")
    press(page, "Play Blue 1", "Play Blue 2")
    expect(page.locator(".badge", has_text="Say UNO!")).to_be_visible()
    press(page, "UNO! Player 1")
    expect(page.locator(".badge", has_text="Say UNO!")).to_be_hidden()
    press(page, "Draw", "Re-roll")
    pick(page, "Green 2", "Red 1", "Red 4")
    press(page, "Play Green 2", "Play Green Draw One", "Draw 1", "Re-roll")
    pick(page, "Wild", "Red 1", "Red 4")
    expect(prompt(page)).to_contain_text("Player 1Wins the game!")
    expect(total(page, "Player 1")).to_have_text("55")
    press(page, "Rematch")
    expect(total(page, "Player 1")).to_have_text("0")


def test_a_face_is_corrected_and_that_is_undone_and_redone(table, visit):
    table.deal(DEALT, watched=True)
    page = visit()
    second_die = page.get_by_role("list", name="North’s dice").get_by_role("button").nth(1)
    second_die.click()
    pick(page, "Blue 7")
    expect(second_die).to_have_accessible_name("Correct Blue 7")
    press(page, "Undo")
    expect(second_die).to_have_accessible_name("Correct Blue 2")
    page.keyboard.press("Control+y")
    expect(second_die).to_have_accessible_name("Correct Blue 7")


@pytest.mark.parametrize(
    ("verdict", "turn", "last_foul"),
    [
        ("Taken back", "North", "(taken back)"),
        ("Let it stand", "South", "(it stands)"),
        ("That was no foul", "South", None),
    ],
)
def test_a_foul_is_shown_with_its_pictures_and_settled(table, visit, verdict, turn, last_foul):
    table.deal(DEALT, watched=True)
    page = visit()
    table.see()
    with page.expect_response("**/api/game/pictures/*") as picture:
        table.see("blue-2")
    assert picture.value.body() == PICTURE
    expect(page.locator(".foul h2")).to_have_text("Blue 2 matches neither red nor 3.")
    expect(page.locator(".foul figure:has(.ring)")).to_have_text(["Before", "After"])
    press(page, verdict)
    expect(page.locator(".foul")).to_be_hidden()
    expect(prompt(page).get_by_role("heading")).to_have_text(turn)
    expect(page.locator("#ticker .quiet")).to_contain_text([last_foul] if last_foul else [])


def test_on_a_phone_a_fouls_card_is_large_and_clear_of_its_ring(table, visit, page):
    table.deal(f"{CARDS} / South deals / starter r3", watched=True)
    table.see()
    table.see("blue-2")
    page.set_viewport_size({"width": 390, "height": 844})
    after = visit().locator(".foul figure").last
    expect(after).to_be_visible()
    card = 0.12 * after.locator("image").bounding_box()["width"]  # as tall as one usually is in the picture
    assert 80 < card < after.locator(".ring").bounding_box()["width"] / 1.3


def test_a_question_is_answered_with_another_face(table, visit):
    game = table.deal(DEALT, watched=True)
    table.see("red-1", sure=False)
    page = visit()
    press(page, "Another")
    pick(page, "Green 3")
    expect(page.locator(".question")).to_be_hidden()
    assert str(game.state.top) == "green-3"


def test_a_missed_uno_is_caught(table, visit):
    table.deal(f"{CARDS} / table r3 | North holds ? ? | North next / North plays r5", watched=True)
    page = visit()
    press(page, "Catch North")
    pick(page, "South")
    expect(prompt(page)).to_contain_text("NorthDraw 2")


def test_a_dare_is_timed_and_done_and_the_next_fails_turns_later(table, client, visit):
    Shelf(table.store).add(Deck("Quick", (Dare("Blink.", 1),)))
    client.post("/api/games", json={"game": "dare", "players": ["A", "B"], "deck": "Quick"})
    table.deal(DARED, watched=True)
    page = visit()
    press(page, "Do the dare", "Start 1 second")
    expect(page.locator(".call.dare h2")).to_have_text("Blink.")
    expect(page.get_by_role("timer")).to_have_text("Time!")
    press(page, "Done")
    expect(page.locator(".call.dare")).to_be_hidden()
    table.see("blue-dare")
    press(page, "Do the dare")
    expect(prompt(page)).to_contain_text("EastPlay a match")
    table.see("blue-4")
    expect(prompt(page)).to_contain_text("SouthPlay a match")
    press(page, "Failed")
    expect(prompt(page)).to_contain_text("NorthDraw 2")


def test_a_score_pad_counts_a_number_and_a_photo(table, client, visit):
    client.post("/api/games", json={"game": "dare", "players": ["North", "East", "South"], "mode": "pad"})
    table.photo = View(tuple(Piece((9, 9), 90, face=Face.named(name)) for name in ("red-7", "wild")), (640, 480))
    page = visit()
    press(page, "North", "Count East’s hand")
    page.get_by_label("Points").fill("12")
    press(page, "Score it")
    expect(total(page, "North")).to_have_text("12")
    press(page, "Count South’s hand")
    page.get_by_label("Take a photo").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"words"})
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    page.get_by_label("Take a photo").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": PICTURE})
    pick(page, "Blue Skip", "That’s the hand")
    expect(total(page, "North")).to_have_text("89")
    press(page.locator(".tally"), "Correct Red 7")
    pick(page, "Red 1")
    expect(total(page, "North")).to_have_text("83")
    press(page, "Next round")
    expect(prompt(page)).to_contain_text("Round 2 · first to 500Who went out?")


def test_pausing_adjusting_taking_the_table_and_reading_the_rules(table, visit):
    table.deal(DEALT.replace("North starts", "must-play: yes"), watched=True)
    page = visit()
    press(page, "Pause")
    expect(page.locator("#camera-status")).to_have_text("Paused")
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("If you hold a match, you must play.")
    press(page, "Close", "Put right", "Adjust a score")
    page.get_by_label("Points to add").fill("-5")
    page.get_by_label("Note").fill('<b>"late"</b> #2')
    press(page, "Adjust")
    expect(total(page, "North")).to_have_text("-5")
    expect(page.locator("#ticker")).to_have_text('North gets -5: <b>"late"</b> #2')
    table.deal(f"{DEALT} / North plays r1 / South draws 1")
    expect(prompt(page)).to_contain_text("Re-roll")
    press(page, "Put right", "Take the table as it is")
    expect(prompt(page)).to_contain_text("Whoever is next may go")


def test_turns_and_fouls_are_spoken_unless_switched_off_and_hints_light_the_dice(table, page, visit):
    table.deal(DEALT, watched=True)
    page.add_init_script(RECORD_SPEECH)
    visit("/settings")
    page.get_by_role("switch", name="Fouls").uncheck()
    page.get_by_role("switch", name="Hints").check()
    visit()
    expect(page.locator(".playable")).to_have_count(3)
    table.see("blue-2")
    expect(page.locator("#announcer")).to_contain_text("North plays Blue 2. Foul! Blue 2 matches neither red nor 3.")
    expect(prompt(page)).not_to_contain_text("South")
    press(page, "Let it stand")
    expect(prompt(page)).to_contain_text("South")
    assert page.evaluate("said.filter(Boolean)") == ["South’s turn."]


def test_with_no_voice_of_its_own_a_browser_chimes(table, page, visit):
    table.deal(DEALT)
    page.add_init_script(RECORD_CHIMES)
    press(visit(), "Play Red 1")
    expect(prompt(page)).to_contain_text("South")
    assert page.evaluate("notes") == 1


def test_a_page_that_slept_catches_up(table, visit):
    table.deal(DEALT, watched=True)
    page = visit()
    expect(prompt(page)).to_contain_text("North")
    set_hidden = """value => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(set_hidden, True)
    table.see("red-1")
    page.evaluate(set_hidden, False)
    expect(prompt(page)).to_contain_text("South")
