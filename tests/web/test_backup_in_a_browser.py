from playwright.sync_api import expect

from tests.unoref.test_backup import evening
from tests.unoref.test_commands import serving
from tests.web.pointing import press


def test_back_up_and_restore_on_the_settings_page(page, axe, tmp_path):
    def restore(name):
        page.get_by_label("Restore").set_input_files(tmp_path / name)
        press(page.get_by_role("dialog"), "Restore")

    (tmp_path / "notes.txt").write_text("no backup")
    with serving(evening(tmp_path / "data", "Annabel")) as (_, address):
        page.goto(f"{address}/settings")
        with page.expect_download() as saved:
            page.get_by_role("link", name="Back up").click()
        saved.value.save_as(tmp_path / "kept.zip")
        assert page.request.delete(f"{address}/api/games/1").ok
        restore("notes.txt")
        expect(page.get_by_role("alert")).to_contain_text("not a backup")
        restore("kept.zip")
        expect(page.get_by_text("Restored 1 game")).to_be_visible(timeout=90_000)
        assert axe(page) == []
        page.get_by_role("link", name="Open History").click()
        expect(page.locator("#games")).to_contain_text("Annabel")
