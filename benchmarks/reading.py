"""A 1280×720 JPEG to faces on one core, beside a peer: `python benchmarks/reading.py [PEER.onnx]`.

The pictures are rendered tables in mid-game. The peer is timed on the same pictures, turn and turn about, from the
JPEG to its raw output. docs/figures.md says how to export it. Exits with 1 if a target is missed.
"""

import argparse
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from models.specs import SPECS
from scorekeeper.faces import GameKind
from scorekeeper.setup import Setup
from simulator import card_game, dice_game
from simulator.render.lens import jpeg
from simulator.stage import Stage
from vision.eye import Eye
from vision.network import open_network

TABLES, REPEATS = 12, 8
MOST_MS, MOST_SHARE, MOST_BYTES = 50, 1 / 3, 2_000_000
SEATS = ("north", "south")


def pictures(game: GameKind) -> list[bytes]:
    setup, files = Setup(game, SEATS, SEATS), []
    for seed in range(TABLES):
        bots = (
            dice_game.play(setup, seed, mess=dice_game.Mess.only()) if game == "dice" else card_game.play(setup, seed)
        )
        *_, gesture = islice(bots, 8 if game == "dice" else 25)
        files.append(jpeg(Stage(game, seed).still(gesture.table), 85))
    return files


def peer(path: Path) -> Callable[[np.ndarray], object]:
    network = open_network(path)
    (inlet,) = network.get_inputs()
    height, width = inlet.shape[2:]
    return lambda image: network.run(None, {inlet.name: cv2.dnn.blobFromImage(image, 1 / 255, (width, height))})


def milliseconds(read: Callable[[np.ndarray], object], file: bytes) -> float:
    began = time.process_time()
    read(cv2.imdecode(np.frombuffer(file, np.uint8), cv2.IMREAD_COLOR))
    return (time.process_time() - began) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("peer", type=Path, nargs="?")
    peer_path = parser.parse_args().peer
    cv2.setNumThreads(1)
    missed = False
    for game, spec in SPECS.items():
        readers = [Eye(game).read, *([peer(peer_path)] if peer_path else [])]
        turns = [[milliseconds(read, file) for read in readers] for file in pictures(game) * REPEATS]
        ours, *theirs = map(median, zip(*turns, strict=True))
        size = sum(spec.path(network).stat().st_size for network in ("finder", "reader"))
        against = "".join(f", {ours / ms:.2f} of the peer's {ms:.1f} ms" for ms in theirs)
        print(f"{game:5} {ours:.1f} ms{against}; models {size / 1e6:.2f} MB")
        missed |= ours > MOST_MS or size > MOST_BYTES or any(ours > MOST_SHARE * ms for ms in theirs)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
