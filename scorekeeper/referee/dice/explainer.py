"""UNO Dice, for the search."""

from collections.abc import Hashable, Iterable, Iterator

from scorekeeper.events import Notice
from scorekeeper.referee.dice import costs
from scorekeeper.referee.dice.belief import Belief, Dice, Loose, Table, point
from scorekeeper.referee.dice.departures import all_dice, gathered, illegible, is_poorly_seen, undone
from scorekeeper.referee.dice.follow import Candidates, Follower
from scorekeeper.referee.dice.habits import habit_doubts
from scorekeeper.referee.dice.last_die import last_die_doubts
from scorekeeper.referee.dice.leftovers import leftover_doubts
from scorekeeper.referee.dice.opening import Opening
from scorekeeper.referee.dice.reconcile import reconciled
from scorekeeper.referee.dice.scene import Scene
from scorekeeper.referee.dice.suspicions import is_far_fetched, suspicions
from scorekeeper.referee.explainer import Beam, Doubt, Hypothesis
from scorekeeper.referee.tale import Tale
from scorekeeper.rules import Foul
from scorekeeper.views import Box, View

BLACKOUT = 5.0  # no die at all is seen, and yet the round goes on
ENDS_WITH_ROUND = -2.0  # a recording is likelier to stop after a round than just before its last play
ENDS_UNROLLED = 1.0  # more, if the loser has drawn and is yet to roll
LINE_STILL_THERE = 10.0  # the dice were gathered, and yet some lie in a row
PLAIN = 3.5  # a view that costs less to explain by the next actions needs no other explanation
RETAKEN = 8.0  # the table is taken as it lies, after the dice have failed to add up in two views running
EDGE_WARNING = Notice("edge", "The line is nearing the edge of the picture. Slide it back towards the middle.")
TEACH_ME = Notice("illegible", "I can hardly read these dice. Try more light, or open Teach and show me your set.")
MOSTLY_ILLEGIBLE = 6  # dice
ROOM_NEEDED = 2  # dice that must still fit in front of the line


class DiceExplainer:
    def __init__(self, *, live: bool = False) -> None:
        self._live = live

    def begin(self, tale: Tale) -> Belief:
        return Loose()

    def explain(self, beam: Beam[Belief], view: View) -> Iterable[Hypothesis[Belief]]:
        scene, candidates = Scene(view), Candidates()
        opening = Opening(scene)
        for before in beam:
            if before.score + costs.DEALT > candidates.bound:
                break
            if isinstance(before.belief, Loose):
                candidates.add(*opening.explain(before, before.belief))
            else:
                self._explain_table(before, before.belief, scene, opening, candidates)
        # Every hypothesis pays for new faces. The search is to judge the rest when it asks whether we are lost.
        unavoidable = costs.NEW_FACE * _fresh(beam[0].belief, scene)
        return [found.then(found.tale, found.belief, -unavoidable) for found in candidates.found]

    def _explain_table(
        self, before: Hypothesis[Belief], table: Table, scene: Scene, opening: Opening, candidates: Candidates
    ) -> None:
        if scene.sights:
            Follower(before, table, scene, live=self._live).explain(candidates)
        else:
            candidates.add(_blacked_out(before, table, scene))
        plain = before.score + PLAIN + costs.SAME_FACE * _fresh(table, scene)
        if scene.sights and not before.behind and (candidates.best > plain or before.tale.foul):
            for earlier in undone(before, table, scene):
                if isinstance(earlier.belief, Table):
                    Follower(earlier, earlier.belief, scene, live=self._live).explain(candidates)
        for over in gathered(before, table, scene):
            least = over.score + costs.NEW_FACE * _fresh(table, scene) + costs.DEALT * (len(table.line) < 3)
            if least < candidates.bound and isinstance(over.belief, Loose):
                unlikely = LINE_STILL_THERE * opening.shows_line()
                candidates.add(*opening.explain(over.then(over.tale, over.belief, unlikely), over.belief))
        if table.trouble > 1 and not all(die.missed for die in table.line):
            cost = RETAKEN + costs.NEW_FACE * _fresh(table, scene)
            candidates.add(*opening.as_it_lies(before.then(before.tale, table, cost), all_dice(table)))

    def as_it_lies(self, hypothesis: Hypothesis[Belief], view: View) -> Iterable[Hypothesis[Belief]]:
        return Opening(Scene(view)).as_it_lies(hypothesis, _dice(hypothesis.belief))

    def adopt(self, hypothesis: Hypothesis[Belief], tale: Tale) -> Belief:
        belief = hypothesis.belief
        if isinstance(belief, Loose):
            return belief if tale.state.hands == hypothesis.tale.state.hands else belief._replace(leftovers=())
        if not tale.state.line:
            return Loose(all_dice(belief), belief.homes)
        return reconciled(belief, tale)

    def gist(self, belief: Belief) -> Hashable:
        if isinstance(belief, Loose):
            return None
        return tuple(die.at for die in belief.line), sum(die.knocked for die in all_dice(belief))

    def misgives(self, best: Hypothesis[Belief], foul: Foul) -> bool:
        poorly_seen = isinstance(best.belief, Table) and is_poorly_seen(foul, best.belief, best.tale)
        return poorly_seen or is_far_fetched(foul, best.tale)

    def doubts(self, beam: Beam[Belief], view: View) -> Iterator[Doubt[Belief]]:
        if self._live:
            yield from habit_doubts(beam[0].tale)
        yield from leftover_doubts(beam[0], view.t)
        yield from suspicions(beam, view.t)
        yield from last_die_doubts(beam, view.t)

    def notices(self, best: Hypothesis[Belief], view: View) -> Iterator[Notice]:
        if isinstance(best.belief, Table) and not best.tale.state.out:
            places = [die.at for die in best.belief.line[-2:] if die.at is not None]
            if len(places) == 2:
                ahead = places[1] + (places[1] - places[0]) * (ROOM_NEEDED + 0.5)
                if not Box(0, 0, *view.size).holds(point(ahead)):
                    yield EDGE_WARNING
            if illegible(best.belief) >= MOSTLY_ILLEGIBLE:
                yield TEACH_ME

    def conclude(self, hypothesis: Hypothesis[Belief]) -> Hypothesis[Belief]:
        """A draw that is still owed will not be made, so the hand is scored as it lies."""
        belief = hypothesis.belief
        if isinstance(belief, Table) and hypothesis.tale.state.out:
            loose = Loose(homes=belief.homes, leftovers=max(belief.hands, key=len))
            owed = hypothesis.tale.state.owed
            return hypothesis.then(hypothesis.tale, loose, ENDS_WITH_ROUND + ENDS_UNROLLED * bool(owed and owed.begun))
        return hypothesis

    def public(self, best: Hypothesis[Belief], view: View) -> View:
        return view


def _dice(belief: Belief) -> Dice:
    return belief.dice if isinstance(belief, Loose) else all_dice(belief)


def _fresh(belief: Belief, scene: Scene) -> int:
    return len(scene.sights) - len({scene.stayed(die) for die in _dice(belief)} - {None})


def _blacked_out(before: Hypothesis[Belief], table: Table, scene: Scene) -> Hypothesis[Belief]:
    expected = all(die.missed or scene.hides(die.at) for die in table.line)
    line = tuple(die._replace(missed=True) for die in table.line)
    return before.then(before.tale, table._replace(line=line), 0.0 if expected else BLACKOUT)
