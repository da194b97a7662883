"""One game, for any thread to call: it lets one change in at a time, stores it, and only then shows it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from threading import RLock

from scorekeeper.actions import Action, AsItLies, Entry
from scorekeeper.calls import Call
from scorekeeper.changes import Change, Lesson
from scorekeeper.events import Answer, Event, Logged, Notice, Question, TakeTable
from scorekeeper.faces import Face
from scorekeeper.phrases import tr
from scorekeeper.referee import Referee, may_be_counting, referee_for
from scorekeeper.reports import report
from scorekeeper.rules import State
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.session import conflicts, corrections, hearsay, moves, verdicts
from scorekeeper.session.autosave import Autosave
from scorekeeper.session.draft import Draft
from scorekeeper.session.journal import MakeReferee, Replay
from scorekeeper.session.repeats import MOVED_ON, RepeatFilter, StaleError
from scorekeeper.session.snapshot import FoulCall, Snapshot
from scorekeeper.session.undo import UndoStack
from scorekeeper.setup import Setup
from scorekeeper.store import Evidence, Picture, Saved, Store, StoreError
from scorekeeper.views import View

REMEMBERED_SHEETS = 64  # a tap from a page that is more changes behind than this is refused


class Game:
    """A tap that cannot be stored is refused whole. What the camera sees meanwhile is kept, and shown once it is.

    A tap may name the `revision` that it was made on. A move is then refused if it conflicts with what has happened
    since, and any other change if anything has. The very same tap from somebody else counts once.
    """

    _autosave: Autosave | None

    def __init__(
        self,
        setup: Setup,
        log: Iterable[Entry] = (),
        *,
        store: Store | None = None,
        watched: bool = False,
        live: bool = False,
        appoint: MakeReferee | None = None,
        started: datetime | None = None,
    ) -> None:
        """A `watched` game has a referee. A `live` one is being played now: it learns habits, and ends when won."""
        if watched:
            setup.check_fit_for_camera()
        self._open(Snapshot(ScoreSheet.of(setup, log), live), watched, appoint)
        self._draft.appoint_referee()
        if store:
            self._autosave = Autosave.begin(store, self.shown, self._draft.journal, started)

    @classmethod
    def load(
        cls,
        store: Store,
        game: int,
        *,
        live: bool = False,
        appoint: MakeReferee | None = None,
        saved: Saved | None = None,
    ) -> "Game":
        """A stored game, to look at. If `live`, its referee is brought back to where it was, and play goes on."""
        saved, self = saved or store.load(game), cls.__new__(cls)
        undo = UndoStack(saved.undos, saved.redos)
        now = Snapshot(ScoreSheet.of(saved.setup, saved.log), live, paused=saved.paused, undo=undo)
        self._open(verdicts.all_standing(now) if live and saved.report else now, saved.journal is not None, appoint)
        self._autosave, self._draft.clock = Autosave(store, game, saved), saved.clock
        self.revision = self._logged_at = saved.revision
        if live and not self.finished:
            self._draft.appoint_referee(saved.journal)
        self.shown = self._draft.now
        return self

    @classmethod
    def replayed(cls, replay: Replay) -> "Game":
        self = cls(replay.setup, replay.log, watched=True, live=replay.live)
        for item in replay.items:
            if isinstance(item, View):
                self.see(item)
            elif isinstance(item, Logged):
                self._draft.make(Change("", item))
            else:
                self._draft.tell(item, "")
        if replay.ended:
            self.finish()
        self._publish()
        return self

    def _open(self, now: Snapshot, watched: bool, appoint: MakeReferee | None) -> None:
        self.watched, self.shown = watched, now
        self.revision = 0  # rises with everything that is shown
        self._logged_at = 0  # the revision at which the sheet last changed
        make_referee = (appoint or partial(referee_for, live=now.live)) if watched else None
        self._draft = Draft(now, make_referee, self._on_events)
        self._autosave = None
        self._asked: list[Question] = []
        self._repeats = RepeatFilter()
        self._earlier: deque[tuple[range, ScoreSheet]] = deque(maxlen=REMEMBERED_SHEETS)  # by their revisions
        self._lock = RLock()

    # What it shows

    @property
    def id(self) -> int | None:
        return self._autosave.id if self._autosave else None

    @property
    def clock(self) -> float:
        """The time of the latest view. After a restart, views go on from here."""
        return self._draft.clock

    @property
    def sheet(self) -> ScoreSheet:
        return self.shown.sheet

    @property
    def setup(self) -> Setup:
        return self.sheet.setup

    @property
    def log(self) -> tuple[Entry, ...]:
        return self.sheet.log

    @property
    def state(self) -> State:
        return self.sheet.state

    @property
    def finished(self) -> bool:
        return self.shown.finished

    @property
    def paused(self) -> bool:
        return self.shown.paused

    @property
    def questions(self) -> tuple[Question, ...]:
        return self.shown.questions

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(notice for _, notice in self.shown.notices)

    @property
    def calls(self) -> tuple[FoulCall, ...]:
        return self.shown.calls()

    @property
    def started(self) -> datetime | None:
        return self._autosave.started() if self._autosave else None

    @property
    def is_behind(self) -> bool:
        """Something has happened that is not yet stored, and so not yet shown."""
        return self._draft.now is not self.shown

    def sheet_at(self, revision: int) -> ScoreSheet | None:
        """What a page at that revision showed, unless that is long ago or before a restart."""
        with self._lock:
            known = [*self._earlier, (range(self._logged_at, self.revision + 1), self.sheet)]
        return next((sheet for revisions, sheet in known if revision in revisions), None)

    def seen(self, revision: int | None) -> ScoreSheet:
        """The game that a tap was made on. One that names no revision was made on the game as it is."""
        sheet = self.sheet if revision is None else self.sheet_at(revision)
        if sheet is None:
            raise StaleError(MOVED_ON)
        return sheet

    def evidence(self, t: float | None) -> Evidence | None:
        """The pictures around the time of an entry or a question, while the store still holds them."""
        return self._autosave.evidence(t) if self._autosave and t is not None else None

    def picture(self, picture: int) -> bytes | None:
        """The JPEG that some `Evidence` names."""
        return self._autosave.jpeg(picture) if self._autosave else None

    def result(self) -> report.Json:
        """Rounds, totals, fouls and winner, as they were when the log last changed."""
        with self._lock:
            return self._autosave.saved.result if self._autosave else report.result(self.sheet, self.shown.winner)

    def report(self, source: str = "") -> report.Json:
        """A game that was won keeps the report that it had. A recording's lists every question that arose."""
        with self._lock:
            if self._autosave and self._autosave.saved.report and not self.questions:
                return {**self._autosave.saved.report, "source": source}
            questions = self.questions if self.shown.live else self._asked
            return {**report.report(self.sheet, source, questions), "winner": self.result()["winner"]}

    def replay(self) -> Replay:
        """What `replayed` needs to arrive at this game's log."""
        with self._lock:
            referee, now = self._draft.referee or self._draft.retired, self._draft.now
            replay = referee.replay(now.sheet) if referee else Replay(now.sheet.setup, now.sheet.log, ended=False)
            return replay._replace(live=now.live)

    # What the camera and the microphone say

    def see(self, view: View, picture: bytes | None = None) -> list[Event]:
        """Show the referee a settled view. `picture` is a JPEG of it, with no hand of cards in sight."""
        with self._lock:
            if self._draft.referee is None or self.paused:
                return []
            if self._autosave and picture:
                self._autosave.remember(Picture(view.t, view.size, picture))
            events = self._draft.see(view)
            self._publish()
            return events

    def hear(self, call: Call) -> None:
        """A word at a time on the views' clock. It changes the log only where it means something in the game."""
        with self._lock:
            self._draft.hear(call)
            self._publish()

    def public(self, view: View) -> View:
        """`view` with only the pieces that every player may see."""
        with self._lock:
            if self._draft.referee:
                return self._draft.referee.referee.public(view)
            return view if self.setup.spec.open_hands else replace(view, pieces=(), gripped=())

    @property
    def referee(self) -> Referee | None:
        """To ask how it reasoned. Views and messages go through the game."""
        return self._draft.referee.referee if self._draft.referee else None

    @property
    def may_be_counting(self) -> bool:
        """Whether losers may be laying their cards down, which the camera then watches closely."""
        return may_be_counting(self.state, self.referee)

    def finish(self) -> None:
        """No more views will come."""
        with self._lock:
            if self._draft.referee:
                self.record(*self._draft.referee.finish())

    def record(self, *events: Event) -> None:
        """Take in what the referee said."""
        with self._lock:
            self._draft.record(list(events))
            self._publish()

    def catch_up(self) -> bool:
        """Store and show what was seen while the disk was full. False if it still is."""
        with self._lock, suppress(StoreError):
            if self.is_behind:
                self._publish()
            return True
        return False

    # What people say

    def change(self, make: Callable[..., Change | None], *details: object, revision: int | None = None) -> None:
        """Make the change that `make(sheet, *details)` gives, as one step to undo. None changes nothing."""
        with self._tapping((make, details), revision) as is_new:
            if is_new and (change := make(self.sheet, *details)):
                self._draft.make(hearsay.overruled(self.sheet, change))

    def tap(self, *actions: Action, revision: int | None = None) -> None:
        """Add `actions` to the log. A foul among them is called like any other."""
        if revision is None or len(actions) != 1:
            self.change(moves.added, actions, revision=revision)
        else:
            self.change(conflicts.booked, self.seen(revision), *actions)

    def correct(self, step: int, action: Action | None, *, revision: int | None = None) -> None:
        """Put another action in the log at index `step`, or with None strike the entry out."""
        self.change(corrections.replaced, step, action, revision=revision)

    def correct_face(self, step: int, position: int, face: Face | None, *, revision: int | None = None) -> None:
        """Put right one of the faces of the entry at index `step`."""
        self.change(corrections.refaced, step, position, face, revision=revision)

    def undo(self, *, revision: int | None = None) -> Change | None:
        """Reverse the last thing that was done, by a person or by the referee, and say what it was."""
        with self._tapping("undo", revision) as is_new:
            return self._draft.undo() if is_new else None

    def redo(self, *, revision: int | None = None) -> Change | None:
        with self._tapping("redo", revision) as is_new:
            return self._draft.redo() if is_new else None

    def answer(self, question: str, value: str) -> None:
        """An answer to a question that is no longer open does nothing."""
        with self._tapping("answer", None):
            for asked in self.questions:
                if asked.id == question:
                    self._draft.tell(Answer(question, value), tr("The answer to “{text}”", text=asked.text))

    def take_table(self) -> None:
        """Go on from the table as it lies. With no camera, that forgets what is owed and whose turn it is."""
        with self._tapping("take table", None):
            if self._draft.referee:
                self._draft.tell(TakeTable(), tr("The table is taken as it lies"))
            elif change := moves.added(self.sheet, (AsItLies(self.state.line),)):
                self._draft.make(change)

    def pause(self, paused: bool) -> None:
        with self._tapping("pause", None):
            self._draft.now = replace(self._draft.now, paused=paused)

    def rename_deck(self, name: str) -> None:
        """The game's deck of dares has a new name. That is no step of the game, and Undo leaves it."""
        with self._tapping("deck", None):
            draft, journal = self._draft, self._draft.journal
            draft.now = replace(
                draft.now.after([], replace(self.setup, deck=name)), undo=draft.now.undo.with_deck(name)
            )
            if journal:
                draft.appoint_referee(journal._replace(setup=replace(journal.setup, deck=name)))

    def note_lesson(self, lesson: Lesson) -> None:
        """The last change taught the reader this, so undoing it must untrain it."""
        with self._lock:
            self._draft.now = replace(self._draft.now, undo=self._draft.now.undo.with_lesson(lesson))
            self.catch_up()

    @contextmanager
    def _tapping(self, tap: object, revision: int | None) -> Iterator[bool]:
        """Yield whether the tap is still to be done."""
        with self._lock:
            if self.is_behind:
                self._publish()
            current, sheet = range(self._logged_at, self.revision + 1), self.sheet
            is_new = self._repeats.is_new(tap, revision, current)
            with self._draft.all_or_nothing():
                yield is_new
                self._publish()
            if self.sheet is not sheet:
                self._repeats.note(tap, current)

    def _on_events(self, events: list[Event]) -> None:
        if not self.shown.live:
            self._asked += [event for event in events if isinstance(event, Question)]
        if self._autosave:
            self._autosave.keep_pictures(events)

    def _publish(self) -> None:
        now = self._draft.now
        revision = self.revision + (now != self.shown)
        if self._autosave:
            self._autosave.save(now, self._draft.journal, revision, self.clock)
        if now.sheet.log != self.log or now.sheet.setup != self.setup:
            self._earlier.append((range(self._logged_at, revision), self.sheet))
            self._logged_at = revision
        self.shown, self.revision = now, revision
