"""The pictures on a die's faces that no font has, as masks."""

import math
import zlib
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from simulator.render.paint import Array, cropped, oval, pick, polygon, stroke

SHEET = 128
PIP_PLACES = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


def _mask(sheet: Array) -> Array:
    return sheet.astype(np.float32) / 255


def pips(rng: Generator, side: int) -> dict[str, Array]:
    """The six whole faces of one die."""
    radius, spread, middle = side * rng.uniform(0.045, 0.125), side * rng.uniform(0.18, 0.28), (side - 1) / 2
    ace, six, width = rng.uniform(1, 1.6), rng.uniform(0.62, 1.1), max(side // 24, 1) if rng.random() < 0.06 else -1
    glint = rng.uniform(0.15, 0.4) * (rng.random() < 0.35)  # a drilled spot is a little mirror
    faces = {}
    for count, places in PIP_PLACES.items():
        sheet, own = np.zeros((side, side), np.uint8), radius * (ace if count == 1 else 1)
        for across, down in places:
            x, y = middle + across * spread * (six if count == 6 else 1), middle + down * spread
            oval(sheet, (x, y), (own, own), 255, width=width)
            if glint:
                oval(sheet, (x + own / 3, y + own / 4), (own * glint, own * glint), 90)
        faces[f"pips{count}"] = _mask(sheet)
    return faces


def cubes(rng: Generator, count: int) -> Array:
    """One or two cubes under a plus. The same generator state gives the same style for either count."""
    sheet = np.zeros((SHEET * 3 // 2,) * 2, np.uint8)
    style = pick(rng, ["outline", "solid", "lit top", "square"], [4, 4, 1.5, 0.7])
    on_corner, pen, arm = rng.random() < 0.55, rng.uniform(3, 7.5), rng.uniform(13, 22)
    radius = rng.uniform(28, 36) * (1 if count == 1 else rng.uniform(0.68, 0.95))
    gap, stagger, depth = rng.uniform(0.8, 1.2), pick(rng, [0, 0, 0, 0.25]) * radius, rng.uniform(0.3, 0.55)
    middle = SHEET * 3 / 4
    for step in [0] if count == 1 else [-1, 1]:
        sides = _cube_sides(on_corner, depth) * radius + (middle + step * gap * radius, middle + 20 + step * stagger)
        for index, side in enumerate(sides[:1] if style == "square" else sides):
            polygon(sheet, side, 255 if style in ("solid", "square") or (style, index) == ("lit top", 1) else 0)
        for side in [] if style == "square" else sides:
            stroke(sheet, side, 0 if style == "solid" else 255, pen * (0.6 if style == "solid" else 1), closed=True)
    y, bar = middle + 20 - radius - stagger - arm - rng.uniform(2, 10), arm * rng.uniform(0.22, 0.4)
    for width, height in ((arm, bar), (bar, arm)):
        polygon(sheet, np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width, height) + (middle, y), 255)
    return cropped(_mask(sheet))


def _cube_sides(on_corner: bool, depth: float) -> Array:
    """Front, top and side, within about a unit of the middle."""
    if on_corner:
        rim = [(math.sin(k * math.pi / 3), -math.cos(k * math.pi / 3)) for k in range(6)]
        return np.array([[(0, 0), rim[k], rim[(k + 1) % 6], rim[(k + 2) % 6]] for k in (3, 5, 1)])
    a, b = 0.85, 0.85 - depth
    front = [(-a, -b), (b, -b), (b, a), (-a, a)]
    return np.array([front, [(-a, -b), (-b, -a), (a, -a), (b, -b)], [(b, -b), (a, -a), (a, b), (b, a)]])


def checks(side: int, across: int, turn: float) -> Array:
    """Which square of a chequerboard each pixel is in, as a number from 0 to 3. Neighbours differ in parity."""
    y, x = (np.indices((side, side), np.float32) - (side - 1) / 2) * across / side
    u, v = x * math.cos(turn) + y * math.sin(turn), y * math.cos(turn) - x * math.sin(turn)
    column, row = (np.floor(axis + across / 2).astype(int) % 2 for axis in (u, v))
    return row * 2 + (column ^ row)


def scrollwork(rng: Generator, side: int) -> Array:
    """Leaves and tendrils over a whole face, as on ornamental dice."""
    sheet = np.zeros((SHEET, SHEET), np.uint8)
    gap = int(rng.integers(4, 7))
    for _ in range(rng.integers(35, 130)):
        x, y = rng.uniform(0, SHEET, 2)
        leaf, radii = rng.random() < 0.5, (rng.uniform(8, 20), rng.uniform(3, 10))
        place = (
            (int(x), int(y)),
            (int(radii[0]), int(radii[1])),
            rng.uniform(0, 360),
            0,
            360 if leaf else rng.uniform(120, 330),
        )
        cv2.ellipse(sheet, *place, 0, gap + 1)
        cv2.ellipse(sheet, *place, 255, -1 if leaf else 3)
    if rng.random() < 0.6:
        sheet[:, SHEET // 2 :] = sheet[:, : SHEET // 2][:, ::-1]
    return _mask(cv2.resize(sheet, (side, side), interpolation=cv2.INTER_AREA))


@lru_cache(maxsize=512)
def doodle(name: str) -> Array:
    """An invented pictogram, always the same for one name. It stands for prints that nobody has thought of."""
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    sheet = np.zeros((SHEET, SHEET), np.uint8)
    for part in range(rng.integers(2, 5)):
        points = rng.uniform(0.15, 0.85, (int(rng.integers(3, 6)), 2)) * SHEET
        shape, ink = (
            pick(rng, ["curve", "blob", "ring", "shard", "coil"]),
            0 if part > 1 and rng.random() < 0.3 else 255,
        )
        if shape == "curve":
            stroke(sheet, cv2.resize(points, (2, 40), interpolation=cv2.INTER_CUBIC), ink, rng.uniform(7, 13))
        elif shape == "shard":
            polygon(sheet, points, ink)
        elif shape == "coil":
            turn = np.linspace(0, rng.uniform(3, 12), 50)
            stroke(sheet, SHEET / 2 + np.c_[np.cos(turn), np.sin(turn)] * (10 + 3.5 * turn[:, None]), ink, 8)
        else:
            at, radii = points[0] / 2 + SHEET / 4, rng.uniform(12, 34, 2)
            oval(sheet, (at[0], at[1]), (radii[0], radii[1]), ink, rng.uniform(0, 180), 9 if shape == "ring" else -1)
    return cropped(_mask(np.maximum(sheet, sheet[:, ::-1]) if rng.random() < 0.5 else sheet))
