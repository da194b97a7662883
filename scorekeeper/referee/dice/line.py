"""Finds the line among a view's tracks, and lists the ways in which its ends may have changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import pairwise, product
from operator import itemgetter
from statistics import median
from typing import NamedTuple

from scorekeeper.referee.dice.belief import Dice, Die
from scorekeeper.referee.dice.hands import HandFitter
from scorekeeper.referee.dice.observation import PITCH, TOUCHING, Observation
from scorekeeper.referee.explainer import FREE, Cost
from scorekeeper.views import Track

LOOSEST = 3 * PITCH  # the widest gap that a played die may leave
TIGHTEST = 0.8  # the least pitch that errors of place can show, as a share of the pitch so far
TRACES = 5  # of the old line, that are followed up
RIVAL_TRACES = 3  # that are extended, of those with as many gaps
CHANGES = 6  # that are passed on
SLACK = 9.0  # by which one may look worse than the best, before the rules and the hands have their say
UNTRACED = 1.5  # a first guess at the cost of a die with no track: it may be drawn, hidden or missed
MOST_PLAYED = 3  # between two views, unless the camera was blind
MOST_PLAYED_UNSEEN = 8

Trace = tuple[Track | None, ...]  # the track that shows each die, from back to front
Places = Sequence[complex | None]  # on the plane


class LineChange(NamedTuple):
    cost: Cost
    line: Dice  # every old die, with its new track if it has one
    from_back: int  # how many have gone
    from_front: int
    played: Trace  # in the order of play
    at_back: bool
    used: frozenset[int]  # the line's tracks


class LineFinder:
    def __init__(self, line: Dice, obs: Observation, hands: HandFitter, *, draws_from_front: bool) -> None:
        self._line, self._obs, self._hands, self._draws_from_front = line, obs, hands, draws_from_front
        self._free, self._least_foul = hands.free, obs.weights["forgiven"]
        # A low camera foreshortens a line that runs away from it.
        pitches = [abs(one - other) for one, other in pairwise(self._places(line)) if one and other]
        self._tightest = TIGHTEST * min(median(pitches or [1.0]), 1.0)

    def changes(self, room: float) -> list[LineChange]:
        """The likeliest, of those that may cost less than `room` with the tracks that they leave over."""
        found: list[tuple[float, LineChange]] = []
        shrunk = (change for trace in self._traces() for change in self._shrunk(trace))
        for old in sorted(shrunk, key=self._guess):
            for change in self._grown(old, room - self._actions(old)):
                if (guess := self._guess(change)) < room:
                    found.append((guess, change))
                    room = min(room, guess + SLACK)
        return [change for guess, change in nsmallest(CHANGES, found, key=itemgetter(0)) if guess < room]

    def least(self, change: LineChange) -> float:
        gained = change.from_back + change.from_front - len(change.played)
        return change.cost.total + self._hands.least(change.used, gained)

    def _guess(self, change: LineChange) -> float:
        unseen = self._obs.weights["missed"] / (2 if self._obs.view.hidden else 1)
        faces = sum(self._hands.face_cost[track.id] if track else unseen for track in change.played)
        return self.least(change) + faces + self._actions(change)

    def _actions(self, change: LineChange) -> float:
        """About the least that they will cost."""
        drawn = change.from_back + change.from_front
        is_foul = (change.from_front and not self._draws_from_front) or change.at_back
        return self._obs.weights["owed"] * (drawn + len(change.played)) + self._least_foul * bool(is_foul)

    def _traces(self) -> list[Trace]:
        """By a beam search along the line. The line as it lay, and the best of it slid whole, are always among them."""
        obs = self._obs
        in_place = tuple(map(obs.stayed, self._line))
        beam: list[tuple[float, Trace]] = [(0.0, ())]
        for die, stayed in zip(self._line, in_place, strict=True):
            options = (
                [(0.0, stayed)]
                if stayed and stayed.id not in self._free
                else [(UNTRACED, None), *nsmallest(TRACES, self._matches(die), key=itemgetter(0))]
            )
            extended = (
                (cost + price + self._link_so_far((*trace, track)), (*trace, track))
                for (cost, trace), (price, track) in product(beam, options)
                if track is None or all(track is not other for other in trace)
            )
            # A trace that has passed dice over may yet use the tracks that the others have taken, so it competes apart.
            # So does one that runs the other way, since a line with repeated faces can fit from either end.
            alike = defaultdict[tuple[int, bool], list[tuple[float, Trace]]](list)
            for cost, trace in sorted(extended, key=itemgetter(0)):
                alike[sum(track is None for track in trace), self._is_turned(trace)].append((cost, trace))
            beam = sorted((pair for pairs in alike.values() for pair in pairs[:RIVAL_TRACES]), key=itemgetter(0))
        traces = [trace for _, trace in beam[:TRACES]]
        slid = [trace for _, trace in beam if all(trace) and not self._is_turned(trace)]
        return [*traces, *(trace for trace in (*slid[:1], in_place) if trace not in traces)]

    def _matches(self, die: Die) -> Iterator[tuple[float, Track]]:
        obs = self._obs
        for number, elsewhere in self._free.items():
            moving = obs.weights["line_die_moved"] * obs.has_moved(die, track := obs.tracks[number])
            yield obs.shown(die, number)[1].total + moving - elsewhere, track

    def _link_so_far(self, trace: Trace) -> float:
        if trace[-1] is None or all(
            track is self._obs.stayed(die) for die, track in zip(self._line, trace, strict=False)
        ):
            return 0.0
        return self._link([self._obs.place(track.at) if track else None for track in trace]).total

    def _link(self, places: Places) -> Cost:
        """The cost of the last of `places` following those before it."""
        known = [(index, at) for index, at in enumerate(places) if at is not None][-3:]
        if len(known) < 2 or places[-1] is None:
            return FREE
        steps, step = known[-1][0] - known[-2][0], known[-1][1] - known[-2][1]
        return self._obs.cost(
            line_gap=max(0.0, abs(step) - TOUCHING - PITCH * (steps - 1)),
            line_crowded=max(0.0, self._tightest * steps - abs(step)),
            line_kink=max(0.0, 0.5 - _cosine(step, known[1][1] - known[0][1])) if len(known) > 2 else 0.0,
        )

    def _shrunk(self, trace: Trace) -> Iterator[LineChange]:
        """Dice that have no track at either end may have been drawn, or only missed."""
        obs, size = self._obs, len(trace)
        seen = [(index, die, track) for index, (die, track) in enumerate(zip(self._line, trace, strict=True)) if track]
        moved = sum(obs.has_moved(die, track) for _, die, track in seen)
        is_slid = 2 * moved > len(seen)
        near_arm = any(
            obs.hides(it.at, 2 * PITCH)
            for die, track in zip(self._line, trace, strict=True)
            if (it := track or (not is_slid and die.track))
        )
        fits = [
            obs.shown(die, track.id) if track else obs.unseen(die.carried() if is_slid else die, near_arm=near_arm)
            for die, track in zip(self._line, trace, strict=True)
        ]
        places = self._places(tuple(die for die, _ in fits))
        moving = obs.cost(line_moved=bool(moved), line_die_moved=moved, line_turned=self._is_turned(trace))
        for (_, one, first), (index, other, second) in pairwise(seen):
            if first is not obs.stayed(one) or second is not obs.stayed(other):
                moving += self._link(places[: index + 1])
        used, line = frozenset(track.id for _, _, track in seen), tuple(die for die, _ in fits)
        backs, fronts = (seen[0][0], size - 1 - seen[-1][0]) if seen else (size, size)
        for back, front in product(range(backs + 1), range(fronts + 1)):
            if back + front < size or (back == size and not front):
                cost = sum((cost for _, cost in fits[back : size - front]), moving)
                yield LineChange(cost, line, back, front, (), False, used)

    def _is_turned(self, trace: Trace) -> bool:
        moves = [(die.track.at, track.at) for die, track in zip(self._line, trace, strict=False) if die.track and track]
        return len(moves) > 1 and _cosine(moves[-1][0] - moves[0][0], moves[-1][1] - moves[0][1]) < 0

    def _places(self, dice: Dice) -> Places:
        return [self._obs.place(die.track.at) if die.track else None for die in dice]

    def _grown(self, change: LineChange, room: float) -> Iterator[LineChange]:
        """`change` as it is, and with dice played at either end."""
        kept = change.line[change.from_back : len(change.line) - change.from_front]
        if change.cost.total > room:
            return
        if kept:
            yield change
        ends = kept or change.line  # if all were drawn, a play is measured from where the old line ended
        yield from self._played(change, self._places(ends), room)
        if len(kept) != 1 and len(ends) > 1:
            yield from self._played(change._replace(at_back=True), self._places(ends[::-1]), room - self._least_foul)

    def _played(self, change: LineChange, places: Places, room: float) -> Iterator[LineChange]:
        obs = self._obs
        known = [at for at in places if at is not None]
        if not known or len(change.played) >= (MOST_PLAYED_UNSEEN if obs.is_after_gap else MOST_PLAYED):
            return
        unseen = obs.cost(played_unseen=1)
        if not change.at_back and change.from_back < len(change.line) + len(change.played):
            yield change._replace(cost=change.cost + unseen, played=(*change.played, None))
        free = [track for number in self._free if number not in change.used and (track := obs.tracks[number])]
        for track in nsmallest(2, free, key=lambda track: abs(obs.place(track.at) - known[-1])):
            at = obs.place(track.at)
            if abs(at - known[-1]) > LOOSEST + PITCH * (1 + places[::-1].index(known[-1])):
                return
            for skipped in ((), (None,))[: 1 + (abs(at - known[-1]) > TOUCHING)]:
                link = self._link(longer := [*places, *skipped, at])
                cost = change.cost + link + (unseen if skipped else FREE)
                if cost.total < room:
                    played, used = (*change.played, *skipped, track), change.used | {track.id}
                    yield (grown := change._replace(cost=cost, played=played, used=used))
                    yield from self._played(grown, longer, room)


def _cosine(one: complex, other: complex) -> float:
    return (other / one).real / abs(other / one) if one and other else 1.0
