"""Flat things that share a table with the game, chosen because each looks a little like a piece."""

import string
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from simulator.render.cartoons import INK, PAPER, cartoon, french_card
from simulator.render.glyphs import doodle
from simulator.render.lettering import BUILT_IN, Typeface
from simulator.render.paint import (
    Array,
    Colour,
    any_colour,
    brightness,
    fitted,
    flat,
    grown,
    hsv,
    log_uniform,
    noise,
    oval,
    pick,
    place,
    polygon,
    rounded,
    scaled,
    shade,
    stamp,
    stroke,
)
from simulator.render.tables import leaves

Thing = tuple[Array, Array]  # a sprite and its mask


def scatter(rng: Generator, canvas: Array, count: int, unit: float, typefaces: Sequence[Typeface] = BUILT_IN) -> None:
    """Drop `count` kinds of thing on the canvas. `unit` is about a coin's width in pixels."""
    for _ in range(count):
        make, copies = pick(rng, THINGS)
        thing = make(rng, max(round(unit * log_uniform(rng, 0.6, 1.6)), 9), pick(rng, typefaces))
        for _ in range(rng.integers(1, copies + 1)):
            drop(rng, canvas, thing)


def drop(rng: Generator, canvas: Array, thing: Thing, thickness: float = 2) -> None:
    """Anywhere and at any angle, with the shadow of something `thickness` pixels high."""
    (sprite, mask), blur = thing, 2 * round(thickness) + 1
    x, y, angle = rng.uniform(0, canvas.shape[1]), rng.uniform(0, canvas.shape[0]), rng.uniform(0, 360)
    shadow = cv2.blur(np.pad(mask, blur), (blur, blur)) * rng.uniform(0.1, 0.6)
    place(canvas, (0.0, 0.0, 0.0), shadow, (x + rng.normal(0, thickness), y + rng.normal(0, thickness)), angle)
    place(canvas, sprite, mask, (x, y), angle)


def keepsake(rng: Generator, corner: Array, unit: float) -> None:
    """One everyday thing, in the middle of a corner of the table."""
    sprite, mask = pick(rng, [mug, coin, mug, pencil])(rng, round(unit * 0.7), BUILT_IN[0])
    middle, angle = (corner.shape[1] / 2, corner.shape[0] / 2), rng.uniform(-30, 30)
    place(corner, (0.0, 0.0, 0.0), cv2.blur(np.pad(mask, 6), (9, 9)) * 0.4, (middle[0] + 5, middle[1] + 6), angle)
    place(corner, sprite, mask, middle, angle)


def _write(sheet: Array, ink: Array, colour: Colour, x: float, y: float, height: float) -> None:
    ink = fitted(ink, sheet.shape[1], height)
    stamp(sheet, colour, ink, round(x - ink.shape[1] / 2), round(y - ink.shape[0] / 2))


def _word(rng: Generator, typeface: Typeface, letters: int) -> Array:
    alphabet = pick(rng, [string.digits, string.ascii_uppercase])
    return np.hstack([_cell(typeface.mask(pick(rng, alphabet))) for _ in range(letters)])


def _cell(glyph: Array) -> Array:
    return np.pad(cv2.resize(glyph, (max(glyph.shape[1] * 40 // glyph.shape[0], 1), 40)), ((0, 0), (3, 3)))


def _contrast(rng: Generator, ground: Colour) -> Colour:
    return any_colour(rng) if rng.random() < 0.4 else INK if brightness(ground) > 110 else PAPER


def coin(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    """Also a counter, a button or a bottle top."""
    metal = rng.random() < 0.5
    colour = hsv(rng.uniform(15, 50), rng.uniform(0, 0.7), rng.uniform(0.4, 0.9)) if metal else any_colour(rng)
    ink = shade(colour, pick(rng, [0.65, 1.35])) if metal else _contrast(rng, colour)
    disc, middle = flat(unit, unit, colour), unit / 2 - 0.5
    if rng.random() < 0.7:
        oval(disc, (middle, middle), (unit * 0.42, unit * 0.42), ink, width=max(unit // 25, 1))
    if rng.random() < 0.8:
        _write(disc, _word(rng, typeface, int(rng.integers(1, 3))), ink, middle, middle, unit * rng.uniform(0.25, 0.45))
    return disc, rounded(unit, unit, unit / 2)


def packet(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    """Anything printed: a score sheet, a leaflet, a lid."""
    width, height = (rng.uniform(2.5, 5, 2) * unit).astype(int).tolist()
    ground = PAPER if rng.random() < 0.5 else any_colour(rng)
    sheet = flat(width, height, ground) if rng.random() < 0.8 else leaves(rng, width, height)
    if rng.random() < 0.3:
        ground = any_colour(rng)
        oval(sheet, (width / 2, height / 2), (width * 0.4, height * rng.uniform(0.2, 0.4)), ground)
    y, ink = unit * 0.5, _contrast(rng, ground)
    while y < height:
        size = unit * log_uniform(rng, 0.2, 1.1)
        _write(sheet, _word(rng, typeface, int(rng.integers(1, 7))), ink, width * rng.uniform(0.3, 0.7), y, size)
        y += size * rng.uniform(1.3, 2.2)
    return sheet, rounded(width, height, min(width, height) * pick(rng, [0.01, 0.05, 0.5]))


def keypad(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    """A phone's icons, a remote control or a keyboard."""
    columns, rows, pitch = int(rng.integers(3, 6)), int(rng.integers(3, 6)), int(unit * rng.uniform(0.5, 1))
    body = shade(any_colour(rng), pick(rng, [0.15, 0.15, 1]))
    width, height, icons = (columns + 1) * pitch, (rows + 1) * pitch, rng.random() < 0.5
    sheet, key = flat(width, height, body), rounded(pitch, pitch, pitch * rng.uniform(0.1, 0.3), pitch * 0.1)
    for row, column in np.ndindex(rows, columns):
        colour = any_colour(rng) if icons else shade(body, 1.5)
        stamp(sheet, colour, key, column * pitch + pitch // 2, row * pitch + pitch // 2)
        if not icons:
            x, y = (column + 0.9) * pitch, (row + 0.9) * pitch
            _write(sheet, _word(rng, typeface, 1), INK if brightness(colour) > 110 else PAPER, x, y, pitch * 0.28)
    return sheet, rounded(width, height, pitch * 0.4)


def playing_card(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    width, height = int(unit * 2.6), int(unit * rng.uniform(3.4, 4.1))
    art = cv2.resize(french_card(rng, typeface), (width, height), interpolation=cv2.INTER_AREA)
    return art, rounded(width, height, unit * 0.15)


def board(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    """Part of another game: six-sided tiles with numbered counters."""
    side, radius = unit * 5, unit * rng.uniform(0.6, 1.8)
    sheet, rim = flat(side, side, any_colour(rng)), any_colour(rng)
    counter, size = hsv(45, rng.uniform(0, 0.4), rng.uniform(0.7, 1)), radius * rng.uniform(0.26, 0.42)
    corners = np.array([(np.sin(a), np.cos(a)) for a in np.arange(6) * np.pi / 3]) * radius
    cells = np.ndindex(int(side / radius / 1.5) + 1, int(side / radius / 1.73) + 1)
    middles = [((column + row % 2 / 2) * radius * 1.73, row * radius * 1.5) for row, column in cells]
    for middle in middles:
        polygon(sheet, np.add(corners, middle), any_colour(rng))
    sheet = scaled(sheet, 1 + noise(rng, side, side, log_uniform(rng, 2, 9)) * rng.uniform(0, 0.4))
    for x, y in middles:
        stroke(sheet, np.add(corners, (x, y)), rim, radius / 5, closed=True)
        oval(sheet, (x, y), (size, size), counter)
        ink = pick(rng, [INK, _contrast(rng, counter)])
        _write(sheet, typeface.mask(pick(rng, string.digits)), ink, x, y, size * rng.uniform(0.6, 1.1))
    return sheet, rounded(side, side, side * 0.3)


def chart(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    """A calendar, a timetable or a puzzle: ruled and tinted cells with something written in each."""
    columns, rows, cell = (
        int(rng.integers(3, 7)),
        int(rng.integers(3, 6)),
        (rng.uniform(0.7, 1.3, 2) * unit).astype(int),
    )
    sheet, tints = (
        flat(columns * cell[0], rows * cell[1], PAPER),
        [hsv(rng.uniform(0, 360), rng.uniform(0, 0.7), rng.uniform(0.6, 1)) for _ in range(3)],
    )
    rule, size, small_print = pick(rng, [INK, PAPER]), unit * rng.uniform(0.25, 0.5), rng.random() < 0.6
    for row, column in np.ndindex(rows, columns):
        corner = cell * (column, row)
        cv2.rectangle(sheet, corner.tolist(), (corner + cell).tolist(), pick(rng, tints), -1)
        cv2.rectangle(sheet, corner.tolist(), (corner + cell).tolist(), rule, 1 + unit // 40)
        x, y = corner + cell / 2
        _write(sheet, _word(rng, typeface, int(rng.integers(1, 3))), INK, x, y, size)
        if small_print:
            _write(sheet, _word(rng, typeface, 5), INK, x, y + pick(rng, [-0.35, 0.35]) * cell[1], unit * 0.14)
    return sheet, np.ones(sheet.shape[:2], np.float32)


def headline(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    """The large lettering of a box or a magazine."""
    ground, size = any_colour(rng), unit * rng.uniform(0.6, 1.6)
    sheet, ink = flat(unit * 5, int(size * 3), ground), _contrast(rng, ground)
    for y in (0.85, 2.15):
        _write(sheet, _word(rng, typeface, int(rng.integers(3, 8))), ink, unit * 2.5, y * size, size)
    return sheet, np.ones(sheet.shape[:2], np.float32)


def toy(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    side = int(unit * rng.uniform(1.2, 4))
    shape = cv2.resize(doodle(f"toy{rng.integers(60)}"), (side, side))
    return pick(rng, [cartoon, leaves])(rng, side, side), grown(shape, side // 20)


def mug(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    side, colour = int(unit * rng.uniform(2, 4)), any_colour(rng)
    sheet, middle = flat(side, side, colour), side / 2
    oval(sheet, (middle, middle), (side * 0.44, side * 0.44), shade(colour, 0.6))
    oval(sheet, (middle, side * 0.55), (side * 0.38, side * 0.36), hsv(20, 0.6, rng.uniform(0.05, 0.5)))
    return sheet, rounded(side, side, side / 2)


def pencil(rng: Generator, unit: int, typeface: Typeface) -> Thing:
    length, girth, colour = unit * 6, max(int(unit * rng.uniform(0.25, 0.6)), 4), any_colour(rng)
    sheet = flat(length, girth, colour)
    sheet[girth // 2 :] = shade(colour, 0.7)
    sheet[:, : unit // 2], sheet[:, -unit // 2 :] = any_colour(rng), any_colour(rng)
    return sheet, rounded(length, girth, girth / 2)


# Each with the most copies that turn up together.
THINGS: list[tuple[Callable[[Generator, int, Typeface], Thing], int]] = [
    (coin, 4),
    (coin, 3),
    (packet, 1),
    (packet, 1),
    (keypad, 1),
    (playing_card, 2),
    (playing_card, 3),
    (board, 1),
    (board, 1),
    (chart, 1),
    (headline, 1),
    (toy, 2),
    (mug, 1),
    (pencil, 1),
]
