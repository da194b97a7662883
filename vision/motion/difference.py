"""Where two thumbnails differ, once exposure, shadows and a trembling camera are discounted."""

import cv2
import numpy as np

from models.arms import MASK_STRIDE
from vision.motion.masks import Mask
from vision.types import Array, Image

# A tone is 100 times the logarithm of the light, so that a difference of tones is about a change in percent.
DARK = 24  # added before the logarithm, or the noise in black things would count as change
TONES = (100 * np.log1p(np.arange(256) / DARK)).round().astype(np.uint8)
WEAKEST = 0.2  # of a pixel's strongest colour; under that, as the red in a deep blue cloth, is only the codec's noise
FAINT = 9  # a smaller difference is none
NOISE_MARGIN = 5  # times the median difference
TREMBLE = 0.25  # the share of an edge's contrast that a shift by a fraction of a pixel accounts for
UNEVEN = 0.35  # the share of a change of light by which dark and bright things follow it differently
MEDIAN = 5  # cells along a side of the neighbourhood in which light changes alike
NEUTRAL = 128
NEUTRAL_COLOUR, HEADROOM = (NEUTRAL,) * 3, (int(TONES[250]) - NEUTRAL,) * 3

_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SPARSE = np.s_[2::5, 2::5]


def tone(thumbnail: Image) -> Image:
    floor = cv2.convertScaleAbs(strongest(thumbnail), alpha=WEAKEST)
    return cv2.LUT(cv2.max(thumbnail, cv2.merge([floor] * 3)), TONES)


def difference(now: Image, before: Image, tremble: float = TREMBLE) -> Mask:
    """The cells in which two tones differ by more than light could explain.

    Light changes a whole neighbourhood alike, so the local median of the change is taken off. A median keeps the hard
    edge of a shadow, where a mean would leave a trace along it.
    """
    change = cv2.addWeighted(now, 1, before, -1, NEUTRAL)
    light = cv2.resize(_local_median(_halved(change)), change.shape[1::-1])
    ceiling = cv2.add(cv2.min(light, NEUTRAL_COLOUR), HEADROOM)  # what either picture burnt out cannot be compared
    expected = cv2.addWeighted(before, 1, light, 1, -NEUTRAL)
    size = strongest(cv2.absdiff(cv2.min(now, ceiling), cv2.min(expected, ceiling)))
    contrast = strongest(cv2.morphologyEx(cv2.max(now, before), cv2.MORPH_GRADIENT, _NEIGHBOURS))
    least = max(FAINT, NOISE_MARGIN * int(median(size[_SPARSE].ravel())))
    slack = cv2.addWeighted(contrast, tremble, strongest(cv2.absdiff(light, NEUTRAL_COLOUR)), UNEVEN, least)
    differs = cv2.compare(size, slack, cv2.CMP_GT)
    return _halved(differs) > NEUTRAL - 20  # at least half of the cell


def detail(tones: Image) -> Array:
    """Grey, and less all that varies slowly, so it looks the same in any light."""
    grey = cv2.cvtColor(tones, cv2.COLOR_BGR2GRAY)
    return cv2.addWeighted(grey, 2, cv2.blur(grey, (7, 7)), -2, NEUTRAL)


def exposure_ratio(now: Image, before: Image) -> Array:
    """For each colour, how many times brighter most of the picture has become."""
    return median(((now[_SPARSE] + np.float32(2)) / (before[_SPARSE] + np.float32(2))).reshape(-1, 3))


def median(values: Array) -> Array:
    """Along the first axis, at a tenth of the cost of numpy's."""
    return np.partition(values, len(values) // 2, axis=0)[len(values) // 2]


def _local_median(image: Image) -> Image:
    """Taken twice. The colours are laid side by side, as OpenCV is slower at the ends of a row than in the rest."""
    rim = MEDIAN // 2
    wide = cv2.hconcat(cv2.split(cv2.copyMakeBorder(image, 0, 0, rim, rim, cv2.BORDER_REPLICATE)))
    wide = cv2.medianBlur(wide, MEDIAN)
    rows = wide.reshape(3 * len(image), -1)
    rows[:, :rim], rows[:, -rim:] = rows[:, rim, None], rows[:, -rim - 1, None]
    planes = cv2.medianBlur(wide, MEDIAN).reshape(len(image), 3, -1)[..., rim:-rim]
    return cv2.merge([planes[:, 0], planes[:, 1], planes[:, 2]])


def _halved(image: Image) -> Image:
    return cv2.resize(image, None, fx=1 / MASK_STRIDE, fy=1 / MASK_STRIDE)


def strongest(image: Image) -> Array:
    """The largest of each pixel's three colours."""
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)
