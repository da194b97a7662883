"""The course of a round: the starter, play, what follows the last card, and the next deal."""

from collections.abc import Iterator, Sequence

from scorekeeper import seats
from scorekeeper.actions import AsItLies, Entry, NewRound, Starter
from scorekeeper.referee import priors
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.referee.cards import endings, faces, gaps, piles, play_on, reopening, scoring, sides, top_card
from scorekeeper.referee.cards.belief import Belief, CardHypothesis
from scorekeeper.referee.cards.moves import Moves
from scorekeeper.referee.cards.piles import BESIDE, OVERLAP, Observation
from scorekeeper.referee.explainer import Features
from scorekeeper.referee.senses import follows_a_gap
from scorekeeper.views import Reach, Track

MOST_REACHES = 40  # that are remembered, to tell whose the cards are that they laid
MOST_STARTERS = 3  # that are tried in one view
TURNING_S = 1.5  # from the reach that turns the starter to the first view of it
OTHER_ARM = 60.0  # degrees from the dealer's arm at which another is surely somebody else's


def explain(hyp: CardHypothesis, obs: Observation, ceiling: float) -> Iterator[CardHypothesis]:
    for other_side_up in sides.if_joined_late(hyp, obs):
        yield from _started(hyp.with_belief(piles.observed(hyp.belief, other_side_up)), other_side_up, ceiling)
    obs = sides.with_backs(hyp, obs)
    belief, state = piles.observed(hyp.belief, obs), hyp.log.state
    belief = belief._replace(unseen_penalty=None, reaches=(*belief.reaches, *obs.view.reaches)[-MOST_REACHES:])
    if not state.out:
        belief = belief._replace(unsure=())
    if state.lost_count or (state.swap and not state.setup.spec.hand_limit):
        belief = belief.without_counts()
    if follows_a_gap(obs.view):
        belief = gaps.blinded(belief, obs.view.blind)
    for start in faces.with_top_reread(hyp.with_belief(belief), obs):
        if start.score < ceiling:
            yield from _explained(start, obs, ceiling)


def _explained(hyp: CardHypothesis, obs: Observation, ceiling: float) -> Iterator[CardHypothesis]:
    state, belief = hyp.log.state, hyp.belief
    if not state.opened or state.out or belief.is_cleared:
        yield from _started(hyp, obs, ceiling)
    if not state.line:
        yield _dealing(hyp, obs)
    elif state.out:
        yield endings.shown(sides.turned_after_the_end(hyp, obs), obs, ceiling)
        if obs.new or obs.view.reaches:
            for going_on in reopening.not_over(hyp, ceiling):
                yield from _in_play(going_on, obs, ceiling)
    else:
        yield from _in_play(hyp, obs, ceiling)


def _in_play(hyp: CardHypothesis, obs: Observation, ceiling: float) -> Iterator[CardHypothesis]:
    """A round that is over by the table, and not by the count, may have ended before this view or during it."""
    if hyp.score > ceiling:
        return
    if hyp.belief.blind and hyp.log.state.opened:
        moved = gaps.resumed(hyp, obs)
    else:
        moved = Moves(obs, ceiling).explain(hyp, obs.new, obs.view.reaches)
        if obs.new and hyp.log.state.opened:
            yield from (endings.shown(over, obs, ceiling) for over in endings.overruled(hyp, obs, by_new_cards=True))
    for later in (play_on.paying_for_places(hyp, it) for it in moved):
        if later.score > ceiling:
            continue
        if later.log.state.out:
            yield endings.with_hands(later, obs)
            yield from reopening.not_over(later, ceiling)
        else:
            yield endings.going_on(later, obs)
            yield from (endings.with_hands(over, obs) for over in endings.overruled(later, obs))


def _dealing(hyp: CardHypothesis, obs: Observation) -> CardHypothesis:
    reaches = (*hyp.belief.waiting_reaches, *obs.view.reaches)
    for track in obs.new:
        hyp = hyp.pay(**top_card.ignoring(hyp, track, obs, reaches))
    return hyp.with_belief(hyp.belief._replace(waiting_reaches=reaches[-2:]))


def _started(hyp: CardHypothesis, obs: Observation, ceiling: float) -> Iterator[CardHypothesis]:
    """With a new card as the starter: of the first round, of the next, or in place of this round's."""
    reaches = (*hyp.belief.waiting_reaches, *obs.view.reaches)
    # A starter that was passed over while a hand hid it is still there to be found.
    cards = obs.new if hyp.log.state.line and not hyp.belief.is_cleared else [it for it in obs.face_up if it.lies]
    cards = [track for track in cards if all(track.id != old.id for old in (*hyp.belief.pile, *hyp.belief.shown))]
    ranked = sorted(cards, key=lambda track: hyp.price(**_starting(hyp.belief, track, obs, reaches)))
    for track in ranked[:MOST_STARTERS]:
        turning = [at for at, reach in enumerate(reaches) if _turned_by(hyp.belief, track, reach)]
        dealt = min(turning, key=lambda at: _misses(track, reaches[at]), default=len(reaches))
        bearing = obs.bearing(reaches[dealt].origin) if dealt < len(reaches) else None
        start = _before_the_starter(hyp, track, bearing, obs).pay(**_starting(hyp.belief, track, obs, reaches))
        if start.score > ceiling:
            continue
        belief = piles.with_top(start.belief._replace(discards=None), track, ())
        belief = piles.observed(belief._replace(dealer=bearing, waiting_reaches=(), blind=0.0), obs)
        others, where = [other for other in obs.new if other is not track], track.piece.center
        for face, features in faces.readings(hyp, track):
            log = start.log.then(Entry(Starter(face), obs.t, where=where))
            started = start.then(log, belief._replace(turns_stock=sides.turns_over(log.state)))
            started = started.pay(**features, side_down=sides.wrong_side(log, track, as_starter=True))
            if started.score < ceiling:
                yield from Moves(obs, ceiling).explain(started, others, reaches[dealt + 1 :])
        if (crowd := len(obs.neighbours(track))) and not hyp.log.state.line and not track.piece.covered:
            joined = start.log.then(Entry(AsItLies((track.piece.face,)), obs.t, where=where))
            belief = belief.without_counts()._replace(adrift=2)
            yield start.then(joined, belief).refund(starter_crowded=min(crowd, 3)).pay(joined_late=1 + len(reaches))


def _starting(belief: Belief, track: Track, obs: Observation, reaches: Sequence[Reach]) -> Features:
    backs = (piles.gap(track, back.at) for back in obs.backs)
    return {
        "starter_covered": track.piece.covered,
        "starter_crowded": min(len(obs.neighbours(track)), 3),
        "starter_at_edge": 1 - obs.centrality(track.at),
        "starter_far_from_stock": not any(OVERLAP < distance < BESIDE for distance in backs),
        "starter_unreached": not any(_turned_by(belief, track, reach) for reach in reaches),
        "play_at_stock": piles.nearness(track.at, belief.stock, track.piece.size, OVERLAP / 2),
    }


def _misses(starter: Track, reach: Reach) -> tuple[bool, bool]:
    """Whether it went elsewhere, and then whether it came too early, as the one that put the draw pile down does."""
    is_elsewhere = not piles.is_reached(starter, [reach], OVERLAP)
    return is_elsewhere, is_elsewhere and reach.t < starter.born - TURNING_S


def _turned_by(belief: Belief, track: Track, reach: Reach) -> bool:
    """The dealer's hand may go no farther than the draw pile."""
    tip, stock = complex(*reach.tip), belief.stock
    from_stock = stock is not None and piles.gap(track, stock) < 2 and abs(tip - stock) < OVERLAP * track.piece.size
    return from_stock or piles.gap(track, tip) < 1


def _before_the_starter(hyp: CardHypothesis, track: Track, bearing: float | None, obs: Observation) -> CardHypothesis:
    log, belief, state = hyp.log, hyp.belief, hyp.log.state
    if not state.line:
        return hyp.then(log if log.length else log.then(Entry(NewRound(), obs.t)), belief)
    if state.opened:
        closed = scoring.closed(hyp)
        is_unseen = not belief.is_cleared and belief.blind < priors.NEW_DEAL_S / 3
        features = {"deal_unseen": is_unseen, "abandoned": not state.out and not belief.blind}
        features["starter_same_face"] = track.face == state.top
        later = belief.for_next_round()._replace(unsure=closed.belief.unsure)
        return closed.then(closed.log.then(Entry(NewRound(), obs.t)), later).pay(**features)
    if belief.is_cleared or not piles.on_discards(belief, track):  # the first was no starter, or has gone back
        is_there = any(map(obs.shows, belief.pile))
        return hyp.then(log if belief.is_cleared else _without_starter(log), belief).pay(starter_changed=is_there)
    astray = 0.0 if bearing is None or belief.dealer is None else seats.apart(bearing, belief.dealer) / OTHER_ARM
    return hyp.pay(starter_changed=Starter(None) not in log.legal, starter_other_arm=min(astray**2, 1))


def _without_starter(log: ActionLog) -> ActionLog:
    while log.last and isinstance(log.last[1].action, Starter):
        log = log.last[0]
    return log
