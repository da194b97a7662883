"""The eye, fitted to one table: it knows the taught faces, keeps to the play area and sees through a mirror."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from calibration.camera.area import in_pixels
from calibration.camera.mirror import HANDED, Mirror, votes_of_cards, votes_of_examples, votes_of_numerals
from calibration.profiles.patches import Patch
from calibration.profiles.profile import Profile
from calibration.taught.faces import Taught
from models.codec import cut
from models.specs import EDITIONS, SPECS, Mark, Spec
from scorekeeper.faces import GameKind
from scorekeeper.views import Piece
from vision.eye import Eye
from vision.motion.grid import WHOLE_PICTURE
from vision.recognition.sightings import Sighting
from vision.types import Array, Image

QUICK_VOTERS = 3
REMEMBERED = 3  # readings: a view is given out after a second look, and perhaps after the next view's first
ANGLE_PERIODS: dict[GameKind, int] = {spec.game: 180 if spec.has_cards else 90 for spec in (*SPECS.values(), EDITIONS)}


class Specimen(NamedTuple):
    """A piece, and the patches to learn it from. The largest part comes first."""

    piece: Piece
    patches: tuple[Patch, ...]

    def flipped(self) -> "Specimen":
        return self._replace(patches=tuple(Patch(patch.part, cv2.flip(patch.pixels, 1)) for patch in self.patches))


class TableEye:
    """Positions are always those of the picture as it was given, mirrored or not."""

    def __init__(self, game: GameKind | Spec, profile: Profile | None = None, taught: Taught | None = None) -> None:
        """`taught` saves learning the profile's examples again."""
        kind = game.game if isinstance(game, Spec) else game
        self.taught = taught or (Taught(kind, profile.all_examples) if profile and profile.all_examples else None)
        self.area = profile.area if profile else WHOLE_PICTURE
        self._eye = Eye(game, self.taught)
        self._usually_mirrored = profile is not None and profile.mirrored
        self.mirror = Mirror(self._usually_mirrored)
        self._recent: deque[tuple[Image, list[Sighting]]] = deque(maxlen=REMEMBERED)

    def forget(self) -> None:
        """The next picture may come from another camera."""
        self.mirror = Mirror(self._usually_mirrored)

    def read(self, image: Image) -> tuple[Piece, ...]:
        self._recent.append(looked := self._look(image))
        return tuple(piece for piece, _ in looked[1])

    def glance(self, image: Image) -> list[Piece]:
        """As `read`, but the picture is not kept for `specimen_of`."""
        return [piece for piece, _ in self._look(image)[1]]

    def specimen_of(self, piece: Piece) -> Specimen | None:
        """For a piece that `read` has given lately."""
        for righted, sightings in reversed(self._recent.copy()):
            if marks := next((marks for seen, marks in sightings if seen.center == piece.center), None):
                return self._specimen(piece, marks, righted)
        return None

    def drop_pictures(self) -> None:
        """No more specimens will be asked for of what has been read so far."""
        self._recent.clear()

    def specimens(self, image: Image) -> list[Specimen]:
        righted, sightings = self._look(image)
        return [self._specimen(piece, marks, righted) for piece, marks in sightings]

    def specimens_in_all(self, images: Iterable[Image]) -> list[list[Specimen]]:
        """For pictures from one camera. Patches cut before a mirror was noticed are turned round to match the rest."""
        seen = [(self.specimens(image), self.mirror.mirrored) for image in images]
        return [
            specimens if mirrored == self.mirror.mirrored else [specimen.flipped() for specimen in specimens]
            for specimens, mirrored in seen
        ]

    def _look(self, image: Image) -> tuple[Image, list[Sighting]]:
        """The picture the right way round, and the pieces with their marks in it."""
        mirror = self.mirror
        mirrored = mirror.mirrored
        righted = cv2.flip(image, 1) if mirrored else image
        sightings = self._eye.look(righted)
        if sightings and mirror.is_due() and mirror.overturned_by(self._votes(righted, sightings)):
            mirrored, righted = not mirrored, cv2.flip(righted, 1)
            sightings = self._eye.look(righted)
        if mirrored:
            sightings = [Sighting(self._reflected(piece, image), marks) for piece, marks in sightings]
        if self.area != WHOLE_PICTURE:
            area = in_pixels(self.area, image)
            sightings = [sighting for sighting in sightings if area.holds(sighting.piece.center)]
        return righted, sightings

    def _votes(self, image: Image, sightings: list[Sighting]) -> Array:
        """On whether `image` is the right way round."""
        spec = self._eye.spec
        if spec.has_cards:
            for_it = votes_of_cards(sightings)
            return for_it if len(for_it) else -votes_of_cards(self._eye.look(cv2.flip(image, 1)))
        # Pieces that can tell come first, one of each numeral, and a few of them mostly settle it.
        first = [*{piece.symbol: marks[0] for piece, marks in sightings if piece.symbol in HANDED}.values()]
        first = first[:QUICK_VOTERS]
        votes = self._votes_of_dice(image, first) if first else np.zeros(0)
        rest = [marks[0] for _, marks in sightings if marks[0] not in first]
        if not rest or (not self.taught and votes.sum() >= QUICK_VOTERS / 2):
            return votes
        return self._votes_of_dice(image, first + rest)

    def _votes_of_dice(self, image: Image, marks: list[Mark]) -> Array:
        spec = self._eye.spec
        crops = cut(image, marks, spec)
        crops = np.concatenate([crops, crops[:, :, ::-1]])
        readings = self._eye.reader.read(crops)
        numerals = readings.symbols[:, np.isin(spec.symbol_classes, HANDED)]
        votes = votes_of_numerals(*np.split(numerals, 2))
        if self.taught:
            votes += votes_of_examples(*np.split(self.taught.novelty(crops, readings), 2))
        return votes

    def _specimen(self, piece: Piece, marks: Iterable[Mark], righted: Image) -> Specimen:
        spec = self._eye.spec
        largest_first = sorted(marks, key=lambda mark: -spec.kinds[mark.kind].span)
        return Specimen(piece, tuple(Patch.of(righted, mark, spec) for mark in largest_first))

    def _reflected(self, piece: Piece, image: Image) -> Piece:
        x, y = piece.center
        return replace(
            piece, center=(image.shape[1] - 1 - x, y), angle=-piece.angle % ANGLE_PERIODS[self._eye.spec.game]
        )
