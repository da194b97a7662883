"""Bold printed art, which is full of squares, spots and bright panels: ordinary playing cards, and toys."""

import cv2
import numpy as np
from numpy.random import Generator

from simulator.render.lettering import Typeface
from simulator.render.paint import Array, Colour, fitted, flat, hsv, log_uniform, oval, pick, polygon, stamp, stroke

PAPER, INK = (235.0, 242.0, 245.0), (30.0, 25.0, 25.0)
WIDTH, HEIGHT = 150, 210  # of a card
HALF_SUITS = (  # the right halves of a diamond, a heart, a spade and a club
    [(0, -1.2), (0.4, -0.5), (0.9, 0), (0.4, 0.5), (0, 1.2)],
    [(0, -0.5), (0.25, -0.95), (0.7, -1), (1, -0.6), (0.9, -0.05), (0, 1.1)],
    [(0, -1.15), (0.9, 0), (0.95, 0.5), (0.55, 0.75), (0.1, 0.5), (0.35, 1.1)],
    [(0.2, -1.1), (0.5, -0.7), (0.3, -0.25), (0.8, -0.3), (1.05, 0.2), (0.65, 0.65), (0.1, 0.4), (0.35, 1.1)],
)


def cartoon(rng: Generator, width: int, height: int) -> Array:
    """Flat bright shapes in dark outlines, with stripes and rows of studs."""
    sheet = flat(width, height, PAPER)
    hues = (0, 50, pick(rng, [130, 220, 220]))
    palette = [PAPER, INK, *(hsv(hue + rng.normal(0, 8), rng.uniform(0.6, 1), rng.uniform(0.6, 1)) for hue in hues)]
    for reach in np.geomspace(0.25, 0.05, 40) * width:
        corners = rng.random(2) * (width, height) + rng.normal(0, reach, (int(rng.integers(3, 6)), 2))
        colour, pen = pick(rng, palette), width * log_uniform(rng, 0.015, 0.07)
        if rng.random() < 0.55:
            polygon(sheet, corners, colour)
            stroke(sheet, corners, INK, width / 120, closed=True)
            continue
        curve = cv2.resize(corners[:3], (2, 12), interpolation=cv2.INTER_CUBIC)
        stroke(sheet, curve, pick(rng, palette), pen * 1.7)
        stroke(sheet, curve, colour, pen)
        for x, y in curve if rng.random() < 0.4 else ():
            oval(sheet, (x, y), (pen / 3, pen / 3), pick(rng, palette[:2]))
    return sheet


def french_card(rng: Generator, typeface: Typeface) -> Array:
    """The top half is drawn, and turned to make the bottom half."""
    sheet, suit = flat(WIDTH, HEIGHT, PAPER), int(rng.integers(4))
    ink = hsv(rng.normal(0, 5), rng.uniform(0.6, 0.95), rng.uniform(0.7, 0.95)) if suit < 2 else INK
    pip = WIDTH * rng.uniform(0.075, 0.105)
    if rng.random() < 0.5:
        left, top = int(WIDTH * rng.uniform(0.12, 0.22)), int(HEIGHT * rng.uniform(0.07, 0.14))
        sheet[top:-top, left:-left] = cartoon(rng, WIDTH, HEIGHT)[top:-top, left:-left]
        if rng.random() < 0.7:
            cv2.rectangle(sheet, (left + 1, top + 1), (left + int(2.4 * pip), top + int(3.5 * pip)), PAPER, -1)
            oval(sheet, (WIDTH * 0.55, top + HEIGHT * 0.14), (WIDTH * 0.1, HEIGHT * 0.08), PAPER)
            _pip(sheet, suit, left + 1.3 * pip, top + 1.6 * pip, pip, ink)
        cv2.rectangle(sheet, (left, top), (WIDTH - left, HEIGHT - top), INK)
    else:
        for y in np.linspace(0.2, 0.8, rng.integers(2, 5)):
            for x in (0.31, 0.69):
                _pip(sheet, suit, x * WIDTH, y * HEIGHT, pip, ink)
        for y in pick(rng, [[], [0.5], [0.32]]):
            _pip(sheet, suit, WIDTH / 2, y * HEIGHT, pip, ink)
    stamp(sheet, ink, fitted(typeface.mask(pick(rng, "A23456789JQK")), WIDTH * 0.12, HEIGHT * 0.11), 5, 9)
    _pip(sheet, suit, WIDTH * 0.09, HEIGHT * 0.22, pip * 0.55, ink)
    sheet[HEIGHT // 2 :] = sheet[: HEIGHT // 2][::-1, ::-1]
    return sheet


def _pip(sheet: Array, suit: int, x: float, y: float, size: float, ink: Colour) -> None:
    half = np.array(HALF_SUITS[suit])
    polygon(sheet, np.vstack([half, half[::-1] * (-1, 1)]) * size + (x, y), ink)
