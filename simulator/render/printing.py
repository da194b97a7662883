"""A set of dice's look, and the drawing of its faces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from scorekeeper.faces import COLOURS, Face
from simulator.render import glyphs
from simulator.render.lettering import Typeface
from simulator.render.paint import (
    Array,
    Colour,
    brightness,
    clouds,
    fitted,
    flat,
    grown,
    log_uniform,
    mix,
    oval,
    pick,
    rounded,
    shade,
)

SIDE = 72  # a face's texture, in pixels

# ink: a coloured symbol on the body. patch: a symbol on a coloured patch. window: a coloured symbol on a pale patch.
Layout = Literal["ink", "patch", "window"]


@dataclass(frozen=True, eq=False)
class Print:
    """A set's look. A face with no colour, other than the Wild, is printed in `ink` on the bare body."""

    faces: Sequence[Face]
    body: Array
    ink: Colour
    inks: dict[str, Colour]
    typeface: Typeface
    seed: int  # settles the details that have no field here
    layout: Layout = "ink"
    patch: Array = field(default_factory=lambda: np.ones((SIDE, SIDE), np.float32))
    height: float = 0.6  # of a symbol, as a share of the face
    pictures: dict[str, Array] = field(default_factory=dict)  # symbols that are not set in type
    halo: Colour | None = None  # keeps a symbol clear of a busy face
    rounding: float = 0.1  # the radius of an edge, as a share of the edge
    ball: float = 0.87  # corners are cut off at this distance from the middle
    gloss: float = 0.5
    opacity: float = 1.0
    _textures: dict[Face, Array] = field(default_factory=dict, init=False)

    def texture(self, face: Face) -> Array:
        if face not in self._textures:
            self._textures[face] = self._draw(face)
        return self._textures[face]

    def _draw(self, face: Face) -> Array:
        rng = np.random.default_rng(self.seed)
        if face.symbol == "wild" and "wild" not in self.pictures:
            return self._wild(rng)
        colour = self.inks[face.colour] if face.colour else None
        dark_on_yellow, outlined, engraved, worn = rng.random(4) < (0.4, 0.25, 0.35, 0.15)
        if colour is None:
            ground, ink = self.body, self.ink
        elif self.layout == "ink":
            ground, ink = self.body, colour
        elif self.layout == "window":
            ground, ink = mix(flat(SIDE, SIDE, colour), self.ink, self.patch), colour
        else:
            ground = mix(self.body, colour, self.patch)
            ink = (25.0, 25.0, 25.0) if dark_on_yellow and face.colour == "yellow" else self.ink
        symbol = self._symbol(rng, face.symbol)
        if outlined and colour and brightness(ink) > 60:
            ground = mix(ground, (25.0, 25.0, 25.0), grown(symbol, int(rng.integers(1, 3))))
        if self.halo:
            ground = mix(ground, self.halo, grown(symbol, int(rng.integers(1, 5))))
        texture = mix(ground, ink, symbol)
        if engraved:
            texture = mix(texture, shade(ink, 0.45), 0.6 * (symbol - np.roll(symbol, (1, 1), (0, 1))))
        if worn:
            chips = clouds(np.random.default_rng(self.faces.index(face) + self.seed), SIDE, SIDE, 6)
            texture = mix(texture, self.body, (chips - 1.1) * 3)
        return texture

    def _symbol(self, rng: Generator, symbol: str) -> Array:
        """The symbol's ink, laid out on a whole face."""
        boldness, stretch = pick(rng, [0, 1, 2, 3], [5, 2, 1.5, 0.5]), log_uniform(rng, 0.85, 1.2)
        mark = pick(rng, ["line", "dot", None], [8, 1, 0.3] if Face("red", "9") in self.faces else [1, 1, 1])
        bar, gap, picture_height = int(rng.integers(6, 12)), int(rng.integers(4, 10)), rng.uniform(1, 1.25)
        height = self.height * SIDE
        if symbol in self.pictures:
            ink, height = self.pictures[symbol], min(height * picture_height, 0.8 * SIDE)
            if ink.shape == (SIDE, SIDE):
                return ink
        else:
            text = {"draw1": "+1", "draw2": "+2"}.get(symbol, symbol)
            ink = grown(np.pad(self.typeface.mask(text), boldness), boldness)
            if symbol in ("6", "9") and mark == "line":
                ink, height = np.pad(ink, ((0, gap + bar), (0, 0))), height * rng.uniform(1, 1.2)
                ink[-bar:] = 1
            elif symbol in ("6", "9") and mark == "dot":
                ink = np.pad(ink, ((0, 0), (0, 18)))
                cv2.circle(ink, (ink.shape[1] - 8, ink.shape[0] - 8), 7, 1, -1)
        ink = fitted(ink, min(height * 1.15, 0.8 * SIDE), height, stretch)
        rows, columns = SIDE - ink.shape[0], SIDE - ink.shape[1]
        return np.pad(ink, ((rows // 2, rows - rows // 2), (columns // 2, columns - columns // 2)))

    def _wild(self, rng: Generator) -> Array:
        black, white = (22.0, 22.0, 22.0), (240.0, 240.0, 240.0)
        ground = self.body
        if self.layout != "ink" or rng.random() < 0.6:
            on_patch = self.layout == "patch" and rng.random() < 0.7
            ground = mix(ground, black, self.patch if on_patch else rounded(SIDE, SIDE, 10, pick(rng, [-5, 4, 7])))
        four_colours = rng.random() < 0.5
        palette = rng.permutation([self.inks[colour] for colour in COLOURS]) if four_colours else [black, white] * 2
        across = pick(rng, [2, 3, 4, 5, 6], [12, 1, 2, 0.5, 0.5] if four_colours else [2, 1, 4, 2, 1])
        squares = np.array(palette, np.uint8)[
            glyphs.checks(SIDE, 2 if across == 2 else round(across * 1.5), pick(rng, [0, 0, 0.4, 0.785]))
        ]
        radius, disc = SIDE * rng.uniform(0.26, 0.4), np.zeros((SIDE, SIDE), np.uint8)
        oval(disc, (SIDE / 2, SIDE / 2), (radius, radius * pick(rng, [1, 1, 0.75])), 255, -55)
        mask = disc.astype(np.float32) / 255
        rim = pick(rng, [white, black], [3, 1]) if brightness(tuple(ground[SIDE // 2, SIDE // 2])) < 90 else black
        return mix(mix(ground, rim, grown(mask, int(rng.integers(0 if four_colours else 1, 4)))), squares, mask)
