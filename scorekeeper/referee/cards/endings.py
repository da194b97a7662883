"""The end of a round: the signs that it has come, and who went out."""

import math
from collections import Counter
from collections.abc import Iterator

from scorekeeper.actions import AsItLies, Entry
from scorekeeper.referee.cards import arms, hand_limit, leftovers, piles, play_on, reopening, scoring, sides, top_card
from scorekeeper.referee.cards.belief import (
    COUNT_DOUBT,
    Belief,
    CardHypothesis,
    last_play_t,
)
from scorekeeper.referee.cards.hands import Owners
from scorekeeper.referee.cards.leftovers import AT_REST_S, HEAP, LAID_S
from scorekeeper.referee.cards.piles import Observation
from scorekeeper.referee.cards.turns import Turn
from scorekeeper.referee.explainer import Features
from scorekeeper.views import Track

QUIET_S = 6.0  # with no further card or reach for so long, a hand that is short will stay so
SLOW_S = 3.0  # between two cards that are counted


def after_a_play(hyp: CardHypothesis, obs: Observation) -> Belief:
    """Cards that lie before a player while others play are no sign of an ending."""
    belief = hyp.belief
    lasting = [track for track in _off_the_pile(hyp, obs) if track.rest >= LAID_S]
    open_hands = belief.open_hands | {_owners(hyp, obs).nearest(group) for group in leftovers.groups(lasting)}
    return belief._replace(open_hands=open_hands, shown=(), held=(), signs=())


def going_on(hyp: CardHypothesis, obs: Observation) -> CardHypothesis:
    """Play goes on, against whatever signs have come since the last move."""
    return _paying_once(hyp, **_signs(hyp, obs)) if hyp.log.state.opened else hyp


def overruled(hyp: CardHypothesis, obs: Observation, *, by_new_cards: bool = False) -> Iterator[CardHypothesis]:
    """With the last player out after all, if there is any sign of that."""
    state, belief = hyp.log.state, hyp.belief
    winner = sides.last_player(hyp.log)
    if not state.opened or (winner is None and not belief.adrift):
        return
    if by_new_cards and not any(piles.on_discards(belief, track) and not track.piece.covered for track in obs.new):
        return
    laid = _laid_since_the_last_move(hyp, obs)
    if not (by_new_cards or laid or belief.bare_views or piles.is_thrown_in(belief, obs)):
        return
    for reach in belief.waiting_reaches if not by_new_cards else ():
        hyp = hyp.pay(**arms.idling(hyp, reach))
    if state.setup.house.play_on:
        yield from () if by_new_cards else [play_on.played_out(hyp, last_play_t(hyp.log))]
        return
    yield from (full for full in hand_limit.put_out(hyp) if full.log.state.out and not by_new_cards)
    hyp = hand_limit.with_unseen_steps(hyp, last_play_t(hyp.log))
    state, belief = hyp.log.state, hyp.belief
    others = [player for player in state.playing if player not in laid]
    # If one hand was miscounted, the others may be too.
    doubted = belief._replace(variances=tuple(variance + 2 * COUNT_DOUBT for variance in belief.variances))
    for out in dict.fromkeys(filter(None, [winner, *(others if len(others) == 1 else ())])):
        log = hyp.log.then(Entry(AsItLies(state.line, ((out, ()),)), last_play_t(hyp.log)))
        is_other = winner is not None and out != winner and not belief.adrift
        yield hyp.then(log, doubted).pay(
            ended_early=1 + 4 * is_other,
            ended_on_discards=by_new_cards,
            miscounted=hand_limit.left_over(hyp, out, obs),
        )


def shown(hyp: CardHypothesis, obs: Observation, ceiling: float) -> CardHypothesis:
    """A view after the last play, in which the last card's penalty may still be drawn."""
    belief = hyp.belief
    for reach in obs.view.reaches if not belief.is_cleared and (obs.backs or belief.stock is None) else ():
        at_stock = arms.at_stock(belief, reach)
        drawing = hyp.pay(**arms.drawing(belief, reach))
        counted = scoring.counted_state(hyp.log)
        is_in_a_hand = any(counted.draws_due(it) and not hyp.log.state.draws_due(it) for it in counted.present)
        so_far = dict(hyp.belief.signs).get("reach_after_end", 0)
        if hyp.belief.turns_stock and at_stock > 0.5:
            ways = [hyp.with_belief(hyp.belief._replace(turns_stock=False))]
        else:
            ways = [_paying_once(hyp, reach_after_end=so_far + at_stock * (not is_in_a_hand))]
        for player, seat in arms.actors(drawing, reach, obs, ceiling - drawing.score):
            if hyp.log.state.draws_due(player) or (hyp.belief.more_reaches and player == hyp.log.state.drawer):
                ways += [drawn.pay(**seat) for drawn in Turn(drawing, reach.t, obs.t, ceiling).draws(player)]
        hyp = min(ways, key=lambda way: way.score)
    reaches = (*belief.waiting_reaches, *obs.view.reaches)
    for track in obs.new:
        if belief.is_cleared:
            hyp = hyp.pay(**top_card.ignoring(hyp, track, obs, reaches))
        elif _is_counted_onto_discards(hyp, track):
            hyp = hyp.with_belief(hyp.belief._replace(shown=(*hyp.belief.shown, track)))
        elif track.born == obs.t and track.face == hyp.log.state.top and not belief.shown:
            hyp = hyp.pay(tidied=piles.on_discards(belief, track) and not track.piece.covered)
    waiting = reaches[-2:] if belief.is_cleared else ()
    return with_hands(hyp.with_belief(hyp.belief._replace(waiting_reaches=waiting, waiting_card=None)), obs)


def with_hands(hyp: CardHypothesis, obs: Observation) -> CardHypothesis:
    """With the cards that lie in this view added to the losers' hands, and those in the log."""
    belief, since = hyp.belief, last_play_t(hyp.log)
    tracks = (
        (*belief.shown, *_shown_afterwards(hyp, obs))
        if belief.is_cleared
        else leftovers.accumulated(belief, obs, since)
    )
    held = leftovers.in_hands(hyp, obs.view.held) or belief.held
    hyp = hyp.with_belief(belief._replace(shown=tracks, held=held, size=obs.view.size))
    if hyp.log.setup.house.play_on:  # no hand is counted
        return _paying_once(hyp, ignored_clear=reopening.counted_on_discards(hyp))
    hands = scoring.hands(hyp)
    laid = [hand.likely for hand in hands.values() if hand.is_laid]
    too_many = sum(map(len, laid)) - sum(scoring.sizes(hyp.log).values())
    hyp = _paying_once(
        hyp,
        **_counting_on_discards(hyp, obs),
        shown_too_many=too_many / math.sqrt(1 + sum(belief.variances)),
        winner_shows=any(_owners(hyp, obs).nearest(cards) == hyp.log.state.out for cards in laid),
        nothing_shown=belief.is_cleared and hyp.log.setup.counts_hands and not (laid or belief.given),
    )
    latest = max((since, *(track.born for track in tracks), *(reach.t for reach in belief.reaches[-1:])))
    quiet, thrown_in = obs.t > latest + QUIET_S, piles.is_thrown_in(belief, obs)
    return scoring.scored(hyp, hands, final=belief.is_cleared, quiet=quiet, thrown_in=thrown_in)


def _owners(hyp: CardHypothesis, obs: Observation) -> Owners:
    return Owners(hyp.belief, hyp.log.setup.players, obs.view.size)


def _off_the_pile(hyp: CardHypothesis, obs: Observation) -> list[Track]:
    belief = hyp.belief
    played = {track.id for track in belief.pile}
    lying = (track for track in obs.face_up if track.lies and track.id not in played)
    return [track for track in lying if not piles.on_discards(belief, track, HEAP)]


def _laid_since_the_last_move(hyp: CardHypothesis, obs: Observation) -> dict[str, int]:
    """How many cards have come to rest before each player."""
    belief, since = hyp.belief, hyp.belief.last_move + 0.7
    new = [track for track in _off_the_pile(hyp, obs) if track.born > since and not track.is_gripped]
    laid: dict[str, int] = {}
    for group in leftovers.groups(new):
        owners = _owners(hyp, obs)
        if owners.whose_arm(group) or 2 * sum(track.rest >= AT_REST_S for track in group) >= len(group):
            laid[owners.nearest(group)] = len(group)
    return {player: cards for player, cards in laid.items() if player not in belief.open_hands}


def _signs(hyp: CardHypothesis, obs: Observation) -> Features:
    state, laid = hyp.log.state, _laid_since_the_last_move(hyp, obs)
    fitting = sum(abs(cards - scoring.expected(state, player)) <= 1 for player, cards in laid.items())
    all_laid = bool(laid) and len(laid.keys() | hyp.belief.open_hands) >= len(state.playing) - 1
    thrown_in = piles.is_thrown_in(hyp.belief, obs)
    gathered = (state.setup.scoring == "wins") * piles.gone(hyp.belief, obs)
    signs = {"hand_laid": len(laid), "hand_fits": fitting, "all_hands_laid": all_laid, "thrown_in": thrown_in}
    return {**signs, "piles_gone": gathered}


def _paying_once(hyp: CardHypothesis, **signs: float) -> CardHypothesis:
    """Views repeat what they show, so only what a sign has grown by counts."""
    paid = dict(hyp.belief.signs)
    if not (more := {name: sign - paid.get(name, 0) for name, sign in signs.items() if sign > paid.get(name, 0)}):
        return hyp
    paid |= {name: signs[name] for name in more}
    return hyp.with_belief(hyp.belief._replace(signs=tuple(paid.items()))).pay(**more)


def _is_counted_onto_discards(hyp: CardHypothesis, track: Track) -> bool:
    """A covered card there is an old one showing again, unless its face has not been played."""
    belief = hyp.belief
    if not piles.on_discards(belief, track) or any(track.id == old.id for old in (*belief.pile, *belief.shown)):
        return False
    if track.born <= last_play_t(hyp.log) or not track.piece.face:
        return False
    has_begun = any(piles.on_discards(belief, other) for other in belief.shown)
    if track.piece.covered:
        return has_begun and not top_card.is_a_known_face(hyp.log, track)
    return has_begun or track.face not in (hyp.log.state.top, *(top.face for top in belief.pile[-1:]))


def _counting_on_discards(hyp: CardHypothesis, obs: Observation) -> Features:
    """Of all the cards so far. One loser after another counts there, briskly and in no order, unlike in play."""
    state, owners, sizes = hyp.log.state, _owners(hyp, obs), scoring.sizes(hyp.log)
    features: Counter[str] = Counter()
    counted: Counter[str | None] = Counter()
    beneath, last_arm, last_t = state, None, math.inf
    for batch in leftovers.batches([track for track in hyp.belief.shown if piles.on_discards(hyp.belief, track)]):
        top, arm = max(batch, key=lambda track: track.was_clear), owners.whose_arm(batch)
        if top.was_clear:
            is_unfinished = counted[last_arm] < sizes.get(last_arm or "", 0)
            features.update(shown_card=1, shown_by_winner=arm == state.out, shown_slowly=top.born > last_t + SLOW_S)
            features.update(shown_by_another=bool(arm and arm != last_arm and is_unfinished))
            is_in_order = len(batch) == 1 and beneath.matches(top.face)
            features.update(shown_in_order=is_in_order, shown_for_nothing=is_in_order and not state.setup.counts_hands)
            beneath, last_arm, last_t = state._replace(line=(top.face,), colour=None), arm or last_arm, top.born
        counted[last_arm] += len(batch)
    return {"shown_on_discards": bool(features), **features}


def _shown_afterwards(hyp: CardHypothesis, obs: Observation) -> list[Track]:
    """Once the cards are gathered, most that show are the next round's. A hand that is owed must have its very size."""
    known, sizes = {track.id for track in hyp.belief.shown}, scoring.sizes(hyp.log)
    owed = {sizes[player] for player in hyp.log.state.uncounted if not any(hyp.log.state.hand(player))}
    resting = [
        it for it in obs.face_up if it.lies and it.rest >= AT_REST_S and not it.is_gripped and it.id not in known
    ]
    # A lone card may be the next starter, and backs mean that the deal has begun.
    return next((group for group in leftovers.groups(resting) if len(group) in owed - {1} and not obs.backs), [])
