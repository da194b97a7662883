"""Sound that pages send, from the switch to the game: by the API, and from real Chromium with a file as microphone."""

import io
import time
import zipfile
from contextlib import closing, contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from scorekeeper.house_rules import HouseRules
from scorekeeper.setup import Setup
from tests.hearing.sounds import pcm, saying, write
from tests.scorekeeper.referee.cards.table import Table
from tests.vision.sources.stand_ins import until
from tests.web.apps import create_app
from tests.web.pointing import press
from tests.web.stand_in import PHONE
from unoref.live import network
from unoref.live.table import LiveTable
from vision.sources import cameras

TWO = ("north", "south")


@pytest.fixture
def live(tmp_path, monkeypatch):
    """A real table, but the views come from `live.cards`, and the clock stands just after the last of them."""
    monkeypatch.setattr(cameras, "cameras", list)
    monkeypatch.setattr(network, "home_addresses", lambda: ["127.0.0.1"])
    with closing(LiveTable(tmp_path / "data")) as table:
        table.choose("phone")
        table.start(Setup("dare", TWO, TWO, HouseRules(hand_size=3)), watched=True)
        with table.hold() as game:
            table.cards = Table(players=TWO, game=game)
        table.clock = lambda: table.cards.t + 1.5
        table.app = create_app(table)
        yield table


@pytest.fixture
def host(live):
    live.microphone = lambda: "dashboard"
    return live.app.test_client()


def plays(live, text):
    with live.hold():
        live.cards.plays(text)


def send(client, *words, sender="a"):
    return client.post(f"/api/sound?rate=16000&sender={sender}", data=pcm(saying(1.5, *words)))


def test_no_sound_is_taken_until_the_host_turns_listening_on(live, host):
    plays(live, "north wild")
    assert host.get("/api/listening").json["on"] is False
    assert send(host, ("blue", 0.3)).status_code == 409
    assert host.put("/api/listening", json={"on": True}, environ_base={"REMOTE_ADDR": PHONE}).status_code == 403
    host.put("/api/listening", json={"on": True})
    assert send(host, ("green", 0.3)).status_code == 204
    assert host.get("/api/listening").json == {
        "on": True,
        "microphone": "dashboard",
        "has_sound": True,
        "word": "green",
    }
    assert [call["word"] for call in host.get("/api/game").json["calls"]] == ["green"]


def test_one_page_is_the_microphone_and_a_stranger_never_is(host):
    host.put("/api/listening", json={"on": True})
    assert [send(host, sender=name).status_code for name in "aba"] == [204, 409, 204]
    assert host.post("/api/sound", data=b"\0\0", environ_base={"REMOTE_ADDR": PHONE}).status_code == 403


@pytest.mark.parametrize(
    ("query", "body", "status"), [("rate=5", b"\0\0", 400), ("", b"\0", 400), ("", b"\0" * 10**6, 413)], ids=range(3)
)
def test_what_is_not_sound_is_refused(host, query, body, status):
    host.put("/api/listening", json={"on": True})
    assert host.post(f"/api/sound?{query}", data=body).status_code == status


def test_the_dashboards_own_voice_is_no_player_but_a_player_may_talk_over_it(live, host):
    host.put("/api/listening", json={"on": True})
    plays(live, "north wild")
    host.post("/api/listening/announcement", json={"words": ["red"], "speaking": True})
    time.sleep(1.5)  # the sound that is sent next was recorded since
    send(host, ("red", 0.3))
    assert live.cards.game.state.colour is None
    send(host, ("blue", 0.3))
    assert live.cards.game.state.colour == "blue"


def test_no_sound_is_stored_even_in_a_problem_report(live, host, tmp_path):
    host.put("/api/listening", json={"on": True})
    plays(live, "north wild")

    def stored():
        return sum(path.stat().st_size for path in (tmp_path / "data").rglob("*"))

    before = stored()
    for _ in range(20):
        send(host, ("blue", 0.3))
    assert stored() - before < 20 * len(pcm(saying(1.5))) / 10
    members = zipfile.ZipFile(io.BytesIO(host.get("/api/problem-report").data)).infolist()
    assert {member.filename for member in members} == {"about.json", "replay.json", "record.txt"}
    assert sum(member.file_size for member in members) < 20_000


@contextmanager
def page_with_microphone(browser, sound, *, refused_by=None):
    """Chromium plays the file over and over. Only the whole browser can refuse as a person does."""
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={sound}", "--disable-gpu"]
    answer = "--deny-permission-prompts" if refused_by else "--use-fake-ui-for-media-stream"
    with closing(
        browser.browser_type.launch(executable_path=refused_by or browser.path, args=[*flags, answer])
    ) as launched:
        yield launched.new_context().new_page()


def test_a_spoken_colour_and_an_uno_reach_the_page(live, host, browser, page, axe, tmp_path):
    address = live.network.open(live.app, 0)
    sound = write(tmp_path / "table.wav", saying(4, ("blue", 0.5), ("uno", 2.3)), rate=48_000)
    with page_with_microphone(browser, sound) as device:
        device.goto(f"{address}/settings")
        page.goto(f"{address}/settings")
        page.get_by_role("switch", name="Listen for").check()
        expect(device.locator("#listening")).to_contain_text("Heard")
        assert axe(page) == []
        page.goto(address)
        plays(live, "north wild")
        expect(page.get_by_text("Heard blue. If not, tap")).to_be_visible()
        expect(page.locator("#listening")).to_be_visible()
        press(page, "Green")
        plays(live, "south green-1, north green-2")
        expect(page.locator(".badge.uno.called")).to_be_visible()
        assert live.cards.fouls == []


def test_the_first_run_offers_listening_once_with_one_tap(live, host, page, axe):
    live.start(Setup("dare", TWO, TWO), watched=True)
    page.goto(live.network.open(live.app, 0))
    offer = page.get_by_role("button", name="Listen for")
    expect(offer).to_be_visible()
    assert axe(page) == []
    assert "listening-offer" not in host.get("/tv").text
    offer.click()
    expect(page.locator("#listening")).to_be_visible()
    expect(offer).to_have_count(0)
    host.put("/api/listening", json={"on": False})
    assert "listening-offer" not in host.get("/").text


def test_a_colour_of_another_game_is_only_talk(live, host):
    host.put("/api/listening", json={"on": True})
    plays(live, "north wild")
    send(host, ("purple", 0.3))
    assert (live.cards.game.state.colour, host.get("/api/listening").json["word"]) == (None, None)
    assert "purple" not in host.get("/api/listening/words").json
    live.start(Setup("flip", TWO, TWO), watched=False)
    send(host, ("purple", 0.3))
    assert host.get("/api/listening").json["word"] == "purple"
    assert host.get("/api/listening/words").json["purple"] == 0
    assert host.post("/api/listening/words/mauve").status_code == 404


def test_after_a_catch_the_referee_says_what_it_heard(live, host, browser, tmp_path):
    address = live.network.open(live.app, 0)
    host.put("/api/listening", json={"on": True})
    with page_with_microphone(browser, write(tmp_path / "a.wav", saying(2))) as page:
        page.goto(address)
        expect(page.locator("#listening")).to_have_text("Listening")
        plays(live, "north red-1, south red-2, north red-3")
        press(page, "Catch north")
        expect(page.get_by_role("alert")).to_have_text("I heard no “UNO” from north either.")


def test_the_host_teaches_a_word_on_the_settings_page(live, host, browser, tmp_path):
    address = live.network.open(live.app, 0)
    host.put("/api/listening", json={"on": True})
    with page_with_microphone(browser, write(tmp_path / "a.wav", saying(1.3, ("rouge-0", 0.3)))) as page:
        page.goto(f"{address}/settings")
        for _ in range(3):  # the recording may end in the middle of the looped word, which is then asked for again
            until(lambda: host.get("/api/listening").json["has_sound"])
            with page.expect_response("**/api/listening/words/red") as answer:
                press(page, "Teach “red”")
            if answer.value.ok:
                break
        expect(page.get_by_text("1 of 3")).to_be_visible()
        assert host.get("/api/listening/words").json["red"] == 1
        press(page, "Forget them")
        page.get_by_role("dialog").get_by_role("button", name="Forget").click()
        expect(page.get_by_text("0 of 3")).to_have_count(5)


def test_with_the_microphone_refused_the_page_says_so_and_the_game_goes_on(live, host, browser, chromium, tmp_path):
    address = live.network.open(live.app, 0)
    host.put("/api/listening", json={"on": True})
    with page_with_microphone(browser, write(tmp_path / "a.wav", np.zeros(16_000)), refused_by=chromium) as page:
        page.goto(address)
        expect(page.locator("#listening")).to_contain_text("may not use the microphone")
        plays(live, "north red-1")
        expect(page.locator("#ticker")).to_contain_text("north plays")
