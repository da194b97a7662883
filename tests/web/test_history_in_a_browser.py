"""What History's pages say of an evening on which people came and went."""

from playwright.sync_api import expect

EVENING = """game: dare\nplayers: Mia, Tom\nTom counts 300\nLeo joins after Mia\nMia leaves
Tom adjusts -5 "a missed card"\nround\nLeo counts 18\ncorrected from Leo counts 81\nfinish"""
TOLD = "First to 500. Leo joined after round 1. Mia left after round 1. Finished early."


def test_the_list_the_page_and_the_recap_explain_a_winner_with_fewer_points(client, visit):
    client.post("/api/games/import", data="game: dare\nplayers: Mia, Tom\ndate: 2024-03-01\nfinish")
    client.post("/api/games/import", data=EVENING)
    page = visit("/history")
    expect(page.locator("#games h2")).to_have_text(["Tom won in 2 rounds", "No round was played"])
    expect(page.locator("#games li").first).to_contain_text(TOLD)
    expect(page.locator("#careers tr", has_text="Mia")).to_contain_text("left 1")

    page.locator("#games a").first.click()
    expect(page.locator("#story li")).to_contain_text(
        [
            "“Leo is left with 81 points” became “Leo is left with 18 points”",
            "After round 1: -5 for Tom (a missed card)",
        ]
    )
    expect(page.locator("#rounds tr", has_text="Tom").locator("td")).to_have_text(["–", "-5", "18", "13"])
    assert f"Tom wins! Tom 13, Leo 0, Mia 300. {TOLD}" in page.locator("#recap canvas").get_attribute("aria-label")
