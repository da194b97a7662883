"""A fixed corpus of filmed bot games, kept as the views that the models gave, with what really happened.

python -m benchmarks.corpus dare fit [--jobs 2] [--again]

That films and watches whichever games of a split are missing. After a change in `vision/` or the models, `--again`
watches them all anew. The videos stay in `runs/videos`.
"""

import argparse
import json
import lzma
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from scorekeeper import seats
from scorekeeper.actions import Entry
from scorekeeper.house_rules import HouseRules
from scorekeeper.setup import Setup
from scorekeeper.spec import SPECS, camera_games
from scorekeeper.store import codec
from scorekeeper.views import View
from simulator import card_game, dice_game
from simulator.card_game.customs import Customs
from simulator.script import Gesture
from unoref import heap

FOLDER = Path(__file__).with_name("recordings")
SPLITS = {
    "fit": range(1000, 1034),  # the weights are fitted on these
    "look": range(2000, 2015),  # their mistakes guide the design
    "held-out": range(3000, 3100),  # they give the published figures, and nobody reads their mistakes
    "places": range(4000, 4008),  # cards for four players, who in turn play on for places and are partners
}
# A hundred rounds of UNO and of dice, 50 of Flip and 25 of No Mercy. None has had its mistakes read.
HELD_OUT = {
    "dare": range(3000, 3050),
    "dice": range(3016, 3066),
    "flip": range(3025, 3050),
    "no-mercy": range(3069, 3088),
}
LONGEST = 170  # gestures: a longer game teaches little more, and is left out of all but the held-out split
ROUNDS = 2
FOULS = 0.03  # of the turns
NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
FILMED_PLAYERS = 5  # more would not fit round the rendered table with their arms on it


class Recording(NamedTuple):
    name: str
    setup: Setup
    truth: tuple[Entry, ...]  # each at the time when the hand that did it let go
    views: tuple[View, ...]


def table_for(game: str, seed: int, most_players: int = len(NAMES)) -> Setup:
    """Every seating, and now and then a house rule."""
    random = Random(seed)
    if SPECS[game].is_other_edition:
        count = random.randint(2, min(most_players, FILMED_PLAYERS))
        scores_hands = SPECS[game].is_one_round and seed % 3 == 1
        return Setup(game, NAMES[:count], seats.spread(count), HouseRules(target=1000 if scores_hands else None))
    if game == "dare":
        count = random.randint(2, most_players)
        house = HouseRules(
            rules=random.choice(("standard", "standard", "boxed")),
            stacking=random.random() < 0.15,
            draw_until_playable=random.random() < 0.1,
        )
        return Setup(game, NAMES[:count], seats.spread(count), house)
    house = HouseRules(
        draw_end=random.choice(("back",) * 6 + ("front", "mixed")),
        must_play=random.random() < 0.15,
        last_die_draws=random.random() < 0.85,
    )
    return Setup(game, NAMES[:2], random.choice(dice_game.SEATINGS), house)


def bot_game(game: str, seed: int) -> tuple[Setup, list[Gesture]]:
    """Most card tables deal small hands, because a round's end is the hardest part and filming is slow."""
    setup = table_for(game, seed, FILMED_PLAYERS)
    if game == "dice":
        return setup, list(dice_game.play(setup, seed, rounds=ROUNDS, fouls=FOULS))
    setup = replace(setup, house=replace(setup.house, hand_size=(3, 4, 4, 5, 7)[seed % 5]))
    if seed in SPLITS["places"]:
        house = replace(setup.house, play_on=seed % 2 == 0, partners=seed % 2 == 1)
        setup = Setup(game, NAMES[:4], seats.spread(4), house)
    return setup, list(card_game.play(setup, seed, rounds=ROUNDS, fouls=FOULS, mess=1.0, customs=Customs.random(seed)))


def seeds(game: str, split: str) -> range:
    return HELD_OUT[game] if split == "held-out" else SPLITS[split]


def recordings(game: str, split: str) -> Iterator[Recording]:
    return map(load, sorted((FOLDER / split).glob(f"{game}-*.xz")))


def load(path: Path) -> Recording:
    return Recording(path.name.split(".")[0], *codec.loads(lzma.decompress(path.read_bytes()).decode()))


def add(game: str, split: str, seed: int, *, again: bool = False) -> None:
    from benchmarks.filming import filmed  # OpenCV and the models load only when there is filming to do

    path = FOLDER / split / f"{game}-{seed}.json.xz"
    if again or not path.exists():
        setup, script = bot_game(game, seed)
        if split in ("fit", "look") and len(script) > LONGEST:
            return
        rounded = json.loads(codec.dumps((setup, *filmed(setup, script, seed))), parse_float=_rounded)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lzma.compress(json.dumps(rounded, separators=(",", ":")).encode()))


def _rounded(number: str) -> float:
    """Odds and times keep what matters of them, and the files are a third of the size."""
    value = float(number)
    return round(value, 3 if value < 1 else 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=camera_games())
    parser.add_argument("split", choices=SPLITS)
    parser.add_argument("--jobs", type=int, default=1, help="games that are filmed at once")
    parser.add_argument("--again", action="store_true", help="watch the games that are in the corpus too")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs, initializer=heap.tune) as pool:
        list(pool.map(partial(add, args.game, args.split, again=args.again), seeds(args.game, args.split)))


if __name__ == "__main__":
    main()
