"""Which face a card has. The reader's second guess is tried too, and so is leaving the face unknown."""

import math
from collections.abc import Iterator

from scorekeeper.faces import Face
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.referee.cards.belief import CardHypothesis, last_laid
from scorekeeper.referee.cards.piles import Observation
from scorekeeper.referee.explainer import Features
from scorekeeper.views import Track

NEVER = 0.002  # the least odds that a reading leaves for any face, and for the reader being wrong
OFFERED = 3
SECRET = 3.0  # as for a card that was read with 95%


def features(track: Track, face: Face | None) -> Features:
    piece = track.piece
    if face is None and not (piece.odds or piece.colour):  # it was kept secret, as no likely hypothesis played it
        return {"unread": 1, "unread_legible": SECRET}
    if face is None:
        return {"unread": 1, "unread_legible": -math.log(1 + NEVER - min(piece.confidence, 1))}
    return {"misread": -math.log(piece.odds.get(face, 0) + NEVER)}


def readings(hyp: CardHypothesis, track: Track) -> Iterator[tuple[Face | None, Features]]:
    """An unknown face is never a foul, so it stands for every face that the reader did not offer."""
    odds, known = track.piece.odds, hyp.log.setup.spec.faces
    offered = sorted((face for face in odds if face in known), key=lambda face: -odds[face])[:OFFERED]
    for face in (*offered, None):
        yield face, features(track, face)


def legibility(track: Track) -> float:
    """A card of an unknown print still shows its colour, or at least that it is a card."""
    return max(track.piece.confidence, 0.6 if track.piece.colour else 0.3 * (not track.piece.covered))


def with_top_reread(hyp: CardHypothesis, obs: Observation) -> Iterator[CardHypothesis]:
    """Further readings of the top card speak for its logged face or against it, and may put it right."""
    belief, face = hyp.belief, hyp.log.state.top
    old = belief.pile[-1] if belief.pile else None
    new = old and obs.shows(old)
    is_as_read = old is not None and not belief.is_named and face in (None, *old.piece.odds)
    if not (old and new and is_as_read and new.piece.odds) or new.piece.odds == old.piece.odds:
        yield hyp
        return
    hyp = hyp.with_belief(belief._replace(pile=(*belief.pile[:-1], new))).refund(**features(old, face))
    yield hyp.pay(**features(new, face))
    if new.face != face and (log := with_top_face(hyp.log, new.face)):
        yield hyp.then(log, hyp.belief).pay(**features(new, new.face))


def with_top_face(log: ActionLog, face: Face | None) -> ActionLog | None:
    """None if that would make a foul of what has been inferred since."""
    laid = last_laid(log)
    if not laid or not face or getattr(laid[1].action, "face", log.state.top) != log.state.top:
        return None
    reread = log.with_face(laid[0], face, log.state.top)
    return None if any(foul for _, _, foul in reread.backwards(laid[0] + 1)) else reread
