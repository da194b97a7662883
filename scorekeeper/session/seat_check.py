"""Whether the people who are playing sit where the game's players did."""

from scorekeeper import seats
from scorekeeper.actions import Play
from scorekeeper.session.game import Game
from scorekeeper.session.table_game import Seen
from scorekeeper.setup import Setup

SAME_SEAT = 50.0  # degrees; an arm leaves the picture by its shoulder, some way from its seat
FEWEST_PLAYS = 3
MOST_VIEWS = 200
ROUNDS_OF_THE_TABLE = 2  # before the seats that were found are believed
ROUNDS_FOR_AN_EMPTY_SEAT = 6  # one who throws cards from afar, or is skipped, is found late


class SeatCheck:
    """A referee of its own, which was told no seats, finds them from the views."""

    def __init__(self, setup: Setup) -> None:
        self.seen: list[Seen] = []
        self.blank = Setup(
            setup.game, house=setup.house, deck=setup.deck, dares=setup.dares
        )  # for a game of whoever is there
        self._trial = Game(self.blank, watched=True)

    def see(self, seen: Seen) -> None:
        self.seen.append(seen)
        self._trial.see(seen.view)

    def are_the_same(self, setup: Setup, *, is_over: bool) -> bool | None:
        """As the players of `setup`. None while it is too early to say, unless the round `is_over`."""
        found, count = self._trial.setup.seats, len(setup.players)
        plays = sum(isinstance(entry.action, Play) for entry in self._trial.log)
        all_fit = len(found) <= count and (not setup.seats or _each_has_its_own(found, setup.seats))
        rounds = ROUNDS_FOR_AN_EMPTY_SEAT if all_fit and len(found) < count else ROUNDS_OF_THE_TABLE
        is_over = is_over or self._trial.state.out is not None or len(self.seen) >= MOST_VIEWS
        if is_over or plays > rounds * max(count, len(found)):
            return plays < FEWEST_PLAYS or (all_fit and len(found) == count)
        return None


def _each_has_its_own(found: tuple[str, ...], known: tuple[str, ...]) -> bool:
    """Whether the found seats can be paired, in clockwise order, with known seats near to them."""
    bearings, places = sorted(map(seats.bearing, found)), sorted(map(seats.bearing, known))
    for first in range(len(places)):
        free = iter(places[first:] + places[:first])
        if all(any(seats.apart(bearing, place) < SAME_SEAT for place in free) for bearing in bearings):
            return True
    return False
