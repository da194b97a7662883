"""A dialog stays open on one screen while the game goes on from another."""

from playwright.sync_api import expect

from tests.web.pointing import press, prompt, total
from tests.web.stand_in import CARDS


def test_a_count_that_was_left_open_goes_to_the_round_that_it_was_opened_for(table, tap, visit):
    table.deal(f"{CARDS} / table | North holds / South counts 5")
    press(page := visit(), "Count East’s hand")
    for line in ("round", "table | South holds", "East counts 7", "North counts 1"):
        tap("actions", line=line)
    page.get_by_label("Points").fill("30")
    press(page, "Score it")
    expect(total(page, "North")).to_have_text("35")
    expect(total(page, "South")).to_have_text("8")


def test_a_card_that_was_being_picked_counts_after_a_phone_names_the_colour_and_calls_uno(table, tap, visit):
    table.deal(f"{CARDS} / table r3 | North holds ? ? | North next / North plays wild")
    press(page := visit(), "Play")
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text("East: Play")
    tap("colour", colour="blue")
    tap("actions", line="North calls uno")
    press(page.get_by_role("dialog"), "Blue 5")
    expect(prompt(page)).to_contain_text("South")
    expect(page.locator("#story")).to_contain_text("East plays")


def test_a_phone_follows_its_player_to_a_new_name_though_it_was_closed(table, tap, visit):
    table.deal(f"{CARDS} / South deals / starter r3")
    press(page := visit(), "Players", "I am…", "I am East")
    expect(prompt(page)).to_contain_text("This screen is East’s")
    tap("names", player="East", name="Eve")
    expect(prompt(page)).to_contain_text("This screen is Eve’s")
    page.goto(table.address + "/rules")
    tap("names", player="Eve", name="Evie")
    expect(prompt(visit())).to_contain_text("This screen is Evie’s")


def test_the_winner_of_an_earlier_round_is_corrected_after_a_warning(table, client, tap, visit):
    start = {"game": "dare", "players": ["Ann", "Bo"], "mode": "pad", "rules": {"target": 50}}
    client.post("/api/games", json=start)
    for line in ("table | Ann holds", "Bo counts 30", "round", "Ann counts 20", "round", "Bo counts 25"):
        tap("actions", line=line)
    press(page := visit(), "Put right", "Correct a round", "Round 1: Ann went out")
    page.get_by_label("Who went out").select_option("Bo")
    page.get_by_label("Points left in Ann’s hand").fill("30")
    press(page, "Correct it")
    press(page.get_by_role("dialog", name="That makes Bo the winner after round 2, in place of Ann."), "Correct it")
    expect(prompt(page)).to_contain_text("BoWins the game!")


def test_a_child_is_made_gentle_in_mid_game_and_tries_again(table, visit):
    table.deal(f"{CARDS} / South deals / starter r3 / North plays b5")
    page = visit()
    expect(page.get_by_role("group", name="Moves").get_by_role("button")).to_have_text(["East: Play", "East: Draw"])
    press(page, "Players", "Gentle for…", "Gentle for North")
    expect(prompt(page)).to_contain_text("OopsPlay a match, or draw")
    press(page, "Play", "Red 5")
    expect(prompt(page)).to_contain_text("East")
    assert [len(hand) for hand in table.game.state.hands] == [6, 7, 7]
