"""What is going on in the picture, cell by cell: what people cover, what moves and what has changed."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.motion.camera import Steadied
from vision.motion.difference import difference
from vision.motion.masks import Mask, border, cell_of, enlarged, grown, parts_with
from vision.motion.reaches import HandTracker, Stretch
from vision.motion.segmenter import People, Segmenter
from vision.motion.tremor import Tremor

MARGIN = 1  # cells round a person or a moving thing, in which a piece may be half covered
FRINGE = 2  # cells round a person, in which a change may be only their own outline
DRIFT_S = 0.5  # frames this far apart show the slow sway of a resting hand, which neighbouring frames do not
RESTLESS = 4  # a place that drifts in so many such steps running is not waited for, and nothing there lies
STILL_S, FINE_TREMBLE = 1.1, 0.05  # a person shifts within this time, if by less than a pixel of the thumbnail
SHUFFLING = 4  # cells of held cards that move between two frames when one is taken out, and not when they only sway
ARRIVAL_S = 0.5  # a hand has just come to a place that was bare so lately


@dataclass(frozen=True, slots=True)
class Moment:
    """What one frame shows."""

    people: People
    hidden: Mask  # by people, or moving
    changed: Mask  # in plain view, and unlike when it was last read
    loose: Mask  # changed and still moving
    reaches: list[Stretch]  # those that have just ended
    lying: Mask  # taken for a body, but so still that it may be pieces


class Scene:
    def __init__(self, first: Steadied, t: float) -> None:
        self._segmenter = Segmenter(first.thumbnail, t)
        self.people, self._segmented_at = self._segmenter.find(first.thumbnail), t
        shape = self.people.bodies.shape
        self.hands, self._tremor = HandTracker(shape), Tremor()
        self.moved_at = np.full(shape, t)
        self.bare_at = np.full(shape, -np.inf)
        self.shuffled_at = -np.inf  # when something last moved quickly among the held cards
        self._drifts = np.zeros(shape, np.uint8)
        self._drifted_at = np.full(shape, t)
        self._restless = self._touched = np.zeros(shape, bool)
        self._earlier, self._earlier_warp, self._earlier_t = first.tone, first.warp, t
        self._last = first.tone
        self._keyframe = first.tone.copy()  # each place as it was last read
        self._t = t

    def advance(self, frame: Steadied, t: float) -> Moment:
        self._t, was_covered = t, self.people.covered
        moving, self._last = difference(frame.tone, self._last), frame.tone
        self._drifted_at[moving] = t
        if moving.any() or t - self._segmented_at > DRIFT_S:
            found = self._segmenter.find(frame.thumbnail)
            self.people, self._segmented_at = self._less_scenery(found, frame), t
            self._segmenter.learn(frame.thumbnail, self.people, t)
        if np.count_nonzero(moving & self.people.held) >= SHUFFLING:
            self.shuffled_at = t
        self._follow_drift(frame)
        self._tremor.remember(frame, t)
        reaches = self.hands.follow(self.people, t, self._was_bare)

        covered = self.people.covered
        changed = difference(frame.tone, self._keyframe) & ~grown(covered, FRINGE) & ~self._restless
        loose = changed & moving & ~grown(was_covered, FRINGE)
        hidden = grown(covered | loose, MARGIN) | self._restless
        self.moved_at[moving | covered] = self.bare_at[~covered] = t
        lying = self.people.bodies & ~grown(self._drifted_at > t - STILL_S, FRINGE)
        return Moment(self.people, hidden, changed, loose, reaches, lying)

    def stirred_within(self, seconds: float) -> int:
        """How many cells have shown even the slightest movement."""
        return int(np.count_nonzero(self._drifted_at >= self._t - seconds))

    def note_read(self, frame: Steadied, where: Mask) -> None:
        cv2.copyTo(frame.tone, enlarged(where, frame.tone).view(np.uint8), self._keyframe)

    def _less_scenery(self, people: People, frame: Steadied) -> People:
        """What keeps quite still is a thing on the table, unless it is a body at the picture's edge."""
        alive = self._drifted_at >= self._t - STILL_S
        bodies = people.bodies & parts_with(people.covered, alive | border(people.bodies))
        return People(bodies, self._tremor.moving(people.held, grown(bodies, 1), frame), people.hands)

    def _was_bare(self, place: complex) -> bool:
        """Whether all the cells about `place` have been."""
        row, column = cell_of(place, self.bare_at)
        about = self.bare_at[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
        return bool(about.min() > self._t - ARRIVAL_S)

    def _follow_drift(self, frame: Steadied) -> None:
        """Some places never keep still: a screen, a candle, held cards that the segmenter has missed."""
        self._touched = self._touched | self.people.bodies
        if self._t - self._earlier_t >= DRIFT_S:
            drifted = difference(frame.tone, self._earlier)
            is_steady = np.array_equal(frame.warp, self._earlier_warp)  # type: ignore[arg-type]
            self._drifted_at[difference(frame.tone, self._earlier, FINE_TREMBLE) if is_steady else drifted] = self._t
            self._drifts = np.minimum(self._drifts + 1, RESTLESS) * (grown(drifted, 1) & ~grown(self._touched, FRINGE))
            self._restless, self._touched = grown(self._drifts == RESTLESS, MARGIN), self.people.bodies
            self._earlier, self._earlier_warp, self._earlier_t = frame.tone, frame.warp, self._t
