"""Merging, picking, filtering and correcting, as a person does."""

from playwright.sync_api import expect

from tests.web.pointing import press
from tests.web.test_family import CUP_GAME, LIA_WINS


def test_two_spellings_are_merged_picked_filtered_and_corrected(client, visit):
    for record in (LIA_WINS, CUP_GAME):
        client.post("/api/games/import", data=record.replace(" / ", "\n"))
    page = visit("/history/players")
    press(page, "Merge: Lia", "Lía", "Picture: Lía", "owl")
    expect(page.locator(".person", has=page.locator("[data-picture=owl]")).first).to_contain_text("Lia became Lía")

    press(visit("/new"), "Seat Lía")
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("Lía")

    visit("/history").get_by_text("Filter and export").click()
    page.get_by_role("combobox", name="Player").select_option("Tom")
    expect(page.locator("#games h2")).to_have_text(["Lía won"])
    assert page.get_by_role("link", name="Save the games").get_attribute("href").endswith("games.csv?player=Tom")

    page.locator("#games a").click()
    press(page, "Correct", "Correct a count", "Round 1: 60 for Tom")
    page.get_by_label("Points").fill("66")
    press(page, "Score it")
    expect(page.locator("#story")).to_contain_text("The totals were Lia 60, Tom 0.")
    page.go_back()
    expect(page.locator("#games li")).to_have_count(1)
    expect(page.locator("#games li")).to_contain_text("Corrected afterwards")
