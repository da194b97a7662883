"""A person's change to the log, in a form that fits any tale which holds the same entries."""

from dataclasses import dataclass

from scorekeeper.actions import Entry
from scorekeeper.events import Logged
from scorekeeper.referee.minutes import shared_start
from scorekeeper.referee.tale import Tale


@dataclass(frozen=True, slots=True)
class Edit:
    removed: tuple[Entry, ...]
    added: tuple[Entry, ...]
    following: Entry | None  # the entry that comes next, unless the edit is at the log's end

    @classmethod
    def of(cls, change: Logged, log: list[Entry]) -> "Edit":
        old, new = tuple(log[change.start :]), change.entries
        head = shared_start(old, new)
        old, new = old[head:], new[head:]
        tail = shared_start(old[::-1], new[::-1])
        return cls(old[: len(old) - tail], new[: len(new) - tail], old[-tail] if tail else None)

    def applied(self, tale: Tale) -> Tale | None:
        """None if the tale lacks what the person was looking at."""
        anchor = self.removed[0] if self.removed else self.following
        if anchor is None:
            return tale.then(*self.added)
        expected = [entry.action for entry in (*self.removed, self.following) if entry]
        for index, entry, _ in tale.backwards():
            if entry.t == anchor.t and entry.action == anchor.action:
                found = [later.action for later in tale.since(index)]
                if (found[: len(expected)] if self.following else found) == expected:
                    return tale.rewritten(index, *self.added, replacing=len(self.removed))
        return None
