"""One room, one table and one set of pieces, all settled by a seed, of which any number of pictures can be taken."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper import seats
from scorekeeper.faces import GameKind
from scorekeeper.spec import SPECS
from scorekeeper.views import Point
from simulator.life import TIDY, Life
from simulator.players import Player
from simulator.render import bodies, clutter, dice, tables
from simulator.render.arms import Shadow, cast_shadow
from simulator.render.camera import Camera
from simulator.render.cards import Deck, deck_for
from simulator.render.cards.deck import CORNERS, lay
from simulator.render.cards.shapes import turned
from simulator.render.paint import Array, Colour, Sprite, flat, noise, oval, pick, place, scaled, stamp
from simulator.render.printing import Print
from simulator.render.prints import uno_print
from simulator.script import CARD_SIZE, DIE_EDGE, SAME_SEAT, TABLE, Prop

SURFACES = (tables.wood, tables.wood, tables.plain, tables.gingham, tables.polka)
PALM = {"die": 3.0 * DIE_EDGE, "card": 1.0 * CARD_SIZE[0]}
COCKED = 0.45  # radians
DISTANCE = 1700.0  # of the camera
MARGIN = 400  # of bare cloth round the part of the table that is played on
FAR_EDGE = -330.0  # of the table top, beyond which a low camera sees the room
SWAY_MARGIN = 48  # pixels, by which a swinging camera sees past the picture at most
PASSING_S = 19.0  # between the shadows of a passer-by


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
        life: Life = TIDY,
        deck: Deck | None = None,
    ) -> None:
        rng = np.random.default_rng(seed)
        self._game, self._seed, self._life = game, seed, life
        self._look, self._deck = look or uno_print(rng), deck or deck_for(SPECS[game], seed)
        tilt, zoom = rng.uniform(5, 25) if game == "dice" else 0, size[0] / TABLE[0]
        if life.tilt is not None:  # the table's near edge just fits the picture
            tilt, zoom = life.tilt, zoom * (1 - TABLE[1] / 2 * math.sin(math.radians(life.tilt)) / DISTANCE)
        self.camera = Camera(size, (TABLE[0] / 2, TABLE[1] / 2), DISTANCE, zoom, tilt)
        cloth = flat(*TABLE, felt) if felt else pick(rng, SURFACES)(rng, *TABLE)
        self._surface = scaled(cloth, 1 + 0.02 * noise(rng, *TABLE, 2) + 0.04 * noise(rng, *TABLE, 400))
        self._surface = cv2.copyMakeBorder(self._surface, *[MARGIN] * 4, cv2.BORDER_REFLECT)
        top = self._surface[MARGIN:-MARGIN, MARGIN:-MARGIN]
        for corner in (top[:190, :230], top[-190:, -230:]):
            clutter.keepsake(rng, corner, DIE_EDGE)
        self._grain = [rng.integers(0, 5, (size[1], size[0], 3), np.uint8) for _ in range(3)]
        self._shots = 0
        self._cast = lru_cache(maxsize=32)(self._cast_die)
        self._light = lru_cache(maxsize=1)(self._lighting)
        if life.clutter:
            place(top, *bodies.snacks(rng, 150), (TABLE[0] - 110, 105))
            place(top, *bodies.phone(rng, 210), (130, TABLE[1] - 100), rng.uniform(50, 130))
        self._room = bodies.room(rng, *size)
        x, y = rng.normal(0, 0.2 * PALM[SPECS[game].piece] * zoom, 2)
        self._shadow = Shadow((x, y), round(rng.uniform(12, 40) * zoom), rng.uniform(0.15, 0.45))
        self.players: list[Player] = []
        for seat in life.seats:
            self._seat(seats.edge_point(seats.bearing(seat), TABLE), life.fidget)
        self._shift = (0.0, 0.0)
        self.bump((0, 0))

    def bump(self, by: Point) -> None:
        self._shift = (self._shift[0] + by[0], self._shift[1] + by[1])
        self._backdrop = self.camera.look_at(self._surface, (self._shift[0] - MARGIN, self._shift[1] - MARGIN))
        beyond = max(0, round(self.camera.pixel((0, FAR_EDGE + self._shift[1]))[1]))
        self._backdrop[:beyond] = self._room[:beyond]
        # Mostly only the top card moves, so the others are drawn once.
        self._cards_beneath = lru_cache(maxsize=1)(partial(self._with_cards, self._backdrop))

    def player_at(self, origin: Point) -> Player:
        """Whose arm comes in there. At a tidy table, a player is made when their arm is first needed."""
        nearest = min(self.players, key=lambda player: math.dist(player.edge, origin), default=None)
        if nearest and (self._life.seats or math.dist(nearest.edge, origin) < SAME_SEAT):
            return nearest
        return self._seat(origin, None)

    def still(self, props: Iterable[Prop]) -> Array:
        """A photo of a table at rest."""
        return self.shoot(self.lay([Pose(prop) for prop in props]))

    def lay(self, poses: Sequence[Pose]) -> Array:
        """The table with its pieces, before arms and the camera's noise."""
        poses = [pose for pose in poses if _near_picture(pose.prop.at)]
        if self._game == "dice":
            dice.draw(image := self._backdrop.copy(), map(self._cast, poses))
            return image
        return self._with_cards(self._cards_beneath(tuple(poses[:-1])), poses[-1:])

    def _with_cards(self, table: Array, poses: Sequence[Pose]) -> Array:
        image = table.copy()
        for prop, _, _ in poses:
            corners = turned(CORNERS, prop.angle) * CARD_SIZE[1] + prop.at
            lay(image, self._deck.art(prop.face), self.camera.project(np.column_stack([corners, np.zeros(4)])))
        return image

    def shoot(self, table: Array, people: Sequence[Sprite] = (), t: float = 0.0) -> Array:
        """`table` as the camera gives it at the time `t`, with `people` over it."""
        image, life = table.copy(), self._life
        if people:
            cast_shadow(image, people, self._shadow)
        for sprite in people:
            stamp(image, *sprite)
        if life.passer_by or life.flicker or life.light != TIDY.light:
            image = cv2.multiply(image, self._light(t if life.passer_by or life.flicker else 0), scale=1 / 200)
        if life.sway:
            swing = life.sway * self.camera.zoom * (np.sin(t * np.array([1.9, 2.6])) + 0.4 * np.sin(t * 4.7))
            matrix = cv2.getRotationMatrix2D((image.shape[1] / 2, 0), life.sway / 25 * math.sin(t * 1.1), 1)
            matrix[:, 2] += swing
            # Warping a mirrored margin takes a third of the time of warping with that border.
            padded = cv2.copyMakeBorder(image, *[SWAY_MARGIN] * 4, cv2.BORDER_REFLECT)
            matrix[:, 2] -= matrix[:, :2] @ (SWAY_MARGIN, SWAY_MARGIN)
            image = cv2.warpAffine(padded, matrix, self.camera.size)
        self._shots += 1
        covered = sum(sprite.mask.size for sprite in people) / table[..., 0].size
        exposure = 1 - 0.1 * min(covered, 1)  # a webcam answers an arm by closing down
        return cv2.addWeighted(image, exposure, self._grain[self._shots % len(self._grain)], 1, -2)

    def _seat(self, edge: Point, fidget: float | None) -> Player:
        rng = np.random.default_rng([self._seed, len(self.players)])
        self.players.append(Player(rng, edge, self.camera, PALM[SPECS[self._game].piece], self._deck, fidget))
        return self.players[-1]

    def _lighting(self, t: float) -> Array:
        """On each pixel, where 200 is full light."""
        life, (columns, rows) = self._life, (128, 72)
        shade = np.zeros((rows, columns), np.uint8)
        oval(shade, (t % PASSING_S * columns / 4 - columns / 2, rows / 3), (columns / 7, rows), 255, -20)
        gain = 1 - life.passer_by * cv2.blur(shade, (5, 5)) / 255
        gain *= 1 + life.flicker * np.sin(np.arange(rows) / 3 - 5.3 * t)[:, None]
        return cv2.resize((200 * gain[..., None] * life.light).astype(np.uint8), self.camera.size)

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
