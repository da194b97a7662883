"""One room, one table and one set of pieces, all settled by a seed, of which any number of pictures can be taken."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.faces import GameKind
from scorekeeper.views import Point
from simulator.render import clutter, dice, tables
from simulator.render.arms import Arm
from simulator.render.camera import Camera
from simulator.render.cards import Deck
from simulator.render.paint import Array, Colour, flat, noise, pick, scaled
from simulator.render.printing import Print
from simulator.render.prints import uno_print
from simulator.script import CARD_SIZE, DIE_EDGE, TABLE, Prop

SURFACES = (tables.wood, tables.wood, tables.plain, tables.gingham, tables.polka)
PALM = {"dice": 3.0 * DIE_EDGE, "dare": 1.0 * CARD_SIZE[0]}
COCKED = 0.45  # radians


class Pose(NamedTuple):
    """A prop at one moment."""

    prop: Prop
    spin: float = 0.0  # radians that a die has yet to tumble
    lift: float = 0.0  # in edges


class Stage:
    def __init__(
        self,
        game: GameKind,
        seed: int,
        size: tuple[int, int] = TABLE,
        look: Print | None = None,
        felt: Colour | None = None,
    ) -> None:
        rng = np.random.default_rng(seed)
        self._game, self._seed = game, seed
        self._look, self._deck = look or uno_print(rng), Deck(seed)
        tilt = rng.uniform(5, 25) if game == "dice" else 0
        self.camera = Camera(size, (TABLE[0] / 2, TABLE[1] / 2), 1700, size[0] / TABLE[0], tilt)
        cloth = flat(*TABLE, felt) if felt else pick(rng, SURFACES)(rng, *TABLE)
        self._surface = scaled(cloth, 1 + 0.02 * noise(rng, *TABLE, 2) + 0.04 * noise(rng, *TABLE, 400))
        for corner in (self._surface[:190, :230], self._surface[-190:, -230:]):
            clutter.keepsake(rng, corner, DIE_EDGE)
        self._backdrop, self._shift = self.camera.look_at(self._surface), (0.0, 0.0)
        self._grain = [rng.integers(0, 5, (size[1], size[0], 3), np.uint8) for _ in range(3)]
        self._shots = 0
        self._cast = lru_cache(maxsize=32)(self._cast_die)
        self._arm = lru_cache(maxsize=12)(lambda seat: Arm(np.random.default_rng([seed, seat])))

    def bump(self, by: Point) -> None:
        self._shift = (self._shift[0] + by[0], self._shift[1] + by[1])
        self._backdrop = self.camera.look_at(self._surface, self._shift)

    def still(self, props: Iterable[Prop]) -> Array:
        """A photo of a table at rest."""
        return self.shoot(self.lay([Pose(prop) for prop in props]))

    def lay(self, poses: Sequence[Pose]) -> Array:
        """The table with its pieces, before arms and the camera's noise."""
        image = self._backdrop.copy()
        poses = [pose for pose in poses if _near_picture(pose.prop.at)]
        if self._game == "dice":
            dice.draw(image, map(self._cast, poses))
        else:
            for prop, _, _ in poses:
                self._deck.draw(
                    image, prop.face, self.camera.pixel(prop.at), prop.angle, CARD_SIZE[1] * self.camera.zoom
                )
        return image

    def shoot(self, table: Array, arms: Sequence[tuple[Point, Point]] = ()) -> Array:
        """`table` as the camera gives it, under arms that each reach from an origin to a tip."""
        image = table.copy()
        for origin, tip in arms:
            bearing = math.atan2(origin[1] - TABLE[1] / 2, origin[0] - TABLE[0] / 2)
            shoulder = (origin[0] + 120 * math.cos(bearing), origin[1] + 120 * math.sin(bearing))
            arm = self._arm(round(math.degrees(bearing) / 30) % 12)
            arm.draw(image, self.camera.pixel(shoulder), self.camera.pixel(tip), PALM[self._game] * self.camera.zoom)
        self._shots += 1
        exposure = 0.94 if arms else 1  # a webcam answers an arm by closing down
        return cv2.addWeighted(image, exposure, self._grain[self._shots % len(self._grain)], 1, -2)

    def _cast_die(self, pose: Pose) -> dice.Cast:
        prop, look = pose.prop, self._look
        rng = np.random.default_rng([self._seed, prop.id])
        faces = [prop.face or look.faces[-1], pick(rng, look.faces), pick(rng, look.faces)]
        spin, axis = pose.spin + COCKED * prop.cocked, rng.uniform(0, 2 * math.pi)
        tumble = (spin * math.cos(axis), spin * math.sin(axis), 0)
        lift = pose.lift + 0.2 * min(spin, 1)
        return dice.cast(
            dice.Die(look, faces, prop.at, DIE_EDGE * 0.96, prop.angle, tumble, lift), self.camera, dice.Light()
        )


def _near_picture(at: Point) -> bool:
    return -100 < at[0] < TABLE[0] + 100 and -100 < at[1] < TABLE[1] + 100
