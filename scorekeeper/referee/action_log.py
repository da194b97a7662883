"""A hypothesis's log of actions, and the state that it leads to. Rivals share the entries that they agree on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.actions import Action, AsItLies, Draw, Entry, Faces, OwnAction, Play, Roll, Show, Starter, Take
from scorekeeper.faces import Face
from scorekeeper.referee import priors
from scorekeeper.referee.senses import MISHEARD
from scorekeeper.rules import Foul, State, begin, legal_actions, step
from scorekeeper.setup import Setup

Change = tuple[Face | None, Face | None]  # the wrong face, and the right one

RECENT = 8  # entries that later views and answers may still bear on
UNDOABLE = 3  # how many entries back a foul may lie that is taken back


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class ActionLog:
    """A linked list, newest entry first, so that extending it copies nothing."""

    setup: Setup
    state: State
    last: tuple["ActionLog", Entry] | None = None  # the log before the newest entry, and that entry
    foul: Foul | None = None  # what the rules make of the newest entry, unless it is excused
    length: int = 0
    cost: float = 0.0  # of all its fouls
    agreed: "ActionLog | None" = None  # the log as far as it holds, once it goes on under a rule that is only presumed
    _legal: list[tuple[Action, ...]] = field(default_factory=list)  # filled when first asked for

    @classmethod
    def begin(cls, setup: Setup, entries: Iterable[Entry] = ()) -> "ActionLog":
        return cls(setup, begin(setup)).then(*entries)

    def then(self, *entries: Entry) -> "ActionLog":
        log = self
        for entry in entries:
            state, foul = step(log.state, entry.action)
            foul = None if entry.excused else foul
            cost = log.cost + (0.0 if not foul else MISHEARD if log.rests_on_hearing(foul) else priors.FOUL)
            log = ActionLog(log.setup, state, (log, entry), foul, log.length + 1, cost, log.agreed)
        return log

    def rests_on_hearing(self, foul: Foul) -> bool:
        """Whether `foul`, made next, is one only against a wild's colour that only the microphone gave.

        However sure the spotter is, talk can pass for a colour, and it cannot tell who spoke.
        """
        if foul.kind not in ("no-match", "declined-play") or not (colour := self.state.colour):
            return False
        named = (entry for _, entry, _ in self.backwards() if getattr(entry.action, "colour", "") == colour)
        return next((entry.heard for entry in named), None) is not None

    @property
    def legal(self) -> tuple[Action, ...]:
        """What anybody may do next, with no foul."""
        if not self._legal:
            self._legal.append(tuple(legal_actions(self.state)))
        return self._legal[0]

    @property
    def movers(self) -> frozenset[str]:
        """Who may make a move now, with no foul."""
        return frozenset(move.player for move in self.legal if isinstance(move, Play | Draw | Roll | Take))

    def backwards(self, start: int = 0) -> Iterator[tuple[int, Entry, Foul | None]]:
        """Each entry with its index and its foul, from the newest down to index `start`."""
        log = self
        while log.last and log.length > start:
            yield log.length - 1, log.last[1], log.foul
            log = log.last[0]

    def since(self, start: int) -> tuple[Entry, ...]:
        return tuple(entry for _, entry, _ in self.backwards(start))[::-1]

    def until(self, length: int) -> "ActionLog":
        log = self
        while log.last and log.length > length:
            log = log.last[0]
        return log

    def shared_length(self, other: "ActionLog") -> int:
        """How many entries the two begin with alike."""
        alike = min(self.length, other.length)
        ours, theirs = self.until(alike), other.until(alike)
        while ours is not theirs and ours.last and theirs.last:
            if ours.last[1] != theirs.last[1]:
                alike = ours.length - 1
            ours, theirs = ours.last[0], theirs.last[0]
        return alike

    def find(self, entry: Entry) -> int | None:
        """The index of the newest entry with the same action at the same time."""
        alike = (index for index, ours, _ in self.backwards() if ours.t == entry.t and ours.action == entry.action)
        return next(alike, None)

    def rewritten(self, index: int, *entries: Entry, replacing: int = 1) -> "ActionLog":
        """With `entries` at `index` instead, and all that followed judged again."""
        return self.until(index).then(*entries, *self.since(index + replacing))

    def with_setup(self, setup: Setup) -> "ActionLog":
        return ActionLog.begin(setup, self.since(0))

    def presuming(self, setup: Setup, index: int) -> "ActionLog":
        """With the entries from `index` on, and all that are added, judged by rules that the players have not set."""
        before = self.until(index)
        before = replace(before, setup=setup, state=before.state._replace(setup=setup), agreed=self, _legal=[])
        return before.then(*self.since(index))

    @property
    def as_agreed(self) -> "ActionLog":
        """As the players have it."""
        return self.agreed or self

    def with_face(self, index: int, face: Face, wrong: Face | None = None) -> "ActionLog":
        """With another face for the play or starter at `index`, also in the roll that a played die came from.

        A table that was taken as it lay has several faces in its line, so `wrong` says which.
        """
        entry, *later = self.since(index)
        action, earlier = entry.action, self.until(index)
        if isinstance(action, AsItLies):
            lying = replace(action, line=_changed(action.line, [(wrong, face)]))
            return earlier.then(replace(entry, action=lying), *later)
        if isinstance(action, OwnAction) and hasattr(action, "face"):
            return earlier.then(replace(entry, action=replace(action, face=face)), *later)  # type: ignore[call-arg]
        if not isinstance(action, Play | Starter):
            return self
        if isinstance(action, Play):
            earlier = earlier.with_hand_faces(action.player, [(action.face, face)])
        return earlier.then(replace(entry, action=replace(action, face=face)), *later)

    def with_hand_faces(self, player: str, changes: Sequence[Change]) -> "ActionLog":
        """With faces put right where the log last gave `player`'s whole hand."""
        for index, entry, _ in self.backwards() if changes else ():
            action = entry.action
            if isinstance(action, Roll | Show) and action.player == player:
                action = replace(action, faces=_changed(action.faces, changes))
            elif isinstance(action, AsItLies) and player in dict(action.hands):
                hands = dict(action.hands)
                hands[player] = _changed(hands[player], changes)
                action = replace(action, hands=tuple(hands.items()))
            else:
                continue
            return self if action == entry.action else self.rewritten(index, replace(entry, action=action))
        return self


def inferred(log: ActionLog, *entries: Entry) -> ActionLog:
    """With entries that the camera cannot judge, and which are therefore never fouls."""
    for entry in entries:
        log = log.then(replace(entry, excused=True)) if (judged := log.then(entry)).foul else judged
    return log


def _changed(faces: Faces, changes: Sequence[Change]) -> Faces:
    changed = list(faces)
    for wrong, right in changes:
        if wrong in changed:
            changed[changed.index(wrong)] = right
    return tuple(changed)
