"""Picks the few frames that are worth reading: one after each thing that happens on the table."""

from dataclasses import dataclass, replace

import numpy as np

from vision.motion.camera import Steadied
from vision.motion.masks import Mask, disc, grown
from vision.motion.reaches import Stretch
from vision.motion.scene import FRINGE, STILL_S, Moment, Scene
from vision.motion.segmenter import People

ROLLING_PACE_S = 0.06  # between frames while a piece moves: thrown dice may rest for only a tenth of a second
BUSY_PACE_S = 0.095
IDLE_PACE_S = 0.15
IDLE_AFTER_S = 0.6
CALM_S = 2.5  # longer than anything that looks back for movement does, the page's privacy included
REST_S = 0.05  # nothing may have rolled or slid for this long
UNCOVERING_S = 0.25  # a change with no reach is read once no more of it has come into view for this long
LEFT_S = 0.15  # the same, for a change at the place of a reach, with the hand still near
LINGERING_S = 0.6  # a hand that has stopped on the place of its move is given this long to leave it
PATIENCE_S = 2.0  # after this, the clearest frame so far has to do
CONFIRM_S = 2.1  # when nothing follows a move, the table is read once more, so that the referee can rely on it
COUNTING_PACE_S = 0.25  # between readings while cards may be being counted, each on top of the last
COUNTED_S = 10.0  # after the last movement, by when the referee has seen that no more cards are coming
LONG_HIDDEN_S = 3.0  # an arm that has lain somewhere for this long is in nobody's way
FOCUS_PALMS, FOCUS_HEIGHTS = 1.2, 0.2  # how far from its tip a reach may have changed things: the lesser of these
CLEAR = 5  # cells between a piece and a hand that has let go of it
LEFT_BEHIND = 0.2  # once a reach is over, this share of a change may be only what the hand has uncovered
SLIVER = 16  # cells that a wavering outline may account for
SLIGHT = 3  # cells that change with no piece having moved


@dataclass(frozen=True, slots=True)
class Keyframe:
    """A frame to read, and what the gate knows of it."""

    frame: Steadied
    t: float
    people: People
    hidden: Mask  # by people, or moving
    lying: Mask  # hidden, and yet a piece that is read there counts
    stirred: Mask
    obstruction: float  # how much is in the way of what matters
    reaches: tuple[Stretch, ...] = ()


class Gate:
    """It may answer with an earlier frame: the clearest between two quick moves."""

    def __init__(self, first: Steadied, t: float) -> None:
        self.scene = Scene(first, t)
        self._t = self._busy_at = t
        self._loose_at = self._viewed_at = self._glanced_at = self._obstructed_at = -np.inf
        self._due_at, self._has_news = t, False  # a view is given then, even with no news
        self._was_lying = self.scene.people.bodies  # has been read as it lay, and not been bare since
        self._reaches: list[Stretch] = []
        self._released: tuple[Stretch, ...] = ()
        self._changed, self._spread_at = 0, t
        self._unchanged_at = np.full(self._was_lying.shape, t)
        self._news_at: float | None = None
        self._best: Keyframe | None = None
        self.waiting = True  # a hand or a rolling die holds up the next view

    @property
    def pace(self) -> float:
        """How many seconds may pass before the next frame."""
        if self._t - self._loose_at < IDLE_AFTER_S / 2:
            return ROLLING_PACE_S
        return IDLE_PACE_S if self._t - self._busy_at > IDLE_AFTER_S else BUSY_PACE_S

    def is_calm(self, *, counting: bool) -> bool:
        """Whether nothing has stirred for a while, and no frame is worth reading until something does."""
        is_due = self.waiting or self._due_at < np.inf or self._best is not None or self._has_news
        is_due = is_due or (counting and self._is_counting_on(self._t))
        return not is_due and self.scene.stirred_within(CALM_S) < SLIGHT

    def admit(self, frame: Steadied, t: float, *, counting: bool = False) -> Keyframe | None:
        """While players may be `counting` their cards, it also gives frames in which their hands are still at them."""
        moment = self.scene.advance(frame, t)
        if keyframe := self._settled(frame, moment, t):
            return keyframe
        pace = COUNTING_PACE_S if t < self.scene.shuffled_at + STILL_S else CONFIRM_S
        is_due = t >= max(self._viewed_at, self._glanced_at) + pace
        if not (counting and is_due and self._is_counting_on(t)):
            return None
        self._glanced_at, self._best = t, None  # views must come in order of time
        return self._keyframe(frame, moment, np.inf)

    def _is_counting_on(self, t: float) -> bool:
        return t < max(self._busy_at, self.scene.shuffled_at) + COUNTED_S

    def _settled(self, frame: Steadied, moment: Moment, t: float) -> Keyframe | None:
        hands, is_first = self.scene.hands, t == self._t
        self._t, self._was_lying = t, self._was_lying & (self.scene.bare_at < t - STILL_S)
        changed = self._note_changes(moment)
        settled = t - self._loose_at >= REST_S and not is_first
        overdue = self._take_reaches(moment.reaches + (hands.end_paused() if changed else []))
        is_uncovering = not self._reaches and t - self._spread_at < UNCOVERING_S
        self.waiting = not settled or hands.busy or is_uncovering
        if self.waiting or self._reaches:
            self._busy_at = t
        self._has_news = bool(self._reaches) or changed
        if not (self._has_news or t >= self._due_at or self._is_newly_lying(moment)):
            self._best = self._news_at = None
            return overdue
        if self._news_at is None:
            self._news_at = t

        in_the_way = np.count_nonzero(moment.hidden & self._focus() & (self.scene.bare_at > t - LONG_HIDDEN_S))
        if in_the_way:
            self._obstructed_at = t
            # A hand that has tossed a piece may come to rest beside the place where it let go.
            was_thrown = in_the_way < SLIVER and settled and changed and self._has_landed(moment, LEFT_BEHIND)
            is_left = settled and t - self._spread_at >= LEFT_S and self._is_left_in_focus(moment)
            ready = was_thrown or is_left or (not self.waiting and t - self._news_at > LINGERING_S)
        else:
            ready = not self.waiting or (
                settled and (self._cannot_wait(moment, changed) or self._is_left_in_focus(moment))
            )
        obstruction = in_the_way + 3 * np.count_nonzero(moment.loose) + np.count_nonzero(moment.hidden) / 40
        if ready or self._best is None or obstruction <= self._best.obstruction:
            self._best = self._keyframe(frame, moment, float(obstruction))
        return overdue or (self.release() if ready or t - self._news_at > PATIENCE_S else None)

    def release(self) -> Keyframe | None:
        """The best frame that is being held back, without waiting for a better."""
        if (keyframe := self._best) is None:
            return None
        self.scene.note_read(keyframe.frame, ~(keyframe.hidden | grown(keyframe.people.covered, FRINGE)))
        reaches = tuple(reach for reach in self._reaches if reach.t <= keyframe.t)
        del self._reaches[: len(reaches)]
        self._released, self._changed = reaches or self._released, 0
        self._was_lying = self._was_lying | grown(keyframe.lying & keyframe.people.bodies, FRINGE)
        self._best = self._news_at = None
        self._due_at = keyframe.t + CONFIRM_S if self._has_news else np.inf
        self._viewed_at = keyframe.t
        return replace(keyframe, reaches=reaches)

    def resume(self, t: float) -> None:
        """After a time without frames, anything may have been touched."""
        self.scene.moved_at[:] = self._due_at = t

    def _note_changes(self, moment: Moment) -> bool:
        """Whether anything in plain view is unlike when it was last read."""
        if np.count_nonzero(moment.loose) >= SLIGHT:
            self._loose_at = self._t
        self._unchanged_at[~moment.changed | moment.loose] = self._t
        changed = int(np.count_nonzero(moment.changed))
        if changed >= self._changed + SLIGHT:
            self._changed, self._spread_at = changed, self._t
        return changed >= SLIGHT

    def _cannot_wait(self, moment: Moment, changed: bool) -> bool:
        """Whether to read although hands are moving: a move is plain to see, or the next may soon cover it."""
        if self._reaches and (self.scene.hands.reaching or (changed and self._t - self._obstructed_at >= UNCOVERING_S)):
            return True
        return changed and (self._has_landed(moment) or (self.scene.hands.reaching and self._lies_unread(moment)))

    def _lies_unread(self, moment: Moment) -> bool:
        """Whether something new has lain in the open for a while, as after a reach that was missed."""
        lasting = self._unchanged_at <= self._t - UNCOVERING_S
        return bool(np.count_nonzero(lasting & ~grown(moment.people.covered, CLEAR)) >= 2 * SLIVER)

    def _has_landed(self, moment: Moment, but_for: float = 0.0) -> bool:
        """Whether what has changed was seen to move by itself, and lies clear of everybody `but_for` that share."""
        if self._loose_at <= self._viewed_at + UNCOVERING_S:
            return False
        return _lies_clear(moment.changed, moment.people, but_for)

    def _is_left_in_focus(self, moment: Moment) -> bool:
        """Whether the last reach has changed something, and the hand is well away from that."""
        left = moment.changed & self._focus()
        return bool(np.count_nonzero(left) >= SLIGHT) and _lies_clear(left, moment.people, LEFT_BEHIND)

    def _take_reaches(self, ended: list[Stretch]) -> Keyframe | None:
        """When one reach follows another with no clear moment between, the first gets the best that there was."""
        known = [*self._released, *self._reaches, *ended]
        ended = [new for new in ended if not any(old.is_one_with(new) and old.goes_past(new) for old in known)]
        if not ended:
            return None
        self._reaches = [old for old in self._reaches if not any(map(old.is_one_with, ended))]
        is_between = self._best and self._reaches and self._best.t < min(reach.t for reach in ended)
        overdue = self.release() if is_between else None
        self._reaches = sorted([*self._reaches, *ended], key=lambda reach: reach.t)
        self._best, self._news_at = None, self._t
        return overdue

    def _is_newly_lying(self, moment: Moment) -> bool:
        """Whether something has been left at the picture's edge, where it passes for an arm until it is read."""
        if self.waiting or self._t - self._viewed_at < STILL_S:
            return False
        return bool(np.count_nonzero(moment.lying & ~self._was_lying) >= SLIVER)

    def _focus(self) -> Mask:
        """Where the last reach may have changed something."""
        shape = self.scene.bare_at.shape
        if not self._reaches:
            return np.zeros(shape, bool)
        hand = self._reaches[-1].hand
        return disc(shape, hand.tip, min(FOCUS_PALMS * hand.palm, FOCUS_HEIGHTS * min(shape)))

    def _keyframe(self, frame: Steadied, moment: Moment, obstruction: float) -> Keyframe:
        stirred = grown(self.scene.moved_at > self._viewed_at, 1) | moment.changed
        beside_arms = grown(moment.people.bodies, 1) & ~grown(moment.people.held | moment.loose, 1)
        lying = (beside_arms & ~moment.people.bodies) | moment.lying
        return Keyframe(frame, self._t, moment.people, moment.hidden, lying, stirred, obstruction)


def _lies_clear(cells: Mask, people: People, but_for: float) -> bool:
    return bool(np.count_nonzero(cells & grown(people.covered, CLEAR)) <= but_for * np.count_nonzero(cells))
