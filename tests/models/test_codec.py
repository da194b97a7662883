import numpy as np
import pytest

from models.codec import cut, peaks
from models.specs import CHANNELS, CROP, SPECS, STRIDE, Mark

DICE = SPECS["dice"]


@pytest.mark.parametrize("size", [20, 60, 300])
def test_a_crop_is_turned_upright_at_any_size(size):
    image = np.zeros((600, 600, 3), np.uint8)
    image[:, 300:] = 255  # a piece turned a quarter clockwise has its top on the right
    (crop,) = cut(image, [Mark(0, (299.5, 299.5), size, 90)], DICE)
    assert crop[: CROP // 2 - 1].min() == 255
    assert crop[CROP // 2 + 1 :].max() == 0


def test_a_peak_is_given_in_the_whole_pictures_pixels():
    maps = np.zeros((CHANNELS, 8, 8), np.float32)
    maps[0] = -9
    maps[:, 2, 5] = (3, 0.25, 0, 0, 0, 1)
    (mark,) = peaks(maps, DICE, 0.5, (0.5, 0.5))
    assert mark.center == pytest.approx((5.75 * STRIDE * 2 - 0.5, 2.5 * STRIDE * 2 - 0.5))
    assert (mark.size, mark.angle) == pytest.approx((2 * DICE.typical_size, 22.5))
