"""The game as it will next be shown. It keeps the referee, the log and the undo stack in step with each other."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

from scorekeeper.actions import Entry, NewRound
from scorekeeper.calls import Call
from scorekeeper.changes import Change
from scorekeeper.events import Answer, Event, Habit, Logged, Message, Notice, Question
from scorekeeper.rules.score_sheet import ScoreSheet, shared_start
from scorekeeper.session import rematch, score_questions, spoken, verdicts
from scorekeeper.session.journal import JournalledReferee, MakeReferee
from scorekeeper.session.names import renamed_journal
from scorekeeper.session.rematch import Rematch
from scorekeeper.session.score_questions import ScoreQuestion
from scorekeeper.session.snapshot import Snapshot
from scorekeeper.session.undo import UndoStack
from scorekeeper.store import Journal
from scorekeeper.views import View

# Which fouls another edition may allow: those of a draw or of a play on a draw card, or any, as faces may be misread.
EditionDoubt = Literal["none", "draws", "all"]


class Draft:
    def __init__(
        self, now: Snapshot, make_referee: MakeReferee | None, on_events: Callable[[list[Event]], None]
    ) -> None:
        """With no `make_referee`, the game is kept by taps alone."""
        self.now = now
        self.clock = 0.0  # the time of the latest view
        self.referee: JournalledReferee | None = None  # none once the game is over
        self.retired: JournalledReferee | None = None  # the one that saw it end
        self.rematch: Rematch | None = None  # what was played after the end
        self.is_followed = False  # somebody will take `rematch`, so an answer too may move rounds there
        self.doubts_seats = False  # while true, no play is called out of turn
        self.doubts_edition: EditionDoubt = "none"  # such fouls are not called
        # Picks the picture for a question about a hand, among the views from a time on.
        self.with_picture: Callable[[ScoreQuestion, float], ScoreQuestion] = lambda asked, since: asked
        self._first_open_deal = 0  # the rounds before it are closed to the camera
        self._asked: frozenset[str] = frozenset()  # by the referee, when the questions were last listed
        self._other_questions: tuple[Question, ...] = ()
        self._make_referee = make_referee
        self._on_events = on_events
        self._calls = spoken.Calls()

    @property
    def journal(self) -> Journal | None:
        return self.referee.journal if self.referee else None

    def appoint_referee(self, journal: Journal | None = None) -> None:
        """A new referee, which goes on from the log or is brought back to where `journal` left off."""
        make, sheet = self._make_referee, self.now.sheet
        if make and journal:
            self.referee = JournalledReferee.resume(make, sheet, journal)
        elif make:
            self.referee = JournalledReferee.begin(make, sheet.setup, sheet.log)
        self._list_questions()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        now, referee, left_over = self.now, self.referee, self.rematch
        journal = self.journal
        try:
            yield
        except Exception:
            self.now, self.referee, self.rematch = now, referee, left_over
            if referee and referee.journal is not journal:  # it has heard what is now withdrawn
                self.appoint_referee(journal)
            raise

    def see(self, view: View) -> list[Event]:
        if self.referee is None or self.now.paused or self.now.sheet.state.ledger.stopped:
            return []
        self.clock = view.t
        events = self.referee.take(view)
        if self._reopens_a_round(events):
            self.appoint_referee()
            events = self.referee.take(view)
            events = [] if self._reopens_a_round(events) else events
        before = self.now.sheet
        self.record(events)
        if pardon := self._doubted_excused(before):
            self._tell(pardon)
        self._use_calls()
        return events

    def _doubted_excused(self, before: ScoreSheet) -> Logged | None:
        """With no call on what is new in the log, where it may rest on the wrong seats or the wrong rules."""
        after = self.now.sheet
        if not self.doubts_seats and self.doubts_edition == "none":
            return None

        def is_doubted(index: int, kind: str) -> bool:
            if self.doubts_edition == "draws":
                top = after.state_at(index).top
                if kind == "wrong-draw" or (top and after.setup.spec.symbol_named[top.symbol].draws):
                    return True
            return self.doubts_edition == "all" or (self.doubts_seats and kind == "out-of-turn")

        new = shared_start(before.log, after.log)
        steps = {index for index, foul in after.fouls if index >= new and is_doubted(index, foul.kind)}
        entries = (replace(it, excused=True) if at in steps else it for at, it in enumerate(after.log[new:], new))
        return Logged(new, tuple(entries)) if steps else None

    def close_earlier_rounds(self) -> None:
        """From now on, only people can change the rounds before this one."""
        self._first_open_deal = score_questions.deals(self.now.sheet.log)

    def close_round(self) -> None:
        """The camera will see no more of a round that has ended, so what is in doubt is asked now."""
        if self.referee and self.now.sheet.state.out:
            asked: list[Event] = [event for event in self.referee.finish() if isinstance(event, Question)]
            self.record(asked)
            self.appoint_referee()

    def begin_round(self, t: float) -> None:
        """Somebody has dealt. A new referee follows this round, and knows nothing of how the table lay before."""
        sheet = self.now.sheet
        self.go_on_from((*sheet.log, Entry(NewRound(), t)) if sheet.state.line else sheet.log)
        self.close_earlier_rounds()

    def go_on_from(self, log: tuple[Entry, ...]) -> None:
        """With this log in place of the game's, which is no step to undo, and with a new referee."""
        start = shared_start(self.now.sheet.log, log)
        now = self.now.after([Logged(start, log[start:])], self.now.sheet.setup)
        self.now = replace(now, undo=now.undo.overtaken(start))
        self.appoint_referee()

    def keep_asking(self, questions: Iterable[ScoreQuestion]) -> None:
        known = {asked.subject: asked for asked in (*self.now.unsettled, *questions)}
        self.now = replace(self.now, unsettled=tuple(known.values()))
        self._list_questions()

    def show_too(self, questions: tuple[Question, ...]) -> None:
        """List these after the game's own questions. Whoever gives them sees to their answers."""
        self._other_questions = questions
        self._list_questions()

    def _reopens_a_round(self, events: list[Event]) -> bool:
        if not self._first_open_deal:
            return False
        log = self.now.sheet.log
        entries = score_questions.span(log, self._first_open_deal)
        starts = (it.start + shared_start(log[it.start :], it.entries) for it in events if isinstance(it, Logged))
        return bool(entries) and min(starts, default=len(log)) <= entries.start

    def hear(self, call: Call) -> None:
        if self.referee is None or self.now.paused:
            return
        self._calls.add(call)
        self._use_calls()

    def _use_calls(self) -> None:
        while self.referee and (change := self._calls.next_change(self.now.sheet)):
            self.make(change)
        if self.referee and (change := spoken.uno_moved(self.now.sheet)):
            self.make(change)

    def record(self, events: list[Event]) -> None:
        """Take in what the referee said unasked."""
        before = self.now.sheet
        self._take(events)
        self._end_at_the_next_deal(shared_start(before.log, self.now.sheet.log))
        after = self.now.sheet
        if after.setup != before.setup:  # it has found the players, so earlier changes may name others
            self.now = replace(self.now, undo=UndoStack())
        elif after.log != before.log:
            self.now = replace(self.now, undo=self.now.undo.overtaken(shared_start(before.log, after.log)))

    def tell(self, message: Message, name: str) -> None:
        """Pass an answer on to the referee. What comes of it is one step to undo."""
        before = self.now.sheet
        kept = self._kept_question(message)
        if kept and isinstance(message, Answer):
            edit, following = score_questions.answered(before, kept, message.value)
            self._apply(Change(name, edit))
            self._forget(kept.id)
            self.keep_asking(following)
        else:
            self._tell(message)
        if self.is_followed:
            self._end_at_the_next_deal(shared_start(before.log, self.now.sheet.log))
        self._note(self._reverse(before, Change(name, Logged(0, ()))))

    def make(self, change: Change) -> None:
        self._note(self._apply(change))

    def undo(self) -> Change | None:
        if change := self.now.undo.next_undo(self.now.sheet.log):
            reverse = self._apply(change)
            self.now = replace(self.now, undo=self.now.undo.undone(change, reverse))
        return change

    def redo(self) -> Change | None:
        if change := self.now.undo.next_redo():
            reverse = self._apply(change)
            self.now = replace(self.now, undo=self.now.undo.redone(reverse, self.now.sheet.log))
        return change

    def _note(self, reverse: Change) -> None:
        log = self.now.sheet.log
        if reverse.setup or reverse.edit != Logged(len(log), ()):
            self.now = replace(self.now, undo=self.now.undo.done(reverse, log))

    def _apply(self, change: Change) -> Change:
        """Gives the change that reverses it."""
        before = self.now.sheet
        if change.setup:  # a referee knows one set of players and rules
            self.now = self.now.after([change.edit], change.setup)
            self._follow_renaming(before)
            self.appoint_referee(self.journal and renamed_journal(self.journal, before.setup, change.setup))
        elif change.edit.entries != before.log[change.edit.start :]:
            if self.referee is None:
                self.appoint_referee()
            self._tell(change.edit)
            self._take_no_round_after_the_win(len(before.log))
        return self._reverse(before, change)

    def _reverse(self, before: ScoreSheet, change: Change) -> Change:
        after = self.now.sheet
        start, setup = shared_start(before.log, after.log), None if before.setup == after.setup else before.setup
        return Change(change.name, Logged(start, before.log[start:]), setup, change.lesson)

    def _tell(self, message: Message) -> None:
        events = self.referee.take(message) if self.referee else []
        self._take([message, *events] if isinstance(message, Logged) else events)

    def _take(self, events: list[Event]) -> None:
        before, setup, were_asked = self.now.sheet, self.now.sheet.setup, self._asked
        if self.referee:
            found = self.referee.referee.setup
            setup = replace(setup, players=found.players, seats=found.seats)
        notices = [event for event in events if isinstance(event, Notice)]
        self.now = self.now.after(events, setup).advised(notices, self.clock)
        after = self.now.sheet
        if self.referee:
            self.referee.follow(events)
            self.referee.trim(before, after)
        self._on_events(events)
        if any(isinstance(event, Habit) for event in events) and (pardon := verdicts.forgiven(before, after)).entries:
            self._tell(pardon)
        self._forget_settled(were_asked)
        self._list_questions()

    def _end_at_the_next_deal(self, start: int) -> None:
        """A round that begins after the end belongs to a rematch. The players went on, so fouls stand."""
        sheet = self.now.sheet
        if self.now.live and self.referee and (index := rematch.first_deal_after_the_end(sheet, start)) is not None:
            self.rematch = Rematch(rematch.for_those_present(sheet.state_at(index)), sheet.log[index:])
            self._end_at(index)

    def _take_no_round_after_the_win(self, start: int) -> None:
        """Of those that a person has just added. A correction that makes an earlier round the last drops none."""
        sheet = self.now.sheet
        is_a_deal = start == len(sheet.log) - 1 and isinstance(sheet.log[start].action, NewRound)
        if self.now.live and self.referee and is_a_deal and sheet.state_at(start).winner:
            self._end_at(start)

    def _end_at(self, index: int) -> None:
        self.now = verdicts.all_standing(self.now.after([Logged(index, ())], self.now.sheet.setup))
        self.retired, self.referee = self.referee, None
        self._list_questions()

    # Questions

    def _kept_question(self, message: Message) -> ScoreQuestion | None:
        """The question that this answers, if the referee that asked it has gone."""
        if not isinstance(message, Answer) or message.question in self._asked:
            return None
        return next((asked for asked in self.now.unsettled if asked.id == message.question), None)

    def _forget(self, question: str) -> None:
        self.now = replace(self.now, unsettled=tuple(it for it in self.now.unsettled if it.id != question))

    def _forget_settled(self, were_asked: frozenset[str]) -> None:
        """What the referee has stopped asking is settled, unless a hand is still uncounted."""
        for asked in self.now.unsettled:
            is_dropped = self.referee and asked.id in were_asked and asked.id not in self.referee.questions
            if is_dropped and not score_questions.is_blank(self.now.sheet, asked):
                self._forget(asked.id)

    def _follow_renaming(self, before: ScoreSheet) -> None:
        old, new = before.setup.players, self.now.sheet.setup.players
        names: dict[str | None, str] = dict(zip(old, new, strict=True)) if len(old) == len(new) else {}
        renamed = (asked._replace(player=names.get(asked.player, asked.player)) for asked in self.now.unsettled)
        self.now = replace(self.now, unsettled=tuple(renamed))

    def _list_questions(self) -> None:
        now, sheet = self.now, self.now.sheet
        raised = self.referee.questions if self.referee else {}
        self._asked = frozenset(raised)
        unsettled = {asked.subject: asked for asked in now.unsettled}
        for question in raised.values() if now.live else ():
            if question.kind in score_questions.KINDS and all(it.id != question.id for it in unsettled.values()):
                new = score_questions.noted(sheet, question)
                old = unsettled.get(new.subject) or self.with_picture(new, score_questions.last_play(sheet, new))
                unsettled[new.subject] = old._replace(id=question.id)
        still_open = tuple(asked for asked in unsettled.values() if score_questions.is_open(sheet, asked))
        questions = list(raised.values())
        if now.live:
            questions = [question for question in questions if question.kind not in score_questions.KINDS]
            questions = [*(score_questions.worded(sheet, asked) for asked in still_open), *questions]
        self.now = replace(now, questions=(*questions, *self._other_questions), unsettled=still_open)
