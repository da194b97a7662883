"""Shares out the pieces that are not in the line between the two players."""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, product

from scorekeeper.referee.dice import costs
from scorekeeper.referee.dice.belief import Die, Table
from scorekeeper.referee.dice.hand import Hand
from scorekeeper.referee.dice.line import Change, Least
from scorekeeper.referee.dice.scene import TOUCHING, Scene, Sight
from scorekeeper.rules.dice import DICE

AT_HOME = 3.0  # in dice: how far from the middle of a hand its dice lie
ASTRAY = 0.6  # the cost of each die's width beyond that
FAR = 4.5  # the most that a place can cost: a player may move house
LYING_OUT = 1.0  # the most that a die costs for each further view in which it lies far from its hand
EITHER = 1.5  # a piece is tried in both hands if their costs differ by less


class Sides:
    def __init__(self, table: Table, scene: Scene, players: Sequence[str]) -> None:
        self._table, self._scene, self._players = table, scene, players
        self.stayed = [{sight: die for die in hand if (sight := scene.stayed(die))} for hand in table.hands]
        self.pool = [sight for sight in scene.sights if not any(sight in stayed for stayed in self.stayed)]
        self._stray = {sight: scene.stray_cost(sight, table.strays) for sight in scene.sights}
        self._away = {sight: [self._distance_cost(sight, seat) for seat in (0, 1)] for sight in self.pool}
        dice = (*table.line, *table.hands[0], *table.hands[1])
        loose = [die for die in dice if die.face and not scene.stayed(die)]
        self._settled = [
            {sight: (min(self._distance_cost(sight, seat), LYING_OUT), self._stray[sight]) for sight in stayed}
            for seat, stayed in enumerate(self.stayed)
        ]
        self._hands: dict[Hashable, Hand] = {}
        self._in_lane = {sight: self._lane_cost(sight) for sight in self.pool}
        self._lacking = DICE - len(scene.sights) - sum(die.missed for die in chain(*table.hands))
        near = {away.index(min(away)) for sight, away in self._away.items() if not self._in_lane[sight]}
        lifted = any(not stayed and seat not in near for seat, stayed in enumerate(self.stayed))
        self._most_for_missing = 0.0 if scene.view.hidden else costs.HAND_LIFTED if lifted else math.inf
        self.least = {sight: self._least_cost(sight, loose) for sight in self.pool}

    def missing_cost(self, change: Change) -> float:
        """About the least that the dice can cost which `change` leaves in the hands, and which this view lacks."""
        missing = self._lacking - len(change.kept) - len(change.played) + len(change.used)
        return min(costs.MISSED * max(0, missing), self._most_for_missing)

    def counts(self, change: Change) -> list[int]:
        """For each player, how many pieces can hardly be anything but their dice."""
        left = [sight for sight in self.pool if sight not in change.used and self._stray[sight] > costs.STRAY - 1]
        sure = [self._away[sight] for sight in left if self._leaning(sight) >= EITHER]
        return [
            len(stayed) + sum(away[seat] < away[1 - seat] for away in sure) for seat, stayed in enumerate(self.stayed)
        ]

    def splits(self, change: Change) -> Iterator[list[Hand]]:
        left = [sight for sight in self.pool if sight not in change.used]
        line = [*(sight.at for sight in change.used), *(die.at for die in change.kept if die.at is not None)]
        torn = sorted(left, key=self._leaning)[:2]
        torn = [sight for sight in torn if self._leaning(sight) < EITHER]
        for choice in product((0, 1), repeat=len(torn)):
            sides = [dict(settled) for settled in self._settled]
            for sight in left:
                away = self._away[sight]
                seat = choice[torn.index(sight)] if sight in torn else away.index(min(away))
                beside = any(sight.gap(at) < TOUCHING for at in line)
                place = min(min(away), FAR) + away[seat] - min(away) + costs.BESIDE_LINE * beside
                place += self._in_lane[sight]
                sides[seat][sight] = (place, self._stray[sight])
            yield [self._hand(seat, side) for seat, side in enumerate(sides)]

    def _hand(self, seat: int, sights: dict[Sight, tuple[float, float]]) -> Hand:
        key = (seat, *sights.items())
        if key not in self._hands:
            self._hands[key] = Hand(self._scene, self._players[seat], self._table.homes[seat], sights)
        return self._hands[key]

    def _least_cost(self, sight: Sight, loose: Sequence[Die]) -> Least:
        face = min((costs.NEW_FACE, *(0.0 if die.knocked else die.evidence.clash(sight.reading) for die in loose)))
        place = min(*self._away[sight], FAR) + self._in_lane[sight]
        face = min(face, self._stray[sight])
        return Least(min(place, self._stray[sight] - face), face)

    def _lane_cost(self, sight: Sight) -> float:
        line = self._table.line
        if any(self._scene.stayed(die) is sight for die in line):
            return costs.LANDED_IN_PLACE
        return costs.IN_LANE * any(die.at is not None and sight.gap(die.at) < TOUCHING for die in line)

    def _leaning(self, sight: Sight) -> float:
        one, other = self._away[sight]
        return abs(one - other)

    def _distance_cost(self, sight: Sight, seat: int) -> float:
        gap = sight.gap(self._table.homes[seat])
        return ASTRAY * max(0.0, gap - AT_HOME) + gap / 100
