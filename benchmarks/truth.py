"""What the bots really did in a game, and the answers of a person who saw it all."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from scorekeeper.actions import Action, Count, Entry, Play
from scorekeeper.events import Question
from scorekeeper.rules import State, begin, step
from scorekeeper.setup import Setup

Fouls = Counter[tuple[str, str]]  # by player and kind
EARLY_S = 0.15  # a piece may show just before the hand lets go of it


class Truth:
    def __init__(self, setup: Setup, entries: Sequence[Entry]) -> None:
        self.setup, self.entries = setup, entries
        self.actions, self._times = [entry.action for entry in entries], [entry.t or 0.0 for entry in entries]
        self.states, self._fouls = [begin(setup)], []
        for action in self.actions:
            state, foul = step(self.states[-1], action)
            self.states.append(state)
            self._fouls.append(foul and (foul.player, foul.kind))

    def done_by(self, t: float) -> int:
        """How many actions a view at `t` can have shown."""
        return bisect_right(self._times, t + EARLY_S)

    def is_foul(self, index: int) -> bool:
        """Whether that action was a foul that a camera could see."""
        return (self._fouls[index] or ("", "wrong-draw"))[1] != "wrong-draw"

    def fouls(self, t: float | None = None) -> Fouls:
        """Those up to a view, and that of the next action, which a roll in several gestures has already begun."""
        return Counter(filter(None, self._fouls if t is None else self._fouls[: self.done_by(t) + 1]))

    @property
    def unshown_rounds(self) -> set[int]:
        """The rounds in which a loser threw a hand in face down, so that no camera could score it."""
        pairs = zip(self.actions, self.states, strict=False)
        return {state.ledger.played for action, state in pairs if isinstance(action, Count)}

    def answer(self, question: Question, log: tuple[Entry, ...], believed: State) -> str:
        done = self.done_by(question.t)
        player, offered = question.player or "", [choice.value for choice in question.choices]
        recent = self._fouls[max(0, done - 4) : done]
        if question.kind == "points":
            return str(self._last_scored(done).leftover(player))
        if question.kind == "winner":
            return self._last_scored(done).out or offered[0]
        if question.kind == "out":
            return "yes" if self.states[done].out == player else "no"
        if question.kind == "draw":
            return "no" if (player, "wrong-draw") in recent else "yes"
        if question.kind == "foul":
            return offered[-1] if (player, offered[-1]) in recent else offered[0]
        if play := _play_asked_about(question, log, self.actions[:done]):
            return str(play.face) if question.kind == "face" else play.player if play.player in offered else offered[0]
        if question.kind != "face" or not player:
            return offered[0]
        held = Counter(map(str, self._last_scored(done).hand(player)))
        unaccounted = held - (Counter(map(str, believed.hand(player))) - Counter(offered[:1]))
        return next((face for face in (*offered, *unaccounted) if face in unaccounted and face != "None"), offered[0])

    def _last_scored(self, done: int) -> State:
        """The final state of the round that is ending, or else of the one that ended last."""
        ends = [index for index, state in enumerate(self.states) if state.out]
        end = max((index for index in ends if index <= done), default=ends[0])
        while end + 1 in ends:
            end += 1
        return self.states[end]


def _play_asked_about(question: Question, log: tuple[Entry, ...], done: list[Action]) -> Play | None:
    logged = [entry.where for entry in log if entry.t == question.t and isinstance(entry.action, Play)]
    plays = [action for action in done if isinstance(action, Play)]
    back = len(logged) - logged.index(question.where) if question.where in logged else 0
    return plays[-back] if 0 < back <= len(plays) else None
