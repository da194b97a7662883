"""Frames in, settled views out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np

from scorekeeper.views import Piece, View
from vision.gate import Gate, Rest
from vision.masks import TILE, boxes, disc
from vision.second_look import combined, is_doubtful
from vision.types import Frame, Image

NO_FINGERNAIL = 0.5  # the confidence at which a piece is believed although it seems to be part of an arm
SECOND_LOOK_S = 0.25  # a later frame than this is not worth the wait


class Reads(Protocol):
    def read(self, image: Image) -> tuple[Piece, ...]: ...


class Snapshot(NamedTuple):
    """A view, and the picture that it was read from."""

    view: View
    image: Image


def watch(frames: Iterable[Frame], eye: Reads) -> Iterator[View]:
    """A view each time that the table comes to rest."""
    return (view for view, _ in Watcher(eye).follow(frames))


class Watcher:
    """Has the eye read the frames that the gate picks, and a second frame where it was in doubt."""

    def __init__(self, eye: Reads) -> None:
        self._eye = eye
        self._gate: Gate | None = None
        self._doubted: Snapshot | None = None
        self._is_empty = False
        self._t = -np.inf

    @property
    def waiting(self) -> bool:
        """Whether a hand or a rolling die holds up the next view."""
        return self._gate is None or self._gate.waiting

    @property
    def pace(self) -> float:
        """How many seconds may pass before the next frame."""
        return self._gate.pace if self._gate else 0.0

    def wants(self, t: float) -> bool:
        """A source that asks first can skip the work of converting the other frames."""
        return t - self._t >= self.pace

    def follow(self, frames: Iterable[Frame]) -> Iterator[Snapshot]:
        for frame in frames:
            if self.wants(frame.t):
                yield from self.see(frame)
        yield from self.finish()

    def see(self, frame: Frame) -> list[Snapshot]:
        self._t = frame.t
        if self._gate is None or not self._gate.can_follow(frame):
            self._gate = Gate(frame)
        rest = self._gate.admit(frame)
        snapshots = self._resolve_doubt(None if rest else frame)
        if rest:
            snapshot = self._read(rest, self._gate)
            was_empty, self._is_empty = self._is_empty, not snapshot.view.pieces
            if rest.frame is frame and any(map(is_doubtful, snapshot.view.pieces)):
                self._doubted = snapshot
            elif rest.reaches or not (was_empty and self._is_empty):
                snapshots.append(snapshot)
        return snapshots

    def finish(self) -> list[Snapshot]:
        """No frame will come for now: whatever was waiting for one."""
        snapshots = self._resolve_doubt(None)
        if self._gate and (rest := self._gate.release()):
            snapshots.append(self._read(rest, self._gate))
        return snapshots

    def _resolve_doubt(self, frame: Frame | None) -> list[Snapshot]:
        if self._doubted is None:
            return []
        (view, image), self._doubted = self._doubted, None
        if frame and not self.waiting and frame.t - view.t <= SECOND_LOOK_S:
            view = replace(view, pieces=combined(view.pieces, self._eye.read(frame.image)))
        return [Snapshot(view, image)]

    def _read(self, rest: Rest, gate: Gate) -> Snapshot:
        image, shape = rest.frame.image, rest.hidden.shape
        size = image.shape[1], image.shape[0]
        scale = shape[1] / size[0]
        pieces = []
        recognised = np.zeros(shape, bool)
        for piece in self._eye.read(image):
            x, y = np.clip(np.multiply(piece.center, scale), 0, np.subtract(shape[::-1], 1)).astype(int).tolist()
            if rest.lying[y, x] and (piece.face or piece.face_down or piece.confidence >= NO_FINGERNAIL):
                recognised |= disc(shape, (x, y), max(0.75 * piece.size * scale, TILE))
            elif rest.hidden[y, x]:
                continue
            pieces.append(piece)
        if recognised.any():
            gate.recognise(rest, recognised & rest.lying)
        hidden, stirred = boxes(rest.hidden & ~recognised, size), boxes(rest.stirred, size)
        return Snapshot(View(tuple(pieces), size, rest.frame.t, hidden, stirred, rest.reaches), image)
