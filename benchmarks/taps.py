"""What a tap costs as a game grows long: its request, storing it, and the event that every page is then sent.

python -m benchmarks.taps [--steps 0 4900 38000]

The time is the processor's, so it leaves out the wait for the disk.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from scorekeeper.actions import Entry
from scorekeeper.records import read_action
from scorekeeper.session import Game
from scorekeeper.setup import Setup
from unoref.live.table import LiveTable
from web import create_app

SETUP = Setup.checked("dare", ("Ann", "Bo", "Cy"), rules={"target": "100000"})
TAPS = 150

_LAP = ["Ann plays red-1", "Bo plays red-2", "Cy plays red-3"]
_DRAWS = [f"{player} {deed}" for player in SETUP.players for deed in ("draws 1", "passes")]
ROUND = [
    *("Cy deals", "starter red-5", *_DRAWS, "Ann plays red-dare", "Bo does dare 1", "Cy plays red-3"),
    *("Ann plays blue-9", "Ann takes back", *(_LAP + _DRAWS) * 6, *_LAP * 6),
    *("Ann plays red-1", "Bo counts 20", "Cy counts 9", "round"),
]


def milliseconds(steps: int) -> list[float]:
    """For each of the taps that follow `steps` steps."""
    actions = [read_action(SETUP, line) for line in ROUND]
    with tempfile.TemporaryDirectory() as folder, closing(LiveTable(Path(folder))) as table:
        game = Game(SETUP, map(Entry, islice(cycle(actions), steps)), store=table.store)
        table.resume(game.id or 0)
        app = create_app(table)
        client, events = app.test_client(), app.extensions["broadcast"].follow()
        next(events)
        times = []
        for line in islice(cycle(ROUND), steps, steps + TAPS):
            start = time.thread_time()
            if (answer := client.post("/api/game/actions", json={"line": line})).status_code != 200:
                raise SystemExit(f"'{line}' was refused: {answer.text}")
            next(events)
            times.append(1000 * (time.thread_time() - start))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, nargs="+", default=[0, 4900, 38000])
    for steps in parser.parse_args().steps:
        times = milliseconds(steps)
        print(f"After {steps} steps a tap takes {statistics.median(times):.1f} ms, and {max(times):.1f} ms at worst.")


if __name__ == "__main__":
    main()
