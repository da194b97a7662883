"""A closer look at a doubtful mark. A die is still a die at another scale or in a mirror, and most mirages are not."""

import cmath
import math
from statistics import fmean

import cv2
import onnxruntime

from models.codec import chance, log_odds, mark_at, square
from models.specs import CHANNELS, STRIDE, Mark, Spec
from vision.halvings import Halvings
from vision.recognition.contrast import stretched

SIDE = 80  # of a close-up, which is about as much as the finder takes in round any one place
VIEWS = ((16, True), (22, False))  # the piece's size in each, and whether it is mirrored
SLACK = 2  # cells by which the mark may move


def reconsidered(mark: Mark, halvings: Halvings, finder: onnxruntime.InferenceSession, spec: Spec) -> Mark:
    """The mean of `mark` and the finder's other opinions. In placing it, the surer ones count for more."""
    opinions = [mark]
    for view in VIEWS:
        opinions.append(_opinion(mark, halvings, finder, spec, *view))
        score = chance(fmean(log_odds(opinion.score) for opinion in opinions))
        if score < spec.faintest:  # it has faded, as most do
            return mark._replace(score=score)
    weights, symmetry = [opinion.score**2 for opinion in opinions], spec.kinds[mark.kind].symmetry
    x, y, size = (fmean(values, weights) for values in zip(*((*it.center, it.size) for it in opinions), strict=True))
    turn = sum(cmath.rect(it.score**2, math.radians(it.angle * symmetry)) for it in opinions)
    return Mark(mark.kind, (x, y), size, math.degrees(cmath.phase(turn)) / symmetry, score)


def _opinion(
    mark: Mark, halvings: Halvings, finder: onnxruntime.InferenceSession, spec: Spec, size: float, mirrored: bool
) -> Mark:
    zoom, sense = size / mark.size, -1 if mirrored else 1
    image, times = halvings.nearest(1.4 * zoom)  # which leaves the last halving until after the cut
    x, y = ((along + 0.5) / times - 0.5 for along in mark.center)
    view = stretched(square(image, (x, y), SIDE / zoom / times, 0, SIDE))
    ((maps,),) = finder.run(None, {"pictures": (cv2.flip(view, 1) if mirrored else view)[None]})
    first = SIDE // STRIDE // 2 - SLACK
    middle = maps[mark.kind * CHANNELS, first:-first, first:-first]
    row, column = divmod(int(middle.argmax()), 2 * SLACK)
    seen = mark_at(maps, spec, mark.kind, (first + row, first + column), (1, 1))
    dx, dy = ((along - (SIDE - 1) / 2) / zoom for along in seen.center)
    center = (mark.center[0] + sense * dx, mark.center[1] + dy)
    return seen._replace(center=center, size=seen.size / zoom, angle=sense * seen.angle)
