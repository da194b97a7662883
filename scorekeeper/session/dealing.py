"""Waits for a deal on a table where other things may lie: the last round's cards, or those of a lesson."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from scorekeeper.actions import Play, Starter
from scorekeeper.session.game import Game
from scorekeeper.session.table_game import Seen
from scorekeeper.setup import Setup
from scorekeeper.views import Piece, Point, View

PLAYS_TO_CONFIRM = 2  # on a table that holds more than a fresh deal
MOST_VIEWS = 120  # after so many with no round, it starts afresh
SAME_PLACE = 0.5  # piece sizes
BESIDE = 2.2  # card heights between the two piles


class DealFinder:
    """A referee of its own follows the table, and begins again whenever the table is cleared. Nothing is stored."""

    def __init__(self, setup: Setup, *, has_leftovers: bool) -> None:
        """With `has_leftovers`, what lies in the first view is known to be there for another reason than a deal."""
        self.has_leftovers = has_leftovers
        self._setup = setup
        self._leftovers: list[Piece] | None = None
        self._seen: list[Seen] = []
        self._first_pieces: list[Piece] = []  # face up, in the first of those views that had any
        self._begin_again()

    def see(self, seen: Seen) -> list[Seen]:
        """Once a round has begun, its views so far."""
        view = seen.view
        if self._leftovers is None:
            self._leftovers = _face_up(view) if self.has_leftovers else []
        if _is_cleared(self._leftovers, view) or _is_cleared(self._pile(), view) or len(self._seen) >= MOST_VIEWS:
            self._begin_again()
        self._leftovers = [piece for piece in self._leftovers if still_lies(piece, view)]
        self.has_leftovers = bool(self._leftovers)
        self._first_pieces = self._first_pieces or _face_up(view)
        self._seen.append(seen)
        self._trial.see(view if self._seen[1:] else replace(view, blind=0.0))
        if self._plays() < PLAYS_TO_CONFIRM and not self._is_freshly_dealt(view):
            return []
        first, *later = self._seen
        return [first._replace(view=replace(first.view, blind=0.0)), *later]  # nothing of this round was missed

    def under_way(self) -> list[Seen]:
        """The views so far, if they show a round whose starter nobody was seen to turn."""
        state, view = self._trial.state, self._seen[-1].view
        starter = next((entry for entry in self._trial.log if isinstance(entry.action, Starter)), None)
        if not (starter and starter.where):
            return self._seen if state.line else []
        backs = (piece for piece in view.pieces if piece.face_down)
        by_a_draw_pile = any(math.dist(back.center, starter.where) < BESIDE * back.size for back in backs)
        is_a_pile = state.opened or by_a_draw_pile or self._setup.spec.open_hands
        return self._seen if is_a_pile and not self._was_turned(starter.t, starter.where) else []

    def _was_turned(self, t: float | None, where: Point) -> bool:
        """Whether the place was bare in the view before. A camera that is only being aimed shares no piece with it."""
        for (before, _), (view, _) in pairwise(self._seen):
            if view.t == t and view.pieces and not view.blind:
                place = Piece(where, max(piece.size for piece in view.pieces))
                is_one_table = view.reaches or any(_is_near(old, new) for old in before.pieces for new in view.pieces)
                was_taken = any(_is_near(place, piece) for piece in before.pieces if not piece.face_down)
                return bool(is_one_table) and not was_taken
        return False

    def _begin_again(self) -> None:
        self._trial = Game(self._setup, watched=True)
        self._seen, self._first_pieces = [], []

    def _pile(self) -> list[Piece]:
        """Where its referee last saw a piece laid. Until it says, all that it began with."""
        laid = (entry.where for entry in reversed(self._trial.log) if isinstance(entry.action, Play | Starter))
        where = next(laid, None)
        return [Piece(where, self._first_pieces[0].size)] if where and self._first_pieces else self._first_pieces

    def _plays(self) -> int:
        """Cards that are gathered into a heap seldom match. Turns prove nothing, as the seats may have changed."""
        unmatched = {call.step for call in self._trial.calls if call.foul.kind == "no-match"}
        return sum(isinstance(entry.action, Play) and at not in unmatched for at, entry in enumerate(self._trial.log))

    def _is_freshly_dealt(self, view: View) -> bool:
        """A starter, and no face that the deal does not explain. With no draw pile, it may be the deck face up."""
        state = self._trial.state
        explained = sum(face is not None for faces in (state.line, *state.hands) for face in faces)
        return (
            not self.has_leftovers
            and any(isinstance(entry.action, Starter) for entry in self._trial.log)
            and len(_face_up(view)) <= explained
            and (self._setup.spec.open_hands or any(piece.face_down for piece in view.pieces))
        )


def still_lies(piece: Piece, view: View) -> bool:
    """Whether `view` shows the same face in the same place, or hides that place."""
    return _is_taken(piece, view, [other for other in view.pieces if other.face == piece.face])


def _face_up(view: View) -> list[Piece]:
    return [piece for piece in view.pieces if piece.face]


def _is_cleared(pieces: Sequence[Piece], view: View) -> bool:
    """Whether most of their places are now bare. A card that is played covers the one before, and clears nothing."""
    others = [other for other in view.pieces if not other.face_down]
    return 2 * sum(_is_taken(piece, view, others) for piece in pieces) < len(pieces)


def _is_taken(piece: Piece, view: View, others: Sequence[Piece]) -> bool:
    is_hidden = any(box.holds(piece.center) for box in view.hidden)
    return is_hidden or any(_is_near(piece, other) for other in others)


def _is_near(piece: Piece, other: Piece) -> bool:
    return math.dist(piece.center, other.center) < SAME_PLACE * piece.size
