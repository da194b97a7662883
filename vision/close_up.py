"""A closer look at a doubtful mark. A die is still a die at another scale or in a mirror, and most mirages are not."""

from statistics import fmean

import cv2
import onnxruntime

from models.codec import chance, log_odds, square
from models.specs import CHANNELS, STRIDE, Mark
from vision.types import Image

SIDE = 80  # of a close-up, which is about as much as the finder takes in round any one place
VIEWS = ((16, True), (22, False))  # the piece's size in each, and whether it is mirrored
SLACK = 2  # cells by which the mark may move


def reconsidered(mark: Mark, image: Image, finder: onnxruntime.InferenceSession) -> Mark:
    """`mark`, with its score averaged with the finder's other opinions."""
    opinions = [log_odds(mark.score)]
    middle = slice(SIDE // STRIDE // 2 - SLACK, SIDE // STRIDE // 2 + SLACK)
    for size, mirrored in VIEWS:
        view = square(image, mark.center, SIDE * mark.size / size, 0, SIDE)
        ((maps,),) = finder.run(None, {"pictures": (cv2.flip(view, 1) if mirrored else view)[None]})
        opinions.append(float(maps[mark.kind * CHANNELS, middle, middle].max()))
    return mark._replace(score=chance(fmean(opinions)))
