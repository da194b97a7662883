"""From a phone's camera to the play on the dashboard, with Chromium as the phone. The target is 0.7 s for 95%.

python -m benchmarks.phone [--seconds 90]

The clock stops when the dashboard's event stream has the play. It is started twice: when the frame that shows the play
leaves the page, and when the hand has left the camera's picture. The second is what a player feels, and is negative for
a play that is read while the hand draws back. It is all HTTPS over loopback.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from playwright.sync_api import expect, sync_playwright

from benchmarks.limits import UNOREF
from scorekeeper.actions import Play
from scorekeeper.faces import GameKind
from scorekeeper.setup import Setup
from simulator import card_game, dice_game
from simulator.film import CARRY_S, REACH_S, film
from simulator.script import Gesture
from tests.web.fake_phone import FakeCamera, new_phone, open_link, phone_browser
from vision.photos import decode_photo, encode_jpeg

FPS = 15
TARGET_S = 0.7
SEATS = ("north", "south")
# When each frame left the page and when it was answered, in seconds since 1970.
UPLOADS = """performance.getEntriesByType("resource")
    .filter((entry) => entry.name.includes("/api/frames"))
    .map((entry) => [entry.startTime, entry.responseEnd].map((ms) => (performance.timeOrigin + ms) / 1000))"""


def filmed(game: GameKind, seconds: float) -> tuple[list[bytes], list[tuple[int, str]]]:
    """The frames, and for each play the first frame with its hand gone, and its face."""
    setup, jpegs, plays = Setup(game, SEATS, SEATS), list[bytes](), []
    bots = dice_game.play(setup, 1, mess=dice_game.Mess.only()) if game == "dice" else card_game.play(setup, 1)

    def noted() -> Iterator[Gesture]:
        for gesture in bots:  # the film takes each as its arm sets out
            if len(jpegs) > seconds * FPS:
                return
            end = len(jpegs) + round((2 * REACH_S + CARRY_S) * FPS)
            plays.extend((end, str(action.face)) for action in gesture.actions if isinstance(action, Play))
            yield gesture

    for image, _ in film(game, noted(), seed=1, fps=FPS):
        jpegs.append(encode_jpeg(image, 92))
    return jpegs + jpegs[-1:] * 2 * FPS, plays


def ask(url: str) -> Any:
    with urlopen(url) as answer:
        return json.load(answer)


def note_plays(address: str, shown: dict[tuple[float, str], float]) -> None:
    with suppress(Exception), urlopen(f"{address}/api/events") as events:  # it ends with the server
        for now in (time.time() for line in events if line.startswith(b"event: game")):
            for play in ask(f"{address}/api/game")["plays"]:
                shown.setdefault((play["t"], play["face"]), now)


def delays(game: GameKind, seconds: float, folder: Path) -> dict[str, list[float]]:
    """For each start of the clock, one for each play. A play that never shows takes for ever."""
    jpegs, plays = filmed(game, seconds)
    camera = FakeCamera(folder / "camera.y4m", decode_photo(jpegs[0]), FPS)
    shown: dict[tuple[float, str], float] = {}
    sent = []
    flags = ["--source", "phone", "--game", game, "--data", str(folder / game), "--port", "0", "--no-browser"]
    with (
        subprocess.Popen([*UNOREF, *flags], stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
        phone_browser(playwright.chromium, shutil.which("chromium"), camera) as browser,
    ):
        try:
            (address,) = re.findall(r"http://\S+", next(iter(server.stdout or ())))
            threading.Thread(target=note_plays, args=(address, shown), daemon=True).start()
            phone = new_phone(browser)
            phone.add_init_script("performance.setResourceTimingBufferSize(1e6)")
            open_link(phone, ask(f"{address}/api/phone")["link"])
            expect(phone.get_by_role("heading")).to_contain_text("This phone is the camera", timeout=30_000)
            began = time.monotonic()
            for number, jpeg in enumerate(jpegs):
                camera.show(decode_photo(jpeg))
                sent.append(time.time())
                time.sleep(max(0, began + (number + 1) / FPS - time.monotonic()))
            uploads = phone.evaluate(UPLOADS)
        finally:
            server.terminate()

    def delay(end: int, face: str) -> float:
        """A play may be seen before the hand has quite left the picture, but not before it is down."""
        waits = (at - sent[end] for (_, seen), at in shown.items() if seen == face)
        return min((wait for wait in waits if wait > -REACH_S), default=float("inf"))

    def departure(t: float) -> float:
        """The game's clock starts with the first frame that is read. If that was not the first sent, this is early."""
        return min(uploads, key=lambda upload: abs(upload[1] - uploads[0][1] - t))[0]

    return {
        "the frame leaving the page": [at - departure(t) for (t, _), at in shown.items()] or [float("inf")],
        "the hand leaving the picture": [delay(*play) for play in plays],
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=90)
    seconds, missed = parser.parse_args().seconds, False
    for game in ("dice", "dare"):
        with tempfile.TemporaryDirectory() as folder:
            measured = delays(game, seconds, Path(folder))
        for start, waits in measured.items():
            p95 = sorted(waits)[round(0.95 * (len(waits) - 1))]
            missed |= p95 > TARGET_S
            print(
                f"{game}, from {start}: {statistics.median(waits):.2f} s, {p95:.2f} s at the 95th percentile and "
                f"{max(waits):.2f} s at most ({len(waits)} plays)"
            )
    print(f"Load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return missed


if __name__ == "__main__":
    sys.exit(main())
