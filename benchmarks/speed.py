"""Every figure of speed and size, for both games: `python -m benchmarks.speed [ROW...] [--peer yolo26n.onnx]`.

reading  a JPEG to faces through `unoref read` on one core, beside the peer, which docs/figures.md says how to export
size     of the model files
latency  from a piece lying clear to the play on the page, over an MJPEG stream at 30 frames a second
prompt   the same to the play in the game, in processor time: for a machine that is busy with other work
still    a still table at 720p with a page open, against only decoding its stream, as MJPEG and as H.264
score    `unoref score` on 720p at 30 frames a second, against only decoding it
start    from the command to the first view on the page
memory   over three hours of play and talk, run fast

All pictures are rendered, and the videos have people in view. They are kept in runs/videos.
It needs Linux, whose /proc it reads, and ffmpeg. Exits with 1 if a target is missed.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks import live, promptness, reading
from benchmarks.figure import Figure
from benchmarks.footage import PLAYERS
from scorekeeper.faces import GameKind

ROWS: dict[str, Callable[[GameKind, argparse.Namespace], Figure]] = {
    "reading": lambda game, it: reading.beside_peer(game, it.peer, it.photos),
    "size": lambda game, it: reading.size(game),
    "latency": lambda game, it: live.latency(game, it.quick, it.films),
    "prompt": lambda game, it: promptness.promptness(game, it.quick, it.films),
    "still": lambda game, it: live.still(game, it.quick),
    "score": lambda game, it: live.score_of(it.video, game, it.seats) if it.video else live.score(game, it.quick),
    "start": lambda game, it: live.start(game, it.quick),
    "memory": lambda game, it: live.memory(game, it.quick, it.hours),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="all of them, if none is named")
    parser.add_argument("--game", choices=PLAYERS, help="both, if neither is named")
    parser.add_argument("--peer", type=Path, help="without it, reading is held to a plain 50 ms")
    parser.add_argument("--photos", type=Path, help="a folder of .jpg files to read, in place of rendered ones")
    parser.add_argument("--video", type=Path, help="a recording of --game to score, in place of a rendered one")
    parser.add_argument("--seats", type=lambda seats: seats.split(","), default=(), help="of its players")
    parser.add_argument(
        "--films", type=int, choices=range(1, 13), default=3, metavar="N", help="for latency and prompt"
    )
    parser.add_argument("--hours", type=float, default=3, help="of play, for memory")
    parser.add_argument("--quick", action="store_true", help="too short to trust: only shows that it runs")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"there is no row called {unknown.pop()}")
    if arguments.peer and not arguments.peer.is_file():
        parser.error(f"there is no file {arguments.peer}")
    if arguments.photos and not any(arguments.photos.glob("*.jpg")):
        parser.error(f"there is no .jpg file in {arguments.photos}")
    if arguments.video and not (arguments.video.is_file() and arguments.game):
        parser.error("--video needs a file that exists, and --game")
    missed = False
    for game in [arguments.game] if arguments.game else PLAYERS:
        for name in arguments.rows or ROWS:
            figure = ROWS[name](game, arguments)
            print(f"{game:5} {name:8} {figure.text}{'' if figure.met else '  (short of the target)'}", flush=True)
            missed |= not figure.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
