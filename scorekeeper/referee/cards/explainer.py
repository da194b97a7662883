"""The card game's part in the search."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

from scorekeeper.actions import AsItLies, Count, Draw, Entry, Show
from scorekeeper.events import Notice
from scorekeeper.referee.beam import NEAR, prune
from scorekeeper.referee.cards import endings, piles, questions, rounds, seating
from scorekeeper.referee.cards.belief import Belief, Way, last_laid
from scorekeeper.referee.cards.card import Card
from scorekeeper.referee.explainer import Beam, Doubt, Hypothesis
from scorekeeper.referee.tale import Tale
from scorekeeper.rules import Foul
from scorekeeper.setup import Setup
from scorekeeper.views import View

SLACK = 8.0  # by which a way may trail the best
PLAIN = 1.0
FAR_FETCHED = 12.0
FRESH = 3  # entries
MIRRORED = 3.0  # play goes anticlockwise in the picture
MIRROR_VIEWS = 50  # within which that shows
SEATING_VIEWS = 120  # after which the seats stay as they were found
NO_DRAW_PILE = Notice("no-draw-pile", "I can’t see the draw pile. Put it beside the discards, and I can count cards.")


class CardExplainer:
    def __init__(self, *, live: bool = False) -> None:
        self._live = live

    def begin(self, tale: Tale) -> Belief:
        finds_seats = not tale.setup.seats and not tale.length
        told = frozenset(player for player in tale.setup.players if tale.state.out) - {*tale.state.uncounted}
        return Belief(seating.bearings(tale.setup), told=told, history=() if finds_seats else None)

    def explain(self, beam: Beam[Belief], view: View) -> Iterator[Way]:
        if (history := beam[0].belief.history) is None:
            yield from self._extended(beam, view)
            return
        history, setup = (*history, view), beam[0].tale.setup
        found = seating.seated(setup, history, named=setup.players != setup.seats)
        ways = self._extended(beam, view) if found == setup and found.players else beam
        strained = not ways or ways[0].score > beam[0].score + MIRRORED
        if found != setup or (strained and len(history) < MIRROR_VIEWS and len(setup.seats) > 2):
            retold = self._retold(found, history, beam[0].score)
            ways = retold if retold and retold[0].tale.setup != setup else ways
        kept = history if len(history) < SEATING_VIEWS or not found.players else None
        for way in ways:
            yield way.then(way.tale, way.belief._replace(history=kept and kept[-SEATING_VIEWS:]))

    def _retold(self, setup: Setup, views: tuple[View, ...], score: float) -> list[Way]:
        """The game so far for these seats, whichever way round fits. It starts level with the telling it replaces."""
        tellings = []
        for seated in seating.either_way_round(setup):
            tale = Tale.begin(seated)
            beam: Beam[Belief] = [Hypothesis(tale, self.begin(tale), MIRRORED * seating.is_mirrored(seated))]
            for view in views[:-1]:
                beam = prune(self._extended(beam, view) or beam, self.gist).beam
            if ways := self._extended(beam, views[-1]):
                tellings.append((ways, score - beam[0].score))
        ways, lead = min(tellings, key=lambda telling: telling[0][0].score, default=([], 0.0))
        return [way.then(way.tale, way.belief, lead) for way in ways]

    def _extended(self, beam: Beam[Belief], view: View) -> list[Way]:
        """Most views have a plain explanation, so the far-fetched ones are tried only when there is none."""
        ways = self._within(beam, view, beam[0].score + SLACK + PLAIN)
        best = min((way.score for way in ways), default=beam[0].score + FAR_FETCHED)
        if best > beam[0].score + PLAIN:
            ways = self._within(beam, view, best + SLACK)
        return _distinct(ways)

    def _within(self, beam: Beam[Belief], view: View, ceiling: float) -> list[Way]:
        ways: list[Way] = []
        for way in beam:
            if way.score < ceiling:
                belief = piles.with_stock(way.belief, view)._replace(uncounted=(), unseen_penalty=None)
                ways += rounds.explain(way.then(way.tale, belief), piles.look(belief, view)._replace(ceiling=ceiling))
                ceiling = min([ceiling, *(way.score + SLACK for way in ways)])
        return [way for way in ways if way.score < ceiling]

    def as_it_lies(self, hypothesis: Way, view: View) -> Iterator[Way]:
        tale, belief = hypothesis.tale, hypothesis.belief
        if not piles.look(belief, view).pile:
            belief = piles.found_discard(belief, view, piles.look(belief, view).loose) or belief
        for top, cost in piles.look(belief, view).tops() if tale.setup.players else ():
            card = Card.seen(top, view.t)
            taken = tale.then(Entry(AsItLies((card.face,)), view.t, where=top.center))
            yield hypothesis.then(taken, piles.with_top(belief, top)._replace(pile=(card,), sizes_known=False), cost)

    def adopt(self, hypothesis: Way, tale: Tale) -> Belief:
        """What a person says of a card or a hand stands, whatever the camera goes on to read."""
        belief, before, after = hypothesis.belief._replace(history=None), last_laid(hypothesis.tale), last_laid(tale)
        ours, theirs = (laid and laid[1] for laid in (before, after))
        if theirs != ours and belief.pile:
            added = bool(before and after and after[0] > before[0] and theirs and ours and theirs.t != ours.t)
            pile = () if added else (*belief.pile[:-1], belief.pile[-1]._replace(told=True))
            belief = belief._replace(pile=pile, waiting=())
        fork = tale.fork(hypothesis.tale)
        match tale.since(fork)[-1:]:
            case [Entry(Draw(count=count))] if tale.length > hypothesis.tale.length:
                belief = belief._replace(spare=count)  # its reaches may be yet to come
        if not tale.state.out:
            return belief._replace(told=frozenset())
        changed = {*tale.since(fork)} ^ {*hypothesis.tale.since(fork)}
        told = {entry.action.player for entry in changed if isinstance(entry.action, Show | Count)}
        return belief._replace(told=belief.told | told)

    def gist(self, belief: Belief) -> Hashable:
        return bool(belief.waiting), belief.cleared, belief.discard is None, belief.pile and belief.pile[-1].center

    def misgives(self, best: Way, foul: Foul) -> bool:
        return foul.kind == "out-of-turn" and not best.tale.setup.seats  # whose arm it was is only a guess

    def doubts(self, beam: Beam[Belief], view: View) -> Iterator[Doubt[Belief]]:
        return questions.doubts(beam, view, self)

    def notices(self, best: Way, view: View) -> Iterator[Notice]:
        if self._live and best.tale.state.opened and best.belief.stock is None and not best.belief.trust:
            yield NO_DRAW_PILE

    def conclude(self, hypothesis: Way) -> Way:
        return endings.closed(hypothesis, 0.0)

    def public(self, best: Way, view: View) -> View:
        if best.tale.state.out and not best.belief.cleared:
            return view
        shown = (piece for piece in view.pieces if piece.face_down or piles.on_pile(best.belief, piece))
        return replace(view, pieces=tuple(shown))


def _distinct(ways: list[Way]) -> list[Way]:
    """Ways that agree on what comes next will fare alike, so only one that differs on a foul is worth its place."""
    leaders: dict[Hashable, Way] = {}
    kept = []
    for way in sorted(ways, key=lambda way: way.score):
        state, belief = way.tale.state, way.belief
        upcoming = state.after(state.turn) if state.turn and state.drew else state.turn
        table = (belief.waiting, belief.cleared, belief.discard is None, belief.pile and belief.pile[-1].center)
        leader = leaders.setdefault((state.line, upcoming, state.direction, state.debts, state.out, table), way)
        if leader is way or (way.score < leader.score + NEAR and _differs_on_a_foul(way.tale, leader.tale)):
            kept.append(way)
    return kept


def _differs_on_a_foul(tale: Tale, leader: Tale) -> bool:
    """Whether it spares one of the leader's, or holds a fresh one that a take-back or an answer may yet bear out."""
    fork = tale.fork(leader)
    fresh = _accused(tale, max(fork, tale.length - FRESH))
    return bool(_accused(leader, fork) - _accused(tale, fork) or fresh - _accused(leader, fork))


def _accused(tale: Tale, start: int) -> Counter[str]:
    return Counter(foul.player for _, _, foul in tale.backwards(start) if foul)
