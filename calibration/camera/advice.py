"""What is wrong with the camera's picture, in words that say what to do about it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from calibration.camera.area import in_pixels
from scorekeeper.faces import GameKind
from scorekeeper.phrases import tr
from scorekeeper.spec import SPECS
from scorekeeper.views import Box, Piece
from vision.motion.grid import WHOLE_PICTURE
from vision.photos import shrunk
from vision.types import Array, Image

SMALLEST: dict[str, float] = {"dice": 28, "cards": 100}  # pixels: a die's edge, a card's height
BLURRIEST: dict[str, float] = {"dice": 0.11, "cards": 0.03}  # the width of an edge, in piece sizes
CRISP = 3.0  # pixels: no camera draws an edge much narrower
DARKEST = 70  # the brightest parts of a piece, out of 255
BURNT_OUT = 250
GLARE_SHARE = 0.002  # of the picture: the smallest patch worth a word
STEEPEST = 55  # degrees from overhead
ODD_SIZE = 1.5  # what is this many times larger or smaller than the rest is something else
FOCAL_LENGTH = 0.85  # in picture widths: a webcam's usual 60° lens
WORKING_WIDTH = 320
USUAL_WIDTH = 1280
SPOT = 25  # pixels at that width: about half a die
LEAST_CONTRAST = 50  # grey levels within a spot; a bare table has less

NONE_IN_VIEW = {
    "dice": tr("No dice in view. Put a few on the table, and point the camera at them."),
    "cards": tr("No cards in view. Put a few on the table, and point the camera at them."),
}
TOO_FAR = {
    "dice": tr("Too far: the dice look tiny. Bring the camera closer to the table."),
    "cards": tr("Too far: the cards look tiny. Bring the camera closer to the table."),
}


@dataclass(frozen=True, slots=True)
class Advice:
    kind: str  # "empty", "dark", "far", "steep", "blurred", "glare" or "mirrored"
    text: str
    where: Box | None = None  # in fractions of the picture


def advise(
    image: Image, pieces: Sequence[Piece], game: GameKind, *, area: Box = WHOLE_PICTURE, mirrored: bool = False
) -> list[Advice]:
    """Everything worth changing, the most pressing first. An empty list means that the picture is good."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    squares = [square for piece in pieces if (square := _square(grey, piece)).size]
    advice, kind = [], SPECS[game].pieces
    if dark := _brightness(image, pieces) < DARKEST:
        advice.append(Advice("dark", tr("Too dark. Turn on a lamp, to one side of the table.")))
    blurred = Advice("blurred", tr("Out of focus. Wipe the lens, or move the camera a little farther away."))
    if not squares:
        if not dark and _is_all_blurred(grey):
            advice.append(blurred)
        advice.append(Advice("empty", NONE_IN_VIEW[kind]))
    else:
        size = median(piece.size for piece in pieces)
        if size < SMALLEST[kind]:
            advice.append(Advice("far", TOO_FAR[kind]))
        if not dark and median(map(_edge_width, squares)) > max(CRISP, BLURRIEST[kind] * size):
            advice.append(blurred)
        if _tilt(pieces, max(image.shape[:2])) > STEEPEST:
            advice.append(
                Advice("steep", tr("Too steep an angle. Raise the camera, so that it looks down from above."))
            )
    text = tr("Glare here. Move the lamp to one side, or play on a cloth.")
    advice += [Advice("glare", text, where) for where in _glare(image, pieces, area)]
    if mirrored:
        text = tr(
            "The picture is mirrored. It is read correctly all the same; your camera's app may let you turn that off."
        )
        advice.append(Advice("mirrored", text))
    return advice


def _square(image: Image, piece: Piece) -> Image:
    (x, y), reach = piece.center, piece.size / 2
    return image[max(0, round(y - reach)) : round(y + reach), max(0, round(x - reach)) : round(x + reach)]


def _brightness(image: Image, pieces: Sequence[Piece]) -> float:
    """Of the pieces where there are any, because a black cloth is no fault."""
    parts = [square for piece in pieces if (square := _square(image, piece)).size] or [image[::8, ::8]]
    return median(float(np.percentile(part.max(axis=2), 98)) for part in parts)


def _edge_width(square: Array) -> float:
    """How many pixels the sharpest edges take to go from dark to light."""
    grey = square.astype(np.float32)
    slope = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)) / 8
    low, high = np.percentile(grey, (2, 98))
    return float((high - low) / max(np.percentile(slope, 99), 1.0))


def _is_all_blurred(grey: Array) -> bool:
    """Whether there are things in view, and none has a sharp edge. Pieces that are this soft are not even found."""
    grey = shrunk(grey, USUAL_WIDTH)
    contrast = cv2.morphologyEx(cv2.medianBlur(grey, 3), cv2.MORPH_GRADIENT, np.ones((SPOT, SPOT), np.uint8))
    _, strongest, _, center = cv2.minMaxLoc(cv2.blur(contrast, (SPOT, SPOT)))
    return strongest > LEAST_CONTRAST and _edge_width(_square(grey, Piece(center, 3 * SPOT))) > 2 * CRISP


def _tilt(pieces: Sequence[Piece], width: int) -> float:
    """Degrees from overhead, from how the pieces shrink with distance. It is 0 unless they show that beyond doubt."""
    usual = median(piece.size for piece in pieces)
    pieces = [piece for piece in pieces if 1 / ODD_SIZE < piece.size / usual < ODD_SIZE]
    if len(pieces) < 6:
        return 0.0
    centres, sizes = np.array([piece.center for piece in pieces]), np.array([piece.size for piece in pieces])
    offsets, growth = centres - centres.mean(axis=0), sizes / sizes.mean() - 1
    slope = np.linalg.lstsq(offsets, growth)[0]
    steepness = float(np.linalg.norm(slope))
    if not steepness:
        return 0.0
    scatter = np.linalg.norm(growth - offsets @ slope) / math.sqrt(len(pieces) - 3)
    doubt = scatter / np.linalg.norm(offsets @ slope / steepness)
    return math.degrees(math.atan(max(0.0, steepness - 2 * doubt) * FOCAL_LENGTH * width))


def _glare(image: Image, pieces: Sequence[Piece], area: Box) -> Iterator[Box]:
    """The largest burnt-out patches in the play area. The white of a piece that was read is not one."""
    scale = WORKING_WIDTH / max(image.shape[:2])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    height, width = small.shape[:2]
    left, top, right, bottom = map(round, in_pixels(area, small))
    burnt = np.zeros((height, width), np.uint8)
    burnt[top:bottom, left:right] = small[top:bottom, left:right].min(axis=2) >= BURNT_OUT
    for piece in pieces:
        if piece.face:
            x, y = piece.center
            cv2.circle(burnt, (round(x * scale), round(y * scale)), round(piece.size * scale), 0, cv2.FILLED)
    patches = cv2.connectedComponentsWithStats(burnt)[2][1:].tolist()
    for x, y, across, down, pixels in sorted(patches, key=lambda patch: -patch[4])[:2]:
        if pixels >= GLARE_SHARE * burnt.size:
            yield Box(x / width, y / height, (x + across) / width, (y + down) / height)
