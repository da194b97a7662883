"""The course of a round: the starter, play, what follows the last card, and the next deal."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper import seats
from scorekeeper.actions import AsItLies, Entry, NewRound, Starter
from scorekeeper.referee.cards import discards, endings, piles, takebacks
from scorekeeper.referee.cards.arms import aim
from scorekeeper.referee.cards.belief import Belief, Way, last_laid
from scorekeeper.referee.cards.card import MISREAD, Card
from scorekeeper.referee.cards.piles import Sight
from scorekeeper.referee.tale import Tale
from scorekeeper.rules.cards import may_start
from scorekeeper.views import Piece, Reach

STARTER_CHANGED = 3.5  # though it might have stayed
STARTER_ON_A_CARD = 4.0
STARTER_UNSEEN = 1.0
NOT_THE_DEALER = 8.0
PILE_MOVED = 2.0
NO_PILE_YET = 7.8  # though a card lies where it might be
NUDGED = 0.5
TOSSED_FACE_UP = 3.5
TOSSED_AT_A_GUESS = 4.0  # more, where only a count without the draws says that the round is over
NOTHING_SHOWN = 5.0  # the round is over, and no loser has laid a hand down
LOST_THE_THREAD = 9.0
NOT_OUT_AFTER_ALL = 3.0
NEW_PILE_UNSEEN = 6.0  # the cards were gathered and dealt with no view between
ABANDONED = 3.0  # a round that nobody won


def explain(way: Way, sight: Sight) -> Iterator[Way]:
    for start, seen in _placed(way, sight):
        state = start.tale.state
        if state.out:
            ways = _after_the_round(start, seen)
        elif state.line:
            ways = _in_play(start, seen)
        else:
            ways = _begun(start, seen, 0.0) if seen.pile else iter([_dealing(start, seen)])
        for later in ways:
            if later.score < sight.ceiling:
                yield from endings.scored(later, seen)


def _placed(way: Way, sight: Sight) -> Iterator[tuple[Way, Sight]]:
    """With the discard pile where it was, or, if that place is bare, where another may be."""
    belief, state, view = way.belief, way.tale.state, sight.view
    if not sight.bare:
        yield way, sight
        return
    shown = [card.center for hand in belief.hands if state.out for card in hand.cards if not hand.gone]
    free = [piece for piece in sight.loose if all(math.dist(piece.center, at) > piece.size / 4 for at in shown)]
    moved = piles.found_discard(belief, view, free)
    yield way.then(way.tale, belief, NO_PILE_YET if moved and not belief.discard else 0.0), sight
    if moved:
        seen = piles.look(moved, view)._replace(touched=True, ceiling=sight.ceiling)
        if not state.out or len(seen.pile) == 1:
            yield way.then(way.tale, moved, PILE_MOVED if belief.discard and not state.out else 0.0), seen


def _dealing(way: Way, sight: Sight) -> Way:
    return way.then(way.tale, way.belief._replace(waiting=(*way.belief.waiting, *sight.view.reaches)[-1:]))


def _in_play(way: Way, sight: Sight) -> Iterator[Way]:
    state, belief = way.tale.state, way.belief
    if not state.opened:
        yield from _restarted(way, sight)
    elif belief.cleared and sight.pile:
        winner = endings.likely_winner(way)
        if winner and (state.size(winner) <= 2 or endings.evidence(way, sight)):
            yield from _begun(endings.ended(way, winner), sight, NOTHING_SHOWN * (not endings.shown_hands(way)))
        else:
            yield from _begun(way, sight, ABANDONED if belief.absence > 2 else 2 * ABANDONED)
    if belief.discard is None:
        yield way
    elif state.opened or not belief.cleared:
        yield from discards.play_on(way, sight)
    elif not sight.pile:
        yield way


def _restarted(way: Way, sight: Sight) -> Iterator[Way]:
    """Before the first play, the dealer may turn another starter."""
    belief, state, view = way.belief, way.tale.state, sight.view
    cost = STARTER_CHANGED * (state.top is None or may_start(state, state.top))
    reach = min((*belief.waiting, *view.reaches), key=lambda reach: aim(belief, reach, view).play, default=None)
    if reach and belief.dealer_bearing is not None and not belief.cleared:
        astray = seats.apart(seats.bearing_of(reach.origin, view.size), belief.dealer_bearing)
        cost += min((astray / belief.spread) ** 2 / 2, NOT_THE_DEALER)
    for top, price in sight.tops():
        if belief.cleared or not (belief.pile and belief.pile[-1].lies_as(top) and belief.pile[-1].could_be(top)):
            yield from _started(way.then(way.tale, belief, price + (0.0 if belief.cleared else cost)), sight, top)


def _begun(way: Way, sight: Sight, cost: float) -> Iterator[Way]:
    """A pile appears: a new round's starter, or a round that was under way before the camera looked."""
    tale, old, t = way.tale, way.belief, sight.view.t
    belief = Belief(
        old.bearings, old.spread, old.discard, old.stock, old.card_height, trust=old.trust, history=old.history
    )
    if tale.state.line:
        belief = belief._replace(uncounted=endings.closed(way, t).belief.uncounted)
    if tale.state.line or not tale.length:
        tale = tale.then(Entry(NewRound(), t))
    for top, price in sight.tops():
        start = way.then(tale, belief, cost + price)
        beneath = [piece for piece in sight.pile if piece.face and piece is not top]
        yield from _played_on_unseen_starter(start, sight, (*old.waiting, *sight.view.reaches), beneath)
        if len(beneath) > 1 and not way.tale.state.line:
            card = Card.seen(top, t)
            joined = piles.with_top(belief, top)._replace(pile=(card,), sizes_known=False)
            yield start.then(tale.then(Entry(AsItLies((card.face,)), t, where=top.center)), joined)
        else:
            yield from _started(start.then(tale, belief, STARTER_ON_A_CARD * bool(beneath)), sight, top)


def _played_on_unseen_starter(way: Way, sight: Sight, reaches: Sequence[Reach], beneath: list[Piece]) -> Iterator[Way]:
    """The dealer's hand hid the starter until the first card came down on it."""
    if len(reaches) < 2 or len(beneath) > 1:
        return
    dealt, played = reaches[-2:]
    bearings = (seats.bearing_of(reach.origin, sight.view.size) for reach in (dealt, played))
    if seats.apart(*bearings) > 2 * way.belief.spread and (beneath or aim(way.belief, dealt, sight.view).play < 1):
        face = beneath[0].face if beneath else None
        tale = way.tale.then(Entry(Starter(face if face and may_start(way.tale.state, face) else None), sight.view.t))
        seen = sight._replace(view=replace(sight.view, reaches=(played,)))
        for later in discards.play_on(way.then(tale, way.belief, STARTER_UNSEEN), seen):
            if later.tale.state.opened:
                yield later


def _started(way: Way, sight: Sight, top: Piece) -> Iterator[Way]:
    view = sight.view
    card = Card.seen(top, view.t)
    reach = min(reversed(view.reaches), key=lambda reach: math.dist(reach.tip, top.center) > top.size, default=None)
    dealer = seats.bearing_of(reach.origin, view.size) if reach else None
    belief = piles.with_top(way.belief, top)._replace(pile=(card,), dealer_bearing=dealer)
    for face, cost in card.costs.items():
        if cost < MISREAD or (card.face and not may_start(way.tale.state, card.face)):
            yield way.then(way.tale.then(Entry(Starter(face), view.t, where=top.center)), belief, cost)


def _after_the_round(way: Way, sight: Sight) -> Iterator[Way]:
    belief, view = way.belief, sight.view
    old = [card for card in belief.pile if any(card.lies_as(piece) and card.could_be(piece) for piece in sight.pile)]
    new = [top for top, cost in sight.tops() if not cost and not any(card.lies_as(top) for card in old)]
    if new and belief.pile:
        yield from _new_card_after_the_round(way, sight, new[0], covers=bool(old))
    else:
        shown = endings.shown_hands(way)
        later = belief._replace(absence=sight.absence(belief, expects_a_play=not shown))
        waiting = (*belief.waiting, *view.reaches)[-1 if later.cleared else -discards.WAITING :]
        pile = belief.pile or tuple(Card.seen(top, view.t) for top in new[:1])
        cost = 0.0 if shown or belief.cleared or not sight.bare else NOTHING_SHOWN
        yield _last_draws(way.then(way.tale, later._replace(waiting=waiting, pile=pile), cost), sight)
    if belief.pile and (new or (view.reaches and not belief.hands and not belief.cleared)):
        cost = NOT_OUT_AFTER_ALL + endings.LAID_IN_PLAY * (endings.shown_hands(way) + belief.cleared)
        yield from discards.play_on(way.then(_reopened(way.tale), _playing(way), cost), sight)


def _new_card_after_the_round(way: Way, sight: Sight, top: Piece, *, covers: bool) -> Iterator[Way]:
    """The next starter, a hand tossed in, the last card taken back, or a sign that play never stopped."""
    belief, state, t, shown = way.belief, way.tale.state, sight.view.t, endings.shown_hands(way)
    unseen = NEW_PILE_UNSEEN + piles.WRONG_FLAG * covers + NOTHING_SHOWN * (not shown)
    yield from _begun(way, sight, 0.0 if belief.cleared else unseen)
    card = Card.seen(top, t)
    cost = NUDGED if belief.pile[-1].could_be(top) else TOSSED_FACE_UP * (1 + belief.cleared + (not state.uncounted))
    cost += TOSSED_AT_A_GUESS * (cost > NUDGED and not shown and not belief.sees_draws)
    yield way.then(way.tale, belief._replace(pile=(*belief.pile, card)[-discards.PILE_MEMORY :], absence=0), cost)
    yield from takebacks.put_back(way, sight)
    if state.out and not shown:
        goes_on = Entry(AsItLies((card.face,), ((state.out, (None,)),)), t, where=top.center)
        yield way.then(
            way.tale.then(goes_on), piles.with_top(_playing(way), top)._replace(pile=(card,)), LOST_THE_THREAD
        )


def _playing(way: Way) -> Belief:
    """The round goes on after all, so no card was tossed in and nobody's leftovers have been given."""
    belief, laid = way.belief, last_laid(way.tale)
    played = tuple(card for card in belief.pile if not laid or laid[1].t is None or card.t <= laid[1].t)
    return belief._replace(pile=played or belief.pile, told=frozenset())


def _reopened(tale: Tale) -> Tale:
    laid = last_laid(tale)
    tale = tale.until(laid[0] + 1) if laid else tale
    return discards.held_one_more(tale) if tale.state.out else tale


def _last_draws(way: Way, sight: Sight) -> Way:
    """The last card's penalty is still drawn. Any other reach to a pile says that the round may not be over."""
    for reach in sight.view.reaches if not (way.belief.cleared or way.belief.hands) else ():
        costs = aim(way.belief, reach, sight.view)
        if costs.draw < costs.play:
            ways = [way.then(way.tale, way.belief, costs.idle), *discards.drawn_by(way, reach, sight, costs.draw)]
            way = min(ways, key=lambda way: way.score)
        elif sight.pile and not sight.buried:
            way = way.then(way.tale, way.belief, costs.idle)
    return way
