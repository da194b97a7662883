"""What only a person can say about a card game."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.actions import Draw, Entry, Play
from scorekeeper.events import Choice, Question
from scorekeeper.faces import FACES, NEWER_WILDS, WILD_DARE, Face, in_every_colour
from scorekeeper.phrases import tr
from scorekeeper.referee.action_log import RECENT
from scorekeeper.referee.beam import near
from scorekeeper.referee.cards import play_on
from scorekeeper.referee.cards.belief import Belief, CardHypothesis, last_laid
from scorekeeper.referee.explainer import Beam, Explainer, PendingQuestion
from scorekeeper.referee.questions import was_it_a_foul, which_face
from scorekeeper.referee.scores import last_round, points_question
from scorekeeper.referee.senses import LEGIBLE
from scorekeeper.rules import State
from scorekeeper.views import Piece, View, point

SUSPICIOUS = 1.2  # a rival within this of the best, so about one chance in four, has its foul asked about
OFFERED = 3  # how many faces a question offers
RARE = (*in_every_colour(WILD_DARE.symbol), WILD_DARE, *NEWER_WILDS)


def questions(beam: Beam[Belief], view: View, explainer: Explainer[Belief]) -> Iterator[PendingQuestion[Belief]]:
    best = beam[0]
    if best.log.agreed:
        yield from play_on.offers(best.log, view.t)
        return
    yield from _unknown_card(best, view, explainer)
    ended = best.log if best.log.state.out else last_round(best.log)
    for player, where in best.belief.unsure if ended else ():
        pending = points_question(ended or best.log, player, view.t, explainer, None if where is None else point(where))
        is_past = ended is not best.log  # until the next round, the hand may yet be shown
        yield replace(pending, lasting=is_past, urgent=is_past or best.belief.is_cleared)
    if (entry := best.belief.unseen_penalty) and isinstance(entry.action, Draw):
        yield _drew(entry, entry.action)
    if best.log.setup.seats:
        yield from _foul_questions(beam)


def _foul_questions(beam: Beam[Belief]) -> Iterator[PendingQuestion[Belief]]:
    """Fouls that are too close to call. The next play settles most of them, so the question waits for it."""
    best = beam[0].log
    for log in (best, *(rival.log.as_agreed for rival in near(beam, SUSPICIOUS))):
        start = max(log.length - RECENT, 0 if log is best else log.shared_length(best))
        for _, entry, foul in log.backwards(start):
            if foul and isinstance(entry.action, Play):
                yield replace(was_it_a_foul(entry, foul), urgent=False)


def _unknown_card(best: CardHypothesis, view: View, explainer: Explainer[Belief]) -> Iterator[PendingQuestion[Belief]]:
    """A card that lay in plain view and could not be read is asked about at once.

    One that is like no known face at all may be taken for a play only when the next card comes.
    """
    log = best.log
    for track in reversed(best.belief.pile[-2:]):
        if not (laid := last_laid(log)):
            return
        log, entry, piece = log.until(laid[0]), laid[1], track.piece
        if isinstance(entry.action, Play) and piece.face is None and entry.where:
            guess, is_new = entry.action.face, entry.t == view.t and track is best.belief.pile[-1]
            is_unread = guess is None or (guess.is_wild and piece.confidence < LEGIBLE)
            if is_unread and (is_new or (track.was_clear and not (guess or piece.odds))):
                asked = which_face(entry, _offered(log.state, piece, guess), explainer)
                yield replace(asked, urgent=True, lasting=True)


def _offered(state: State, piece: Piece, guess: Face | None) -> tuple[Face, ...]:
    """The faces whose prints differ most: a Dare or a newer wild, or those that an edition adds to plain UNO's."""
    spec, likely = state.setup.spec, sorted(piece.odds, key=lambda face: -piece.odds[face])
    rare = [face for face in state.faces_up if face not in FACES["dare"]] if spec.is_other_edition else RARE
    if piece.colour is None and all(face.is_wild or piece.odds[face] < 0.2 for face in likely):
        return tuple(dict.fromkeys(filter(None, (guess, *(face for face in rare if face.is_wild)))))
    alike = [face for face in rare if face.colour == piece.colour and not face.is_number]
    faces = (*(alike if piece.colour else alike[:1]), *likely)
    return tuple(dict.fromkeys(face for face in faces if face in spec.readable_faces))[
        : OFFERED + spec.is_other_edition
    ]


def _drew(entry: Entry, draw: Draw) -> PendingQuestion[Belief]:
    def resolve(hyp: CardHypothesis, answer: str) -> CardHypothesis | None:
        index = hyp.log.find(entry)
        if answer == "yes":
            return hyp
        if index is None:
            return None
        log = hyp.log.rewritten(index)
        return hyp.then(log, hyp.belief, hyp.log.cost - log.cost)

    choices = (Choice("yes", tr("Yes")), Choice("no", tr("No")))
    text = tr("Did {player} draw {count}?", player=draw.player, count=draw.count)
    question = Question(f"draw-{entry.t or 0:.2f}", "draw", text, choices, entry.t or 0.0, player=draw.player)
    return PendingQuestion(question, resolve, urgent=True, lasting=True)
