"""HDR video, as phones record it, turned into the picture that an ordinary camera would have given."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.types import Image

PQ, HLG = 16, 18  # transfer characteristics, as H.273 and FFmpeg number them
BT709 = 1  # primaries, the same way. HDR otherwise has BT.2020's
WHITE_NITS = 203  # a white card, by BT.2408
HEADROOM = 8  # light is kept up to this many times white
KNEE = 0.75  # of white: brighter light is squeezed into what is left
GAMMA = 2.4  # BT.1886
# BT.2087's matrix, for blue, green and red in that order.
_BT2020_TO_BT709 = np.array([[1.1187, -0.1006, -0.0182], [-0.0083, 1.1329, -0.1246], [-0.0728, -0.5876, 1.6605]])
LEVELS = 2**16


def standard_range(signal: NDArray[np.uint16], transfer: int, primaries: int) -> Image:
    light = _to_light(transfer).take(signal)
    return _from_light().take(light if primaries == BT709 else cv2.transform(light, _BT2020_TO_BT709))


@cache
def _to_light(transfer: int) -> NDArray[np.uint16]:
    """For each level of the signal, by BT.2100's formulas and constants. HLG is shown as on a screen of 1,000 nits."""
    levels = np.linspace(0, 1, LEVELS)
    if transfer == PQ:
        root = levels ** (32 / 2523)
        nits = 10_000 * (np.maximum(root - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * root)) ** (8192 / 1305)
    else:
        bright = (np.exp((levels - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(levels <= 0.5, levels**2 / 3, bright) ** 1.2
    return (np.minimum(nits / WHITE_NITS / HEADROOM, 1) * 0xFFFF).round().astype(np.uint16)


@cache
def _from_light() -> NDArray[np.uint8]:
    light = np.linspace(0, 1, LEVELS) * HEADROOM
    squeezed = np.where(light < KNEE, light, KNEE + (1 - KNEE) * np.tanh((light - KNEE) / (1 - KNEE)))
    return (255 * squeezed ** (1 / GAMMA)).round().astype(np.uint8)
