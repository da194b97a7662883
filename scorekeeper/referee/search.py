"""The referee for either game: a beam of hypotheses, extended by each view and corrected by people."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Generic

from scorekeeper.actions import AsItLies, Entry
from scorekeeper.errors import UnorefError
from scorekeeper.events import Answer, Dropped, Event, Habit, Logged, Notice, Question, Word
from scorekeeper.faces import FACES, GameKind
from scorekeeper.referee.beam import Pruned, near, prune
from scorekeeper.referee.doubts import doubted_plays
from scorekeeper.referee.edits import Edit
from scorekeeper.referee.explainer import NO_HABIT, Beam, Belief, Doubt, Explainer, Hypothesis
from scorekeeper.referee.minutes import Minutes, Misgivings
from scorekeeper.referee.tale import Tale
from scorekeeper.setup import Setup
from scorekeeper.views import View

LOST = 22.0  # the price of taking the table as it lies, which is tried once a view costs half as much to explain
MEMORY = 400  # views and words for which a question stays open
TAKEN_AS_IT_LIES = Notice("as-it-lies", "I could not follow that, so I have taken the table as it lies.")

Step = Callable[[Beam[Belief]], Pruned[Belief]]


@dataclass(slots=True)
class Open(Generic[Belief]):
    """A question that was asked, and what a late answer needs to replay the game."""

    doubt: Doubt[Belief]
    beam: Beam[Belief]  # when the doubt was last raised
    steps: list[Step[Belief]]  # all that has happened since


class Search(Generic[Belief]):
    def __init__(self, explainer: Explainer[Belief], setup: Setup, log: Iterable[Entry] = ()) -> None:
        tale = Tale.begin(setup, log)
        self._explainer = explainer
        self._beam: Beam[Belief] = [Hypothesis(tale, explainer.begin(tale))]
        self._minutes = Minutes(tale)
        self._view: View | None = None
        self._raised: dict[str, Doubt[Belief]] = {}  # by the last view
        self._open: dict[str, Open[Belief]] = {}
        self._closed: set[str] = set()  # asked once, so not again while it is still raised
        self._advised: set[str] = set()

    @property
    def setup(self) -> Setup:
        """With the players, seats and habits that were found out."""
        return self._beam[0].tale.setup

    def see(self, view: View) -> list[Event]:
        self._view = view
        return [*self._take(partial(self._explained, view)), *self._ask(view), *self._advise(view)]

    def hear(self, word: Word) -> list[Event]:
        if isinstance(word, Answer):
            return self._answer(word)
        if isinstance(word, Logged):
            return self._edit(word)
        return self._take_table()

    def finish(self) -> list[Event]:
        events = self._take(lambda beam: self._pruned(map(self._explainer.conclude, beam)))
        return [*events, *self._ask(self._view, last=True)] if self._view else events

    def public(self, view: View) -> View:
        return self._explainer.public(self._beam[0], view)

    def _take(self, step: Step[Belief]) -> list[Event]:
        for question in self._open.values():
            question.steps.append(step)
        return self._publish(step(self._beam))

    def _publish(self, pruned: Pruned[Belief]) -> list[Event]:
        self._beam = pruned.beam
        written = len(self._minutes.entries)
        rivals, lost = ([rival.tale for rival in group] for group in (near(self._beam), pruned.lost))
        best = self._beam[0]
        logged = self._minutes.follow(best.tale, Misgivings(rivals, lost, partial(self._explainer.misgives, best)))
        if not logged:
            return []
        news = logged.entries[max(0, written - logged.start) :] or logged.entries[-1:]
        return [logged, TAKEN_AS_IT_LIES] if any(isinstance(entry.action, AsItLies) for entry in news) else [logged]

    def _pruned(self, candidates: Iterable[Hypothesis[Belief]]) -> Pruned[Belief]:
        return prune(candidates, self._explainer.gist)

    def _explained(self, view: View, beam: Beam[Belief]) -> Pruned[Belief]:
        candidates = list(self._explainer.explain(beam, view))
        if all(candidate.score > beam[0].score + LOST / 2 for candidate in candidates):
            candidates += [way.then(way.tale, way.belief, LOST) for way in self._explainer.as_it_lies(beam[0], view)]
        return self._pruned(candidates) if candidates else Pruned(beam, ())

    def _take_table(self) -> list[Event]:
        dropped: list[Event] = [Dropped(name) for name in self._open]
        self._closed |= {*self._open, *self._raised}
        self._open.clear()
        ways = list(self._explainer.as_it_lies(self._beam[0], self._view)) if self._view else []
        taken = Pruned(self._pruned(ways or self._beam[:1]).beam, near(self._beam))
        return [*dropped, *(event for event in self._publish(taken) if event is not TAKEN_AS_IT_LIES)]

    def _edit(self, change: Logged) -> list[Event]:
        edit = Edit.of(change, self._minutes.entries)
        self._minutes.amend(change)
        log = tuple(self._minutes.entries)

        def step(beam: Beam[Belief]) -> Pruned[Belief]:
            fitting = [(way, tale) for way in beam if (tale := edit.applied(way.tale))]
            fitting = fitting or [(beam[0], Tale.begin(beam[0].tale.setup, log))]
            # A person's foul costs nothing, or a rival in which it is legal would take the lead.
            edited = [
                way.then(tale, self._explainer.adopt(way, tale), way.tale.cost - tale.cost) for way, tale in fitting
            ]
            self._minutes.uphold(edited[0].tale, edit.added)
            return Pruned(edited, ())

        return [event for event in self._take(step) if event is not TAKEN_AS_IT_LIES]

    def _answer(self, answer: Answer) -> list[Event]:
        if answer.question not in self._open:
            return []
        asked = self._open[answer.question]
        _check(answer.value, asked.doubt.question, self.setup.game)
        del self._open[answer.question]
        self._closed.add(answer.question)

        def step(beam: Beam[Belief]) -> Pruned[Belief]:
            agreeing = [way for hypothesis in beam if (way := asked.doubt.resolve(hypothesis, answer.value))]
            return Pruned(self._pruned(agreeing).beam if agreeing else beam, ())

        habit, charge = asked.doubt.habit, asked.doubt.charge
        if charge and answer.value == charge[0]:
            self._minutes.confirm(charge)
        habits: list[Event] = [Habit(habit, answer.value)] if habit and answer.value != NO_HABIT else []
        return [*habits, *self._publish(self._replay(asked, step))]

    def _replay(self, asked: Open[Belief], answer: Step[Belief]) -> Pruned[Belief]:
        """Go back to where the question was open, and on from its answer. Other open questions move along."""
        for other in self._open.values():
            if len(other.steps) >= len(asked.steps):
                other.steps.insert(len(other.steps) - len(asked.steps), answer)
        pruned = answer(asked.beam)
        for done, step in enumerate(asked.steps, start=1):
            pruned = step(pruned.beam)
            for other in self._open.values():
                if len(other.steps) == len(asked.steps) - done:
                    other.beam = pruned.beam
        return pruned

    def _ask(self, view: View, *, last: bool = False) -> list[Event]:
        doubts = chain(self._explainer.doubts(self._beam, view), doubted_plays(self._beam, self._explainer))
        before, self._raised = self._raised, {}
        for doubt in doubts:
            if not (doubt.charge and self._minutes.has_called(doubt.charge)):
                self._raised.setdefault(doubt.question.id, doubt)
        self._closed &= {*before, *self._raised}
        events: list[Event] = []
        for name, asked in list(self._open.items()):
            if name in self._raised:
                self._open[name] = Open(self._raised[name], self._beam, [])
            elif not asked.doubt.lasting or len(asked.steps) > MEMORY:
                del self._open[name]
                events.append(Dropped(name))
        for name, doubt in self._raised.items():
            if name not in self._open and name not in self._closed and (last or doubt.urgent or name in before):
                self._open[name] = Open(doubt, self._beam, [])
                events.append(doubt.question)
                if not doubt.lasting:
                    break  # its answer may settle the rest
        return events

    def _advise(self, view: View) -> list[Event]:
        notices = list(self._explainer.notices(self._beam[0], view))
        before, self._advised = self._advised, {notice.kind for notice in notices}
        return [notice for notice in notices if notice.kind not in before]


def _check(value: str, question: Question, game: GameKind) -> None:
    offered = any(value == choice.value for choice in question.choices)
    a_face = question.kind == "face" and value in map(str, FACES[game])
    points = question.kind == "points" and value.isascii() and value.isdigit() and len(value) <= 4
    if not (offered or a_face or points):
        raise UnorefError(f"{value!r} does not answer “{question.text}”")
