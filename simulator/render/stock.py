"""Fonts and pictures from the machine's own folders. They give training the variety that drawing alone lacks."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from simulator.render.clutter import Thing
from simulator.render.lettering import BUILT_IN, Typeface
from simulator.render.paint import Array, log_uniform, pick

LONGEST_PHOTO, LONGEST_CUTOUT = 1200, 220  # pixels; larger files are shrunk as they are loaded
SHORTEST_PHOTO = 300  # a smaller picture is a thing that lies on the table, and not a table


class Stock(NamedTuple):
    families: Sequence[Sequence[Typeface]] = (BUILT_IN,)
    photos: Sequence[Array] = ()
    cutouts: Sequence[Thing] = ()


def photos_and_cutouts(folders: Iterable[Path]) -> tuple[list[Array], list[Thing]]:
    """The photos under `folders`, and the cut-outs: the pictures that are small or have a transparent ground."""
    photos, cutouts = [], []
    for path in sorted(path for folder in folders for path in folder.rglob("*") if path.suffix in (".jpg", ".png")):
        image = cv2.imread(str(path), cv2.IMREAD_UNCHANGED if path.suffix == ".png" else cv2.IMREAD_COLOR)
        if image is None or image.ndim < 3 or image.dtype != np.uint8 or path.is_symlink():
            continue
        image = cv2.cvtColor(image, cv2.COLOR_BGR2BGRA) if image.shape[2] == 3 else image
        cover = image[..., 3].mean() / 255
        if cover > 0.99 and min(image.shape[:2]) >= SHORTEST_PHOTO:
            photos.append(_within(image[..., :3], LONGEST_PHOTO))
        elif cover > 0.2:
            small = _within(image, LONGEST_CUTOUT)
            cutouts.append((small[..., :3].copy(), small[..., 3].astype(np.float32) / 255))
    return photos, cutouts


def backdrop(rng: Generator, photos: Sequence[Array], side: int) -> Array:
    """Any part of any photo, at any angle and in any hues."""
    photo = pick(rng, photos)
    span = int(log_uniform(rng, min(side * 0.7, *photo.shape[:2]), min(photo.shape[:2])))
    top, left = (int(rng.integers(length - span + 1)) for length in photo.shape[:2])
    part = cv2.resize(photo[top : top + span, left : left + span], (side, side), interpolation=cv2.INTER_AREA)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    return _dyed(rng, cv2.warpAffine(part, turn, (side, side), borderMode=cv2.BORDER_REFLECT))


def cutout(rng: Generator, cutouts: Sequence[Thing], length: float) -> Thing:
    sprite, mask = pick(rng, cutouts)
    zoom = length / max(mask.shape) * np.exp(rng.normal(0, 0.1, 2))
    size = np.maximum(zoom * mask.shape[::-1], 2).astype(int).tolist()
    sprite, mask = (cv2.resize(layer, size, interpolation=cv2.INTER_AREA) for layer in (sprite, mask))
    return _dyed(rng, sprite), mask


def _dyed(rng: Generator, image: Array) -> Array:
    return np.ascontiguousarray(image[..., rng.permutation(3)]) if rng.random() < 0.4 else image


def _within(image: Array, longest: int) -> Array:
    zoom = min(longest / max(image.shape[:2]), 1)
    return cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
