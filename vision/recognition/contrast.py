"""The finder answers less firmly to a die of low contrast, so it is given none."""

import cv2

from vision.types import Image

LEAST_RANGE = 180  # from the darkest value to the lightest
MOST_GAIN = 4  # more would make dice of the noise
BLACK = 20  # where the darkest value goes


def stretched(image: Image) -> Image:
    """A dim or hazy picture, with a wider range of tones. Any other is left as it is."""
    darkest, lightest, *_ = cv2.minMaxLoc(image.reshape(len(image), -1))
    if lightest - darkest >= LEAST_RANGE:
        return image
    gain = min(LEAST_RANGE / max(lightest - darkest, 1), MOST_GAIN)
    return cv2.convertScaleAbs(image, alpha=gain, beta=BLACK - gain * darkest)
