"""The rows of speed.py that need only the models."""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from benchmarks.figure import Figure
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


def beside_peer(game: GameKind, peer_path: Path | None) -> Figure:
    """On rendered tables in mid-game. The peer takes its turn on each, from the JPEG to its raw output."""
    cv2.setNumThreads(1)
    readers = [Eye(game).read, *([peer(peer_path)] if peer_path else [])]
    turns = [[milliseconds(read, file) for read in readers] for file in pictures(game) * REPEATS]
    ours, *theirs = map(median, zip(*turns, strict=True))
    against = "".join(f", {ours / ms:.2f} of the peer's {ms:.1f} ms" for ms in theirs)
    return Figure(f"{ours:.1f} ms{against}", ours <= MOST_MS and all(ours <= MOST_SHARE * ms for ms in theirs))


def size(game: GameKind) -> Figure:
    total = sum(SPECS[game].path(network).stat().st_size for network in ("finder", "reader"))
    return Figure(f"{total / 1e6:.2f} MB", total <= MOST_BYTES)
