"""Decides which fouls are believed, and publishes the best hypothesis's log with the others excused.

The game's `judge` says what is illegal. The rivals in the beam and `Explainer.foul_odds` say how likely it is to be so.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.actions import Action, Entry
from scorekeeper.events import Logged
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.rules import Foul
from scorekeeper.rules.score_sheet import shared_start

SURE = 0.92  # the probability from which a foul is called
HINDSIGHT_S = 6.0  # a foul that a rival brings to light later than this is asked about, and not called
NEIGHBOURS = 4  # entries on either side of a foul

FoulKey = tuple[str, str, float | None]  # a foul's kind, player and time


def key_of(entry: Entry, foul: Foul) -> FoulKey:
    return foul.kind, foul.player, entry.t


class FoulOdds(NamedTuple):
    """How a foul stood when it was last weighed."""

    probability: float
    instead: tuple[Action, ...] | None  # what the likeliest rival that clears the player has there, if there is one
    unforeseen: float = 0.0  # the probability that something which no rival allows for clears them


class Rival(NamedTuple):
    log: ActionLog
    chance: float


class Alternatives(NamedTuple):
    kept: Sequence[Rival]  # which later views may still prove right
    dropped: Sequence[Rival]  # close ones that were pruned, so no view can rule them out any more
    unforeseen: Callable[[Foul], float]  # the probability that something which no rival allows for clears the player
    t: float | None  # the time of the view that brought this log, or None if a person's tap did


class FoulCaller:
    """A foul is written as excused until the hypotheses that hold it are `SURE` between them."""

    def __init__(self, log: ActionLog) -> None:
        self.entries = list(log.since(0))
        self._log = log
        self._unsettled = log.length  # every entry before this index is written as it will stay
        self._verdicts: dict[FoulKey, bool] = {}  # called, or excused for good
        self.odds: dict[FoulKey, FoulOdds] = {}  # of the fouls that the best hypothesis has ever held

    def copy(self) -> "FoulCaller":
        twin = copy(self)
        twin.entries, twin._verdicts, twin.odds = list(self.entries), dict(self._verdicts), dict(self.odds)
        return twin

    def follow(self, log: ActionLog, alternatives: Alternatives) -> Logged | None:
        start = min(self._unsettled, log.shared_length(self._log))
        self._log, self._unsettled = log, log.length
        entries = []
        for index, entry, foul in log.backwards(start):
            called = not foul or self._calls(index, entry, foul, alternatives)
            entries.append(entry if called else replace(entry, excused=True))
        return self._write(start, entries[::-1])

    def amend(self, edit: Logged) -> None:
        self.entries[edit.start :] = edit.entries
        self._unsettled = min(self._unsettled, edit.start)

    def uphold(self, log: ActionLog, entries: Sequence[Entry]) -> None:
        """A person wrote `entries`, so their fouls are beyond doubt."""
        for _, entry, foul in log.backwards(self._unsettled):
            if foul and entry in entries:
                self._verdicts[key_of(entry, foul)] = True

    def confirm(self, foul_key: FoulKey) -> None:
        """A person says that it is so, even if it had been excused for good."""
        self._verdicts[foul_key] = True
        at_the_time = (index for index, entry in enumerate(self.entries) if entry.t == foul_key[2])
        self._unsettled = min(self._unsettled, next(at_the_time, self._unsettled))

    def excuse_undecided(self) -> None:
        """The views that might have cleared these players were lost."""
        for _, entry, foul in self._log.backwards(self._unsettled):
            if foul:
                self._verdicts.setdefault(key_of(entry, foul), False)

    def has_called(self, foul_key: FoulKey) -> bool:
        return self._verdicts.get(foul_key, False)

    def _calls(self, index: int, entry: Entry, foul: Foul, alternatives: Alternatives) -> bool:
        foul_key = key_of(entry, foul)
        if foul_key not in self._verdicts and self._was_called_at_another_time(foul_key):
            self._verdicts[foul_key] = True
        if foul_key not in self._verdicts:
            age = alternatives.t - entry.t if alternatives.t is not None and entry.t is not None else 0.0
            hindsight = foul_key not in self.odds and age > HINDSIGHT_S
            misheard = self._log.until(index).rests_on_hearing(foul)
            kept, dropped = (self._clearing(index, entry, foul, it) for it in (alternatives.kept, alternatives.dropped))
            unforeseen = alternatives.unforeseen(foul)
            if age > HINDSIGHT_S and foul_key in self.odds:  # the table as it lies now says no more about that moment
                unforeseen = max(unforeseen, self.odds[foul_key].unforeseen)
            chance = (1 - sum(rival.chance for rival in (*kept, *dropped))) * (1 - unforeseen)
            runner_up = max((*kept, *dropped), key=lambda rival: rival.chance, default=None)
            self.odds[foul_key] = FoulOdds(chance, runner_up and self._instead(index, runner_up.log), unforeseen)
            if hindsight or misheard or sum(rival.chance for rival in dropped) > 1 - SURE:
                self._verdicts[foul_key] = False
            elif chance < SURE or self._is_beside_a_doubt(index):
                self._unsettled = index
            else:
                self._verdicts[foul_key] = True
        return self.has_called(foul_key)

    def _was_called_at_another_time(self, foul_key: FoulKey) -> bool:
        """A rival that takes the lead may have the same foul a view earlier or later."""
        kind, player, t = foul_key
        called = {key for key, is_called in self._verdicts.items() if is_called and key[:2] == (kind, player)}
        if not (near := {key for key in called if t and key[2] and abs(key[2] - t) < HINDSIGHT_S}):
            return False
        return not near & {key_of(entry, foul) for _, entry, foul in self._log.backwards() if foul}

    def _is_beside_a_doubt(self, index: int) -> bool:
        """A log that has gone wrong needs one foul after another, so one that is unproven discredits its neighbours."""
        return any(
            foul and 0 < abs(at - index) <= NEIGHBOURS and not self.has_called(key_of(entry, foul))
            for at, entry, foul in self._log.backwards(index - NEIGHBOURS)
        )

    def _clearing(self, index: int, entry: Entry, foul: Foul, rivals: Iterable[Rival]) -> list[Rival]:
        """The rivals that clear the player."""

        def clears(rival: ActionLog) -> bool:
            fork = min(index, self._log.shared_length(rival))
            theirs = _times(foul.player, rival, fork)
            return entry.t not in theirs and len(theirs) < len(_times(foul.player, self._log, fork))

        return [rival for rival in rivals if clears(rival.log)]

    def _instead(self, index: int, rival: ActionLog) -> tuple[Action, ...]:
        fork = min(index, self._log.shared_length(rival))
        ours = {entry.action for entry in self._log.since(fork)}
        return tuple(entry.action for entry in rival.since(fork) if entry.action not in ours)

    def _write(self, start: int, entries: list[Entry]) -> Logged | None:
        if self.entries[start:] == entries:
            return None
        alike = shared_start(self.entries[start:], entries)
        self.entries[start:] = entries
        return Logged(start + alike, tuple(entries[alike:]))


def _times(player: str, log: ActionLog, start: int) -> list[float | None]:
    """The times of `player`'s fouls of every kind: a rival in which they broke another rule does not clear them."""
    return [entry.t for _, entry, foul in log.backwards(start) if foul and foul.player == player]
