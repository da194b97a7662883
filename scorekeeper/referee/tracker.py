"""Follows each piece from view to view, and tells those that lie on the table from those in a hand.

`vision/watch.py` has left out what is plainly held or moving, so every die that arrives here lies.

No hand keeps a card as still as a table does. So a card lies unless it has been seen to shift, and one that was found
among a player's fingers lies once it has kept its pose for a moment. Only lying cards leave here with their faces,
until a round is over and `held_between` is asked for the rest.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import NamedTuple

from scorekeeper import seats
from scorekeeper.faces import Face
from scorekeeper.referee.jolts import Jolt, camera_jolt
from scorekeeper.referee.matching import cheapest_pairs
from scorekeeper.referee.senses import LEGIBLE, SURE_READING
from scorekeeper.views import Piece, Track, View

Tolerance = tuple[float, float]  # by which two readings of one piece may differ: in its own size, and in degrees

SAME_FACE, ILLEGIBLE = (0.35, 50.0), (0.15, 20.0)  # for a covered card, which is placed by one corner
JITTERS_KEPT = 30
HELD_MEMORY_S = 60.0  # which is long enough for a table of losers to count their cards
JITTER_MARGIN = 3.0  # times their median, which one reading in 500 exceeds


class PieceKind(NamedTuple):
    """Distances are in the piece's own size."""

    symmetry: float  # the degrees by which it can be turned, and look the same
    tolerance: Tolerance  # with nothing on top of it
    shift: float  # by which two readings may always differ while it lies; twice that if it is covered
    on_top: float  # within which a later piece hides an earlier one

    def apart(self, one: Piece, other: Piece, tolerance: Tolerance | None = None) -> float:
        """Under 1 if the two poses are the same."""
        distance, degrees = tolerance or self.tolerance
        turn = seats.apart(one.angle, other.angle, self.symmetry)
        return max(_gap(one, other) / distance, turn / degrees)

    def is_under(self, track: Track, top: Track) -> bool:
        return top.born > track.born and not top.piece.face_down and _gap(track.piece, top.piece) < self.on_top


CARD = PieceKind(symmetry=180, tolerance=(0.11, 10.0), shift=0.014, on_top=0.3)
DIE = PieceKind(symmetry=90, tolerance=(0.25, 15.0), shift=math.inf, on_top=0.0)  # a die in a hand does not show


class _Followed(NamedTuple):
    track: Track  # with its odds, whether or not it lies
    weight: float  # of the readings in those odds
    anchor: Piece  # where it last came to rest
    anchored: float  # and when
    clear: Piece | None  # its last reading with nothing on top of it

    def moved(self, jolt: Jolt) -> "_Followed":
        track, clear = replace(self.track, piece=jolt.of(self.track.piece)), self.clear and jolt.of(self.clear)
        return self._replace(track=track, anchor=jolt.of(self.anchor), clear=clear)


@dataclass(frozen=True, slots=True)
class Tracker:
    """Immutable, so that a view which cannot be explained leaves no trace."""

    kind: PieceKind
    settle_s: tuple[float, float] = (0.2, 1.5)  # for which a card must rest to lie: if it has just landed, and at most
    memory_s: float = 20.0  # for which a piece that does not show is remembered
    followed: tuple[_Followed, ...] = ()
    next_id: int = 0
    jitters: tuple[float, ...] = ()  # by which this camera's readings of a lying piece have differed of late
    held: tuple[Track, ...] = ()  # the legible cards of late that did not lie, each as it was last seen

    def after(self, view: View) -> tuple["Tracker", View]:
        """The tracker after `view`, and the view with tracks for its pieces. One that has tracks is a replay."""
        if view.tracks is not None:
            return self._with([_resumed(track) for track in view.tracks]), view
        kind = self.kind
        pieces = _distinct(kind, (*view.pieces, *view.gripped))
        known = [one for one in self.followed if view.t - one.track.seen < self.memory_s]
        lying = [
            one.track.piece for one in known if one.track.lies and not (one.track.misses or one.track.piece.covered)
        ]
        if jolt := camera_jolt(lying, view.pieces, kind.tolerance[0]):
            known = [one.moved(jolt) for one in known]
        tops = [one.track for one in known if one.clear and one.track.lies]
        distances = (
            (_distance(kind, one, piece, view, is_buried), i, j)
            for i, one in enumerate(known)
            for is_buried in [any(kind.is_under(one.track, top) for top in tops)]
            for j, piece in enumerate(pieces)
        )
        pairs = cheapest_pairs(distances, 1.0)
        matched = [(known[i], pieces[j]) for i, j in pairs.items()]
        jitters = (*self.jitters, *_jitter(matched, view))[-JITTERS_KEPT:]
        # More slack lets held cards pass for lying ones, so only a camera whose usual reading exceeds it gets more.
        jitter = median(jitters or [0.0])
        slack = (JITTER_MARGIN * jitter if jitter > kind.shift else kind.shift) + _sway(matched)
        followed = [
            self._seen_again(one, pieces[pairs[i]], view, slack) if i in pairs else _missed(one, view)
            for i, one in enumerate(known)
        ]
        for j, piece in enumerate(pieces):
            if j not in pairs.values():
                followed.append(_begun(self.next_id + j, piece, view, _returns(kind, piece, known, pairs)))
        staying = (one for one in followed if not _has_gone(kind, one.track, followed))
        followed = [_laid_if_covered(kind, one, followed, view.t) for one in staying]
        tracks = tuple(one.track if one.track.lies else faceless(one.track) for one in followed)
        held = {track.id: track for track in self.held if view.t - track.seen < HELD_MEMORY_S}
        held |= {one.track.id: one.track for one in followed if not one.track.lies and one.track.piece.face}
        tracker = replace(self._with(followed), jitters=jitters, held=tuple(held.values()))
        return tracker, replace(view, pieces=(), gripped=(), tracks=tracks)

    def held_between(self, start: float, end: float) -> tuple[Track, ...]:
        return tuple(track for track in self.held if start < track.seen <= end)

    def _with(self, followed: list[_Followed]) -> "Tracker":
        next_id = max([self.next_id, *(one.track.id + 1 for one in followed)])
        return replace(self, followed=tuple(followed), next_id=next_id)

    def _seen_again(self, one: _Followed, piece: Piece, view: View, slack: float) -> _Followed:
        old, t = one.track, view.t
        comparable = piece.covered == one.anchor.covered
        shifted = comparable and _gap(one.anchor, piece) > slack * (1 + piece.covered)
        anchored = t if shifted else one.anchored
        soonest, latest = self.settle_s
        # The longer a card has kept shifting, the longer it must keep still.
        needed = min(soonest + anchored - old.born, latest)
        if piece in view.gripped:
            needed = needed if one.clear or not piece.covered else min(2.5 * needed, latest)
        elif old.is_gripped:  # the people mask has let go of it
            needed = soonest
        elif one.clear is None and not piece.covered:  # as likely a twin on top of it, which has never shifted
            needed = 0
        lies = (old.lies and not shifted) or t - anchored >= needed
        odds, weight = _fused(old.piece.odds, one.weight, piece)
        clear = one.clear if piece.covered else piece
        track = replace(
            old,
            piece=_reading(clear or piece, odds, covered=piece.covered),
            seen=t,
            readings=old.readings + 1,
            misses=0,
            lies=lies,
            is_gripped=old.is_gripped and piece in view.gripped,
            was_clear=clear is not None,
            rest=max(old.rest, t - anchored),
        )
        came_clear = old.piece.covered and not piece.covered
        if lies and (came_clear or track.face != old.face or old.new_at is None):
            track = replace(track, new_at=t, returns=old.returns or (old.new_at is not None and old.was_clear))
        return _Followed(track, weight, piece if shifted or not comparable else one.anchor, anchored, clear)


def faceless(track: Track) -> Track:
    return replace(track, piece=replace(track.piece, odds={}, face=None, symbol=None, colour=None))


def could_be_one(one: Piece, other: Piece) -> bool:
    """Whether either offers the other's likeliest face. A 6 and a 9 differ only in which way up they are."""
    if min(one.confidence, other.confidence) < LEGIBLE / 2:
        return one.colour is None or other.colour in (None, one.colour)
    ours, theirs = (max(piece.odds, key=piece.odds.__getitem__) for piece in (one, other))
    upside_down = ours.colour == theirs.colour and {ours.symbol, theirs.symbol} == {"6", "9"}
    return upside_down or max(one.odds.get(theirs, 0), other.odds.get(ours, 0)) > 0.02


def _distinct(kind: PieceKind, pieces: Iterable[Piece]) -> list[Piece]:
    """The eye may report a card twice, from marks that it could not pair."""
    kept: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: (piece.covered, -piece.confidence)):
        if not any(kind.apart(piece, other) < 1 and could_be_one(piece, other) for other in kept):
            kept.append(piece)
    return kept


def _distance(kind: PieceKind, one: _Followed, piece: Piece, view: View, is_buried: bool) -> float:
    """The cost of matching, which is under 1 for a match. An uncovered piece where this one lies buried is new."""
    known = one.track.piece
    gap = _gap(known, piece)
    if gap > SAME_FACE[0] or known.face_down != piece.face_down:
        return math.inf
    if piece.face_down:
        return gap / SAME_FACE[0]
    is_unlike = not could_be_one(known, piece)
    can_be_covered = kind.on_top > 0  # and then another face in the same pose is another piece
    if is_unlike and (can_be_covered or not _is_misread(one.track, piece, view)):
        return math.inf
    if one.clear and not piece.covered:
        apart = kind.apart(one.clear, piece)
        return math.inf if is_buried or apart > 1 - 0.6 * is_unlike else (apart + is_unlike) / 2
    legible = min(known.confidence, piece.confidence) >= LEGIBLE / 2
    return kind.apart(known, piece, SAME_FACE if legible else ILLEGIBLE) * 0.8 + 0.2 * (not legible)


def _is_misread(track: Track, piece: Piece, view: View) -> bool:
    """Whether another face in the same pose is likelier a misread than a change: one is unsure, or nothing stirred."""
    is_stirred = not view.stirred or any(box.holds(piece.center, piece.size / 2) for box in view.stirred)
    return not track.misses and not (is_stirred and min(track.piece.confidence, piece.confidence) >= SURE_READING)


def _gap(one: Piece, other: Piece) -> float:
    return math.dist(one.center, other.center) / (one.size or 1.0)


def _sway(pairs: Sequence[tuple[_Followed, Piece]]) -> float:
    """The camera's sway: the least shift of any uncovered piece."""
    shifts = [_gap(one.anchor, piece) for one, piece in pairs if one.track.rest and not piece.covered]
    return min(shifts) if len(shifts) > 1 else 0.0


def _jitter(pairs: Sequence[tuple[_Followed, Piece]], view: View) -> list[float]:
    """The noise in positions, measured on the most central uncovered piece, since nobody holds one there."""
    middle = (view.size[0] / 2, view.size[1] / 2)
    clear = [(one.clear, piece) for one, piece in pairs if one.clear and not piece.covered and piece in view.pieces]
    return [_gap(*pair) for pair in sorted(clear, key=lambda pair: math.dist(pair[1].center, middle))[:1]]


def _fused(odds: Mapping[Face, float], weight: float, piece: Piece) -> tuple[dict[Face, float], float]:
    """A card that lies still is misread alike each time, so readings are averaged, and the plainest count most."""
    own = (piece.confidence**4 + 1e-3) * (0.2 if piece.covered else 1.0)
    share = own / (weight + own)
    fused = {face: (1 - share) * odds.get(face, 0) + share * piece.odds.get(face, 0) for face in {**odds, **piece.odds}}
    return {face: round(chance, 4) for face, chance in fused.items() if chance > 1e-3}, weight + own


def _reading(pose: Piece, odds: Mapping[Face, float], *, covered: bool) -> Piece:
    face = next((face for face, chance in odds.items() if chance >= LEGIBLE), None)
    return replace(pose, odds=odds, face=face, colour=face.colour if face else pose.colour, covered=covered)


def _returns(kind: PieceKind, piece: Piece, known: Sequence[_Followed], pairs: Mapping[int, int]) -> bool:
    """Whether `piece` may be a card that lay there before: showing again, or shoved aside."""
    face = max(piece.odds, key=piece.odds.__getitem__, default=None)
    for index, one in enumerate(known):
        old = one.track
        if (
            face
            and old.face == face
            and old.piece.confidence > LEGIBLE / 2
            and old.new_at is not None
            and _gap(old.piece, piece) < 1
        ):
            has_vanished = index not in pairs and not old.misses
            if piece.covered or has_vanished or kind.apart(old.piece, piece) <= 1:
                return True
    return False


def _begun(number: int, piece: Piece, view: View, returns: bool) -> _Followed:
    odds, weight = _fused({}, 0.0, piece)
    lies = piece not in view.gripped
    reading = _reading(piece, odds, covered=piece.covered)
    track = Track(number, reading, view.t, view.t, view.t if lies else None, lies=lies, returns=returns)
    track = replace(track, was_clear=not piece.covered, is_gripped=not lies)
    return _Followed(track, weight, piece, view.t, None if piece.covered else piece)


def _resumed(track: Track) -> _Followed:
    piece = track.piece
    return _Followed(track, _fused({}, 0.0, piece)[1], piece, track.seen - track.rest, None if piece.covered else piece)


def _missed(one: _Followed, view: View) -> _Followed:
    track = one.track
    is_hidden = any(box.holds(track.piece.center, 0.15 * track.piece.size) for box in view.hidden)
    return one if is_hidden else one._replace(track=replace(track, misses=track.misses + 1))


def _laid_if_covered(kind: PieceKind, one: _Followed, followed: Sequence[_Followed], t: float) -> _Followed:
    """A card that is covered before it has settled counts as lying if the card on top of it does."""
    track = one.track
    if track.lies or not one.clear or track.seen == t or one.anchored > track.born:
        return one
    is_laid = any(top.track.lies and top.track.new_at == t and kind.is_under(track, top.track) for top in followed)
    return one._replace(track=replace(track, lies=True)) if is_laid and t - track.seen < 2 else one


def _has_gone(kind: PieceKind, track: Track, followed: Sequence[_Followed]) -> bool:
    """Its place has been in view for some time, with no card there that might hide it."""
    if track.misses < (3 if track.lies else 8):
        return False
    showing = (one.track for one in followed if one.track.lies and not one.track.misses)
    return not track.lies or not any(_gap(track.piece, other.piece) < 2 * kind.on_top for other in showing)
