"""A drawn table with squares for dice, and an eye that finds the squares."""

import cv2
import numpy as np

from scorekeeper.faces import Face
from scorekeeper.views import Piece
from simulator.render.arms import Arm
from vision.types import Frame
from vision.watch import Watcher

SIZE = (640, 360)
EDGE = 24
FELT, WHITE = (70, 115, 50), (215, 215, 215)
PALM = 56
NORTH, EAST, SOUTH, WEST = (320, -10), (650, 180), (320, 370), (-10, 180)
RED_5 = Face("red", "5")

_ARM = Arm(np.random.default_rng(1))
_GRAIN = np.random.default_rng(0).integers(0, 4, (5, SIZE[1], SIZE[0], 3), np.uint8)


def picture(dice=(), arms=(), grain=0):
    image = np.empty((SIZE[1], SIZE[0], 3), np.uint8)
    cv2.rectangle(image, (0, 0), SIZE, FELT, cv2.FILLED)
    for x, y in dice:
        cv2.rectangle(image, (x - EDGE // 2, y - EDGE // 2), (x + EDGE // 2, y + EDGE // 2), WHITE, cv2.FILLED)
    for origin, tip in arms:
        _ARM.draw(image, np.add(origin, np.subtract(origin, (320, 180))), tuple(tip), PALM)
    return image + _GRAIN[grain % len(_GRAIN)]


def reach(origin, tip, t, start, seconds=1.0):
    """The arms that are in view at `t`: out for 0.35 of the time, still, and back for the last 0.35."""
    part = (t - start) / seconds
    if not 0 < part < 1:
        return []
    along = min(part, 1 - part, 0.35) / 0.35
    return [(origin, np.add(origin, np.subtract(tip, origin) * along))]


def film(scene, seconds, fps=10):
    """`scene(t)` gives the dice and the arms."""
    return (Frame(picture(*scene(n / fps), grain=n), n / fps) for n in range(round(seconds * fps)))


class SquareEye:
    """Every whole grey square is a red 5, in any light."""

    def __init__(self, palest=150):
        self.reads, self._palest = 0, palest

    def read(self, image):
        self.reads += 1
        palest = (image / np.median(image[::8, ::8], axis=(0, 1)) * FELT).min(axis=2)
        _, _, stats, centres = cv2.connectedComponentsWithStats((palest > self._palest).view(np.uint8))
        whole = [tuple(centre) for centre, stat in zip(centres[1:], stats[1:], strict=True) if stat[4] > 0.8 * EDGE**2]
        return tuple(Piece(centre, EDGE, odds={RED_5: 0.99}, face=RED_5) for centre in whole)


def watch(frames, eye):
    return [view for view, _ in Watcher(eye).follow(frames)]
