"""What a reach says: whose arm it was, and which pile it went to."""

import math
from typing import NamedTuple

from scorekeeper import seats
from scorekeeper.referee.cards.belief import Belief
from scorekeeper.referee.cards.piles import PILES_APART
from scorekeeper.views import Box, Point, Reach, View

LEAST_SPREAD = 7.0  # degrees
OWN_SEAT = 35.0  # an arm within this of a seat teaches where that player sits
LEARNING = 0.2
NOT_THEIR_ARM = 8.5
PASSED_ALONG = 4.5  # by a neighbour
CROWD = 5  # fewer players than this can all reach the piles

TIP_SPREAD = 0.45  # card heights
TOSSED = 2.5  # a card lands on the pile from an arm that stopped short of it
OTHER_PILE = 2.5
FAR_FROM_STOCK = 7.0
NO_STOCK_KNOWN = 1.0
IDLE_AT_A_PILE = 4.0


class Aim(NamedTuple):
    """The cost of each thing that a reach may have been."""

    play: float
    draw: float
    idle: float


def aim(belief: Belief, reach: Reach, view: View) -> Aim:
    to_discard = _off(belief, reach.tip, belief.discard)
    if belief.stock:
        to_stock = _off(belief, reach.tip, belief.stock)
    elif _may_be_stock(belief, reach.tip, view):
        to_stock = NO_STOCK_KNOWN + max(0.0, 2 - to_discard)
    else:
        to_stock = FAR_FROM_STOCK
    nearest = min(to_discard, to_stock)
    idle = max(0.0, IDLE_AT_A_PILE - nearest)
    forgiven = min(nearest, 1.5)  # a hand's size and grip move every tip by a little
    play = min(to_discard - forgiven, TOSSED + math.sqrt(to_discard) / 2)
    draw = min(to_stock, FAR_FROM_STOCK) - forgiven
    if belief.stock:
        return Aim(
            play + _at_the_other_pile(to_discard, to_stock), draw + _at_the_other_pile(to_stock, to_discard), idle
        )
    return Aim(play, draw, idle)


def seat_costs(belief: Belief, point: Point, view: View) -> list[float]:
    """For each player, the cost of an arm from `point` being theirs."""
    bearing = seats.bearing_of(point, view.size)
    costs = [(seats.apart(bearing, seat) / belief.spread) ** 2 / 2 for seat in belief.bearings]
    least = min(costs)
    return [min(cost - least, NOT_THEIR_ARM) for cost in costs]


def actor_costs(belief: Belief, reach: Reach, view: View) -> list[float]:
    """For each player, the cost of `reach` having moved their card, which a neighbour may have passed along."""
    costs = seat_costs(belief, reach.origin, view)
    if len(costs) < CROWD:
        return costs
    neighbours = (min(costs[index - 1], costs[(index + 1) % len(costs)]) for index in range(len(costs)))
    return [min(own, other + PASSED_ALONG) for own, other in zip(costs, neighbours, strict=True)]


def with_seat_learnt(belief: Belief, index: int, reach: Reach, view: View) -> Belief:
    """A seat's name is only a rough direction, and the arms show the rest."""
    bearing, known = seats.bearing_of(reach.origin, view.size), belief.bearings
    if seats.apart(bearing, known[index]) > min(OWN_SEAT, *(seats.apart(bearing, seat) for seat in known)):
        return belief
    astray = (bearing - known[index] + 180) % 360 - 180
    spread = math.sqrt(belief.spread**2 + LEARNING / 2 * (astray**2 + LEAST_SPREAD**2 / 2 - belief.spread**2))
    bearings = (*known[:index], known[index] + LEARNING * astray, *known[index + 1 :])
    return belief._replace(bearings=bearings, spread=max(spread, LEAST_SPREAD))


def _at_the_other_pile(to_this: float, to_other: float) -> float:
    """A tip between the piles may belong to either, but one that stops right on the other seldom does."""
    return max(0.0, min(to_this - 2 * to_other, OTHER_PILE - to_other))


def _off(belief: Belief, tip: Point, pile: Point | None) -> float:
    return (math.dist(tip, pile) / (TIP_SPREAD * belief.card_height)) ** 2 / 2 if pile else math.inf


def _may_be_stock(belief: Belief, tip: Point, view: View) -> bool:
    near = belief.discard is not None and math.dist(tip, belief.discard) < PILES_APART * belief.card_height
    at_a_card = any(piece.face and math.dist(tip, piece.center) < piece.size / 2 for piece in view.pieces)
    return near and not at_a_card and Box(0, 0, *view.size).holds(tip, -0.3 * belief.card_height)
