"""What only a person can say about a card game."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.actions import Count, Draw, Entry, NewRound, Play
from scorekeeper.events import Choice, Question
from scorekeeper.faces import FACES, Face
from scorekeeper.referee.beam import near
from scorekeeper.referee.cards.belief import Belief, Uncounted, Way, last_laid
from scorekeeper.referee.doubts import was_it_a_foul, which_face
from scorekeeper.referee.explainer import Beam, Doubt, Explainer
from scorekeeper.views import View

OFFERED = 3  # faces
SUSPICIOUS = 2.0  # a rival within this of the best has its foul asked about
RECENT = 6  # entries


def doubts(beam: Beam[Belief], view: View, explainer: Explainer[Belief]) -> Iterator[Doubt[Belief]]:
    best = beam[0]
    yield from _unknown_card(best, view, explainer)
    yield from (_points(loser, view.t) for loser in best.belief.uncounted)
    if (entry := best.belief.unseen_penalty) and isinstance(entry.action, Draw):
        yield _drew(entry, entry.action)
    if best.tale.setup.seats:
        yield from _suspicions(beam)


def _suspicions(beam: Beam[Belief]) -> Iterator[Doubt[Belief]]:
    """Fouls that are too close to call. The next play settles most of them, so the question waits for it."""
    best = beam[0].tale
    for tale in (best, *(rival.tale for rival in near(beam, SUSPICIOUS))):
        start = max(tale.length - RECENT, 0 if tale is best else tale.fork(best))
        for _, entry, foul in tale.backwards(start):
            if foul and isinstance(entry.action, Play):
                yield replace(was_it_a_foul(entry, foul), urgent=False)


def _unknown_card(best: Way, view: View, explainer: Explainer[Belief]) -> Iterator[Doubt[Belief]]:
    """A card that lay in plain view and could not be read is most likely a Dare in a print that we never saw."""
    laid = last_laid(best.tale)
    if not laid or not best.belief.pile:
        return
    entry, piece = laid[1], best.belief.pile[-1].piece
    if isinstance(entry.action, Play) and entry.action.face is None and entry.where and entry.t == view.t:
        dare = Face(piece.colour, "dare")
        likely = sorted(piece.odds, key=lambda face: -piece.odds[face])
        offered = tuple(dict.fromkeys(face for face in (dare, *likely) if face in FACES["dare"]))[:OFFERED]
        if piece.face is None:
            yield replace(which_face(entry, offered, explainer), urgent=True, lasting=True)


def _points(loser: Uncounted, t: float) -> Doubt[Belief]:
    def resolve(way: Way, answer: str) -> Way:
        entries = way.tale.backwards()
        later = [at for at, entry, _ in entries if isinstance(entry.action, NewRound) and (entry.t or 0) > loser.t]
        count = Entry(Count(loser.player, int(answer)), t)
        if later:
            return way.then(way.tale.rewritten(later[-1], count, replacing=0), way.belief)
        if not way.tale.state.out:
            return way  # in this telling the round goes on, and its hands are yet to be counted
        return way.then(way.tale.then(count), way.belief._replace(told=way.belief.told | {loser.player}))

    choices = () if loser.guess is None else (Choice(str(loser.guess), f"{loser.guess} points"),)
    text = f"How many points were left in {loser.player}’s hand?"
    question = Question(f"points-{loser.t:.2f}-{loser.player}", "points", text, choices, t, loser.where, loser.player)
    return Doubt(question, resolve, urgent=True, lasting=True)


def _drew(entry: Entry, draw: Draw) -> Doubt[Belief]:
    def resolve(way: Way, answer: str) -> Way | None:
        index = way.tale.find(entry)
        if answer == "yes":
            return way
        if index is None:
            return None
        tale = way.tale.rewritten(index)
        return way.then(tale, way.belief, way.tale.cost - tale.cost)

    choices = (Choice("yes", "Yes"), Choice("no", "No"))
    text = f"Did {draw.player} draw {draw.count}?"
    question = Question(f"draw-{entry.t or 0:.2f}", "draw", text, choices, entry.t or 0.0, player=draw.player)
    return Doubt(question, resolve, urgent=True, lasting=True)
