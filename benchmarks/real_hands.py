"""Reaches of photographed hands over photographed surfaces, neither of which the segmenter was trained on.

python -m benchmarks.real_hands /usr/share/gcompris-qt/rcc/leftright.rcc PHOTO... [--reaches 120]

The eight hands are GCompris's, from Debian's `gcompris-qt-data`. Their movement, sleeves and shadows are drawn.
"""

import argparse
import cmath
import math
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scorekeeper import seats
from scorekeeper.views import Piece
from simulator.render.arms import Shadow, cast_shadow, fabric
from simulator.render.paint import Array, log_uniform, pick, pose, posed, stamp
from vision.types import Frame, Image
from vision.watch import Watcher

SIZE, FPS = (320, 240), 15
KINDS = {  # the hand's length, and how far in its fingers come, both in picture heights
    "a hand at a table": ((0.2, 0.45), (0.3, 0.8)),
    "a hand that fills a third": ((0.7, 1.2), (0.5, 0.9)),
    "fingers at the edge": ((0.7, 1.4), (0.2, 0.35)),
}


class _Blind:
    def read(self, image: Image) -> tuple[Piece, ...]:
        return ()


def hands_in(resource: Path) -> list[Array]:
    """Each points to the right, and has a transparent ground."""
    data = resource.read_bytes()
    files = (data[found.start() :] for found in re.finditer(rb"RIFF....WEBP", data, re.DOTALL))
    return [cv2.imdecode(np.frombuffer(file, np.uint8), cv2.IMREAD_UNCHANGED) for file in files]


def with_a_sleeve(rng: Generator, hand: Array) -> tuple[Array, Array]:
    wrist, length = np.flatnonzero(hand[:, 8, 3] > 128), 6 * hand.shape[1]
    sleeve = np.zeros((len(hand), length), np.float32)
    sleeve[max(wrist[0] - 8, 0) : wrist[-1] + 8] = 1
    skin = cv2.convertScaleAbs(hand[:, 8:, :3], alpha=rng.uniform(0.35, 1.1))
    return np.hstack([fabric(rng, length, len(hand)), skin]), np.hstack([sleeve, hand[:, 8:, 3] / np.float32(255)])


def reach(rng: Generator, hand: Array, photo: Array, kind: str, bearing: float) -> Iterator[Frame]:
    """The hand comes in after a second, and has left a second before the end."""
    (sprite, mask), (lengths, depths) = with_a_sleeve(rng, hand), KINDS[kind]
    length, depth = (rng.uniform(*span) * SIZE[1] for span in (lengths, depths))
    edge = complex(*seats.edge_point(bearing, SIZE))
    heading, scale = cmath.phase(complex(*SIZE) / 2 - edge) + rng.normal(0, 0.2), length / hand.shape[1]
    sprite, mask = (cv2.resize(it, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) for it in (sprite, mask))
    shadow = Shadow(tuple(rng.normal(0, 0.12 * length, 2)), round(length / 8), rng.uniform(0.1, 0.6))
    seconds, light = log_uniform(rng, 0.8, 2.5), rng.uniform(0.5, 1)
    for t in np.arange(0, seconds + 2, 1 / FPS).tolist():
        image, out = photo.copy(), min(1.2 * math.sin(math.pi * min(max((t - 1) / seconds, 0), 1)), 1)
        tip = edge + cmath.rect(out * (depth + 30) - 30, heading)
        matrix = pose((mask.shape[1], len(mask) / 2), (tip.real, tip.imag), math.degrees(heading), (1, 1))
        cast_shadow(image, sprites := posed(image, sprite, mask, matrix), shadow)
        for part in sprites:
            stamp(image, *part)
        grain = rng.integers(0, 6, image.shape, np.uint8)
        yield Frame(cv2.addWeighted(image, light * (1 + 0.15 * out), grain, 1, 0), t)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("hands", type=Path)
    parser.add_argument("photos", nargs="+", help="of tables")
    parser.add_argument("--reaches", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    hands, counts = hands_in(args.hands), {kind: Counter[str]() for kind in KINDS}
    for number in range(args.reaches):
        rng, kind = np.random.default_rng([args.seed, number]), list(KINDS)[number % len(KINDS)]
        photo = cv2.resize(cv2.imread(pick(rng, args.photos)), SIZE, interpolation=cv2.INTER_AREA)
        frames = reach(rng, pick(rng, hands), photo, kind, bearing := rng.uniform(0, 360))
        origins = [it.origin for view, _ in Watcher(_Blind()).follow(frames) for it in view.reaches]
        found = any(seats.apart(seats.bearing_of(origin, SIZE), bearing) < 45 for origin in origins)
        counts[kind].update(reaches=1, found=found, extra=len(origins) - found)
    for kind, count in counts.items():
        print(f"{kind}: {count['found']} of {count['reaches']} found from the right side, and {count['extra']} extra")


if __name__ == "__main__":
    main()
