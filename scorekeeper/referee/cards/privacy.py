"""Keeps the cards that players hold off the screen and out of the store.

The tracker gives no face to a card that it has seen shift, but a hand may be very still. So until the round is over,
only the piles count as public.
"""

import math
from dataclasses import replace

from scorekeeper.referee.beam import near
from scorekeeper.referee.cards import leftovers, piles, scoring, sides
from scorekeeper.referee.cards.belief import Belief, CardHypothesis, last_play_t
from scorekeeper.referee.cards.piles import Observation
from scorekeeper.referee.explainer import Beam
from scorekeeper.referee.tracker import faceless
from scorekeeper.views import Piece, Track, View


def public(best: CardHypothesis, view: View) -> View:
    """The piles, and at a round's end the hands that were laid down. A count that says "out" is not enough."""
    belief = best.belief
    laid = [card.track for card in leftovers.cards(best) if card.is_laid] if is_showing_hands(best) else []
    known = [track.piece for track in (*belief.pile, *laid)]

    def is_public(piece: Piece) -> bool:
        is_known = any(math.dist(piece.center, other.center) < leftovers.SAME_PLACE * piece.size for other in known)
        is_stock = best.log.setup.spec.is_two_sided and piles.is_at_stock(belief, Track(0, piece, 0, 0))
        return piece.face_down or is_known or is_stock or piles.on_discards(belief, Track(0, piece, 0, 0))

    pieces = tuple(filter(is_public, view.pieces))
    return view if laid and pieces == view.pieces and not view.gripped else replace(view, pieces=pieces, gripped=())


def redacted(beam: Beam[Belief], view: View) -> View:
    """Other cards keep their places, which tell that a hand is being laid down, and lose their faces."""
    likely, obs = (beam[0], *near(beam)), Observation(view)
    if any(map(is_showing_hands, likely)):
        return view

    def is_public(track: Track) -> bool:
        if not beam[0].log.setup.players:  # these views are explained again once the seats are known
            return obs.centrality(track.at) == 1 and not obs.hides(track.at, piles.OVERLAP / 2 * track.piece.size)
        return any(_is_in_the_pile(hyp.belief, track) for hyp in likely)

    with_backs = sides.with_backs(beam[0], obs).tracks  # so that a replay still finds the draw pile
    tracks = (track if is_public(track) else faceless(with_backs[track.id]) for track in obs.tracks.values())
    return replace(view, tracks=tuple(tracks))


def open_span(before: CardHypothesis, beam: Beam[Belief]) -> tuple[float, float] | None:
    """From the last play until a loser's card last lay in view, which is before the next deal.

    What was read in a hand meanwhile is no secret once every loser has laid a card down, or the cards are gathered. So
    the span is given at those two views.
    """
    best = beam[0]
    if before.belief.is_cleared or (before.belief.held and not best.belief.is_cleared):
        return None
    setup = best.log.setup
    if setup.house.play_on or not setup.counts_hands or not all(hyp.log.state.out for hyp in (best, *near(beam))):
        return None
    laid = {player: hand for player, hand in scoring.hands(best).items() if hand.is_laid}
    if not laid or not (best.belief.is_cleared or laid.keys() >= scoring.sizes(best.log).keys()):
        return None
    return last_play_t(best.log), max(card.track.seen for hand in laid.values() for card in hand.cards if card.is_laid)


def is_showing_hands(hyp: CardHypothesis) -> bool:
    return hyp.log.state.out is not None and not hyp.belief.is_cleared


def _is_in_the_pile(belief: Belief, track: Track) -> bool:
    known = (*belief.pile, *belief.shown, *filter(None, [belief.waiting_card]))
    return piles.on_discards(belief, track) or any(track.id == old.id for old in known)
