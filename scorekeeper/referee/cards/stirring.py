"""Whether an arm can have come from a seat, when no reach shows that it did.

An arm that is not recognised still stirs the picture, all the way from the edge to a pile. A sleeve of the table's
own colour may not, so once a move has had to be assumed against this sign, it no longer counts at that table.
"""

from collections.abc import Iterator
from functools import lru_cache

from scorekeeper import seats
from scorekeeper.referee.cards.belief import Belief, Stir
from scorekeeper.views import Box

# In card heights.
MARGIN = 0.15  # by which an arm may stray from the straight way
THROW = 1.5  # that a card may fly, too fast to be seen
LEAST_GAP, CLEAR_GAP = 0.25, 0.75  # of the way that lay still


def kept_from_stock(belief: Belief, seat: int) -> float:
    """From 0 if that seat may have drawn since the last move, to 1 if nothing came from there."""
    draws = belief.habits.draws  # until they are seen there, another back may have been taken for the draw pile
    return _kept_from(belief, seat, belief.stock, 0) if draws.seen > draws.missed else 0.0


def kept_from_discards(belief: Belief, seat: int) -> float:
    return _kept_from(belief, seat, belief.discards, THROW)


def _kept_from(belief: Belief, seat: int, pile: complex | None, short: float) -> float:
    if pile is None or belief.habits.has_unseen_arms or not belief.stirs or belief.stirs[0].t > belief.last_move:
        return 0.0
    stirs = tuple(stir for stir in belief.stirs if stir.t > belief.last_move)
    gap = _gap(stirs, pile, belief.habits.bearings[seat], belief.height, short) if stirs else 0
    return min(max((gap - LEAST_GAP) / (CLEAR_GAP - LEAST_GAP), 0.0), 1.0)


@lru_cache(64)  # most hypotheses agree on where the piles and the seats are
def _gap(stirs: tuple[Stir, ...], pile: complex, bearing: float, height: float, short: float) -> float:
    """How much of the way lay still, from `short` of the pile to the picture's edge."""
    shoulder = complex(*seats.edge_point(bearing, stirs[-1].size))
    spans = sorted(span for stir in stirs for span in _spans(stir.boxes, pile, shoulder, MARGIN * height))
    length, gap, reached = abs(shoulder - pile) / height, 0.0, short
    for start, end in (*spans, (1.0, 1.0)):
        gap, reached = gap + max(start * length - reached, 0), max(reached, end * length)
    return gap


def _spans(boxes: tuple[Box, ...], start: complex, end: complex, margin: float) -> Iterator[tuple[float, float]]:
    """The parts of a line that lie in `boxes`, as shares of its length."""
    across, down = (end - start).real or 1e-9, (end - start).imag or 1e-9
    (x0, x1), (y0, y1) = sorted((start.real, end.real)), sorted((start.imag, end.imag))
    for left, top, right, bottom in boxes:
        if left - margin < x1 and right + margin > x0 and top - margin < y1 and bottom + margin > y0:
            xs = (left - margin - start.real) / across, (right + margin - start.real) / across
            ys = (top - margin - start.imag) / down, (bottom + margin - start.imag) / down
            if (enters := max(min(xs), min(ys), 0)) < (leaves := min(max(xs), max(ys), 1)):
                yield enters, leaves
