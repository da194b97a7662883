"""A deck of one edition, and laying its cards on a picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from scorekeeper.faces import Face
from scorekeeper.views import Point
from simulator.render.cards import shapes
from simulator.render.cards.backs import back
from simulator.render.cards.edition import random_edition
from simulator.render.cards.faces import front
from simulator.render.cards.press import HEIGHT_PX, WIDTH, WIDTH_PX
from simulator.render.lettering import BUILT_IN, Typeface
from simulator.render.paint import Array, mix, pick, rounded

CORNERS = np.array([(-WIDTH, -1), (WIDTH, -1), (WIDTH, 1), (-WIDTH, 1)]) / 2  # clockwise from the top left
_BLANK = rounded(WIDTH_PX, HEIGHT_PX, 0.05 * HEIGHT_PX)
_SHADOW_REACH = 0.02  # card heights


class Deck:
    """The same seed gives the same look."""

    def __init__(self, seed: int, typefaces: Sequence[Typeface] = BUILT_IN) -> None:
        rng = np.random.default_rng(seed)
        self.edition = random_edition(rng, pick(rng, typefaces))
        self._seed = int(rng.integers(2**32))
        self._printed: dict[Face | None, Array] = {}

    def art(self, face: Face | None) -> Array:
        """An upright card, or with no face its back."""
        if face not in self._printed:
            rng = np.random.default_rng(self._seed)
            self._printed[face] = front(face, self.edition, rng) if face else back(self.edition, rng)
        return self._printed[face]

    def draw(self, canvas: Array, face: Face | None, centre: Point, angle: float, height: float) -> None:
        """Lay a card on a picture taken from straight above, turned clockwise by `angle` degrees."""
        lay(canvas, self.art(face), shapes.turned(CORNERS, angle) * height + centre)


def lay(canvas: Array, art: Array, corners: Array, shadow: float = 0.35) -> None:
    """Paint a card and its shadow in place. `corners` are in pixels, in the order of CORNERS."""
    height = float(np.linalg.norm(corners[3] - corners[0]))
    reach = max(1, round(_SHADOW_REACH * height))
    left, top = np.maximum(np.floor(corners.min(axis=0)).astype(int) - 2 * reach, 0)
    right, bottom = np.maximum(np.ceil(corners.max(axis=0)).astype(int) + 2 * reach, 0)
    area = canvas[top:bottom, left:right]
    if not area.size:
        return
    shape = _BLANK
    if height < 0.8 * HEIGHT_PX:  # warping alone would alias
        size = round(1.15 * height * WIDTH), round(1.15 * height)
        art, shape = (cv2.resize(layer, size, interpolation=cv2.INTER_AREA) for layer in (art, shape))
    source = (CORNERS / (WIDTH, 1) + 0.5) * shape.shape[::-1] - 0.5
    warp = cv2.getPerspectiveTransform(source.astype(np.float32), (corners - (left, top)).astype(np.float32))
    cover = cv2.warpPerspective(shape, warp, area.shape[1::-1])
    card = cv2.warpPerspective(art, warp, area.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    shade = shadow * cv2.blur(cover, (2 * reach + 1, 2 * reach + 1))
    area[:] = mix(mix(area, (0.0, 0.0, 0.0), shade), card, cover)
