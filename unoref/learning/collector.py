"""Makes footage from views as they come. It knows a piece again by its place and its look, whatever it was read as."""

import math
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from calibration.eye import ANGLE_PERIODS, Specimen, TableEye
from calibration.profiles.patches import PATCH_EDGE, Patch
from scorekeeper import seats
from scorekeeper.spec import SPECS
from scorekeeper.views import Piece, View
from unoref.learning.footage import Appearance, Footage, Picture, Shot
from vision.types import Array

SAME_PLACE = {"dice": 0.25, "cards": 0.1}  # in piece sizes
SAME_ANGLE = 15.0  # degrees
SAME_LOOK = 0.8  # the least correlation between two glimpses of one piece
SAME_TINT = 0.05  # the most by which the share of red, green or blue in them differs
MOST_MISSES = 2  # views that show a piece's place without it, before it has gone
GLIMPSE = 12  # pixels across
FACE_SHARE = {"top": 0.36, "middle": 0.55, "corner": 0.5}  # of a patch's edge, in which the symbol lies


class _Glimpse(NamedTuple):
    pattern: Array  # of light and dark, with a mean of 0 and a length of 1
    tint: Array

    @classmethod
    def of(cls, patch: Patch) -> "_Glimpse":
        margin = round(PATCH_EDGE * (1 - FACE_SHARE[patch.part]) / 2)
        face = cv2.resize(patch.pixels[margin:-margin, margin:-margin], (GLIMPSE,) * 2, interpolation=cv2.INTER_AREA)
        face = cv2.GaussianBlur(face.astype(np.float32), (0, 0), 0.7)
        means = face.mean(axis=(0, 1))
        return cls((face - means) / (np.linalg.norm(face - means) + 1e-6), means / (means.sum() + 1e-6))

    def is_like(self, other: "_Glimpse") -> bool:
        """At any quarter turn, as a piece's angle may have wrapped round."""
        correlation = max(float(np.vdot(self.pattern, np.rot90(other.pattern, turn))) for turn in range(4))
        return correlation > SAME_LOOK and float(np.abs(self.tint - other.tint).max()) < SAME_TINT


class _Lying(NamedTuple):
    piece: Piece
    glimpses: dict[str, _Glimpse]  # by part
    misses: int = 0


class Collector:
    def __init__(self, earlier: Footage) -> None:
        """It goes on from `earlier`, which may be empty."""
        self._earlier = earlier
        self._shots, self._appearances = list(earlier.shots), dict(earlier.appearances)
        self._next_key = max(self._appearances, default=-1) + 1
        self._lying: dict[int, _Lying] = {}

    def footage(self) -> Footage:
        return replace(self._earlier, shots=tuple(self._shots), appearances=dict(self._appearances))

    def keep_latest(self, most: int) -> None:
        """Once there are more shots than that, the older half goes."""
        if len(self._shots) > most:
            latest = self.footage().between(self._shots[most // 2].view.t, math.inf)
            self._shots, self._appearances = list(latest.shots), dict(latest.appearances)

    def add(self, view: View, eye: TableEye) -> Shot:
        """`eye` has just read the view."""
        seen: dict[int, _Lying] = {}
        shows = []
        for piece in (*view.pieces, *view.gripped):
            key = None
            if not piece.face_down:
                specimen = eye.specimen_of(piece) or Specimen(piece, ())
                lying = _Lying(piece, {patch.part: _Glimpse.of(patch) for patch in specimen.patches})
                key = next(
                    (old for old in self._lying if old not in seen and self._is_same(old, lying)), self._next_key
                )
                self._next_key += key == self._next_key
                self._note(key, specimen, view, mirrored=eye.mirror.mirrored)
                seen[key] = lying
            shows.append(key)
        unseen = {key: _missed(lying, view) for key, lying in self._lying.items() if key not in seen}
        self._lying = seen | {key: lying for key, lying in unseen.items() if lying.misses <= MOST_MISSES}
        self._shots.append(Shot(view, tuple(shows)))
        return self._shots[-1]

    def _is_same(self, key: int, new: _Lying) -> bool:
        old, game = self._lying[key], self._earlier.game
        turn = seats.apart(old.piece.angle, new.piece.angle, ANGLE_PERIODS[game])
        if (
            turn > SAME_ANGLE
            or math.dist(old.piece.center, new.piece.center) > SAME_PLACE[SPECS[game].pieces] * old.piece.size
        ):
            return False
        shared = next((part for part in new.glimpses if part in old.glimpses), None)
        return shared is not None and old.glimpses[shared].is_like(new.glimpses[shared])

    def _note(self, key: int, specimen: Specimen, view: View, *, mirrored: bool) -> None:
        """The second reading's pictures replace the first's, in which the piece may not have been quite at rest."""
        piece, patches = specimen
        known = self._appearances.get(key) or Appearance(piece, view.t, gripped=True, readings=0)
        if len(patches) > len(known.pictures) or (known.readings == 1 and len(patches) == len(known.pictures)):
            known = replace(known, piece=piece, pictures=tuple(map(Picture.of, patches)), mirrored=mirrored)
        gripped = known.gripped and piece in view.gripped
        self._appearances[key] = replace(known, gripped=gripped, readings=known.readings + 1)


def _missed(lying: _Lying, view: View) -> _Lying:
    is_hidden = any(box.holds(lying.piece.center, lying.piece.size / 2) for box in view.hidden)
    return lying if is_hidden else lying._replace(misses=lying.misses + 1)
