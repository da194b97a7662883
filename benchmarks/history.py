"""How soon History opens with many games, and what an import then costs. It needs chromium on PATH.

python -m benchmarks.history [--games 2000]
"""

import argparse
import shutil
import statistics
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from scorekeeper import history
from scorekeeper.actions import Count, Entry, NewRound
from scorekeeper.session import Game
from scorekeeper.setup import Setup
from unoref.live.table import LiveTable
from web import create_app

NAMES = ("Ann", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
ROUNDS = 8
LOADS = 5
IMPORTS = 21


def add_games(table: LiveTable, count: int) -> None:
    random = Random(count)
    for _ in range(count):
        players, log = random.sample(NAMES, 4), []
        for _ in range(ROUNDS):
            log += [NewRound(), *(Count(player, random.randrange(150)) for player in random.sample(players, 3))]
        Game(Setup("dare", tuple(players)), map(Entry, log), store=table.store)


def seconds_to_import(table: LiveTable, among: int) -> float:
    """The median, for a new game that is first looked for among the others."""
    seconds = []
    for points in range(IMPORTS):
        record = f"game: dare\nplayers: Ann, Bo\nround\nBo counts {points}\nround\nAnn counts {among}".encode()
        start = time.perf_counter()
        imported = history.import_record(table.store, record)
        seconds.append(time.perf_counter() - start)
        table.store.delete(imported.id or 0)
    return statistics.median(seconds)


def seconds_to_open(address: str) -> list[float]:
    """Each time in a page with nothing cached, until the leaderboard shows."""
    seconds = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        for _ in range(LOADS):
            page, start = browser.new_page(), time.perf_counter()
            page.goto(f"{address}/history", wait_until="commit")
            page.wait_for_function("() => document.querySelector('#careers tr')")
            seconds.append(time.perf_counter() - start)
            page.close()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, closing(LiveTable(Path(folder))) as table:
        table.start(Setup("dice", NAMES[:2]), watched=False)  # so that the demo takes no time from the page
        for before, count in pairwise((0, games // 100, games // 10, games)):
            add_games(table, count - before)
            print(f"Among {count} games, an import takes {1000 * seconds_to_import(table, count):.1f} ms.")
        seconds = seconds_to_open(table.network.open(create_app(table), 0))
    print(
        f"With {games} games, History opens in {statistics.median(seconds):.2f} s, and {max(seconds):.2f} s at worst."
    )


if __name__ == "__main__":
    main()
