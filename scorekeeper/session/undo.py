"""What Undo and Redo would do next."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.actions import Entry
from scorekeeper.changes import Change, Lesson
from scorekeeper.events import Logged
from scorekeeper.reports.wording import described

DEPTH = 200


class UndoStack(NamedTuple):
    """Holds the change that reverses each thing done. One entry added at the log's end needs none: it is taken off."""

    undos: tuple[Change, ...] = ()
    redos: tuple[Change, ...] = ()

    def next_undo(self, log: tuple[Entry, ...]) -> Change | None:
        if self.undos and self.undos[-1].log_length == len(log):
            return self.undos[-1]
        return _taking_off(log) if log else None

    def next_redo(self) -> Change | None:
        return self.redos[-1] if self.redos else None

    def done(self, reverse: Change, log: tuple[Entry, ...]) -> "UndoStack":
        """After a new change, which left `log`."""
        return UndoStack(self._pushed(reverse, log))

    def undone(self, change: Change, reverse: Change) -> "UndoStack":
        undos = self.undos[:-1] if self.undos and self.undos[-1] is change else self.undos
        return UndoStack(undos, (*self.redos, reverse)[-DEPTH:])

    def redone(self, reverse: Change, log: tuple[Entry, ...]) -> "UndoStack":
        return UndoStack(self._pushed(reverse, log), self.redos[:-1])

    def overtaken(self, start: int) -> "UndoStack":
        """After the referee has written the log from index `start` on. Changes to that part no longer fit."""
        return UndoStack(tuple(change for change in self.undos if change.log_length <= start))

    def with_lesson(self, lesson: Lesson) -> "UndoStack":
        return self._replace(undos=(*self.undos[:-1], *(replace(last, lesson=lesson) for last in self.undos[-1:])))

    def with_deck(self, deck: str) -> "UndoStack":
        """A step that brings an earlier set-up back keeps this deck."""

        def changed(change: Change) -> Change:
            return replace(change, setup=change.setup and replace(change.setup, deck=deck))

        return UndoStack(tuple(map(changed, self.undos)), tuple(map(changed, self.redos)))

    def _pushed(self, reverse: Change, log: tuple[Entry, ...]) -> tuple[Change, ...]:
        if log and reverse == _taking_off(log) and self.next_undo(log) == reverse:
            return self.undos
        return (*self.undos, replace(reverse, log_length=len(log)))[-DEPTH:]


def _taking_off(log: tuple[Entry, ...]) -> Change:
    return Change(described(log[-1].action), Logged(len(log) - 1, ()))
