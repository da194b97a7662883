"""What a crop looks like, measured without any model: its shape whatever its colour, and the other way round."""

from functools import cache

import cv2
import numpy as np

from vision.types import Array

SIDE = 40  # crops are measured at this size
RADII = np.array([0.04, 0.09, 0.14, 0.19, 0.24])  # of the rings on which edges are sampled, in crop sides
SPOKES = 24
DIRECTIONS = 6
POOLING = 1.15  # pixels: how far an edge may stray and still count
HUES = 18
FACE_RADIUS = 0.27  # in crop sides; the table and a die's other faces lie beyond


def shapes(crops: Array) -> Array:
    """Crop × spoke × feature: how strong the edges are in each direction, as seen from the middle.

    Turning a crop only rolls its spokes. An edge counts alike in every colour, and dark on light like light on dark.
    """
    return np.stack([_shape(_sized(crop)) for crop in crops])


def tints(crops: Array) -> Array:
    """Crop × feature: how much there is of each hue near the middle, and how vivid and how light it is."""
    return np.stack([_tint(_sized(crop)) for crop in crops])


def _sized(crop: Array) -> Array:
    return cv2.resize(crop, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)


def _shape(crop: Array) -> Array:
    across, down = cv2.Sobel(crop, cv2.CV_32F, 1, 0), cv2.Sobel(crop, cv2.CV_32F, 0, 1)
    # Doubled angles make opposite gradients agree, so the three channels can be added.
    doubled = np.square(across + 1j * down).sum(axis=2)
    bearing, samplers = _geometry()
    strength, direction = np.sqrt(np.abs(doubled)).ravel(), (np.angle(doubled).ravel() - 2 * bearing) / (2 * np.pi)
    rings = samplers @ (strength[:, None] * _spread(direction, DIRECTIONS))
    rooted = np.sqrt(rings.reshape(SPOKES, -1))
    rooted -= rooted.mean()
    return rooted / (np.linalg.norm(rooted) + 1e-6)


def _tint(crop: Array) -> Array:
    weights = _face_weights()
    pixels = crop.reshape(-1, 3)[weights > 0]
    weights = weights[weights > 0]
    blue, green, red = (pixels / (np.percentile(pixels.max(axis=1), 90) + 8)).T
    chroma = (red - (green + blue) / 2) + 1j * np.sqrt(0.75) * (green - blue)
    vivid = weights * np.abs(chroma) ** 2
    total = vivid.sum() + 0.002  # a face with next to no colour stays near zero
    hues = vivid @ _spread(np.angle(chroma) / (2 * np.pi), HUES)
    hues = (2 * hues + np.roll(hues, 1) + np.roll(hues, -1)) / 4
    lightness = vivid @ (red + green + blue) / 3
    return np.r_[np.sqrt(hues / total), vivid @ np.abs(chroma) / total, lightness / total].astype(np.float32)


def _spread(turns: Array, bins: int) -> Array:
    """Each place on a circle, shared between its two nearest bins."""
    apart = np.abs((turns.astype(np.float32) % 1 * bins)[:, None] - np.arange(bins, dtype=np.float32))
    return np.maximum(1 - np.minimum(apart, bins - apart), 0)


@cache
def _offsets() -> Array:
    axis = np.arange(SIDE) - (SIDE - 1) / 2
    return (axis + 1j * axis[:, None]).ravel()


@cache
def _geometry() -> tuple[Array, Array]:
    """Each pixel's bearing from the middle, and its weight in each sample."""
    spots = (np.exp(2j * np.pi * np.arange(SPOKES) / SPOKES)[:, None] * RADII * SIDE).ravel()
    samplers = np.exp(-(np.abs(spots[:, None] - _offsets()) ** 2) / (2 * POOLING**2))
    return np.angle(_offsets()).astype(np.float32), np.where(samplers > 1e-3, samplers, 0).astype(np.float32)


@cache
def _face_weights() -> Array:
    weights = np.clip((FACE_RADIUS * SIDE - np.abs(_offsets())) / 3 + 0.5, 0, 1)
    return weights / weights.sum()
