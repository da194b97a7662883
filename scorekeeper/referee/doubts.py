"""The questions that either game may ask: which face was played, by whom, and was that a foul."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from scorekeeper.actions import Entry, Play
from scorekeeper.events import Choice, Question
from scorekeeper.faces import Face
from scorekeeper.referee.beam import NEAR, near
from scorekeeper.referee.explainer import Beam, Belief, Doubt, Explainer, Hypothesis
from scorekeeper.referee.minutes import charge_of
from scorekeeper.referee.tale import FOUL_COST, Tale
from scorekeeper.rules import Foul, spoken

CLOSE = 1.5  # a rival within this of the best is worth a question
OVERRULED = 6.0  # a hypothesis that had another face is put right, but may be wrong about more than that
NO_FOUL = Choice("no", "No")


def face_choice(face: Face) -> Choice:
    return Choice(str(face), spoken(face))


def doubted_plays(beam: Beam[Belief], explainer: Explainer[Belief]) -> Iterator[Doubt[Belief]]:
    """Where a close rival has another face, or another player, for one of the best's plays."""
    best = beam[0].tale
    for rival in near(beam, CLOSE):
        if _stakes(rival.tale) == _stakes(best):
            continue
        fork = best.fork(rival.tale)
        for (entry, ours), (other, theirs) in zip(_plays(best, fork), _plays(rival.tale, fork), strict=False):
            if entry.t != other.t:
                break
            if ours.player != theirs.player:
                yield _who(entry, ours, theirs)
                break
            if ours.face and theirs.face and ours.face != theirs.face:
                yield which_face(entry, (ours.face, theirs.face), explainer)
                break


def which_face(entry: Entry, likely: tuple[Face, ...], explainer: Explainer[Belief]) -> Doubt[Belief]:
    def resolve(hypothesis: Hypothesis[Belief], answer: str) -> Hypothesis[Belief] | None:
        index = _index_of_play(hypothesis.tale, entry)
        if index is None:  # to this one, another piece was played at that moment
            played = (play.face for other, play in _plays(hypothesis.tale, 0) if other.t == entry.t)
            return hypothesis if Face.named(answer) in played else None
        tale = hypothesis.tale.refaced(index, Face.named(answer))
        wrong = tale.fork(hypothesis.tale) < tale.length
        return hypothesis.then(tale, explainer.adopt(hypothesis, tale), OVERRULED * wrong)

    player = getattr(entry.action, "player", None)
    choices = tuple(map(face_choice, likely))
    text = f"What did {player} play?"
    return Doubt(Question(_name("face", entry), "face", text, choices, entry.t or 0.0, entry.where, player), resolve)


def was_it_a_foul(
    entry: Entry, foul: Foul, denied: Callable[[Belief], Belief] = lambda belief: belief, setback: float = NEAR
) -> Doubt[Belief]:
    """Asked at once, because the next view may show only a take-back.

    After a "no", a hypothesis that had the foul has it excused, its belief `denied`, and `setback` added to its score.
    """
    t, charge = entry.t or 0.0, charge_of(entry, foul)

    def resolve(hypothesis: Hypothesis[Belief], answer: str) -> Hypothesis[Belief] | None:
        tale = hypothesis.tale
        found = next(
            ((at, ours) for at, ours, fault in tale.backwards() if fault and charge_of(ours, fault) == charge), None
        )
        if answer != NO_FOUL.value:
            return hypothesis if found else None
        if not found:
            return hypothesis
        excused = tale.rewritten(found[0], replace(found[1], excused=True))
        return hypothesis.then(excused, denied(hypothesis.belief), FOUL_COST + setback)

    text, choices = f"I could not see it clearly. Is this so? {foul.message}", (NO_FOUL, Choice(foul.kind, "Yes"))
    question = Question(f"foul-{t:.2f}-{foul.kind}-{foul.player}", "foul", text, choices, t, entry.where, foul.player)
    return Doubt(question, resolve, urgent=True, charge=charge)


def _who(entry: Entry, ours: Play, theirs: Play) -> Doubt[Belief]:
    def resolve(hypothesis: Hypothesis[Belief], answer: str) -> Hypothesis[Belief] | None:
        agrees = hypothesis.tale.find(replace(entry, action=replace(ours, player=answer))) is not None
        return hypothesis if agrees else None

    played = f"the {spoken(ours.face)}" if ours.face else "this"
    choices = (Choice(ours.player, ours.player), Choice(theirs.player, theirs.player))
    question = Question(_name("player", entry), "player", f"Who played {played}?", choices, entry.t or 0.0, entry.where)
    return Doubt(question, resolve)


def _stakes(tale: Tale) -> object:
    """What a wrong guess could spoil. A face that has been played over, and changed none of this, is history."""
    state = tale.state
    return state.top, state.turn, state.debts, state.direction, [*map(len, state.hands)], tale.cost


def _name(kind: str, entry: Entry) -> str:
    x, y = entry.where or (0, 0)
    return f"{kind}-{entry.t or 0:.2f}-{x:.0f}-{y:.0f}"


def _plays(tale: Tale, start: int) -> list[tuple[Entry, Play]]:
    return [(entry, entry.action) for entry in tale.since(start) if isinstance(entry.action, Play)]


def _index_of_play(tale: Tale, entry: Entry) -> int | None:
    for index, ours, _ in tale.backwards():
        if isinstance(ours.action, Play) and (ours.t, ours.where) == (entry.t, entry.where):
            return index
    return None
