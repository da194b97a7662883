"""What the search expects of each game."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from scorekeeper.events import Notice, Question
from scorekeeper.referee.minutes import Charge
from scorekeeper.referee.tale import Tale
from scorekeeper.rules import Foul
from scorekeeper.views import View

Belief = TypeVar("Belief")


@dataclass(frozen=True, slots=True, eq=False)
class Hypothesis(Generic[Belief]):
    """One way that the game may have gone."""

    tale: Tale
    belief: Belief  # what the game tracks beyond the rules, such as where each piece lies
    cost: float = 0.0  # of its legal actions and its fit to every view; the tale counts the fouls
    behind: int = 0  # for how many views running another has led

    @property
    def score(self) -> float:
        return self.cost + self.tale.cost

    def then(self, tale: Tale, belief: Belief, cost: float = 0.0) -> "Hypothesis[Belief]":
        return Hypothesis(tale, belief, self.cost + cost, self.behind)


Beam = Sequence[Hypothesis[Belief]]  # never empty, and the best first


@dataclass(frozen=True, slots=True)
class Doubt(Generic[Belief]):
    """A question that may need asking. It is asked once it has outlived a further view, and dropped when it ends."""

    question: Question
    resolve: Callable[[Hypothesis[Belief], str], Hypothesis[Belief] | None]  # None: the answer rules that one out
    urgent: bool = False  # no view could settle it, so ask at once
    lasting: bool = False  # once asked, it stays open even when it is no longer raised
    habit: str | None = None  # the house rule that any answer but NO_HABIT sets
    charge: Charge | None = None  # the foul that is called if the answer names its kind; never asked once it is called


NO_HABIT = "no"


class Explainer(Protocol[Belief]):
    """All that changes during a game lives in the hypotheses, because a late answer replays old views."""

    def begin(self, tale: Tale) -> Belief:
        """The belief before any view. The tale may hold a game under way."""
        ...

    def explain(self, beam: Beam[Belief], view: View) -> Iterable[Hypothesis[Belief]]:
        """The ways in which these may go on to `view`. Innocent ones must be among them, or a foul gets called."""
        ...

    def as_it_lies(self, hypothesis: Hypothesis[Belief], view: View) -> Iterable[Hypothesis[Belief]]:
        """The ways to take the table as `view` shows it, whatever led there."""
        ...

    def adopt(self, hypothesis: Hypothesis[Belief], tale: Tale) -> Belief:
        """Its belief, brought into line with a tale that a person has changed."""
        ...

    def gist(self, belief: Belief) -> Hashable:
        """Of hypotheses with the same state and the same gist, only the cheapest is kept."""
        ...

    def misgives(self, best: Hypothesis[Belief], foul: Foul) -> bool:
        """Whether the latest view was too poor to call `foul` on, although no innocent reading comes near."""
        ...

    def doubts(self, beam: Beam[Belief], view: View) -> Iterable[Doubt[Belief]]:
        """What is worth asking, besides which face was played and by whom. The most pressing first."""
        ...

    def notices(self, best: Hypothesis[Belief], view: View) -> Iterable[Notice]:
        """The advice that holds now. Each kind is passed on when it starts to hold."""
        ...

    def conclude(self, hypothesis: Hypothesis[Belief]) -> Hypothesis[Belief]:
        """With whatever was waiting for a view that will never come."""
        ...

    def public(self, best: Hypothesis[Belief], view: View) -> View: ...
