"""The finder answers less firmly to a piece of low contrast, so it is given none."""

import cv2

from vision.types import Image

LEAST_RANGE = 180  # from the darkest value to the lightest
MOST_GAIN = 4  # more would make dice of the noise
BLACK = 20  # where the darkest value goes
LEAST_WHITE = 200  # in each colour


def stretched(image: Image) -> Image:
    """A dim or hazy picture, with a wider range of tones. Any other is left as it is."""
    darkest, lightest, *_ = cv2.minMaxLoc(image.reshape(len(image), -1))
    if lightest - darkest >= LEAST_RANGE:
        return image
    gain = min(LEAST_RANGE / max(lightest - darkest, 1), MOST_GAIN)
    return cv2.convertScaleAbs(image, alpha=gain, beta=BLACK - gain * darkest)


def whitened(image: Image) -> Image:
    """A picture of cards in dim or tinted light, with their rims white again. Any other is left as it is."""
    lightest = image.max(0).max(0)
    if lightest.min() >= LEAST_WHITE:
        return image
    return cv2.multiply(image, (*(LEAST_WHITE / lightest.clip(LEAST_WHITE / MOST_GAIN, LEAST_WHITE)).tolist(), 0))
