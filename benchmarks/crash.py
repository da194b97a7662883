"""Kill `unoref serve` at random moments while taps arrive, and see that all it had shown comes back.

python benchmarks/crash.py [--kills 50] [--seed 1]
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from scorekeeper.actions import NewRound
from scorekeeper.house_rules import LARGEST_NUMBER, HouseRules
from scorekeeper.records import read_record, write_action
from scorekeeper.session import Game
from scorekeeper.setup import Setup
from scorekeeper.store import Store
from simulator import dice_game
from unoref.live.current_game import GAME_SETTING

SETUP = Setup("dice", ("Ann", "Bo"), ("north", "south"), HouseRules(target=LARGEST_NUMBER))
LIFE_SECONDS = (0.05, 0.5)
PATIENCE_SECONDS = 60


class Tally(NamedTuple):
    kills: int
    shown: int  # actions
    failures: int  # restarts whose log lacked something shown, or held something never sent


class Server(NamedTuple):
    process: subprocess.Popen[str]
    port: int

    def ask(self, path: str, body: object = None) -> bytes:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("POST" if body else "GET", path, json.dumps(body) if body else None)
            response = connection.getresponse()
            content = response.read()
        if response.status != 200:
            raise RuntimeError(f"{path} gave {response.status}: {content!r}")
        return content

    def log(self, game: int | None) -> list[str]:
        _, entries = read_record(self.ask(f"/api/games/{game}/export.txt"))
        return [write_action(entry.action) for entry in entries]

    def plays(self) -> int:
        return len(json.loads(self.ask("/api/game"))["plays"])


@contextmanager
def served(folder: Path) -> Iterator[Server]:
    command = [sys.executable, "-m", "unoref", "serve", "--data", str(folder), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            said = ""
            for line in process.stdout or ():
                said += line
                if address := re.search(r"http://[\w.]+:(\d+)", line):
                    yield Server(process, int(address[1]))
                    return
            raise RuntimeError(f"The server did not start: {said}")
        finally:
            process.kill()


def tap_until_killed(server: Server, taps: Iterator[str], sent: list[str], life: float) -> tuple[int, int]:
    """How many actions the server had acknowledged, and how many plays it had shown to an onlooker."""
    acknowledged, seen = len(sent), [0]

    def look_on() -> None:
        with suppress(OSError, HTTPException):
            while True:
                seen[0] = server.plays()

    threads = [threading.Thread(target=look_on), threading.Timer(life, server.process.kill)]
    for thread in threads:
        thread.start()
    with suppress(OSError, HTTPException):
        for line in taps:
            sent.append(line)
            server.ask("/api/game/actions", {"line": line})
            acknowledged = len(sent)
    for thread in threads:
        thread.join()
    return acknowledged, seen[0]


def run(folder: Path, kills: int, seed: int) -> Tally:
    with Store(folder) as store:  # a game that is kept by taps and is under way opens no camera
        game = Game(SETUP, store=store)
        game.tap(NewRound())
        store.save_setting(GAME_SETTING, game.id)
    gestures = dice_game.play(SETUP, seed, rounds=10)
    taps = cycle([write_action(action) for gesture in gestures for action in gesture.actions])
    chance, sent = random.Random(seed), ["round"]
    acknowledged, seen, failures = 1, 0, 0
    for restart in range(kills + 1):
        with served(folder) as server:
            log = server.log(game.id)
            failures += len(log) < acknowledged or log != sent[: len(log)] or server.plays() < seen
            if restart < kills:
                for line in sent[len(log) :]:  # the tap that was cut off is made again
                    server.ask("/api/game/actions", {"line": line})
                acknowledged, seen = tap_until_killed(server, taps, sent, chance.uniform(*LIFE_SECONDS))
    return Tally(kills, acknowledged, failures)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = run(Path(folder), arguments.kills, arguments.seed)
    print(f"{tally.kills} kills, {tally.shown} actions shown, {tally.failures} restarts that lost or changed one")
    return int(tally.failures > 0)


if __name__ == "__main__":
    sys.exit(main())
