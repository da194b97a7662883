"""How the bots' hands carry an action out, and what they get up to in between."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal

from scorekeeper.actions import Action, CallUno, Draw, Play, Roll
from scorekeeper.rules import apply, begin
from scorekeeper.setup import Setup
from simulator.dice_game.mess import Mess
from simulator.dice_game.table import Table, point
from simulator.script import DIE_EDGE, Gesture

Gestures = Iterator[Gesture]

LONGEST_RUSH = 2  # gestures in a row that the next follows with no pause


class Hands:
    def __init__(self, setup: Setup, random: Random, mess: Mess) -> None:
        self.state = begin(setup)
        self.table = Table(setup.players, setup.seats, random)
        self._random, self._mess = random, mess
        self._rush = 0
        self._resting: set[str] = set()

    @property
    def in_plain_view(self) -> bool:
        """The table is at rest, and no arm lies on it."""
        return not self._rush and not self._resting

    def happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def gesture(
        self,
        player: str,
        tip: complex,
        *actions: Action,
        kind: Literal["move", "roll", "bump"] = "move",
        hurry: float = 0.0,
        rests: bool = False,
    ) -> Gesture:
        """The gesture that brought the table to how it now lies."""
        for action in actions:
            self.state = apply(self.state, action)
        self._rush = self._rush + 1 if self._rush < LONGEST_RUSH and self.happens(hurry) else 0
        if kind != "bump":
            self._resting = self._resting | {player} if rests else self._resting - {player}
        pause = 0.0 if self._rush else self._random.uniform(0.7, 1.8)
        props = tuple(self.table.props.values())
        return Gesture(kind, point(self.table.edges[player]), point(tip), props, actions, pause, rests)

    def play(self, player: str, die: int, *, at_back: bool = False, calls: bool = False, hurry: float = 0) -> Gestures:
        table = self.table
        if not (spot := table.next_spot(at_back=at_back)):
            table.relay_line()
            yield self.gesture(player, table.at(table.line[-1]))
        while not spot:
            table.relay_line(along=self._random.uniform(-60, 60))
            spot = table.next_spot(at_back=at_back)
        table.hands[player].remove(die)
        table.lay(die, spot, at_back=at_back)
        played = Play(player, table.face(die), at_back=at_back)
        yield self.gesture(player, spot, played, *[CallUno(player)] * calls, hurry=hurry)

    def draw(self, player: str, count: int, *, from_front: bool, hurry: float = 0.5) -> Gestures:
        table = self.table
        for batch in [1] * count if self.happens(0.3) else [count] * (count > 0):
            drawn = [table.line.pop(-1 if from_front else 0) for _ in range(batch)]
            tip = table.at(drawn[0])
            table.hands[player] += drawn
            table.scatter(drawn, table.homes[player])
            yield self.gesture(player, tip, Draw(player, batch, from_front), hurry=hurry)

    def roll(self, player: str, *, hurry: float = 0.0, linger: float = 0.0) -> Gestures:
        table, mess = self.table, self._mess
        dice, home = table.hands[player], table.homes[player]
        table.take_away(player, dice)
        if self.happens(mess.lift):
            yield self.gesture(player, home)
        table.tumble(dice)
        if self.happens(mess.outside):
            yield self.gesture(player, table.edges[player], kind="roll")
            first = self._random.randrange(len(dice))
            if first:
                table.scatter(dice[:first], home)
                yield self.gesture(player, home, hurry=0.5)
            table.scatter(dice[first:], home)
            yield self.gesture(player, home, Roll(player, table.faces(dice)))
            return
        table.scatter(dice, home)
        if self.happens(mess.cocked):
            table.show(dice[0], table.face(dice[0]), cocked=True)
            yield self.gesture(player, home, kind="roll")
            table.tumble(dice[:1])
            table.scatter(dice[:1], home)
        rolled = Roll(player, table.faces(dice))
        yield self.gesture(player, home, rolled, kind="roll", hurry=hurry, rests=self.happens(linger))

    def withdraw(self, players: Sequence[str]) -> Gestures:
        for player in players:
            if player in self._resting:
                yield self.gesture(player, self.table.edges[player])

    def potter(self) -> Gestures:
        """All that may happen before a turn, and means nothing."""
        table, mess, random = self.table, self._mess, self._random
        player = random.choice(list(table.hands))
        die = random.choice(table.hands[player])
        if self.happens(mess.fidget):
            table.nudge(die, DIE_EDGE * random.uniform(0.1, 1.0))
            yield self.gesture(player, table.at(die), hurry=0.3)
        if self.happens(mess.tidy):
            table.tidy(player)
            yield self.gesture(player, table.homes[player], hurry=mess.hurry)
        bend, turn_round = self.happens(mess.bend), self.happens(mess.turn_round)
        if bend or turn_round or self.happens(mess.slide):
            curve = random.choice((-1, 1)) * min(0.5, 1.2 / len(table.line)) * bend
            table.relay_line(bend=curve, turn_round=turn_round, along=random.uniform(-60, 60))
            yield self.gesture(player, table.at(table.line[0]), hurry=mess.hurry)
        if self.happens(mess.knock):
            yield from self._knock(player, random.choice([die, die, *table.line[-1:]]))
        if self.happens(mess.palm):
            table.take_away(player, [die])
            for _ in range(random.randint(1, 3)):
                yield self.gesture(player, table.homes[player])
            table.scatter([die], table.homes[player])
            yield self.gesture(player, table.at(die))
        if self.happens(mess.bump):
            table.bump()
            yield self.gesture(player, table.edges[player], kind="bump")
        if self.happens(mess.rest):
            tip = random.choice([table.at(die), (table.edges[player] + table.homes[player]) / 2])
            yield self.gesture(player, tip, rests=True)

    def _knock(self, player: str, die: int) -> Gestures:
        face = self.table.face(die)
        self.table.tip_over(die)
        yield self.gesture(player, self.table.at(die))
        self.table.show(die, face)
        self.table.nudge(die, 0)
        yield self.gesture(player, self.table.at(die))
