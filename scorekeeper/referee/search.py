"""The referee for either game: a beam of hypotheses, extended by each view and corrected by people."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Generic

from scorekeeper.actions import AsItLies, CallUno, Entry
from scorekeeper.errors import UnorefError
from scorekeeper.events import Answer, Dropped, Event, Habit, Logged, Message, Notice, Question
from scorekeeper.games import GameSpec
from scorekeeper.phrases import tr
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.referee.beam import Pruned, chances, near, prune, with_same_players
from scorekeeper.referee.edits import Edit
from scorekeeper.referee.explainer import NO_HABIT, Beam, Belief, Explainer, Hypothesis, PendingQuestion
from scorekeeper.referee.foul_caller import Alternatives, FoulCaller, FoulKey, FoulOdds, Rival
from scorekeeper.referee.questions import colour_questions, play_questions
from scorekeeper.referee.scores import score_questions
from scorekeeper.referee.senses import MISHEARD, follows_a_gap
from scorekeeper.referee.tracker import Tracker
from scorekeeper.rules import Foul
from scorekeeper.setup import Setup
from scorekeeper.views import View

LOST = 22.0  # the price of taking the table as it lies, which is tried once a view costs half as much to explain
LONGEST_OPEN = 400  # views and messages after which a lasting question that is no longer raised is dropped
TAKEN_AS_IT_LIES = Notice("as-it-lies", tr("I could not follow that, so I have taken the table as it lies."))

Step = Callable[[Beam[Belief]], Pruned[Belief]]


@dataclass(slots=True)
class OpenQuestion(Generic[Belief]):
    """A question that was asked, and what a late answer needs to replay the game."""

    pending: PendingQuestion[Belief]
    beam: Beam[Belief]  # when the question was last raised
    steps: list[Step[Belief]]  # all that has happened since


class Search(Generic[Belief]):
    def __init__(self, explainer: Explainer[Belief], tracker: Tracker, setup: Setup, entries: Iterable[Entry]) -> None:
        log = ActionLog.begin(setup, entries)
        self._explainer, self._tracker = explainer, tracker
        self._beam: Beam[Belief] = [Hypothesis(log, explainer.begin(log), weights=explainer.weights)]
        self._caller = FoulCaller(log)
        self._view: View | None = None
        self._finished = False
        self._raised: dict[str, PendingQuestion[Belief]] = {}  # by the last view
        self._since: dict[str, float] = {}  # when each of those was first raised
        self._open: dict[str, OpenQuestion[Belief]] = {}
        self._closed: set[str] = set()  # asked once, so not again while it is still raised
        self._advised: set[str] = set()

    @property
    def setup(self) -> Setup:
        """With the players, seats and habits that were found out."""
        return self._beam[0].log.as_agreed.setup

    @property
    def last_view(self) -> View | None:
        return self._view

    @property
    def odds(self) -> Mapping[FoulKey, FoulOdds]:
        return self._caller.odds

    @property
    def hands_are_open(self) -> bool:
        return self._explainer.has_open_hands(self._beam[0])

    def see(self, view: View) -> list[Event]:
        with self._transaction():
            self._tracker, view = self._tracker.after(view)
            pruned = self._explained(view, self._beam)
            span = self._explainer.open_span(self._beam[0], pruned.beam)
            if span and (held := self._tracker.held_between(*span)):
                view = replace(view, held=held)
                pruned = self._explained(view, self._beam)
            # Nothing may rest on a face that is not stored, or a replay would differ.
            while (redacted := self._explainer.redacted(pruned.beam, view)) != view:
                view, pruned = redacted, self._explained(redacted, self._beam)
            self._view, self._finished, blind = view, False, follows_a_gap(view)
            if blind:
                self._caller.excuse_undecided()
            logged = self._take(partial(self._explained, view), pruned)
            last = self._beam[0].log.last
            retaken = logged and last and last[1].t == view.t and isinstance(last[1].action, AsItLies)
            notices = [_blind_notice(view)] if blind else [TAKEN_AS_IT_LIES] * bool(retaken)
            return [*logged, *notices, *self._ask(view), *self._advise(view)]

    def hear(self, message: Message) -> list[Event]:
        with self._transaction():
            if isinstance(message, Answer):
                return self._answer(message)
            if isinstance(message, Logged):
                return self._edit(message)
            return self._take_table()

    def finish(self) -> list[Event]:
        with self._transaction():
            events = self._take(lambda beam: self._pruned(map(self._explainer.finish, beam)))
            self._finished = True
            return [*events, *self._ask(self._view)] if self._view else events

    def public(self, view: View) -> View:
        return self._explainer.public(self._beam[0], view)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """After an exception the caller has no events, so the referee must not have moved on either."""
        before = vars(self) | {
            "_caller": self._caller.copy(),
            "_open": {name: replace(asked, steps=list(asked.steps)) for name, asked in self._open.items()},
            "_closed": set(self._closed),
        }
        try:
            yield
        except Exception:
            vars(self).update(before)
            raise

    def _take(self, step: Step[Belief], result: Pruned[Belief] | None = None) -> list[Event]:
        for question in self._open.values():
            question.steps.append(step)
        return self._publish(result or step(self._beam), seen=result is not None)

    def _publish(self, pruned: Pruned[Belief], *, seen: bool = False) -> list[Event]:
        self._beam = pruned.beam
        best, everyone = self._beam[0], [*self._beam, *pruned.dropped]
        weighed = [Rival(hyp.log.as_agreed, chance) for hyp, chance in zip(everyone, chances(everyone), strict=True)]
        rivals, dropped = weighed[1 : len(self._beam)], weighed[len(self._beam) :]

        def unforeseen(foul: Foul) -> float:
            return 1 / (1 + math.exp(best.price(**self._explainer.foul_odds(best, foul))))

        logged = self._caller.follow(
            best.log.as_agreed, Alternatives(rivals, dropped, unforeseen, best.t if seen else None)
        )
        return [logged] if logged else []

    def _pruned(self, candidates: Iterable[Hypothesis[Belief]], t: float | None = None) -> Pruned[Belief]:
        candidates = list(candidates)
        return prune(candidates, self._explainer.merge_key, candidates[0].t if t is None else t, self._explainer.width)

    def _explained(self, view: View, beam: Beam[Belief]) -> Pruned[Belief]:
        candidates = list(self._explainer.explain(beam, view))
        if all(candidate.score > beam[0].score + LOST / 2 for candidate in candidates):
            candidates += [hyp.plus(LOST) for hyp in self._explainer.as_it_lies(beam[0], view)]
        return self._pruned(candidates, view.t) if candidates else Pruned(beam, ())

    def _take_table(self) -> list[Event]:
        dropped: list[Event] = [Dropped(name) for name in self._open]
        self._closed |= {*self._open, *self._raised}
        self._open.clear()
        hyps = list(self._explainer.as_it_lies(self._beam[0], self._view)) if self._view else []
        beam = self._pruned(hyps or self._beam[:1]).beam
        taken = Pruned(beam, [rival.plus(beam[0].score - self._beam[0].score) for rival in near(self._beam)])
        return [*dropped, *self._publish(taken)]

    def _edit(self, change: Logged) -> list[Event]:
        edit = Edit.of(change, self._caller.entries)
        self._caller.amend(change)
        entries = tuple(self._caller.entries)

        def step(beam: Beam[Belief]) -> Pruned[Belief]:
            fitting = [(hyp, log) for hyp in with_same_players(beam) if (log := edit.applied(hyp.log.as_agreed))]
            fitting = fitting or [(beam[0], ActionLog.begin(beam[0].log.as_agreed.setup, entries))]
            # A person's foul costs nothing, or a rival in which it is legal would take the lead.
            edited = [
                hyp.then(log, self._explainer.apply_correction(hyp, log), hyp.log.cost - log.cost)
                for hyp, log in fitting
            ]
            self._caller.uphold(edited[0].log, edit.added)
            if any(entry.heard and isinstance(entry.action, CallUno) for entry in edit.added):
                # The ear cannot tell who spoke. It may have been the catcher, and then the penalty is no foul.
                edited = sorted([*edited, *(hyp.plus(MISHEARD) for hyp in beam)], key=lambda hyp: hyp.score)
            return Pruned(edited, ())

        return self._take(step)

    def _answer(self, answer: Answer) -> list[Event]:
        if answer.question not in self._open:
            return []
        asked = self._open[answer.question]
        _check(answer.value, asked.pending.question, self.setup.spec)
        del self._open[answer.question]
        self._closed.add(answer.question)

        def step(beam: Beam[Belief]) -> Pruned[Belief]:
            agreeing = [hyp for old in with_same_players(beam) if (hyp := asked.pending.resolve(old, answer.value))]
            return Pruned(self._pruned(agreeing).beam if agreeing else beam, ())

        habit, foul_key = asked.pending.habit, asked.pending.foul_key
        if foul_key and answer.value == foul_key[0]:
            self._caller.confirm(foul_key)
        habits: list[Event] = [Habit(habit, answer.value)] if habit and answer.value != NO_HABIT else []
        events = [*habits, *self._publish(self._replay(asked, step))]
        # Once the winner is known the losers' points are needed, and no further view may come.
        return [*events, *self._ask(self._view)] if asked.pending.question.kind == "winner" and self._view else events

    def _replay(self, asked: OpenQuestion[Belief], answer: Step[Belief]) -> Pruned[Belief]:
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

    def _ask(self, view: View) -> list[Event]:
        beam = with_same_players(self._beam)
        agreed = [hyp.with_log(hyp.log.as_agreed) for hyp in beam]
        scores = list(score_questions(agreed[0].log, view.t, self._explainer, last=self._finished))
        others = chain(
            colour_questions(agreed[0].log),
            self._explainer.questions(beam, view),
            play_questions(agreed, self._explainer),
        )
        questions = sorted(chain(others, scores), key=lambda pending: not pending.lasting)
        before, self._raised = self._raised, {}
        for pending in questions:
            if not (pending.foul_key and self._caller.has_called(pending.foul_key)):
                self._raised.setdefault(pending.question.id, pending)
        self._closed &= {*before, *self._raised}
        self._since = {name: self._since.get(name, view.t) for name in self._raised}
        events: list[Event] = []
        for name, asked in list(self._open.items()):
            if name in self._raised:
                self._open[name] = OpenQuestion(self._raised[name], self._beam, [])
            elif not asked.pending.lasting or len(asked.steps) > LONGEST_OPEN:
                del self._open[name]
                events.append(Dropped(name))
        for name, pending in self._raised.items():
            if (
                name not in self._open
                and name not in self._closed
                and (self._finished or pending.urgent or view.t >= self._since[name] + pending.patience_s)
            ):
                self._open[name] = OpenQuestion(pending, self._beam, [])
                events.append(pending.question)
                if not pending.lasting:
                    break  # its answer may settle the rest
        return events

    def _advise(self, view: View) -> list[Event]:
        notices = list(self._explainer.notices(self._beam[0], view))
        before, self._advised = self._advised, {notice.kind for notice in notices}
        return [notice for notice in notices if notice.kind not in before]


def _blind_notice(view: View) -> Notice:
    return Notice(
        "blind",
        tr(
            "I could not see the table for {blind} s. Nothing from that time is called a foul.",
            blind=format(view.blind, ".0f"),
        ),
    )


def _check(value: str, question: Question, spec: GameSpec) -> None:
    offered = any(value == choice.value for choice in question.choices)
    a_face = question.kind == "face" and value in map(str, spec.faces)
    points = question.kind == "points" and value.isascii() and value.isdigit() and len(value) <= 4
    if not (offered or a_face or points):
        raise UnorefError(tr("{value} does not answer “{text}”", value=repr(value), text=question.text))
