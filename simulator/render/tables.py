"""Table tops and cloths, seen from straight above."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from simulator.render.paint import (
    Array,
    any_colour,
    clouds,
    flat,
    hsv,
    log_uniform,
    mix,
    noise,
    oval,
    pick,
    polygon,
    scaled,
    shade,
    stroke,
)


def table(rng: Generator, width: int, height: int) -> Array:
    """Any surface that a game might be played on, and some that are far busier."""
    surface = pick(rng, list(SURFACES), list(SURFACES.values()))(rng, width, height)
    grain = noise(rng, width, height, rng.uniform(1.2, 3)) * log_uniform(rng, 0.005, 0.08)
    creases = noise(rng, width, height, rng.uniform(25, 120)) * log_uniform(rng, 0.01, 0.14)
    return scaled(surface, 1 + grain + creases)


def _axes(rng: Generator, width: int, height: int, period: float) -> tuple[Array, Array]:
    """Coordinates, in periods, of a cloth that lies at some angle."""
    angle = rng.normal(0, 0.06) if rng.random() < 0.4 else rng.uniform(0, np.pi)
    x, y = np.arange(width, dtype=np.float32) / period, np.arange(height, dtype=np.float32)[:, None] / period
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    return x * cos + y * sin + rng.random(), y * cos - x * sin + rng.random()


def _wrap(periods: Array) -> Array:
    """The distance to the nearest whole period."""
    return np.abs(periods - np.rint(periods))


def _bands(periods: Array, period: float, share: float = 0.5) -> Array:
    return np.clip((share / 2 - _wrap(periods)) * period + 0.5, 0, 1)


def plain(rng: Generator, width: int, height: int) -> Array:
    return flat(width, height, any_colour(rng))


def wood(rng: Generator, width: int, height: int) -> Array:
    if rng.random() < 0.35:
        return cv2.transpose(wood(rng, height, width))
    rings = np.sin(noise(rng, width, height, rng.uniform(30, 90), 8) * rng.uniform(3, 14))
    fibres = noise(rng, width, height, rng.uniform(1.2, 4), rng.uniform(5, 40))
    colour = hsv(rng.uniform(12, 40), rng.uniform(0.15, 0.75), rng.uniform(0.2, 0.9))
    return scaled(
        flat(width, height, colour), 1 + rings * rng.uniform(0.02, 0.16) + fibres * log_uniform(rng, 0.02, 0.22)
    )


def gingham(rng: Generator, width: int, height: int) -> Array:
    period = log_uniform(rng, 10, 140)
    across, down = (_bands(axis, period) for axis in _axes(rng, width, height, period))
    ground = hsv(40, rng.uniform(0, 0.2), rng.uniform(0.7, 1)) if rng.random() < 0.7 else any_colour(rng)
    weave = (across + down) / 2 if rng.random() < 0.75 else np.abs(across - down)
    return mix(flat(width, height, ground), any_colour(rng), weave)


def tartan(rng: Generator, width: int, height: int) -> Array:
    cloth, period = plain(rng, width, height), log_uniform(rng, 12, 150)
    axes = _axes(rng, width, height, period)[: rng.integers(1, 3)]
    for _ in range(rng.integers(1, 3)):
        share, shift = rng.uniform(0.05, 0.5), rng.random()
        threads = np.sum([_bands(axis + shift, period, share) for axis in axes], axis=0)
        cloth = mix(cloth, any_colour(rng), threads * rng.uniform(0.3, 1))
    return cloth


def polka(rng: Generator, width: int, height: int) -> Array:
    period = log_uniform(rng, 10, 130)
    u, v = _axes(rng, width, height, period)
    distance = cv2.magnitude(_wrap(u + np.rint(v) * pick(rng, [0, 0.5])), _wrap(v))
    dots = hsv(40, rng.uniform(0, 0.2), rng.uniform(0.7, 1)) if rng.random() < 0.5 else any_colour(rng)
    return mix(plain(rng, width, height), dots, (rng.uniform(0.12, 0.42) - distance) * period)


def marble(rng: Generator, width: int, height: int) -> Array:
    stone = plain(rng, width, height)
    for _ in range(2):
        veins = clouds(rng, width, height, log_uniform(rng, 5, 120))
        veins = veins if rng.random() < 0.6 else 0.4 - np.abs(veins)
        stone = mix(stone, any_colour(rng), veins * log_uniform(rng, 0.3, 5))
    return stone


def leaves(rng: Generator, width: int, height: int) -> Array:
    """Overlapping shapes of every size, which have the statistics of photographs and of loud prints."""
    cloth = plain(rng, width, height)
    palette = [any_colour(rng) for _ in range(rng.integers(3, 9))]
    slimness, smallest = rng.uniform(0.12, 1), log_uniform(rng, 3, 14)
    radii = np.minimum(smallest / np.sqrt(rng.uniform(0, 1, int(width * height / rng.uniform(250, 1200)))), 120)
    for radius in np.sort(radii)[::-1]:
        at, colour = rng.random(2) * (width, height), shade(pick(rng, palette), rng.uniform(0.7, 1.2))
        if (shape := rng.random()) < 0.6:
            oval(cloth, (at[0], at[1]), (radius * 1.5, radius * slimness), colour, rng.uniform(0, 180))
        elif shape < 0.8:
            polygon(cloth, at + rng.normal(0, radius, (4, 2)), colour)
        else:
            stroke(cloth, at + rng.normal(0, radius, (4, 2)).cumsum(0), colour, rng.uniform(1, 4))
    return cv2.GaussianBlur(cloth, (0, 0), log_uniform(rng, 0.4, 2))


def lace(rng: Generator, width: int, height: int) -> Array:
    """One motif, mirrored and repeated."""
    side = int(log_uniform(rng, 8, 70))
    motif = leaves(rng, 64, 64) if rng.random() < 0.5 else marble(rng, 64, 64)
    motif = cv2.resize(motif, (side, side), interpolation=cv2.INTER_AREA)
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 90), 1)
    return cv2.warpAffine(motif, turn, (width, height), borderMode=cv2.BORDER_REFLECT)


SURFACES: dict[Callable[[Generator, int, int], Array], float] = {
    plain: 4,
    wood: 4,
    gingham: 2,
    tartan: 1.2,
    polka: 1.5,
    marble: 2,
    leaves: 2,
    lace: 1.3,
}
