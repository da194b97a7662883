"""What a reach says: whose arm it was, and where it went."""

import math
from collections.abc import Iterator

from scorekeeper.referee.cards import stirring
from scorekeeper.referee.cards.belief import Belief, CardHypothesis, seat_of
from scorekeeper.referee.cards.habits import WORST_MISFIT
from scorekeeper.referee.cards.piles import OVERLAP, Observation, is_reached, nearness
from scorekeeper.referee.explainer import Features
from scorekeeper.views import Reach, Track

CROWD = 5  # fewer players than this can all reach the piles, and pass no cards along
TAKING_S = 0.5  # before a hand is at its farthest, in which it may already have uncovered the next card


def actors(hyp: CardHypothesis, reach: Reach | None, obs: Observation, room: float) -> Iterator[tuple[str, Features]]:
    """Whose move it may have been, for less than `room`. With no reach, only those who are due are suspected."""
    state = hyp.log.state
    if reach is None:
        due = hyp.log.movers | {state.turn}
        for player in (player for player in state.present if player in due or state.turn is None):
            yield player, {"no_arm": stirring.kept_from_discards(hyp.belief, seat_of(hyp.log, player))}
        return
    misfits = hyp.belief.habits.misfits(obs.bearing(reach.origin))
    for seat, player in enumerate(state.setup.players):
        # Only an arm that was traced wrongly can be from a seat so far off, and it must then have come from there.
        no_arm = misfits[seat] == WORST_MISFIT and stirring.kept_from_discards(hyp.belief, seat)
        ways: list[Features] = [{"seat": misfits[seat], "no_arm": no_arm}]
        if len(misfits) >= CROWD:
            ways.append({"seat": min(misfits[seat - 1], misfits[(seat + 1) % len(misfits)]), "passed_along": 1})
        features = min(ways, key=lambda way: hyp.price(**way))
        if player in state.present and hyp.price(**features) < room:
            yield player, features


def aiming(reach: Reach, at: complex, height: float) -> Features:
    """A hand that throws a card stops short of where it lands, but points at it."""
    way = at - complex(*reach.origin)
    miss = (complex(*reach.tip) - at) / (way / abs(way) if way else 1) / height
    return {"aim_wide": min(miss.imag**2 + max(miss.real, 0) ** 2, 4), "aim_short": min(max(-miss.real, 0), 3)}


def drawing(belief: Belief, reach: Reach) -> Features:
    tip = complex(*reach.tip)
    at_discards = nearness(tip, belief.discards, belief.height, OVERLAP)
    if belief.stock is None:
        is_beside = nearness(tip, belief.discards, belief.height, 3.0)
        return {"aim_unknown_stock": 1 + 2 * (1 - is_beside), "aim_draw_at_discards": at_discards}
    return {
        "aim_stock": min(abs(tip - belief.stock) ** 2 / belief.height**2, 4),
        "aim_draw_at_discards": at_discards,
        "stock_unchanged": belief.stock_since < reach.t - TAKING_S,
    }


def at_stock(belief: Belief, reach: Reach) -> float:
    """From 0 to 1. Where no draw pile has been found, as with an unknown back, it is somewhere beside the discards."""
    tip = complex(*reach.tip)
    if belief.stock is not None:
        return nearness(tip, belief.stock, belief.height, OVERLAP)
    at_discards = nearness(tip, belief.discards, belief.height, OVERLAP)
    return 0.8 * nearness(tip, belief.discards, belief.height, 2.0) * (1 - at_discards)


def idling(hyp: CardHypothesis, reach: Reach) -> Features:
    belief, tip = hyp.belief, complex(*reach.tip)
    at_discards, at_back = (nearness(tip, pile, belief.height, OVERLAP) for pile in (belief.discards, belief.stock))
    if not hyp.log.state.opened:
        return {"idle_between_rounds": at_discards, "idle_before_play": at_back}
    if belief.is_cleared and hyp.log.setup.scoring == "wins":  # with no hand to count, the cards are gathered at once
        return {"idle": 1}
    aim = aiming(reach, belief.discards or 0j, belief.height)
    towards = math.exp(-aim["aim_wide"]) * min(max(2.5 - aim["aim_short"], 0) / 1.5, 1) * (1 - at_back)
    drawing = at_stock(belief, reach)
    return {"idle": 1, "idle_at_discards": at_discards, "idle_towards_discards": towards, "idle_at_stock": drawing}


def missing(belief: Belief, track: Track, t: float, obs: Observation) -> Features:
    """Of a play at about `t` that no reach showed."""
    return {
        "unreached": belief.habits.plays.surprise,
        "unreached_untouched": not obs.stirred(track.at, OVERLAP / 2 * track.piece.size),
        "unreached_beside_reach": is_reached(track, obs.view.reaches, OVERLAP),
        "unreached_hurried": belief.habits.hurry(t - belief.last_move, 1),
    }


def is_at_discards(belief: Belief, reach: Reach) -> bool:
    """Or near enough to have thrown a card onto them."""
    if belief.discards is None:
        return False
    aim = aiming(reach, belief.discards, belief.height)
    return aim["aim_wide"] < OVERLAP and aim["aim_short"] < 2


def moved(hyp: CardHypothesis, player: str, reach: Reach, obs: Observation) -> CardHypothesis:
    """With what a move teaches: where that player's arm comes from, and the table's pace."""
    belief = hyp.belief
    habits = belief.habits.after_move(seat_of(hyp.log, player), obs.bearing(reach.origin), reach.t - belief.last_move)
    return hyp.with_belief(belief._replace(habits=habits, last_move=reach.t, stock_touched=False, signs=()))
