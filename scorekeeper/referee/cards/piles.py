"""Where things lie: one view's tracks, sorted once for all hypotheses, and the two piles that each believes in."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper import seats
from scorekeeper.referee.cards.belief import Belief, Stir
from scorekeeper.views import Box, Point, Reach, Track, View, point

# In card heights.
PILE_RADIUS = 0.9
OVERLAP = 0.6  # cards that are nearer than this touch
BESIDE = 3.0  # the draw pile is seldom farther than this from the discards

DRIFT = 0.35  # the share by which the discards' place follows each new card
PILE_MEMORY = 4
DRAW_MEMORY = 20  # reaches that tell where the draw pile is
STIR_MEMORY = 12  # views


class Observation:
    def __init__(self, view: View, weight: float = 1.0) -> None:
        self.view, self.t, self.weight = view, view.t, weight
        self.tracks = {track.id: track for track in view.tracks or ()}
        showing = [track for track in self.tracks.values() if track.seen == view.t]
        self.face_up = [track for track in showing if not track.piece.face_down]
        self.new = [track for track in self.face_up if track.new_at == view.t]
        self.backs = [track for track in showing if track.piece.face_down]
        is_known = view.stirred and not view.blind
        self.stir = Stir(view.t, view.size, (*view.stirred, *view.hidden) if is_known else (Box(0, 0, *view.size),))
        self.turned: frozenset[int] = frozenset()  # those of the backs that are faces of the side which is down
        self._with_backs: dict[frozenset[int], Observation] = {}

    def with_backs(self, backs: frozenset[int]) -> "Observation":
        """With the tracks of those ids face down. Most hypotheses agree on them."""
        if not backs:
            return self
        if backs not in self._with_backs:
            tracks = (
                replace(it, piece=replace(it.piece, face_down=True)) if it.id in backs else it
                for it in self.tracks.values()
            )
            self._with_backs[backs] = Observation(replace(self.view, tracks=tuple(tracks)), self.weight)
            self._with_backs[backs].turned = backs
        return self._with_backs[backs]

    def shows(self, track: Track) -> Track | None:
        """That card as this view has it, if it does."""
        now = self.tracks.get(track.id)
        return now if now and now.seen == self.t else None

    def hides(self, at: complex, margin: float) -> bool:
        return _touch(self.view.hidden, at, margin)

    def stirred(self, at: complex, margin: float) -> bool:
        return _touch((*self.view.stirred, *self.view.hidden), at, margin)

    def bearing(self, at: Point) -> float:
        return seats.bearing_of(at, self.view.size)

    def centrality(self, at: complex) -> float:
        """1 in the middle of the picture, where piles lie, falling to 0 at its edge, where cards are held."""
        outwards = max(abs(2 * part / length - 1) for part, length in zip(point(at), self.view.size, strict=True))
        return min(max((0.85 - outwards) / 0.3, 0.0), 1.0)

    def neighbours(self, track: Track) -> list[Track]:
        return [other for other in self.face_up if other is not track and gap(track, other.at) < OVERLAP]


def gap(track: Track, at: complex) -> float:
    return abs(track.at - at) / track.piece.size


def nearness(at: complex, pile: complex | None, height: float, radius: float = PILE_RADIUS) -> float:
    """1 on the pile, a half at its rim, and soon 0 beyond that."""
    return 0.0 if pile is None else 1 / (1 + (abs(at - pile) / (radius * height)) ** 4)


def is_reached(track: Track, reaches: Iterable[Reach], radius: float = PILE_RADIUS) -> bool:
    return any(gap(track, complex(*reach.tip)) < radius for reach in reaches)


def on_discards(belief: Belief, track: Track, radius: float = PILE_RADIUS) -> bool:
    if belief.discards is None:
        return False
    distance = abs(track.at - belief.discards)
    return distance < radius * belief.height and not (belief.stock and abs(track.at - belief.stock) < distance / 2)


def is_at_stock(belief: Belief, track: Track) -> bool:
    return belief.stock is not None and gap(track, belief.stock) < OVERLAP / 2


def is_thrown_in(belief: Belief, obs: Observation) -> bool:
    """Whether cards lie face down on the discards."""
    return any(on_discards(belief, back, OVERLAP) and not back.piece.covered for back in obs.backs)


def gone(belief: Belief, obs: Observation) -> float:
    """1 if both piles have gone, and a half if the discards have and the draw pile's place is hidden."""
    is_hidden = belief.stock is not None and obs.hides(belief.stock, OVERLAP * belief.height)
    return (belief.is_cleared and not obs.backs) / (1 + is_hidden)


def with_top(belief: Belief, top: Track, beneath: Sequence[Track]) -> Belief:
    """A card that lies far from the discards has taken them with it, even to where the draw pile seemed to be."""
    was = belief.discards if belief.discards is not None and on_discards(belief, top, 1.3) else top.at
    return belief._replace(
        discards=was + DRIFT * (top.at - was),
        stock=None if belief.bare_views and is_at_stock(belief, top) else belief.stock,
        height=belief.height + (DRIFT if beneath else 1) * (top.piece.size - belief.height),
        pile=(*beneath, top)[-PILE_MEMORY:],
        is_named=False,
        bare_views=0,
    )


def observed(belief: Belief, obs: Observation) -> Belief:
    """With what this view shows of both piles, whatever was played."""
    stock, height = _stock(belief, obs), belief.height
    touched = stock is None or belief.stock_touched or obs.stirred(stock, OVERLAP / 2 * height)
    since = next((it.new_at for it in obs.backs if it.id in obs.turned and it.at == stock and it.new_at), math.inf)
    belief = belief._replace(stock=stock, stock_touched=touched and since > belief.last_move, stock_since=since)
    belief = belief._replace(stirs=(*belief.stirs, obs.stir)[-STIR_MEMORY:])
    if belief.discards is None or obs.hides(belief.discards, 0.2 * height):
        return belief
    if any(map(obs.shows, belief.pile)):
        return belief._replace(bare_views=0)
    if any(on_discards(belief, track) for track in (*obs.face_up, *obs.backs)):
        return belief
    was_swept = stock is None or any(
        nearness(complex(*arm.tip), belief.discards, height) > 0.5 for arm in obs.view.reaches
    )
    return belief._replace(bare_views=belief.bare_views + 1 + was_swept)


def _stock(belief: Belief, obs: Observation) -> complex | None:
    """The back near the discards that hands go to. Dealt heaps are backs too, and so may a tablecloth seem."""
    anchor = belief.discards if belief.discards is not None else complex(*obs.view.size) / 2
    old, reaches = belief.stock, (*belief.reaches, *obs.view.reaches)[-DRAW_MEMORY:]

    def visits(back: Track) -> int:
        return sum(is_reached(back, [reach], OVERLAP / 2) for reach in reaches)

    def may_be_stock(back: Track) -> bool:
        if old is not None and gap(back, old) < OVERLAP:
            return True
        is_placed = obs.centrality(back.at) > 0.5 and gap(back, anchor) < BESIDE + visits(back)
        is_in_a_fan = sum(gap(back, other.at) < OVERLAP for other in obs.backs) > 2
        return back.lies and is_placed and not is_in_a_fan and not on_discards(belief, back, OVERLAP)

    def unlikeliness(back: Track) -> float:
        return gap(back, anchor) + 2 * back.piece.covered + back.misses - min(visits(back), 4)

    # A track outlasts the views in which an arm hides it.
    backs = [track for track in obs.tracks.values() if track.piece.face_down and may_be_stock(track)]
    if best := min(backs, key=unlikeliness, default=None):
        return best.at
    was_used = belief.habits.draws.seen > 0 and not belief.is_cleared
    return old if old is not None and (was_used or obs.hides(old, 0)) else None


def _touch(boxes: Iterable[Box], at: complex, margin: float) -> bool:
    place = point(at)
    return any(box.holds(place, margin) for box in boxes)
