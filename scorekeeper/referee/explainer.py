"""What the search expects of each game."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeVar

from scorekeeper.events import Notice, Question
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.referee.foul_caller import FoulKey
from scorekeeper.referee.senses import weight
from scorekeeper.referee.weights import Weights
from scorekeeper.rules import Foul
from scorekeeper.views import View

Belief = TypeVar("Belief")
Features = dict[str, float]  # by the names in `weights/`
Trail = tuple[Features, "Trail"] | tuple[()]  # a linked list, newest first


class Cost(NamedTuple):
    """Features with their price, worked out once for several hypotheses to pay."""

    total: float
    features: tuple[Features, ...]

    @classmethod
    def of(cls, weights: Weights, features: Features) -> "Cost":
        return cls(sum([weights[name] * value for name, value in features.items()]), (features,))

    def __add__(self, other: "Cost") -> "Cost":  # type: ignore[override]
        return Cost(self.total + other.total, self.features + other.features)


FREE = Cost(0.0, ())


@dataclass(slots=True, eq=False)  # never changed, but a frozen one takes several times as long to make
class Hypothesis(Generic[Belief]):
    """One explanation of all the views so far."""

    log: ActionLog
    belief: Belief  # what the game tracks beyond the rules, such as where each piece lies
    cost: float = 0.0  # of its legal actions and its fit to every view; the log counts the fouls
    behind: float = 0.0  # views in a row in which another hypothesis was the best, each by its weight
    t: float = -math.inf  # of the last view that it explains
    weights: Weights = field(default_factory=dict)
    trail: Trail | None = None  # the features behind `cost`, kept only while weights are being fitted

    @property
    def score(self) -> float:
        return self.cost + self.log.cost

    def weight(self, view: View) -> float:
        return weight(view.t - self.t)

    def then(self, log: ActionLog, belief: Belief, cost: float = 0.0) -> "Hypothesis[Belief]":
        return Hypothesis(log, belief, self.cost + cost, self.behind, self.t, self.weights, self.trail)

    def with_belief(self, belief: Belief, cost: float = 0.0) -> "Hypothesis[Belief]":
        return self.then(self.log, belief, cost)

    def with_log(self, log: ActionLog) -> "Hypothesis[Belief]":
        return self.then(log, self.belief)

    def plus(self, cost: float) -> "Hypothesis[Belief]":
        return self.then(self.log, self.belief, cost)

    def price(self, **features: float) -> float:
        return sum(self.weights[name] * value for name, value in features.items())

    def pay(self, **features: float) -> "Hypothesis[Belief]":
        trail = None if self.trail is None else (features, self.trail)
        cost = self.cost + self.price(**features)
        return Hypothesis(self.log, self.belief, cost, self.behind, self.t, self.weights, trail)

    def paying(self, cost: Cost) -> "Hypothesis[Belief]":
        trail = self.trail
        if trail is not None:
            for features in cost.features:
                trail = (features, trail)
        return Hypothesis(self.log, self.belief, self.cost + cost.total, self.behind, self.t, self.weights, trail)

    def refund(self, **features: float) -> "Hypothesis[Belief]":
        return self.pay(**{name: -value for name, value in features.items()})


Beam = Sequence[Hypothesis[Belief]]  # never empty, and the best first


@dataclass(frozen=True, slots=True)
class PendingQuestion(Generic[Belief]):
    """A question that may need asking. It is asked if later views do not settle it, and dropped when it ends."""

    question: Question
    resolve: Callable[[Hypothesis[Belief], str], Hypothesis[Belief] | None]  # None: the answer rules that one out
    urgent: bool = False  # no view could settle it, so ask at once
    patience_s: float = 2.0  # for which the doubt must last, unless it is urgent
    lasting: bool = False  # once asked, it stays open even when it is no longer raised
    habit: str | None = None  # the house rule that any answer but NO_HABIT sets
    foul_key: FoulKey | None = (
        None  # the foul that is called if the answer names its kind; never asked once it is called
    )


NO_HABIT = "no"


class Explainer(Protocol[Belief]):
    """All that changes during a game lives in the hypotheses, because a late answer replays old views."""

    width: int  # of the beam
    weights: Weights

    def begin(self, log: ActionLog) -> Belief:
        """The belief before any view. The log may hold a game under way."""
        ...

    def explain(self, beam: Beam[Belief], view: View) -> Iterable[Hypothesis[Belief]]:
        """These hypotheses, extended to explain `view`, cheapest first. Without innocent ones, a foul gets called."""
        ...

    def as_it_lies(self, hypothesis: Hypothesis[Belief], view: View) -> Iterable[Hypothesis[Belief]]:
        """Hypotheses that take the table as `view` shows it, whatever led there."""
        ...

    def apply_correction(self, hypothesis: Hypothesis[Belief], log: ActionLog) -> Belief:
        """Its belief, brought into line with a log that a person has changed."""
        ...

    def merge_key(self, belief: Belief) -> Hashable:
        """Of hypotheses with the same state and the same key, only the cheapest is kept."""
        ...

    def foul_odds(self, best: Hypothesis[Belief], foul: Foul) -> Features:
        """Features that add up to the log-odds of `foul` being real, where no rival clears its player."""
        ...

    def questions(self, beam: Beam[Belief], view: View) -> Iterable[PendingQuestion[Belief]]:
        """The questions worth asking, besides which face was played and by whom. The most pressing first."""
        ...

    def notices(self, best: Hypothesis[Belief], view: View) -> Iterable[Notice]:
        """The advice that holds now. Each kind is passed on when it starts to hold."""
        ...

    def finish(self, hypothesis: Hypothesis[Belief]) -> Hypothesis[Belief]:
        """The hypothesis once no more views will come."""
        ...

    def has_open_hands(self, best: Hypothesis[Belief]) -> bool: ...

    def open_span(self, before: Hypothesis[Belief], beam: Beam[Belief]) -> tuple[float, float] | None:
        """The times between which what was read in a hand is of use and no secret, if the last view has made it so."""
        ...

    def public(self, best: Hypothesis[Belief], view: View) -> View:
        """`view` with only the pieces that every player may see."""
        ...

    def redacted(self, beam: Beam[Belief], view: View) -> View:
        """`view` without the faces that must not be stored, according to the hypotheses that have just explained it."""
        ...
