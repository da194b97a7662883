"""The cards that show after a round's last play, and how likely each is to be one more card of a loser's hand.

Hands may be spread, counted card by card onto a pile, tossed onto the discards or handed over, and on its way one card
makes many tracks. So each face counts once, by its most credible track. Another track with that face is a twin only as
far as there are signs of it, and the size of the hand settles the rest.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from scorekeeper.faces import Face
from scorekeeper.referee.cards.belief import Belief, CardHypothesis
from scorekeeper.referee.cards.piles import PILE_RADIUS, Observation, gap, is_at_stock, is_reached, on_discards
from scorekeeper.referee.explainer import Features
from scorekeeper.referee.matching import clusters
from scorekeeper.referee.tracker import could_be_one
from scorekeeper.views import Reach, Track

# In card heights.
HEAP = 1.4  # from the discards, within which an old card is one of them
STACKED = 0.4  # within which a counted card lands on the last
SAME_PLACE = 0.15

AT_REST_S = 0.9  # a held card may keep still for less than this
LAID_S = 2 * AT_REST_S  # one that keeps still for this long needs no other sign that it was laid down
LINGERS_S = 3.0  # an arm may hide what it has put down for this long after its reach
MOST_SHOWN, MOST_TWINS = 150, 4


class Card(NamedTuple):
    track: Track
    features: Features
    cost: float  # minus the log-odds that it is a card of a loser's hand, and counted nowhere else

    @property
    def is_laid(self) -> bool:
        """No hand keeps a card still for long, and one that an arm has just put down needs no time to prove it."""
        track = self.track
        was_put_down = track.lies and not track.is_gripped and not self.features["card_unreached"]
        return self.cost < 0 and (
            track.rest >= LAID_S or was_put_down or (track.rest >= AT_REST_S and bool(self.features["card_buried"]))
        )


def accumulated(belief: Belief, obs: Observation, since: float) -> tuple[Track, ...]:
    """Each track as it last lay. Its `born` is when it came to lie there, and `lies` is false if it has since moved."""
    shown, played = {track.id: track for track in belief.shown}, {track.id for track in belief.pile}
    for track in obs.tracks.values():
        old = shown.get(track.id)
        if track.piece.face_down or track.id in played or (not old and track.seen <= since):
            continue
        if old and not track.lies:
            shown[track.id] = replace(old, lies=False)
        elif old and (track.piece.odds or not old.piece.odds):
            born = old.born if old.lies or gap(old, track.at) < SAME_PLACE / 2 or not _may_be_held(old) else track.seen
            shown[track.id] = replace(track, born=born, rest=max(old.rest, min(track.seen - born, track.rest)))
        elif not old and track.lies and (track.piece.odds or track.piece.colour):
            is_new = track.born > since
            if not on_discards(belief, track, PILE_RADIUS if is_new else HEAP):
                born = track.seen - track.rest if is_new or not track.is_gripped else track.seen
                shown[track.id] = replace(track, born=max(born, since), rest=track.seen - born)
    return tuple(shown.values())[:MOST_SHOWN]


def in_hands(hyp: CardHypothesis, held: Sequence[Track]) -> tuple[Track, ...]:
    """One track for each face, with the readings of all. What stirs on a pile is no card of a hand."""
    belief, by_face = hyp.belief, dict[Face | None, list[Track]]()
    for track in held:
        is_on_a_pile = on_discards(belief, track) or is_at_stock(belief, track)
        if track.face in hyp.log.state.faces_up and not is_on_a_pile:
            by_face.setdefault(track.face, []).append(track)
    return tuple(
        replace(max(alike, key=lambda it: it.readings), readings=sum(it.readings for it in alike), rest=0.0)
        for alike in by_face.values()
    )


def cards(hyp: CardHypothesis) -> list[Card]:
    """In the order in which they came to lie."""
    tracks, found = hyp.belief.shown, list[Card]()
    for face in dict.fromkeys(track.face for track in tracks):
        left = [_card(hyp, track, _features(hyp.belief, track)) for track in tracks if track.face == face]
        taken: list[Card] = []
        while left and len(taken) < MOST_TWINS:
            best = min((_as_twin(hyp, card, taken) for card in left), key=lambda card: card.cost)
            taken, left = [*taken, best], [card for card in left if card.track is not best.track]
        found += taken
    for track in hyp.belief.held:
        card = _card(hyp, track, _features(hyp.belief, track) | {"card_only_held": 1 / math.sqrt(track.readings)})
        laid = min((it for it in found if it.track.face == track.face), key=lambda it: it.cost, default=None)
        if laid is None or laid.cost > max(card.cost, 0):
            found = [*(it for it in found if it is not laid and it.track.id != track.id), card]
    return sorted(found, key=lambda card: card.track.born)


def batches(tracks: Iterable[Track]) -> Iterator[list[Track]]:
    """Cards that came to lie together."""
    for _, together in groupby(sorted(tracks, key=lambda track: track.born), key=lambda track: round(track.born, 2)):
        yield from groups(list(together))


def groups(tracks: Sequence[Track]) -> Iterator[list[Track]]:
    for group in clusters(tracks, lambda one, other: gap(one, other.at) < PILE_RADIUS):
        yield sorted(group, key=lambda track: track.piece.center)


def reach_to(batch: Sequence[Track], reaches: Sequence[Reach]) -> Reach | None:
    born = min(track.born for track in batch)
    near = (it for it in reaches if -LINGERS_S < it.t - born < 1 and any(is_reached(track, [it]) for track in batch))
    return min(near, key=lambda reach: abs(reach.t - born + 0.3), default=None)


def _card(hyp: CardHypothesis, track: Track, features: Features) -> Card:
    return Card(track, features, hyp.price(**features))


def _as_twin(hyp: CardHypothesis, card: Card, taken: Sequence[Card]) -> Card:
    """It must be another card than each of those that are `taken`."""
    pairs = (sorted((card.track, other.track), key=lambda track: track.born) for other in taken)
    twins = (_card(hyp, card.track, card.features | _apart(hyp.belief, *pair)) for pair in pairs)
    return max(twins, key=lambda twin: twin.cost, default=card)


def _features(belief: Belief, track: Track) -> Features:
    others = [other for other in belief.shown if other.face != track.face and gap(track, other.at) < STACKED]
    is_buried = any(_lands_on(other, track) for other in others)
    better = (other for other in others if other.piece.confidence > track.piece.confidence)
    return {
        "card": 1,
        "card_brief": 1 - min(track.rest / LAID_S, 1),
        "card_read_once": track.readings == 1,
        "card_held": _may_be_held(track),
        "card_buried": is_buried,
        "card_illegible": min(-math.log(track.piece.confidence + 0.01), 2),
        "card_misread": any(could_be_one(track.piece, other.piece) for other in better),
        "card_covered": not track.was_clear,
        "card_unreached": reach_to([track], belief.reaches) is None,
        "card_under_discards": not track.was_clear and on_discards(belief, track),
    }


def _apart(belief: Belief, first: Track, second: Track) -> Features:
    """The signs that two tracks with one face are two cards."""
    distance, are_laid = gap(first, second.at), not (_may_be_held(first) or _may_be_held(second))
    are_together = first.seen >= second.born and distance > (SAME_PLACE if are_laid else STACKED)
    on_top = [it for it in belief.shown if it.face != first.face and _lands_on(it, first) and it.born < second.born]
    on_one_pile = distance < STACKED and second.was_clear and second.born > first.born + 0.4
    is_elsewhere = distance > 2 * HEAP and not on_discards(belief, second)
    return {
        "twin": 1,
        "twin_together": are_together,
        "twin_laid": are_laid,
        "twin_buried": bool(on_top) and not are_together and (on_one_pile or distance > STACKED),
        "twin_on_top": on_one_pile and first.was_clear and first.seen >= second.born,
        "twin_elsewhere": is_elsewhere and not are_together and not _may_be_held(first),
        "twin_to_pile": not are_together and distance > STACKED and not first.lies,
        "twin_moved_along": not are_together and distance > HEAP and _moved_along(belief, first, second),
    }


def _moved_along(belief: Belief, first: Track, second: Track) -> bool:
    """Whether another face lay beside each, as when a hand is picked up and laid down elsewhere."""
    ours, theirs = (
        {it.face for it in belief.shown if gap(track, it.at) < PILE_RADIUS and it.born <= track.seen <= it.seen + 1}
        for track in (first, second)
    )
    return bool(ours & theirs - {first.face, None})


def _lands_on(top: Track, track: Track) -> bool:
    is_next = track.born + 0.4 < top.born < track.seen + LINGERS_S
    return top.was_clear and top.piece.face is not None and is_next and gap(track, top.at) < STACKED


def _may_be_held(track: Track) -> bool:
    return track.rest < LAID_S and (track.is_gripped or not track.lies)
