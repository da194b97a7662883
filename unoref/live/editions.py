"""Checks in each round of cards that the edition under the camera is the one whose rules are applied."""

from collections import deque

from calibration.which_edition import PLAIN, EditionDetector, as_cards_of
from scorekeeper.session import Game, score_questions
from scorekeeper.session.draft import EditionDoubt
from scorekeeper.session.table_game import Seen
from scorekeeper.spec import GameSpec
from vision.types import Image

RECENT_VIEWS = 40  # a round may be some way along before its game knows that it has begun
MOST_VIEWS = 300  # that are kept, to judge a round again


class EditionCheck:
    def __init__(self) -> None:
        self._detector = EditionDetector()
        self._seen: deque[Seen] = deque()
        self._round: tuple[int | None, int] | None = None  # the game's id, and the number of its deal
        self._confirmed: GameSpec | None = None  # in an earlier round or this one

    def see(self, game: Game, seen: Seen, image: Image, *, is_named: bool) -> GameSpec | None:
        """The game that the cards are of, once they prove not to be of `game`. That is said once in a round.

        A game that `is_named` is never judged again, so its views and their pictures are not kept.
        """
        deal = max(score_questions.deals(game.log), 1)
        if self._round is None or game.id != self._round[0] or deal > self._round[1]:
            self._round, self._detector = (game.id, deal), EditionDetector(game.setup.game)
        detector, before = self._detector, self._detector.game
        # Once somebody is out, a new card may be of the next deal, and of another deck.
        is_due = not (detector.is_done or game.state.out or game.finished)
        self._seen.append(seen._replace(view=detector.see(image, seen.view)) if is_due else seen)
        while len(self._seen) > (0 if is_named else MOST_VIEWS if is_due else RECENT_VIEWS):
            self._seen.popleft()
        self._confirmed = detector.game if detector.is_confirmed else self._confirmed
        return detector.game if detector.game is not before else None

    def views_as(self, edition: GameSpec) -> list[Seen]:
        return [seen._replace(view=as_cards_of(edition, seen.view)) for seen in self._seen]

    def go_on_with(self, game: Game) -> None:
        """The round that is being checked has become one of `game`."""
        self._round = game.id, max(score_questions.deals(game.log), 1)

    @property
    def doubt(self) -> EditionDoubt:
        detector = self._detector
        if detector.has_signs_of_another:
            return "all"
        return "none" if self._confirmed is detector.game else "draws" if detector.game is PLAIN else "all"
