"""The eye, fitted to one table: it knows the taught faces, keeps to the play area and sees through a mirror."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from calibration.area import in_pixels
from calibration.mirror import Mirror
from calibration.patches import Patch
from calibration.profile import WHOLE_PICTURE, Profile
from calibration.taught import Taught
from models.codec import cut
from scorekeeper.faces import GameKind
from scorekeeper.views import Piece
from vision.eye import Eye
from vision.sightings import Sighting
from vision.types import Array, Image

ANGLE_PERIODS: dict[GameKind, int] = {"dice": 90, "dare": 180}


class Specimen(NamedTuple):
    """A piece, and the patches to learn it from. The largest part comes first."""

    piece: Piece
    patches: tuple[Patch, ...]


class TableEye:
    """Positions are always those of the picture as it was given, mirrored or not."""

    def __init__(self, game: GameKind, profile: Profile | None = None, taught: Taught | None = None) -> None:
        """`taught` saves learning the profile's examples again."""
        self.taught = taught or (Taught(game, profile.examples) if profile and profile.examples else None)
        self.area = profile.area if profile else WHOLE_PICTURE
        self._eye = Eye(game, self.taught)
        self._usually_mirrored = profile is not None and profile.mirrored
        self.mirror = Mirror(self._usually_mirrored)

    def forget(self) -> None:
        """The next picture may come from another camera."""
        self.mirror = Mirror(self._usually_mirrored)

    def read(self, image: Image) -> tuple[Piece, ...]:
        return tuple(piece for piece, _ in self._look(image)[1])

    def specimens(self, image: Image) -> list[Specimen]:
        righted, sightings = self._look(image)
        spec = self._eye.spec
        return [
            Specimen(
                piece,
                tuple(Patch.of(righted, mark, spec) for mark in sorted(marks, key=lambda m: -spec.kinds[m.kind].span)),
            )
            for piece, marks in sightings
        ]

    def _look(self, image: Image) -> tuple[Image, list[Sighting]]:
        """The picture the right way round, and the pieces with their marks in it."""
        mirror = self.mirror
        mirrored = mirror.mirrored
        righted = cv2.flip(image, 1) if mirrored else image
        sightings = self._eye.look(righted)
        if sightings and mirror.is_due() and mirror.overturned_by(*self._both_ways(righted, sightings)):
            mirrored, righted = not mirrored, cv2.flip(righted, 1)
            sightings = self._eye.look(righted)
        if mirrored:
            sightings = [Sighting(self._reflected(piece, image), marks) for piece, marks in sightings]
        if self.area != WHOLE_PICTURE:
            area = in_pixels(self.area, image)
            sightings = [sighting for sighting in sightings if area.holds(sighting.piece.center)]
        return righted, sightings

    def _both_ways(self, image: Image, sightings: list[Sighting]) -> tuple[Array, Array]:
        """The odds of each piece's likeliest symbol, as it lies and flipped."""
        spec = self._eye.spec
        crops = cut(image, [marks[0] for _, marks in sightings], spec)
        crops = np.concatenate([crops, crops[:, :, ::-1]])
        readings = self._eye.reader.read(crops)
        if self.taught:
            readings = self.taught.revise(crops, readings)
        as_it_lies, flipped = readings.symbols[:, : len(spec.symbols)].max(axis=1).reshape(2, -1)
        return as_it_lies, flipped

    def _reflected(self, piece: Piece, image: Image) -> Piece:
        x, y = piece.center
        return replace(
            piece, center=(image.shape[1] - 1 - x, y), angle=-piece.angle % ANGLE_PERIODS[self._eye.spec.game]
        )
