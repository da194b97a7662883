"""Prints for sets of dice. Nobody knows the real one's, so each is drawn by lot."""

import string
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from scorekeeper.faces import FACES, NUMBERS, Face
from simulator.render import glyphs
from simulator.render.lettering import BUILT_IN, Typeface
from simulator.render.paint import (
    Array,
    Colour,
    any_colour,
    brightness,
    clouds,
    flat,
    grown,
    hsv,
    log_uniform,
    mix,
    oval,
    pick,
    polygon,
    rounded,
    shade,
)
from simulator.render.printing import SIDE, Layout, Print

DOODLES = tuple(f"doodle{n}" for n in range(48))  # the pictograms that training may see
INK_RANGES = {  # hue, saturation and value
    "red": ((-12, 10), (0.7, 1), (0.62, 1)),
    "yellow": ((42, 58), (0.68, 1), (0.8, 1)),
    "green": ((92, 155), (0.6, 1), (0.42, 0.85)),
    "blue": ((197, 232), (0.62, 1), (0.5, 0.98)),
}


def _white(rng: Generator) -> Colour:
    return hsv(rng.uniform(25, 60), log_uniform(rng, 0.01, 0.25), rng.uniform(0.82, 1))


def _black(rng: Generator) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 0.25), rng.uniform(0.04, 0.17))


def _moulding(rng: Generator, faces: Sequence[Face], body: Array, ink: Colour, typeface: Typeface) -> Print:
    ball = pick(rng, [0.87, rng.uniform(0.68, 0.8)], [2, 1])
    inks = {name: hsv(*(rng.uniform(*span) for span in spans)) for name, spans in INK_RANGES.items()}
    seed, rounding = int(rng.integers(2**31)), log_uniform(rng, 0.04, 0.22)
    return Print(faces, body, ink, inks, typeface, seed, rounding=rounding, ball=ball, gloss=rng.uniform(0, 1))


def _patch(rng: Generator, shape: str) -> Array:
    if shape == "whole":
        return np.ones((SIDE, SIDE), np.float32)
    if shape == "panel":
        return rounded(SIDE, SIDE, SIDE * rng.uniform(0.03, 0.2), SIDE * rng.uniform(0.04, 0.14))
    sheet, radius = np.zeros((SIDE, SIDE), np.uint8), SIDE * rng.uniform(0.37, 0.47)
    if shape == "rosette":
        turn = np.linspace(0, 2 * np.pi, 120)[:, None]
        rim = radius * (0.92 + rng.uniform(0.04, 0.12) * np.cos(turn * rng.integers(4, 13)))
        polygon(sheet, SIDE / 2 + np.c_[np.cos(turn), np.sin(turn)] * rim, 255)
    else:
        radii = (radius, radius) if shape == "disc" else (radius * 1.08, radius * rng.uniform(0.72, 0.88))
        oval(sheet, (SIDE / 2 - 0.5, SIDE / 2 - 0.5), radii, 255, -rng.uniform(45, 70))
    return sheet.astype(np.float32) / 255


def uno_print(rng: Generator, typeface: Typeface = BUILT_IN[0]) -> Print:
    """UNO dice, in any of the looks that published descriptions allow."""
    layouts: list[tuple[Layout, str]] = [
        ("ink", "whole"),
        ("patch", "panel"),
        ("patch", "disc"),
        ("patch", "oval"),
        ("patch", "whole"),
        ("window", "oval"),
        ("window", "disc"),
    ]
    layout, shape = pick(rng, layouts, [6, 5, 3, 1.3, 3, 2, 0.7])
    body = pick(rng, [_white(rng), _black(rng)], [3, 2])
    ink = _white(rng) if layout == "window" or rng.random() < 0.68 else _black(rng)
    pictures = {}
    if rng.random() < 0.6:
        style = int(rng.integers(2**31))
        pictures = {f"draw{count}": glyphs.cubes(np.random.default_rng(style), count) for count in (1, 2)}
    height = rng.uniform(0.46, 0.74) if shape == "whole" else rng.uniform(0.4, 0.62)
    blank = _moulding(rng, FACES["dice"], flat(SIDE, SIDE, body), ink, typeface)
    return replace(blank, layout=layout, patch=_patch(rng, shape), height=height, pictures=pictures)


def showroom_print() -> Print:
    """White dice with bright panels, for the demo."""
    rng = np.random.default_rng(4)  # underlines its 6 and 9, and has black on its yellow
    inks = {
        "red": hsv(358, 0.85, 0.88),
        "yellow": hsv(46, 0.95, 0.95),
        "green": hsv(135, 0.8, 0.62),
        "blue": hsv(214, 0.88, 0.82),
    }
    white, panel = hsv(45, 0.03, 0.97), rounded(SIDE, SIDE, 10, 6)
    return replace(
        uno_print(rng),
        body=flat(SIDE, SIDE, white),
        ink=white,
        inks=inks,
        layout="patch",
        patch=panel,
        height=0.54,
        rounding=0.1,
        ball=0.87,
    )


def ordinary_print(rng: Generator, typeface: Typeface, kind: str) -> Print:
    """Dice from other games: with `pips`, `numerals`, `letters` or `doodles`."""
    vivid = hsv(pick(rng, [0, 52, 220, rng.uniform(0, 360)]), 0.85, rng.uniform(0.3, 0.95))
    colour = pick(rng, [_white(rng), _black(rng), any_colour(rng), vivid], [3, 1, 2, 3])
    if rng.random() < (0.5 if kind == "letters" else 0.1):
        colour = hsv(rng.uniform(25, 45), rng.uniform(0.1, 0.45), rng.uniform(0.7, 0.95))
    body = flat(SIDE, SIDE, colour)
    if rng.random() < 0.4:
        swirl = pick(rng, [shade(colour, 1.5), shade(colour, 0.55), any_colour(rng)])
        body = mix(body, swirl, clouds(rng, SIDE, SIDE, log_uniform(rng, 3, 50)) * rng.uniform(0.3, 0.8))
    light = pick(rng, [_white(rng), hsv(rng.uniform(30, 50), rng.uniform(0.3, 0.9), rng.uniform(0.55, 1))], [3, 2])
    ink = light if brightness(colour) < rng.uniform(90, 175) else shade(_black(rng), rng.uniform(1, 2))
    pictures = {}
    if kind == "pips":
        pictures = glyphs.pips(rng, SIDE)
        if brightness(colour) > 150 and rng.random() < 0.35:
            ink = hsv(pick(rng, [0, 10, 130, 225]), rng.uniform(0.5, 1), rng.uniform(0.4, 0.8))
    elif kind == "doodles":
        pictures = {name: glyphs.doodle(name) for name in DOODLES}
    if rng.random() < 0.1:
        body = mix(
            body,
            ink,
            (rounded(SIDE, SIDE, 4, 3) - rounded(SIDE, SIDE, 4, 9)) * np.clip(clouds(rng, SIDE, SIDE, 4) + 0.6, 0, 1),
        )
    symbols = list(pictures) or (NUMBERS[1:7] if kind == "numerals" else string.ascii_uppercase)
    blank = _moulding(rng, [Face(None, symbol) for symbol in symbols], body, ink, typeface)
    opacity = rng.uniform(0.65, 0.9) if rng.random() < 0.15 else 1
    if kind == "pips" and rng.random() < 0.5:  # most are tumbled until their faces are round
        blank = replace(blank, ball=rng.uniform(0.67, 0.76), rounding=rng.uniform(0.08, 0.25))
    return replace(blank, pictures=pictures, height=rng.uniform(0.32, 0.68), opacity=opacity)


def ornate_print(rng: Generator, typeface: Typeface) -> Print:
    """Numerals left standing in an inked panel of scrollwork."""
    colour, ground = (
        hsv(rng.uniform(30, 55), rng.uniform(0, 0.5), rng.uniform(0.7, 1)),
        shade(_black(rng), rng.uniform(1, 3)),
    )
    if rng.random() < 0.2:
        colour, ground = ground, colour
    panel = rounded(SIDE, SIDE, 1, rng.uniform(5, 10))
    body = mix(flat(SIDE, SIDE, colour), ground, panel * (1 - glyphs.scrollwork(rng, SIDE) * grown(panel, -2)))
    blank = _moulding(rng, [Face(None, symbol) for symbol in NUMBERS[1:7]], body, colour, typeface)
    return replace(blank, halo=ground, height=rng.uniform(0.38, 0.62), rounding=rng.uniform(0.04, 0.12), ball=0.87)


def fancy_print(rng: Generator, typeface: Typeface, pictures: dict[str, str]) -> Print:
    """UNO's faces in a look of its own: shifted pastel colours, a shaped patch, and the named doodles for symbols."""
    base = uno_print(rng, typeface)
    shift, saturation = rng.uniform(-25, 25), rng.uniform(0.25, 0.6)
    inks = {
        name: hsv(np.mean(spans[0]) + shift, saturation, rng.uniform(0.85, 1)) for name, spans in INK_RANGES.items()
    }
    ink = hsv(rng.uniform(0, 360), rng.uniform(0.3, 0.8), rng.uniform(0.15, 0.45))
    body = flat(SIDE, SIDE, _white(rng)) if "wild" in pictures else base.body
    drawn = {symbol: glyphs.doodle(name) for symbol, name in pictures.items()}
    patch = _patch(rng, pick(rng, ["rosette", "rosette", "disc", "panel"]))
    return replace(
        base, body=body, inks=inks, ink=ink, layout="patch", patch=patch, pictures=drawn, height=rng.uniform(0.42, 0.58)
    )


def odd_print(seed: int) -> Print:
    """A print with the faces 1 to 5 whose pictograms no model was trained on, for testing what teaching does."""
    rng = np.random.default_rng(seed)
    invented = ["draw1", "draw2", "wild", *NUMBERS[1 : 1 + rng.integers(0, 6)]]
    look = fancy_print(rng, pick(rng, BUILT_IN), {symbol: f"odd{seed}-{symbol}" for symbol in invented})
    return replace(look, faces=[face for face in look.faces if not face.is_number or "1" <= face.symbol <= "5"])


def sweet(rng: Generator) -> Print:
    """No die at all: a sweet, a bead or a marble."""
    colour = hsv(rng.uniform(0, 360), rng.uniform(0.5, 1), rng.uniform(0.3, 1))
    blank = _moulding(rng, [Face(None, "blank")], flat(SIDE, SIDE, colour), colour, BUILT_IN[0])
    return replace(
        blank, pictures={"blank": np.zeros((SIDE, SIDE), np.float32)}, rounding=pick(rng, [0.15, 0.25, 0.49])
    )
