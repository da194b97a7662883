"""Frames in, settled views out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np

from scorekeeper.views import Box, Piece, Reach, View
from vision.motion.camera import Camera, Steadied
from vision.motion.gate import IDLE_PACE_S, Gate, Keyframe
from vision.motion.grid import WHOLE_PICTURE, Grid
from vision.motion.lull import Lull
from vision.motion.masks import Mask, grown
from vision.motion.segmenter import People
from vision.recognition.second_look import combined, is_doubtful
from vision.types import Frame, Image

SECOND_LOOK_S = 0.25  # a later frame than this is not worth the wait
LONGEST_GAP_S = 1.0  # between frames that show the table; in a longer one a move may have been missed
SAME_FAN = 0.4  # of a card's height: a card this near to held ones is held with them
BLANK = 90  # the grey that held cards are painted over with


class Reads(Protocol):
    def read(self, image: Image) -> tuple[Piece, ...]: ...


class Snapshot(NamedTuple):
    """A view, and the picture that it was read from."""

    view: View
    image: Image


class Sight(NamedTuple):
    """A frame, steadied, and the people in it."""

    frame: Steadied
    people: People
    grid: Grid

    def showing(self, frame: Frame) -> "Sight":
        """For a frame of about the same moment, which was not watched."""
        return self._replace(frame=self.frame._replace(source=frame)) if frame.size == self.frame.source.size else self

    def image(self) -> Image:
        return _without_held(self.frame.image(), self.people, self.grid)


class Watcher:
    """Has the eye read the frames that the gate picks, and a second frame where it was in doubt."""

    def __init__(self, eye: Reads, area: Box = WHOLE_PICTURE) -> None:
        self._eye, self._area = eye, area
        self._camera: Camera | None = None
        self._gate: Gate | None = None
        self._doubted: Snapshot | None = None
        self._lull: Lull | None = None
        self._has_read = self._is_empty = False
        self._t = -np.inf
        self._sighted_at: float | None = None
        self._blind_s = 0.0  # since the last view
        self.open_hands = False  # nothing held is secret, so snapshots need nothing painted over
        self.counting = False  # the round may be over, so cards among the players' hands may have been laid down
        self.latest: Sight | None = None  # None while the camera shows nothing of the table

    @property
    def waiting(self) -> bool:
        """Whether a hand or a rolling die holds up the next view."""
        return self._gate is None or self._gate.waiting

    @property
    def is_in_doubt(self) -> bool:
        """Whether a view has been read, and is held back for a second look."""
        return self._doubted is not None

    @property
    def blind(self) -> bool:
        """Whether frames come, and have shown nothing of the table for a while."""
        return self._sighted_at is not None and self._t - self._sighted_at > LONGEST_GAP_S

    @property
    def pace(self) -> float:
        """How many seconds may pass before the next frame."""
        return IDLE_PACE_S if self.blind else self._gate.pace if self._gate else 0.0

    def wants(self, t: float) -> bool:
        return t - self._t >= self.pace

    def follow(self, frames: Iterable[Frame]) -> Iterator[Snapshot]:
        last = None
        for frame in frames:
            if self.wants(frame.t):
                yield from self.see(last := frame)
        yield from self.finish()
        if last and not self._has_read:  # too dark to tell from a covered lens
            yield Snapshot(View(self._eye.read(last.image), last.size, last.t), last.image)

    def see(self, frame: Frame) -> list[Snapshot]:
        """While the table is still, most frames are passed over, and `latest` stays the same object."""
        lull, snapshots = self._lull, []
        if lull and frame.t - self._t <= LONGEST_GAP_S and self._is_calm() and lull.passes_over(frame):
            self._t = self._sighted_at = frame.t
            return []
        if lull and lull.passed_over:  # what has begun to move is told from the frame just before it
            snapshots += self._watch(lull.passed_over)
        snapshots += self._watch(frame)
        self._lull = Lull(frame) if self._is_calm() else None
        return snapshots

    def _is_calm(self) -> bool:
        return bool(self.latest and self._gate and not self._doubted and self._gate.is_calm(counting=self.counting))

    def _watch(self, frame: Frame) -> list[Snapshot]:
        self._t = t = frame.t
        steadied = self._camera.steadied(frame, self._people()) if self._camera else "moved"
        snapshots = self.finish() if isinstance(steadied, str) or self.blind else []
        if steadied == "moved":
            self._camera, self._gate = Camera(frame.image, self._area, self._camera.turns if self._camera else 0), None
            steadied = self._camera.steadied(frame, self._people())
        if isinstance(steadied, str) or self._camera is None:
            self.latest, self._sighted_at = None, t if self._sighted_at is None else self._sighted_at
            return snapshots
        gate = self._gate = self._gate or Gate(steadied, t)
        if self.blind and self._sighted_at is not None and self._has_read:
            self._blind_s += t - self._sighted_at
            gate.resume(t)
        keyframe, self._sighted_at = gate.admit(steadied, t, counting=self.counting), t
        self.latest = Sight(steadied, gate.scene.people, self._camera.grid)
        snapshots += self._resolve_doubt(None if keyframe else self.latest)
        if keyframe:
            snapshot = self._read(keyframe, self._camera.grid)
            was_empty, self._is_empty = self._is_empty, not (snapshot.view.pieces or snapshot.view.gripped)
            if keyframe.t == t and not self.counting and any(map(is_doubtful, snapshot.view.pieces)):
                self._doubted = snapshot
            elif keyframe.reaches or snapshot.view.blind or not (was_empty and self._is_empty):
                snapshots.append(snapshot)
        return snapshots

    def finish(self) -> list[Snapshot]:
        """No frame will come for now: whatever was waiting for one."""
        snapshots = self._resolve_doubt(None)
        if self._camera and self._gate and (keyframe := self._gate.release()):
            snapshots.append(self._read(keyframe, self._camera.grid))
        return snapshots

    def _people(self) -> Mask:
        if self._gate:
            return self._gate.scene.people.covered
        return np.zeros(self._camera.grid.shape if self._camera else 0, bool)

    def _resolve_doubt(self, latest: Sight | None) -> list[Snapshot]:
        if self._doubted is None:
            return []
        (view, image), self._doubted = self._doubted, None
        if latest and not self.waiting and self._t - view.t <= SECOND_LOOK_S:
            view = replace(view, pieces=combined(view.pieces, self._eye.read(latest.image())))
        return [Snapshot(view, image)]

    def _read(self, keyframe: Keyframe, grid: Grid) -> Snapshot:
        blind, self._blind_s, self._has_read = round(self._blind_s, 3), 0.0, True
        whole = keyframe.frame.image()
        image = _without_held(whole, keyframe.people, grid)
        pieces = self._eye.read(whole if self.counting else image)
        lying = [piece for piece in pieces if _lies(piece, keyframe, grid)]
        gripped = tuple(piece for piece in pieces if self.counting and piece not in lying)
        reaches = [
            Reach(grid.border_point(hand.tip, hand.to_shoulder), grid.pixel(hand.tip), t)
            for hand, t, _ in keyframe.reaches
        ]
        hidden, stirred = grid.boxes(keyframe.hidden), grid.boxes(keyframe.stirred)
        view = View(tuple(lying), grid.size, keyframe.t, hidden, stirred, tuple(reaches), blind, gripped)
        return Snapshot(view, whole if self.open_hands else image)


def _without_held(image: Image, people: People, grid: Grid) -> Image:
    """Held cards are painted over, so that nothing later can read, show or store them."""
    held = grid.boxes(grown(people.held, 1))
    image = image.copy() if held else image
    for left, top, right, bottom in held:
        image[int(top) : int(bottom), int(left) : int(right)] = BLANK
    return image


def _lies(piece: Piece, keyframe: Keyframe, grid: Grid) -> bool:
    if grid.holds(keyframe.people.held, piece.center, SAME_FAN * piece.size):
        return False
    is_clear = piece.face is not None or piece.face_down
    return not grid.holds(keyframe.hidden, piece.center) or (is_clear and grid.holds(keyframe.lying, piece.center))
