"""A script as video: arms reach in, pieces are carried, and dice tumble."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from scorekeeper.faces import GameKind
from scorekeeper.views import Point
from simulator.render.paint import Array, Colour
from simulator.render.printing import Print
from simulator.script import SAME_SEAT, TABLE, Gesture, Prop
from simulator.stage import Pose, Stage

REACH_S, CARRY_S, TUMBLE_S = 0.4, 0.4, 0.6
OPENING_S = 0.8
OUT_OF_SIGHT = 110.0  # how far beyond the picture's edge a hand waits


def film(
    game: GameKind,
    gestures: Iterable[Gesture],
    *,
    seed: int = 0,
    fps: float = 10,
    size: tuple[int, int] = TABLE,
    look: Print | None = None,
    felt: Colour | None = None,
) -> Iterator[tuple[Array, float]]:
    """Each frame and its time. No gesture is taken before it is needed."""
    stage, frame = Stage(game, seed, size, look, felt), 0
    table: tuple[Prop, ...] = ()
    takes: list[_Take] = []
    shown: tuple[Pose, ...] = ()
    laid, start = stage.lay(shown), OPENING_S
    for gesture in gestures:
        same_arm = [take for take in takes if math.dist(take.gesture.origin, gesture.origin) < SAME_SEAT]
        hand = next((tip for take in same_arm if (tip := take.hand(start))), None)
        take = _Take(gesture, table, start, hand)
        takes = [other for other in takes if other not in same_arm and other.hand(start)] + [take]
        if gesture.kind == "bump":
            stage.bump(take.drift)
            laid = stage.lay(shown)
        table, start = gesture.table, take.next_start
        while (t := frame / fps) < start:
            if (poses := take.poses(t)) != shown:
                shown, laid = poses, stage.lay(poses)
            arms = [(other.gesture.origin, tip) for other in takes if (tip := other.hand(t))]
            yield stage.shoot(laid, arms), t
            frame += 1


class _Take:
    """One gesture in time: the hand goes to what it moves, carries or throws it, and leaves."""

    def __init__(self, gesture: Gesture, before: tuple[Prop, ...], start: float, hand: Point | None) -> None:
        self.gesture, self._before, self._start = gesture, before, start
        self._outside = _between(
            gesture.origin, (TABLE[0] / 2, TABLE[1] / 2), -OUT_OF_SIGHT / _from_centre(gesture.origin)
        )
        self._moves = self._what_moves()
        self._grasp, self._release = start + REACH_S, start + REACH_S + CARRY_S
        self._done = self._release + TUMBLE_S * (gesture.kind == "roll")

        pick_up, put_down = (self._in_reach([move[end].at for move in self._moves]) for end in (0, 1))
        if gesture.kind == "roll":
            put_down = _between(gesture.origin, gesture.tip, 0.4)
        elif not self._moves or pick_up == put_down == self._outside:
            pick_up = put_down = self._outside if gesture.tip == gesture.origin else gesture.tip
        self._put_down = put_down
        last = gesture.tip if gesture.rests else self._outside
        self._path = [] if gesture.kind == "bump" else [hand or self._outside, pick_up, put_down, last]

    @property
    def next_start(self) -> float:
        pause = self.gesture.pause
        return max(self._done, self._release + REACH_S) + pause if pause > 0 else self._done

    @property
    def drift(self) -> Point:
        """How far the props moved, on average."""
        (x0, y0), (x1, y1) = (_middle([move[end].at for move in self._moves] or [(0, 0)]) for end in (0, 1))
        return x1 - x0, y1 - y0

    def hand(self, t: float) -> Point | None:
        """Where the fingers are, if they are in sight."""
        if not self._path:
            return None
        times = (self._start, self._grasp, self._release, self._release + REACH_S)
        leg = sum(t >= time for time in times[1:3])
        share = _eased((t - times[leg]) / (times[leg + 1] - times[leg]))
        at = _between(self._path[leg], self._path[leg + 1], share)
        return None if math.dist(at, self._outside) < 1 else at

    def poses(self, t: float) -> tuple[Pose, ...]:
        if t >= self._done or self.gesture.kind == "bump":
            return tuple(map(Pose, self.gesture.table))
        if t < self._grasp:
            return tuple(map(Pose, self._before))
        moving = {new.id for _, new in self._moves}
        lying = [Pose(prop) for prop in self.gesture.table if prop.id not in moving]
        if self.gesture.kind == "roll":
            flight = (t - self._release) / TUMBLE_S
            return (*lying, *(self._thrown(new, flight) for _, new in self._moves if flight > 0))
        share = _eased((t - self._grasp) / CARRY_S)
        return (*lying, *(_carried(old, new, share) for old, new in self._moves))

    def _thrown(self, prop: Prop, flight: float) -> Pose:
        left = (1 - flight) ** 2
        at = _between(prop.at, self._put_down, left)
        return Pose(replace(prop, at=at, angle=prop.angle + 200 * left), spin=9 * left, lift=left)

    def _what_moves(self) -> list[tuple[Prop, Prop]]:
        """Each moving prop, as it starts and as it ends."""
        old, new = ({prop.id: prop for prop in props} for props in (self._before, self.gesture.table))
        gone = [prop for prop in self._before if prop.id not in new]
        # A card that takes another's exact place lay beneath it, as in the draw pile.
        brought = [prop for prop in new.values() if prop.id not in old and all(prop.at != other.at for other in gone)]
        moves = [(old[key], prop) for key, prop in new.items() if old.get(key, prop) != prop]
        moves += [(replace(prop, at=self._outside), prop) for prop in brought]
        # When a card lands, the one that leaves the script is only buried.
        return moves + [(prop, replace(prop, at=self._outside)) for prop in gone if not brought]

    def _in_reach(self, places: Sequence[Point]) -> Point:
        inside = [(x, y) for x, y in places if 0 <= x <= TABLE[0] and 0 <= y <= TABLE[1]]
        return _middle(inside) if inside else self._outside


def _carried(old: Prop, new: Prop, share: float) -> Pose:
    angle = old.angle + ((new.angle - old.angle + 180) % 360 - 180) * share
    return Pose(replace(new, at=_between(old.at, new.at, share), angle=angle), lift=share * (1 - share))


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _middle(places: Sequence[Point]) -> Point:
    return sum(x for x, _ in places) / len(places), sum(y for _, y in places) / len(places)


def _from_centre(at: Point) -> float:
    return max(math.dist(at, (TABLE[0] / 2, TABLE[1] / 2)), 1)


def _eased(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)
