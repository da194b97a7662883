"""Thumbnails of tables with people at them, each with the background that a watcher might have kept.

A scene's picture has the frame, the background below it, and below that the two masks side by side. Its marks are
the hands: where the fingers are, the width of the palm, and the direction of the shoulder.
"""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from models.arms import MASK_STRIDE, SIZE
from models.specs import Mark
from models.training.arm_tables import CARD_TO_PALM, EDITIONS, any_cards, bare_table, deck, lay_hand_down, lay_pieces
from models.training.scenes import Label, Scene
from scorekeeper import seats
from simulator.render import bodies
from simulator.render.arms import Arm, Posture, Shadow, cast_shadow, smeared
from simulator.render.camera import Camera
from simulator.render.cards.fans import Fan
from simulator.render.hands import GRIPS, Grip
from simulator.render.lens import photograph
from simulator.render.paint import Array, Colour, Sprite, log_uniform, mix, noise, pick, pose, posed, scaled, stamp
from simulator.render.stock import Stock

OVERSAMPLING = 2
CANVAS = (OVERSAMPLING * SIZE[0], OVERSAMPLING * SIZE[1])
PALMS_AT_CARDS, PALMS_AT_DICE = (14, 42), (20, 110)  # in pixels of the canvas
HOLDING: list[Grip] = ["pinch", "flat", "fist"]
IS_PERSON: Colour = (255.0, 0.0, 0.0)
IS_HELD: Colour = (0.0, 255.0, 0.0)


class Figure(NamedTuple):
    """One arm with what it holds, or one body."""

    layers: list[tuple[Sprite, Colour]]
    hand: Mark | None
    resting: bool


def scene(rng: Generator, stock: Stock) -> Scene:
    cards, edition = rng.random() < 0.55, int(rng.integers(EDITIONS))
    palm = log_uniform(rng, *PALMS_AT_CARDS if cards else PALMS_AT_DICE)
    camera = Camera(CANVAS, (0, 0), rng.uniform(450, 900), 1, pick(rng, [rng.uniform(0, 25), rng.uniform(20, 58)]))
    before = bare_table(rng, stock, camera, palm)
    for _ in range(rng.integers(0, 4)):
        lay_pieces(rng, before, camera, palm, edition, cards=cards)
    now = before.copy()
    for picture in (now, now, before):
        if rng.random() < 0.35:
            lay_pieces(rng, picture, camera, palm, edition, cards=cards)
    for _ in range(rng.integers(1, 4) if cards and rng.random() < 0.35 else 0):
        lay_hand_down(rng, now, camera, palm, edition)
    if rng.random() < 0.3:
        before = cv2.addWeighted(now, 0.85, before, 0.15, 0)

    figures = _people(rng, now, palm, edition if cards else None)
    masks = np.zeros_like(now)
    if rng.random() < 0.1:  # light falls through a gap
        now = mix(now, cv2.convertScaleAbs(now, alpha=1.6), 4 * noise(rng, *CANVAS, rng.uniform(20, 90)) - 5)
    _draw(rng, now, figures, palm, masks)
    if rng.random() < 0.3:  # somebody out of the picture comes between the lamp and the table
        unseen = _people(rng, now, palm * rng.uniform(1, 2.5), None)[:2]
        cast_shadow(now, _sprites(unseen), Shadow((0, 0), round(log_uniform(rng, 2, 25)), rng.uniform(0.2, 0.7)))
    background = now if rng.random() < 0.08 else _background(rng, before, figures, palm)

    lens = int(rng.integers(2**32))
    pair = [_through_a_lens(image, lens) for image in (now, background)]
    if background is not now:
        pair = [_unsteady(rng, image) for image in pair]
    labels = [Label(hand, "hand") for figure in figures if (hand := figure.hand)]
    person, held, _ = cv2.split(_shrunk(masks, OVERSAMPLING * MASK_STRIDE))
    return Scene(np.vstack([*pair, cv2.cvtColor(np.hstack([person, held]), cv2.COLOR_GRAY2BGR)]), labels)


def _people(rng: Generator, canvas: Array, palm: float, edition: int | None) -> list[Figure]:
    """Those who reach come last, as they lie over the others."""
    count = pick(rng, [0, 1, 2, 3, 4, 6], [1, 3, 5, 3, 3, 0.5] if palm < 45 else [1, 5, 3, 0, 0, 0])
    first, figures = pick(rng, [0, 90, 180, 270, rng.uniform(0, 360)]), []
    for number in range(count):
        edge = complex(*seats.edge_point(first + 360 * number / count + rng.normal(0, 10), CANVAS))
        inwards = cmath.rect(1, cmath.phase(complex(*CANVAS) / 2 - edge) + rng.normal(0, 0.2))
        seat, arm, size = edge - inwards * palm * rng.uniform(0.7, 6), Arm(rng), palm * rng.uniform(0.8, 1.15)
        if rng.random() < 0.25:
            figures.append(_body(rng, canvas, edge - inwards * size * rng.uniform(0, 1.5), inwards, size))
        holder, reacher = rng.choice([-1, 1]), rng.choice([-1, 1, 0] if count < 3 else [-1, 1, 0, 0, 0, 0])
        for side in (-1, 1):
            shoulder = seat + 1j * inwards * side * size * rng.uniform(0.8, 2.2)
            if side == reacher:
                tip = complex(*(rng.uniform(0.05, 0.95, 2) * CANVAS))
                tip = pick(rng, [tip, (tip + complex(*CANVAS)) / 3 + complex(*CANVAS) / 6 * rng.normal(0, 0.3)])
                held = int(edition is not None and rng.random() < 0.4)
            elif rng.random() < 0.75:
                depth = rng.uniform(-0.5, 1.5) * size + pick(rng, [0, rng.uniform(0, 0.3) * CANVAS[0]], [2, 3])
                tip = edge + inwards * (min(depth, 0.35 * abs(complex(*CANVAS) / 2 - edge) + size) + 1j * side * size)
                held = int(rng.integers(1, 12)) * (edition is not None and side == holder and rng.random() < 0.85)
            else:
                continue
            figures.append(_arm(rng, canvas, arm, shoulder, tip, size, held, edition or 0, resting=side != reacher))
    return sorted(figures, key=lambda figure: not figure.resting)


def _body(rng: Generator, canvas: Array, at: complex, facing: complex, palm: float) -> Figure:
    scale = palm * rng.uniform(4, 7) / bodies.BODY[1]
    middle = (bodies.BODY[0] / 2, bodies.BODY[1] / 2)
    matrix = pose(middle, (at.real, at.imag), math.degrees(cmath.phase(facing)), (scale, scale))
    return Figure([(sprite, IS_PERSON) for sprite in posed(canvas, *bodies.body(rng), matrix)], None, True)


def _arm(
    rng: Generator,
    canvas: Array,
    arm: Arm,
    shoulder: complex,
    tip: complex,
    palm: float,
    held: int,
    edition: int,
    *,
    resting: bool,
) -> Figure:
    shoulder = tip + (shoulder - tip) * max(1, 4 * palm / abs(shoulder - tip))
    grip = pick(rng, HOLDING if held else list(GRIPS))
    elbow, wrist = rng.normal(0, (0.3 if resting else 0.15, 0.22)).tolist()
    posture = Posture((shoulder.real, shoulder.imag), (tip.real, tip.imag), palm, grip, elbow, wrist)
    layers = [(sprite, IS_PERSON) for sprite in arm.sprites(canvas, posture)]
    if held:
        faces = [None] * held if rng.random() < 0.3 else any_cards(rng, held)
        fan = Fan.of(deck(edition), faces, palm * rng.uniform(*CARD_TO_PALM), rng.uniform(6, 20), rng.uniform(0.4, 0.9))
        angle = math.degrees(cmath.phase(tip - shoulder)) + 90 + rng.normal(0, 22 if resting else 50)
        sprites = fan.sprites(canvas, posture.tip, angle, rng.uniform(0.3 if resting else 0.6, 1.05))
        cards = [(sprite, IS_HELD) for sprite in sprites]
        layers = layers + cards if resting and rng.random() < 0.6 else cards + layers
    if not resting and rng.random() < 0.5:
        travel = rng.normal(0, 0.2 * palm, 2)
        layers = [(smeared(sprite, (travel[0], travel[1])), label) for sprite, label in layers]
    at = (tip.real / OVERSAMPLING, tip.imag / OVERSAMPLING)
    return Figure(layers, Mark(0, at, palm / OVERSAMPLING, math.degrees(cmath.phase(shoulder - tip))), resting)


def _sprites(figures: Sequence[Figure]) -> list[Sprite]:
    return [sprite for figure in figures for sprite, _ in figure.layers]


def _draw(rng: Generator, image: Array, figures: Sequence[Figure], palm: float, masks: Array | None = None) -> None:
    for _ in range(pick(rng, [0, 1, 2], [1, 6, 2])):  # lamps
        x, y = rng.normal(0, palm * log_uniform(rng, 0.1, 1), 2)
        shadow = Shadow((x, y), round(palm * log_uniform(rng, 0.05, 0.8)) + 1, rng.uniform(0.1, 0.7))
        cast_shadow(image, _sprites(figures), shadow)
    for figure in figures:
        for sprite, label in figure.layers:
            stamp(image, *sprite)
            if masks is not None:
                stamp(masks, label, *sprite[1:])


def _background(rng: Generator, table: Array, figures: Sequence[Figure], palm: float) -> Array:
    """A running average holds those who have kept still, a little out of place, and traces of those who have gone."""
    image = table.copy()
    if rng.random() < 0.55:
        dx, dy = rng.normal(0, palm * log_uniform(rng, 0.01, 0.4), 2).round().astype(int).tolist()
        stayed = [figure for figure in figures if figure.resting and rng.random() < 0.85]
        for sprite in _sprites(stayed):
            stamp(image, sprite.colour, sprite.mask, sprite.left + dx, sprite.top + dy)
    if rng.random() < 0.2:
        _draw(rng, image, _people(rng, image, palm, pick(rng, [None, 0]))[:3], palm)
    strength = min(rng.uniform(0.2, 3), 1)
    return cv2.addWeighted(image, strength, table, 1 - strength, 0)


def _shrunk(image: Array, times: int) -> Array:
    return cv2.resize(image, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)


def _through_a_lens(image: Array, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    gain = pick(rng, [1, rng.uniform(0.3, 0.7)], [5, 1])
    return cv2.convertScaleAbs(photograph(rng, _shrunk(image, OVERSAMPLING), pick(rng, [0, 0.3, 0.7])), alpha=gain)


def _unsteady(rng: Generator, image: Array) -> Array:
    """What differs between two pictures from one camera: exposure, patches of light, a lamp's bands, and noise."""
    gain = np.exp(rng.normal(0, 0.07) + noise(rng, *SIZE, rng.uniform(25, 120)) * log_uniform(rng, 0.005, 0.15))
    if rng.random() < 0.1:
        gain *= (
            1 + rng.uniform(0.05, 0.25) * np.sin(np.arange(SIZE[1]) / rng.uniform(2, 12) + rng.uniform(0, 7))[:, None]
        )
    shift = np.column_stack([np.eye(2), rng.normal(0, 0.25, 2)])
    image = cv2.warpAffine(scaled(image, gain), shift, SIZE, borderMode=cv2.BORDER_REPLICATE)
    grain = rng.standard_normal(image.shape, np.float32) * log_uniform(rng, 0.3, 3) + rng.normal(0, 2, 3).astype("f")
    return cv2.add(image, grain, dtype=cv2.CV_8U)
