"""What is learnt while a table plays: where its arms come from, its pace, and how often a reach is missed."""

import math
from statistics import median_low
from typing import NamedTuple

from scorekeeper import seats

# In degrees.
SEAT_DOUBT, SEAT_DRIFT = (
    22.0,
    2.0,
)  # by which a player's arm differs from their seat at first, and moves with each reach
USUAL_SPREAD, LEAST_SPREAD = 10.0, 6.0  # by which one reach differs from the next

SPREAD_LEARNING = 0.1
WORST_MISFIT = 8.0
USUAL_PACE_S, PACE_MEMORY = 2.2, 15
USUALLY_MISSED, PRIOR_MOVES = 0.1, 4  # tables differ widely, so the usual share counts as only a few moves


class Tally(NamedTuple):
    """Moves that a reach showed, and moves that none did."""

    seen: int = 0
    missed: int = 0

    def plus(self, *, seen: bool) -> "Tally":
        return Tally(self.seen + seen, self.missed + (not seen))

    @property
    def surprise(self) -> float:
        """Minus the log of the chance that the next is missed."""
        return -math.log((self.missed + USUALLY_MISSED * PRIOR_MOVES) / (self.seen + self.missed + PRIOR_MOVES))


class Habits(NamedTuple):
    bearings: tuple[float, ...]  # from which each player's arm has been coming
    doubts: tuple[float, ...]  # the variance of each
    spread: float = USUAL_SPREAD
    plays: Tally = Tally()
    draws: Tally = Tally()
    gaps: tuple[float, ...] = (USUAL_PACE_S,)  # seconds between the latest moves
    has_unseen_arms: bool = False  # somebody has moved, and nothing stirred on the way from their seat

    @classmethod
    def at(cls, bearings: tuple[float, ...]) -> "Habits":
        """At a full table, players sit nearer to where they were said to."""
        return cls(bearings, (min(SEAT_DOUBT, 90 / max(len(bearings), 1)) ** 2,) * len(bearings))

    def misfits(self, bearing: float, most: float = WORST_MISFIT) -> list[float]:
        """For each seat, how much worse than the best seat it fits an arm from `bearing`, as a normal's log-density."""
        misfits = [
            seats.apart(bearing, seat) ** 2 / (self.spread**2 + doubt) / 2
            for seat, doubt in zip(self.bearings, self.doubts, strict=True)
        ]
        least = min(misfits)
        return [min(misfit - least, most) for misfit in misfits]

    def after_unreached(self, no_arm: float) -> "Habits":
        return self._replace(has_unseen_arms=True) if no_arm > 0.5 else self

    def hurry(self, seconds: float, moves: int) -> float:
        """From 0 if so many moves fit easily into that time, to 1 if it is about enough for one fewer."""
        return min(max(moves - seconds / median_low(self.gaps), 0.0), 1.0)

    def after_move(self, seat: int, bearing: float, gap: float) -> "Habits":
        """A Kalman step for that seat's bearing, unless the arm was more like another's."""
        habits = self._replace(gaps=(*self.gaps, max(gap, 0.5))[-PACE_MEMORY:]) if gap < math.inf else self
        if self.misfits(bearing)[seat] > 1:
            return habits
        doubt, astray = self.doubts[seat], (bearing - self.bearings[seat] + 180) % 360 - 180
        gain = doubt / (doubt + self.spread**2)
        variance = self.spread**2 + SPREAD_LEARNING * (min(astray**2, 9 * self.spread**2) * (1 - gain) - self.spread**2)
        return habits._replace(
            bearings=_with(self.bearings, seat, self.bearings[seat] + gain * astray),
            doubts=_with(self.doubts, seat, (1 - gain) * doubt + SEAT_DRIFT**2),
            spread=max(math.sqrt(variance), LEAST_SPREAD),
        )


def _with(values: tuple[float, ...], index: int, value: float) -> tuple[float, ...]:
    return (*values[:index], value, *values[index + 1 :])
