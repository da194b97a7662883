"""A game in front of a live camera, which draws its pictures late and shows the last game's open questions too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from scorekeeper.events import Question
from scorekeeper.phrases import tr
from scorekeeper.session import score_questions
from scorekeeper.session.draft import Draft, EditionDoubt
from scorekeeper.session.game import Game
from scorekeeper.session.journal import MakeReferee
from scorekeeper.session.rematch import Rematch
from scorekeeper.store import Evidence, Store
from scorekeeper.views import View


class Seen(NamedTuple):
    """A view, and how to make its JPEG. That is put off until the referee knows which of its pieces are public."""

    view: View
    draw: Callable[["TableGame"], bytes] | None = None


class TableGame(Game):
    _last_game: Game | None = None
    _load_earlier: Callable[[], Game | None] = staticmethod(lambda: None)

    @classmethod
    def stored(cls, store: Store, game: int, appoint: MakeReferee | None = None) -> "TableGame":
        self = cls.load(store, game, live=True, appoint=appoint)
        assert isinstance(self, cls)
        with self.drafting() as draft:
            draft.keep_asking(score_questions.stored(self.result()))
        return self

    @contextmanager
    def drafting(self) -> Iterator[Draft]:
        """For a change that is no tap. On a full disk it is kept, and `catch_up` stores it later."""
        with self._lock:
            yield self._draft
            self.catch_up()

    def watch(self, seen: Seen) -> None:
        """As `see`."""
        with self._lock:
            view, draw = seen
            if self._autosave and draw and self._draft.referee and not self.paused:
                jpeg = cache(lambda: draw(self))
                self._autosave.remember_view(view, jpeg)
                self._draft.with_picture = self._autosave.with_picture
                self.see(view)
                if self.state.out:  # the hands that were laid down are public only until the next deal
                    jpeg()
            else:
                self.see(view)

    def doubt_edition(self, doubt: EditionDoubt) -> None:
        """From the next view on, such fouls as another edition may allow are not called."""
        with self._lock:
            self._draft.doubts_edition = doubt

    @property
    def rematch(self) -> Rematch | None:
        """What was played after the end, and has left this game's log."""
        return self._draft.rematch

    def ask_for(self, load_earlier: Callable[[], Game | None]) -> None:
        """Show the questions that an earlier game left open, after this game's own."""
        self._load_earlier, self._last_game = load_earlier, load_earlier()
        with self.drafting() as draft:
            draft.show_too(tuple(self._earlier_questions()))

    def answer(self, question: str, value: str) -> None:
        with self._lock:
            asked = next((own for shown, own in self._earlier_questions().items() if shown.id == question), None)
            if asked is None:
                super().answer(question, value)
                return
            earlier = self._load_earlier()  # afresh, as History may have changed it
            if earlier and self._last_game and earlier.id == self._last_game.id:
                earlier.answer(asked.id, value)
            self.ask_for(self._load_earlier)

    def evidence(self, t: float | None) -> Evidence | None:
        is_earlier = any(asked.t == t for asked in self._earlier_questions())
        return super().evidence(t) or (self._last_game.evidence(t) if self._last_game and is_earlier else None)

    def _earlier_questions(self) -> dict[Question, Question]:
        """Each as it is shown here, and as its own game knows it."""
        if (game := self._last_game) is None:
            return {}
        return {
            replace(
                asked, id=f"game-{game.id}-{asked.id}", text=tr("From an earlier game: {text}", text=asked.text)
            ): asked
            for asked in game.questions
            if asked.kind in score_questions.KINDS
        }
