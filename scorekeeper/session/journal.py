"""A referee with a journal of what it has seen and heard, from which the same referee can be made again."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.actions import Entry
from scorekeeper.errors import UnorefError
from scorekeeper.events import Dropped, Event, Logged, Message, Question
from scorekeeper.referee import Referee
from scorekeeper.rules.score_sheet import ScoreSheet, shared_start
from scorekeeper.setup import Setup
from scorekeeper.store import Journal
from scorekeeper.views import View

LONGEST_JOURNAL = 400  # a round that takes more views than this is replayed from its middle
LONGEST_REPLAY = 600

MakeReferee = Callable[[Setup, tuple[Entry, ...]], Referee]


class Replay(NamedTuple):
    """A game as it stood, and all that its referee saw and heard from then on."""

    setup: Setup
    log: tuple[Entry, ...]
    items: tuple[View | Message, ...] = ()
    live: bool = False
    ended: bool = True  # the referee was told that no more views would come


@dataclass(slots=True)
class JournalledReferee:
    referee: Referee
    journal: Journal  # stored for a restart, and so kept short
    whole: Replay | None  # since this referee was made, until that grows too long to keep
    questions: dict[str, Question] = field(default_factory=dict)  # those that are open, oldest first
    ended: bool = False

    @classmethod
    def begin(cls, make: MakeReferee, setup: Setup, log: tuple[Entry, ...]) -> "JournalledReferee":
        return cls(make(setup, log), Journal(setup, len(log)), Replay(setup, log))

    @classmethod
    def resume(cls, make: MakeReferee, sheet: ScoreSheet, journal: Journal) -> "JournalledReferee":
        """Replay `journal`. Where that leads to another log than the stored one, the stored one holds."""
        try:
            resumed = cls.begin(make, journal.setup, sheet.log[: journal.start])
            if resumed._catch_up(journal, sheet):
                return resumed
        except UnorefError:
            pass  # an answer that fits no question of this release's
        except Exception:  # a view that the referee cannot take would otherwise stop every start from now on
            logging.getLogger(__name__).exception("The round could not be replayed, and goes on from its log")
        return cls.begin(make, sheet.setup, sheet.log)

    def take(self, item: View | Message) -> list[Event]:
        """A view is noted as the referee used it: with no face of a held card, and with all that a replay needs."""
        if isinstance(item, View):
            events, item = self.referee.see(item), self.referee.last_view or item
        else:
            events = self.referee.hear(item)
        self.questions.pop(getattr(item, "question", ""), None)
        self.journal = self.journal._replace(items=(*self.journal.items, item))
        whole = self.whole
        self.whole = whole._replace(items=(*whole.items, item)) if whole and len(whole.items) < LONGEST_REPLAY else None
        self.follow(events)
        return events

    def finish(self) -> list[Event]:
        self.ended = True
        return self.referee.finish()

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Question):
                self.questions[event.id] = event
            elif isinstance(event, Dropped):
                self.questions.pop(event.question, None)

    def replay(self, sheet: ScoreSheet) -> Replay:
        journal = self.journal
        replay = self.whole or Replay(journal.setup, sheet.log[: journal.start], journal.items)
        return replay._replace(ended=self.ended)

    def trim(self, before: ScoreSheet, after: ScoreSheet) -> None:
        """Let go of the journal's past as a round begins, unless a question needs it, and when it has grown long."""
        items, kept = self.journal.items, shared_start(before.log, after.log)
        has_begun = after.state.ledger.played > before.state.ledger.played
        if kept == len(before.log) or (items and isinstance(items[-1], View)):
            if (has_begun and not self.questions) or len(items) > LONGEST_JOURNAL:
                self.journal = Journal(before.setup, len(before.log), items[-1:])
        elif kept < self.journal.start:
            self.journal = _after_an_earlier_change(self.journal, before, after)
        if self.journal.start > len(after.log):
            self.journal = Journal(after.setup, len(after.log))

    def _catch_up(self, journal: Journal, sheet: ScoreSheet) -> bool:
        """Whether the referee now agrees with `sheet`."""
        log = list(sheet.log[: journal.start])
        for item in journal.items:
            for change in (item, *self.take(item)):
                if isinstance(change, Logged):
                    log[change.start :] = change.entries
        if self.referee.setup != sheet.setup:  # the replay has found other seats, or none, so the log does not fit it
            return False
        start = shared_start(log, sheet.log)
        return start == max(len(log), len(sheet.log)) or not self.take(Logged(start, sheet.log[start:]))


def _after_an_earlier_change(journal: Journal, before: ScoreSheet, after: ScoreSheet) -> Journal:
    """Its last item changed the log before the journal's start. A replay begins from the log as it is now."""
    shift, since = len(after.log) - len(before.log), before.log[journal.start :]
    if after.log[journal.start + shift :] != since:
        return journal
    items = (replace(it, start=it.start + shift) if isinstance(it, Logged) else it for it in journal.items[:-1])
    return Journal(journal.setup, journal.start + shift, tuple(items))
