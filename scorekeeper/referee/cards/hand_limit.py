"""Games in which a full hand puts its player out. No camera can count a hand, so the count yields to who moves."""

import math
from collections.abc import Iterator

from scorekeeper.actions import AsItLies, Draw, Entry, NewRound, OwnAction, Play, Swap
from scorekeeper.referee.action_log import ActionLog, inferred
from scorekeeper.referee.cards import piles, scoring
from scorekeeper.referee.cards.belief import Belief, CardHypothesis, seat_of
from scorekeeper.referee.cards.piles import Observation
from scorekeeper.rules import State
from scorekeeper.views import Track

SWAP_DOUBT = 2.0  # the variance that an unseen swap adds to every hand's size
SHED_UNSEEN = 0.12  # the share of a hand that goes beneath a card which sheds, and does not show there
NEAR = 8  # cards short of the limit, from which a hand may in truth be full
WHOLLY_WRONG = 1.7  # the most that a count's error costs, in units of `miscounted`: one missed swap makes any error


def beneath(state: State, top: Track, obs: Observation) -> list[Track]:
    """The cards that came with `top`, if it is one that takes the rest of its colour along."""
    face = state.top
    if face is None or not state.setup.spec.symbol_named[face.symbol].sheds:
        return []
    alike = (track for track in obs.new if track is not top and track.piece.colour == face.colour)
    return [track for track in alike if track.piece.covered and piles.gap(top, track.at) < piles.PILE_RADIUS]


def with_unseen_steps(hyp: CardHypothesis, t: float) -> CardHypothesis:
    """With the likeliest of what the top card lets its player do: swap for the smallest hand, or shed some cards."""
    log, belief, state = hyp.log, hyp.belief, hyp.log.state
    player = state.played_by
    if not state.setup.spec.hand_limit or player is None or state.top is None or state.lost_count:
        return hyp
    if swaps := [action for action in log.legal if isinstance(action, Swap)]:
        swap = min(swaps, key=lambda swap: state.size(swap.other))
        return hyp.then(inferred(log, Entry(swap, t)), _evened(belief, SWAP_DOUBT))
    sheds = {it.count: it for it in log.legal if isinstance(it, OwnAction) and hasattr(it, "count")}
    if not sheds or state.drawer:
        return hyp
    # One card is left, because only the signs of an ending can tell that a whole hand went.
    count = min(belief.shed + round(SHED_UNSEEN * state.size(player)), state.size(player) - 1)
    belief = belief.doubting(seat_of(log, player), 2 * SHED_UNSEEN * state.size(player))
    return hyp.then(inferred(log, Entry(sheds[count], t)) if count else log, belief)


def with_doubts_moved(hyp: CardHypothesis) -> Belief:
    """After a play that has moved whole hands, a miscounted one may be anybody's."""
    log = hyp.log
    if not (log.setup.spec.hand_limit and log.last):
        return hyp.belief
    before, others = log.last[0].state, {*log.state.playing} - {log.state.played_by}
    return _evened(hyp.belief, 0) if any(before.size(it) != log.state.size(it) for it in others) else hyp.belief


def left_over(hyp: CardHypothesis, winner: str, obs: Observation) -> float:
    """In units of `miscounted`, for a winner who by the count holds cards. Gathered piles outweigh any count."""
    miscount = scoring.miscount(hyp, winner, hyp.log.state.size(winner))
    is_gathered = hyp.log.setup.spec.hand_limit and piles.gone(hyp.belief, obs)
    return min(miscount, WHOLLY_WRONG) if is_gathered else miscount


def is_near(state: State) -> bool:
    limit = state.setup.spec.hand_limit
    return limit is not None and any(state.size(it) >= limit - NEAR or it in state.retired for it in state.present)


def put_out(hyp: CardHypothesis) -> Iterator[CardHypothesis]:
    """For each player who has not played since they drew: with that draw having filled their hand."""
    log, limit = hyp.log, hyp.log.setup.spec.hand_limit
    for player in log.state.playing if log.state.sizes_known and is_near(log.state) else ():
        if limit is None or (index := _last_draw(log, player)) is None:
            continue
        before = log.until(index + 1)
        short = limit - before.state.size(player)
        if short > 0:
            filled = inferred(before, Entry(Draw(player, short), log.since(index)[0].t), *log.since(index + 1))
            if player in filled.state.retired:
                yield _rewritten(hyp, filled).pay(miscounted=min(scoring.miscount(hyp, player, short), WHOLLY_WRONG))


def back_in(hyp: CardHypothesis, player: str) -> CardHypothesis | None:
    """`player` moves again, so the draw that seemed to fill their hand did not."""
    log, limit = hyp.log, hyp.log.setup.spec.hand_limit
    if limit is None or player not in log.state.retired or player in dict(log.state.places):
        return None
    after = log
    while after.last and player in after.last[0].state.retired:
        after = after.last[0]
    if not after.last or not isinstance(after.last[1].action, Draw) or after.last[1].t is None:
        return None  # a person has said so
    before, draw = after.last
    hand = (None,) * (limit - 1 - round(_spread(hyp, player)))
    lying = AsItLies(after.state.line, ((player, hand),), turn=before.state.turn if before.state.owed else player)
    later = list(log.since(after.length))
    while later and later[0].action == Draw(player):
        del later[0]
    back = inferred(after, Entry(lying, draw.t), *later)
    if player in back.state.retired:
        return None
    return _rewritten(hyp, back).pay(miscounted=scoring.count_error(hyp, player, 1))


def _rewritten(hyp: CardHypothesis, log: ActionLog) -> CardHypothesis:
    """A foul that the new count excuses still costs as much, or every foul would have somebody put out."""
    return hyp.then(log, hyp.belief._replace(shown=(), unsure=()), hyp.log.cost - log.cost)


def _last_draw(log: ActionLog, player: str) -> int | None:
    for index, entry, _ in log.backwards():
        match entry.action:
            case Draw(drawer) | Play(drawer) if drawer == player:
                return index if isinstance(entry.action, Draw) else None
            case NewRound():
                break
    return None


def _spread(hyp: CardHypothesis, player: str) -> float:
    return math.sqrt(1 + hyp.belief.variances[seat_of(hyp.log, player)])


def _evened(belief: Belief, more: float) -> Belief:
    mean = sum(belief.variances) / len(belief.variances)
    return belief._replace(variances=(mean + more,) * len(belief.variances))
