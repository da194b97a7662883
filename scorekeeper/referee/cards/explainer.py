"""The decoder for card games: it extends each hypothesis by the likeliest readings of a view's tracks and reaches."""

from collections import Counter
from collections.abc import Hashable, Iterator

from scorekeeper.actions import AsItLies, Count, Draw, Entry, Show
from scorekeeper.events import Notice
from scorekeeper.phrases import tr
from scorekeeper.referee.action_log import RECENT, ActionLog
from scorekeeper.referee.beam import prune
from scorekeeper.referee.cards import gaps, piles, play_on, privacy, questions, rounds, scoring, seating, sides
from scorekeeper.referee.cards.belief import Belief, CardHypothesis, last_laid
from scorekeeper.referee.cards.habits import Habits
from scorekeeper.referee.cards.piles import Observation
from scorekeeper.referee.explainer import Beam, Features, Hypothesis, PendingQuestion
from scorekeeper.referee.weights import Weights
from scorekeeper.rules import Foul
from scorekeeper.setup import Setup
from scorekeeper.views import View

PLAIN = 3.0  # a view that costs less than this needs no second, wider search
FAR_FETCHED = 25.0  # the cost that is assumed when the first search finds nothing
MIRRORED = 3.0  # the cost of the picture being mirrored, so that play goes anticlockwise
MIRROR_VIEWS = 50  # a mirror is considered for this many views
SEATING_VIEWS = 120  # after this many views, the seats stay as they were found
NO_DRAW_PILE = Notice(
    "no-draw-pile", tr("I can’t see the draw pile. Put it beside the discards, and I can count cards.")
)


class CardExplainer:
    width = 8

    def __init__(self, weights: Weights, slack: float, *, live: bool) -> None:
        self.weights, self._live, self._slack = weights, live, slack

    def begin(self, log: ActionLog) -> Belief:
        state, finds_seats = log.state, not log.setup.seats and not log.length
        given = frozenset(player for player in log.setup.players if state.out) - {*state.uncounted}
        habits, variances = Habits.at(seating.bearings(log.setup)), (0.0,) * len(log.setup.players)
        return Belief(habits, () if finds_seats else None, variances=variances, given=given)

    def explain(self, beam: Beam[Belief], view: View) -> Iterator[CardHypothesis]:
        if (history := beam[0].belief.history) is None:
            yield from self.extended(beam, view)
            return
        history, setup = (*history, view), beam[0].log.setup
        found = seating.seated(setup, history, named=setup.players != setup.seats)
        hyps = self.extended(beam, view) if found == setup and found.players else beam
        strained = not hyps or hyps[0].score > beam[0].score + MIRRORED
        if found != setup or (strained and len(history) < MIRROR_VIEWS and len(setup.seats) > 2):
            replayed = self._replayed(found, history, beam[0].score)
            hyps = replayed if replayed and replayed[0].log.setup != setup else hyps
        kept = history if len(history) < SEATING_VIEWS or not found.players else None
        for hyp in hyps:
            yield hyp.with_belief(hyp.belief._replace(history=kept and kept[-SEATING_VIEWS:]))

    def extended(self, beam: Beam[Belief], view: View) -> list[CardHypothesis]:
        """Most views have a plain explanation, so the far-fetched ones are tried only when there is none."""
        obs = Observation(view, beam[0].weight(view))
        hyps = self._within(beam, obs, beam[0].score + self._slack + PLAIN)
        best = min((hyp.score for hyp in hyps), default=beam[0].score + FAR_FETCHED)
        if best > beam[0].score + PLAIN:
            hyps = self._within(beam, obs, best + self._slack)
        return self._distinct(hyps)

    def _within(self, beam: Beam[Belief], obs: Observation, ceiling: float) -> list[CardHypothesis]:
        hyps: list[CardHypothesis] = []
        for hyp in beam:
            if hyp.score < ceiling:
                hyps += rounds.explain(hyp, obs, ceiling)
                ceiling = min([ceiling, *(hyp.score + self._slack for hyp in hyps)])
        return [hyp for hyp in hyps if hyp.score < ceiling]

    def _distinct(self, hyps: list[CardHypothesis]) -> list[CardHypothesis]:
        """Hypotheses that agree on what comes next, and on who has fouled of late, will fare alike."""
        kept: dict[Hashable, CardHypothesis] = {}
        for hyp in sorted(hyps, key=lambda hyp: hyp.score):
            state = hyp.log.state
            upcoming = state.after(state.turn) if state.turn and state.drew else state.turn
            game = (
                state.line,
                upcoming,
                state.direction,
                state.debts,
                state.out,
                state.retired,
                state.opened,
                state.ledger.played,
            )
            kept.setdefault((game, self.merge_key(hyp.belief), _accused(hyp.log)), hyp)
        return [*kept.values()]

    def _replayed(self, setup: Setup, views: tuple[View, ...], score: float) -> list[CardHypothesis]:
        """The game so far for these seats, whichever way round fits, starting level with the best hypothesis."""
        replays = []
        for seated in seating.either_way_round(setup):
            log = ActionLog.begin(seated)
            cost = MIRRORED * seating.is_mirrored(seated)
            beam: Beam[Belief] = [Hypothesis(log, self.begin(log), cost, weights=self.weights)]
            for view in views[:-1]:
                beam = prune(self.extended(beam, view) or beam, self.merge_key, view.t, self.width).beam
            if hyps := self.extended(beam, views[-1]):
                replays.append((hyps, score - beam[0].score))
        hyps, lead = min(replays, key=lambda replay: replay[0][0].score, default=([], 0.0))
        return [hyp.plus(lead) for hyp in hyps]

    def as_it_lies(self, hypothesis: CardHypothesis, view: View) -> Iterator[CardHypothesis]:
        log, belief = hypothesis.log, hypothesis.belief
        if log.setup.players and (top := gaps.top_of(belief, sides.with_backs(hypothesis, Observation(view)))):
            taken = log.then(Entry(AsItLies((top.piece.face,)), view.t, where=top.piece.center))
            seen = piles.with_top(belief.for_next_round(), top, ()).without_counts()
            yield hypothesis.then(taken, seen._replace(adrift=gaps.ADRIFT_PLAYS))

    def apply_correction(self, hypothesis: CardHypothesis, log: ActionLog) -> Belief:
        """What a person says of a card or a hand stands, whatever the camera goes on to read."""
        belief, before, after = hypothesis.belief._replace(history=None), last_laid(hypothesis.log), last_laid(log)
        ours, theirs = (laid and laid[1] for laid in (before, after))
        if theirs != ours:
            added = bool(before and after and after[0] > before[0] and theirs and ours and theirs.t != ours.t)
            pile = () if added else belief.pile
            belief = belief._replace(pile=pile, is_named=bool(pile), waiting_reaches=(), waiting_card=None)
        fork = log.shared_length(hypothesis.log)
        match log.since(fork)[-1:]:
            case [Entry(Draw(count=count))] if log.length > hypothesis.log.length:
                belief = belief._replace(more_reaches=count)  # its reaches may be yet to come
        if not log.state.out:
            return belief._replace(given=frozenset())
        changed = {*log.since(fork)} ^ {*hypothesis.log.since(fork)}
        given = {entry.action.player for entry in changed if isinstance(entry.action, Show | Count)}
        return belief._replace(given=belief.given | given)

    def merge_key(self, belief: Belief) -> Hashable:
        waiting = bool(belief.waiting_reaches), belief.waiting_card is not None, bool(belief.more_reaches)
        return waiting, belief.is_cleared, belief.pile and belief.pile[-1].id

    def foul_odds(self, best: CardHypothesis, foul: Foul) -> Features:
        """Whatever could make a fair play look like a foul is a hypothesis of its own."""
        return {"card_foul": 1}

    def questions(self, beam: Beam[Belief], view: View) -> Iterator[PendingQuestion[Belief]]:
        return questions.questions(beam, view, self)

    def notices(self, best: CardHypothesis, view: View) -> Iterator[Notice]:
        if self._live and best.log.state.opened and not best.log.state.out and not best.belief.sees_draws:
            yield NO_DRAW_PILE

    def finish(self, hypothesis: CardHypothesis) -> CardHypothesis:
        """A recording is likelier to stop after a round than in the middle of one."""
        state = hypothesis.log.state
        if state.places and not state.out and not hypothesis.log.agreed:
            played_out = play_on.played_out(hypothesis, hypothesis.t)
            return min(played_out, hypothesis.pay(abandoned=1), key=lambda hyp: hyp.score)
        return scoring.closed(hypothesis).pay(abandoned=0.5 * (not state.out))

    def has_open_hands(self, best: CardHypothesis) -> bool:
        return privacy.is_showing_hands(best)

    def open_span(self, before: CardHypothesis, beam: Beam[Belief]) -> tuple[float, float] | None:
        return privacy.open_span(before, beam)

    def public(self, best: CardHypothesis, view: View) -> View:
        return privacy.public(best, view)

    def redacted(self, beam: Beam[Belief], view: View) -> View:
        return privacy.redacted(beam, view)


def _accused(log: ActionLog) -> frozenset[tuple[str, int]]:
    recent = log.backwards(log.length - RECENT)
    return frozenset(Counter(foul.player for _, _, foul in recent if foul).items())
