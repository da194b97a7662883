"""Tracks hands from frame to frame, and tells a reach from a fidget. Lengths are in picture heights unless in cells."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from vision.motion.masks import Mask, border, disc, parts_with
from vision.motion.segmenter import Hand, People

FASTEST, FARTHEST = 7.0, 0.8  # a hand is followed up to this speed a second, and this length of step
TURN = 0.35  # the length that a change of direction counts as, in matching hands to tracks
STRETCH = 0.14  # going this much farther from the shoulder is a reach
LEAVING = 0.25  # the share of the way back at which a reach is over
BACK = 0.55  # and at which the next may begin: a hand that only hesitates makes no second one
FIDGET = 0.06
PAUSE_S = 0.7  # a hand that keeps still for this long holds up no view
REST_S = 3.0  # and after this long, it rests there
ARM_CONE = 0.88  # the cosine of the most by which a hand's bearing errs
SMALLEST_HAND = 1.2  # square palms
FINGERS = 0.4  # palms by which the fingers come into the picture before the point at which they grip
SAME_REACH_S = 0.65
LOST_S, FORGOTTEN_S = 0.25, 0.7
GLIMPSE_S = 0.4  # after which a hand that only one frame showed is forgotten


class Stretch(NamedTuple):
    """A hand at the far end of a reach."""

    hand: Hand
    t: float
    bodies: Mask

    def along_its_arm(self) -> "Stretch | None":
        """Aimed at where the arm leaves the picture, which is surer than the hand's own bearing.

        None if there is neither an arm nor a whole hand, as in a patch of light.
        """
        tip, palm, to_shoulder = self.hand
        arm = parts_with(self.bodies, disc(self.bodies.shape, tip, palm + 1))
        rows, columns = border(arm).nonzero()
        offsets = (columns + 1j * rows - tip) / to_shoulder
        if len(ahead := offsets[offsets.real > ARM_CONE * np.abs(offsets)]):
            turn = complex(ahead.mean())
            return self._replace(hand=self.hand._replace(to_shoulder=to_shoulder * turn / abs(turn)))
        return self if np.count_nonzero(arm) > SMALLEST_HAND * palm**2 else None

    def is_one_with(self, other: "Stretch") -> bool:
        """A hand that is lost for a moment may be tracked twice. Nobody reaches twice so quickly."""
        return abs(self.t - other.t) < SAME_REACH_S and abs(self.hand.to_shoulder - other.hand.to_shoulder) < 0.6

    def goes_past(self, other: "Stretch") -> bool:
        return ((other.hand.tip - self.hand.tip) / self.hand.to_shoulder).real > 0


@dataclass
class _Track:
    hand: Hand
    seen_at: float
    home: complex  # where its reach began, or will
    anchor: complex  # where it last stopped
    moved_at: float
    peak: Stretch | None = None
    reported: bool = False
    frames: int = 0  # in which it was not drawing back: one alone may be a false alarm

    def gain(self, tip: complex) -> float:
        """How much farther from the shoulder `tip` is than `home`, in cells."""
        to_shoulder = (self.peak.hand if self.peak else self.hand).to_shoulder
        return ((self.home - tip) / to_shoulder).real


class HandTracker:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._shape, self._height = shape, min(shape)
        self._tracks: list[_Track] = []
        self._t, self._bodies = 0.0, np.zeros(shape, bool)

    @property
    def busy(self) -> bool:
        """Whether any hand is on its way somewhere, or has only just stopped in a reach."""
        return any(
            self._t - track.moved_at < (PAUSE_S if track.peak and not track.reported else 1e-3)
            for track in self._tracks
        )

    @property
    def reaching(self) -> bool:
        return any(track.peak and not track.reported for track in self._tracks)

    def follow(self, people: People, t: float, was_bare: Callable[[complex], bool]) -> list[Stretch]:
        """The reaches that ended with this frame. A hand has only come to a place that `was_bare` a moment ago."""
        self._t, self._bodies, ended, unmatched = t, people.bodies, [], list(people.hands)
        pairs = [(self._distance(track, hand), track, hand) for track, hand in product(self._tracks, unmatched)]
        for distance, track, hand in sorted(pairs, key=itemgetter(0)):
            if distance < min(FASTEST * (t - track.seen_at), FARTHEST) and hand in unmatched:
                unmatched.remove(hand)
                ended += self._move(track, hand, was_bare(hand.tip))
        for hand in unmatched:
            arrived = was_bare(hand.tip)
            home = self._border(hand) + FINGERS * hand.palm * hand.to_shoulder if arrived else hand.tip
            self._tracks.append(track := _Track(hand, t, home, hand.tip, t if arrived else t - PAUSE_S))
            self._move(track, hand, arrived)
        ended += [reach for track in self._tracks if t - track.seen_at > LOST_S for reach in self._report(track)]
        self._tracks = [it for it in self._tracks if t - it.seen_at < (FORGOTTEN_S if it.frames > 1 else GLIMPSE_S)]
        return ended

    def end_paused(self) -> list[Stretch]:
        """The reaches of hands that have stopped where they did something."""
        return [reach for track in self._tracks if self._t - track.moved_at >= PAUSE_S for reach in self._report(track)]

    def _move(self, track: _Track, hand: Hand, arrived: bool) -> list[Stretch]:
        track.hand, track.seen_at = hand, self._t
        if abs(hand.tip - track.anchor) > FIDGET * self._height:
            track.anchor, track.moved_at = hand.tip, self._t
        gain, rests = track.gain(hand.tip), self._t - track.moved_at > REST_S
        if track.peak is None:
            track.frames += 1
            if gain > STRETCH * self._height and arrived:
                track.peak, track.reported = Stretch(hand, self._t, self._bodies), False
            elif gain < 0 or self._t - track.moved_at > PAUSE_S:
                track.home = hand.tip
            return []
        farthest = track.gain(track.peak.hand.tip)
        track.frames += gain > farthest - FIDGET * self._height
        if gain > farthest and not rests:
            # A card that has just been thrown may pass for the hand, but no arm leads to it.
            if (farther := Stretch(hand, self._t, self._bodies)).along_its_arm():
                track.peak = farther
            return []
        way_back = (farthest - gain) / max(farthest, STRETCH * self._height)
        has_left = way_back > LEAVING and farthest - gain > 1.5 * FIDGET * self._height
        ended = self._report(track) if rests or has_left else []
        if rests or (has_left and way_back > BACK):
            track.peak, track.home = None, hand.tip
        return ended

    @staticmethod
    def _report(track: _Track) -> list[Stretch]:
        if track.peak is None or track.reported or track.frames < 2:
            return []
        track.reported = True
        return [reach] if (reach := track.peak.along_its_arm()) else []

    def _distance(self, track: _Track, hand: Hand) -> float:
        return (
            abs(track.hand.tip - hand.tip) / self._height + TURN * abs(track.hand.to_shoulder - hand.to_shoulder) ** 2
        )

    def _border(self, hand: Hand) -> complex:
        """Where its arm leaves the thumbnail."""
        tip, heading = hand.tip, hand.to_shoulder
        axes = zip((tip.real, tip.imag), (heading.real, heading.imag), self._shape[::-1], strict=True)
        return tip + heading * min(((side if along > 0 else 0) - at) / along for at, along, side in axes if along)
