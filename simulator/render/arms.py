"""An arm with a hand, seen from above."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from scorekeeper.views import Point
from simulator.render.paint import Array, any_colour, flat, hsv, noise, oval, place, polygon, scaled, shade, stroke

PALM = 40  # the sprite's palm width in pixels
LENGTH, BREADTH = 13 * PALM, 3 * PALM
GRIP = 0.6 * PALM  # from the sprite's end to where the fingers hold a piece


class Arm:
    """Drawn once, pointing right, and then laid on any number of pictures."""

    def __init__(self, rng: Generator) -> None:
        tone = rng.random()
        skin = hsv(rng.uniform(10, 26), 0.55 - 0.3 * tone + rng.uniform(-0.06, 0.06), 0.33 + 0.62 * tone)
        sprite, outline = flat(LENGTH, BREADTH, skin), np.zeros((BREADTH, LENGTH), np.uint8)
        knuckles, middle = LENGTH - 1.35 * PALM, BREADTH / 2
        wrist = knuckles - 1.1 * PALM
        polygon(outline, [(0, middle - 27), (wrist, middle - 14), (wrist, middle + 14), (0, middle + 27)], 255)
        oval(outline, (knuckles - 0.45 * PALM, middle), (0.75 * PALM, 0.52 * PALM), 255)
        spread, side = rng.uniform(0.05, 0.22), rng.choice([-1, 1])
        fingers = [(knuckles, k * 0.25 * PALM, k * spread, 1.05 - 0.13 * k * k) for k in (-1.5, -0.5, 0.5, 1.5)]
        for x, offset, angle, length in [*fingers, (wrist + 0.4 * PALM, side * 0.35 * PALM, side * 0.6, 0.95)]:
            tip = (x + length * PALM * math.cos(angle), middle + offset + length * PALM * math.sin(angle))
            stroke(outline, [(x - 4, middle + offset), tip], 255, 0.2 * PALM)
            oval(sprite, tip, (3.5, 2.6), shade(skin, 1.2), math.degrees(angle))
        if rng.random() < 0.5:
            sprite[:, : int(wrist - rng.uniform(0, 2) * PALM)] = any_colour(rng)
        self._mask = outline.astype(np.float32) / 255
        roundness = cv2.GaussianBlur(self._mask, (0, 0), 3)
        self._sprite = scaled(sprite, 0.5 + 0.55 * roundness + 0.025 * noise(rng, LENGTH, BREADTH, 6))
        self._shadow = cv2.GaussianBlur(self._mask, (0, 0), 5) * 0.3

    def draw(self, canvas: Array, origin: Point, tip: Point, palm: float) -> None:
        """Reach from the direction of `origin` until the fingers close on `tip`. `palm` is in pixels."""
        heading, scale = math.atan2(tip[1] - origin[1], tip[0] - origin[0]), palm / PALM
        back = (LENGTH / 2 - GRIP) * scale
        x, y = tip[0] - back * math.cos(heading), tip[1] - back * math.sin(heading)
        place(canvas, (0.0, 0.0, 0.0), self._shadow, (x + 0.1 * palm, y + 0.14 * palm), math.degrees(heading), scale)
        place(canvas, self._sprite, self._mask, (x, y), math.degrees(heading), scale)
