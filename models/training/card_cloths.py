"""Surfaces that are hard for cards in particular."""

import cv2
import numpy as np
from numpy.random import Generator

from simulator.render.paint import Array, any_colour, flat, hsv, log_uniform, oval, pick, shade, stroke
from simulator.render.tables import table

WHITE_SHARE, FOLIAGE_SHARE = 0.1, 0.22


def cloth(rng: Generator, side: int) -> Array:
    make = pick(rng, [_white, _foliage, table], [WHITE_SHARE, FOLIAGE_SHARE, 1 - WHITE_SHARE - FOLIAGE_SHARE])
    return make(rng, side, side)


def _white(rng: Generator, width: int, height: int) -> Array:
    """A card's border all but vanishes on it."""
    return flat(width, height, hsv(rng.uniform(0, 360), rng.uniform(0, 0.07), rng.uniform(0.8, 1)))


def _foliage(rng: Generator, width: int, height: int) -> Array:
    """A loud botanical print. White and bright curves on a dark ground look much like the corners of wild cards."""
    dark = hsv(rng.uniform(0, 360), rng.uniform(0, 0.6), rng.uniform(0.08, 0.45))
    ground = pick(rng, [dark, any_colour(rng)], [3, 1])
    bright = [hsv(hue + rng.normal(0, 18), rng.uniform(0.4, 0.95), rng.uniform(0.55, 1)) for hue in (0, 0, 60, 90, 210)]
    palette = [shade(ground, 0.6), shade(ground, 1.5), hsv(60, 0.06, 0.93), *(pick(rng, bright) for _ in range(4))]
    sheet, leaf = flat(width, height, ground), log_uniform(rng, 8, 32)
    for _ in range(round(width * height / leaf**2 / rng.uniform(5, 12))):
        colour, slimness, splay = pick(rng, palette), log_uniform(rng, 0.1, 0.4), rng.uniform(0.5, 1.1)
        headings = rng.uniform(0, 2 * np.pi) + np.arange(rng.integers(2, 9)) * rng.normal(0, 0.12)
        steps = _towards(headings) * leaf * slimness * rng.uniform(3, 4.5)
        stem = rng.random(2) * (width, height) + steps.cumsum(axis=0)
        stroke(sheet, stem, colour, 1)
        for node, heading in zip(stem, headings, strict=True):
            for bearing in heading + rng.normal((-splay, splay), 0.1):
                x, y = node + _towards(bearing) * leaf * 0.9
                oval(sheet, (x, y), (leaf * 0.9, leaf * slimness * 0.9), colour, np.degrees(bearing))
    return cv2.GaussianBlur(sheet, (0, 0), 0.5)


def _towards(radians: Array) -> Array:
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)
