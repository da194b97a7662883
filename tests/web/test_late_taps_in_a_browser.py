"""A dialog stays open on one screen while the game goes on from another."""

from playwright.sync_api import expect

from tests.web.pointing import press, total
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
