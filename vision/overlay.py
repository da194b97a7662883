"""A picture with what was read drawn on it."""

import cv2

from scorekeeper.views import Piece, View
from vision.types import Image

INKS = {"red": (60, 60, 235), "yellow": (30, 210, 250), "green": (90, 200, 70), "blue": (240, 150, 50)}
PLAIN = (235, 235, 235)
UNSURE = (150, 150, 150)
SHADOW = (20, 20, 20)
SHORT_SYMBOLS = {"draw1": "+1", "draw2": "+2", "draw4": "W+4", "wild": "W", "skip": "S", "reverse": "<>", "dare": "!"}


def annotated(image: Image, view: View) -> Image:
    """Each piece ringed and named, hidden areas dimmed, and an arrow for each reach."""
    picture = image.copy()
    weight = max(1, round(max(view.size) / 800))
    for box in view.hidden:
        picture[round(box.top) : round(box.bottom), round(box.left) : round(box.right)] //= 2
    for reach in view.reaches:
        origin, tip = (tuple(map(round, point)) for point in (reach.origin, reach.tip))
        cv2.arrowedLine(picture, origin, tip, PLAIN, weight, cv2.LINE_AA, tipLength=0.04)
    for piece in view.pieces:
        centre = tuple(map(round, piece.center))
        cv2.circle(picture, centre, round(0.6 * piece.size), INKS.get(piece.colour or "", PLAIN), weight, cv2.LINE_AA)
    for piece in view.pieces:
        _label(picture, piece, weight)
    return picture


def _label(picture: Image, piece: Piece, weight: int) -> None:
    """Short, such as R5, because dice in the line touch."""
    symbol = "?" if piece.symbol is None else SHORT_SYMBOLS.get(piece.symbol, piece.symbol)
    text = "back" if piece.face_down else (piece.colour or "")[:1].upper() + symbol
    scale = 0.2 * weight + 0.1
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, 1)
    x, y = round(piece.center[0] - width / 2), max(height, round(piece.center[1] - 0.6 * piece.size))
    cv2.rectangle(picture, (x - 2, y - height - 1), (x + width + 2, y + 3), SHADOW, cv2.FILLED)
    cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, PLAIN if piece.face else UNSURE, 1, cv2.LINE_AA)
