"""The decoder for games of dice: it extends each hypothesis by the likeliest readings of a view's tracks."""

from collections.abc import Hashable, Iterable, Iterator

from scorekeeper.events import Notice
from scorekeeper.phrases import tr
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.referee.beam import Candidates
from scorekeeper.referee.dice import doubt, play, questions
from scorekeeper.referee.dice.belief import Belief, DiceHypothesis
from scorekeeper.referee.dice.habit import habit_questions
from scorekeeper.referee.dice.observation import Observation
from scorekeeper.referee.dice.reconcile import reconciled
from scorekeeper.referee.dice.rounds import Rounds
from scorekeeper.referee.dice.seating import usual_homes
from scorekeeper.referee.explainer import Beam, Features, PendingQuestion
from scorekeeper.referee.weights import Weights
from scorekeeper.rules import Foul
from scorekeeper.views import Box, View, point

EDGE_WARNING = Notice("edge", tr("The line is nearing the edge of the picture. Slide it back towards the middle."))
TEACH_ME = Notice("illegible", tr("I can hardly read these dice. Try more light, or open Teach and show me your set."))
MOSTLY_ILLEGIBLE = 6  # with this many dice hard to read, the page advises more light
ROOM_NEEDED = 2  # dice that must still fit in front of the line


class DiceExplainer:
    width = 6

    def __init__(self, weights: Weights, slack: float, *, live: bool) -> None:
        self.weights, self._live, self._slack = weights, live, slack

    def begin(self, log: ActionLog) -> Belief:
        return reconciled(Belief(), log) if log.state.line and not log.state.scored else Belief()

    def explain(self, beam: Beam[Belief], view: View) -> Iterable[DiceHypothesis]:
        obs, found = self._observed(beam[0], view), Candidates[Belief](self._slack)
        follower, finder = play.Follower(obs, found, live=self._live), Rounds(obs)
        for before in (self._placed(hyp, obs) for hyp in beam if hyp.score < found.ceiling):
            if not before.belief.line:
                found.add(
                    *finder.between(before.pay(picked_up=obs.weight * any(it.misses == 1 for it in obs.remembered)))
                )
                continue
            for start in (before, *play.taken_back(before, obs)):
                if start.belief.line and start.score < found.ceiling:
                    follower.follow(start)
            found.add(*finder.afresh(before, found.ceiling))
        # New faces cost every hypothesis the same, so they are no sign that the game has been lost track of.
        unavoidable = beam[0].price(new_face=sum(track.born == view.t for track in obs.tracks.values()))
        return [hyp.plus(-unavoidable) for hyp in found.kept()]

    def _observed(self, best: DiceHypothesis, view: View) -> Observation:
        return Observation(view, best.belief.plane, self.weights, best.weight(view))

    def _placed(self, hyp: DiceHypothesis, obs: Observation) -> DiceHypothesis:
        """A round that is known only from its log has its hands where such seats usually keep them."""
        belief, setup = hyp.belief._replace(plane=obs.plane), hyp.log.setup
        if belief.line and not belief.homes:
            belief = (
                belief._replace(homes=usual_homes(setup, obs.view.size)) if setup.seats else Belief(plane=obs.plane)
            )
        return hyp.with_belief(belief)

    def as_it_lies(self, hypothesis: DiceHypothesis, view: View) -> Iterable[DiceHypothesis]:
        obs = self._observed(hypothesis, view)
        return Rounds(obs).as_it_lies(self._placed(hypothesis, obs))

    def apply_correction(self, hypothesis: DiceHypothesis, log: ActionLog) -> Belief:
        belief, state = hypothesis.belief, log.state
        if belief.line and state.line:
            return reconciled(belief, log, by_a_person=True)
        if belief.line:
            return Belief(homes=belief.homes, plane=belief.plane)
        return belief if state.hands == hypothesis.log.state.hands else belief._replace(hands=((), ()))

    def merge_key(self, belief: Belief) -> Hashable:
        line = tuple(die.track and die.track.id for die in belief.line)
        return line, sum(die.knocked for die in belief.dice), belief.adrift

    def foul_odds(self, best: DiceHypothesis, foul: Foul) -> Features:
        return doubt.features(best, foul)

    def questions(self, beam: Beam[Belief], view: View) -> Iterator[PendingQuestion[Belief]]:
        if self._live:
            yield from habit_questions(beam[0].log)
        yield from questions.questions(beam, view, self)

    def notices(self, best: DiceHypothesis, view: View) -> Iterator[Notice]:
        if best.belief.line and not best.log.state.out:
            places = [die.track.at for die in best.belief.line[-2:] if die.track]
            if len(places) == 2:
                ahead = places[1] + (places[1] - places[0]) * (ROOM_NEEDED + 0.5)
                if not Box(0, 0, *view.size).holds(point(ahead)):
                    yield EDGE_WARNING
            if doubt.poorly_read(best.belief) >= MOSTLY_ILLEGIBLE:
                yield TEACH_ME

    def finish(self, hypothesis: DiceHypothesis) -> DiceHypothesis:
        """A draw that is still owed will not be made, so the hand is scored as it lies."""
        belief, state = hypothesis.belief, hypothesis.log.state
        if not state.out:
            return hypothesis.pay(stopped_in_play=bool(belief.line))
        return hypothesis.with_belief(belief._replace(line=())).pay(
            stopped_unrolled=bool(state.owed and state.owed.begun)
        )

    def has_open_hands(self, best: DiceHypothesis) -> bool:
        return True

    def open_span(self, before: DiceHypothesis, beam: Beam[Belief]) -> None:
        """A die in a hand does not show."""

    def public(self, best: DiceHypothesis, view: View) -> View:
        return view

    def redacted(self, beam: Beam[Belief], view: View) -> View:
        return view
