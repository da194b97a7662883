"""Tells from a picture whether dice or cards are on the table."""

import math
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

import cv2

from calibration.camera.area import in_pixels
from scorekeeper.faces import GameKind
from scorekeeper.views import Box, Piece
from vision.eye import Eye
from vision.halvings import Halvings
from vision.motion.grid import WHOLE_PICTURE
from vision.sources.video import Video
from vision.types import Frame, Image

GAMES: tuple[GameKind, ...] = ("dice", "dare")
LEAST_DICE = 3
LEAST_CARDS = 2  # backs count, but one must be face up: a book or a phone can pass for a back
LEAST_UNKNOWN = 4
ON_CARD = 0.6  # card heights from its centre; the dice reader takes a card's numerals for dice
INTERVAL_S = 0.5
SEARCHED_S = 600.0  # of a video
THUMBNAIL = (48, 27)
CHANGE = 20  # grey levels, in any cell of the thumbnail


def game_of(dice: Sequence[Piece], cards: Sequence[Piece]) -> GameKind | None:
    """From what each game's eye reads in one picture. None unless that is plain."""
    face_up = [card for card in cards if card.face]
    loose = [
        die
        for die in dice
        if die.face and all(math.dist(die.center, card.center) > ON_CARD * card.size for card in face_up)
    ]
    if len(loose) >= LEAST_DICE and len(loose) > len(face_up):
        return "dice"
    if face_up and len(face_up) + sum(card.face_down for card in cards) >= LEAST_CARDS:
        return "dare"
    return None


def are_unknown(pieces: Sequence[Piece]) -> bool:
    """Whether several pieces lie in full view and hardly any is read, as with an edition that is not followed."""
    in_view = [piece for piece in pieces if not (piece.face_down or piece.covered)]
    return len(in_view) >= LEAST_UNKNOWN and 4 * sum(piece.face is not None for piece in in_view) < len(in_view)


class GameDetector:
    """Reads a frame now and then, and only if the picture has changed, so that a still table costs nothing."""

    def __init__(self) -> None:
        self.is_outside = False  # a game is in view, and none of it is in the play area
        self.unknown: list[GameKind] = []  # the games whose pieces are found and cannot be read
        self._t = -math.inf
        self._thumbnail: Image | None = None

    def see(self, frame: Frame, area: Box = WHOLE_PICTURE) -> GameKind | None:
        if frame.t - self._t < INTERVAL_S:
            return None
        self._t = frame.t
        thumbnail = Halvings(frame.at_least((4 * THUMBNAIL[0], 4 * THUMBNAIL[1]))).resized(*THUMBNAIL)
        if self._thumbnail is not None and cv2.absdiff(thumbnail, self._thumbnail).max() < CHANGE:
            return None
        self._thumbnail = thumbnail
        read, box = [Eye(game).read(frame.image) for game in GAMES], in_pixels(area, frame.image)
        inside = [[piece for piece in pieces if box.holds(piece.center)] for pieces in read]
        self.is_outside = not any(inside) and game_of(*read) is not None
        kind = game_of(*inside)
        self.unknown = [game for game, pieces in zip(GAMES, inside, strict=True) if not kind and are_unknown(pieces)]
        return kind


def game_in_video(path: Path) -> GameKind | None:
    """The first that is plain to see. It decodes no further than that."""
    start = takewhile(lambda frame: frame.t < SEARCHED_S, Video(path).every(INTERVAL_S))
    return next(filter(None, map(GameDetector().see, start)), None)
