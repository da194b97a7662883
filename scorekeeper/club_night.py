"""A club night: its event, the games at its extra tables, and the event's standings."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from scorekeeper import leaderboard
from scorekeeper.session import Game
from scorekeeper.setup import name_key
from scorekeeper.store import Listed, Store

SETTING = "club-night"
LONGEST = timedelta(hours=18)  # if nobody ends the night, next week's games at the first table must not join it


@dataclass(frozen=True, slots=True)
class Night:
    event: str
    began: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    tables: dict[str, int] = field(default_factory=dict)  # the game at each extra table, by the table's number


class Place(NamedTuple):
    player: str
    games: int
    wins: int
    rounds_won: int
    points: int  # the sum of their totals, in games under way too, but for those that the lowest total wins


def tonight(store: Store) -> Night | None:
    stored = store.setting(SETTING)
    return Night(**stored) if stored else None


def save(store: Store, night: Night | None) -> None:
    store.save_setting(SETTING, night and asdict(night))


def enter(store: Store, game: int, night: Night) -> None:
    """Make `game` one of the event's."""
    store.save_notes(game, replace(store.notes(game), event=night.event))


def enter_if_on(store: Store, game: int) -> None:
    night = tonight(store)
    if night and datetime.now(UTC) - datetime.fromisoformat(night.began) < LONGEST:
        enter(store, game, night)


def leave_unless_begun(store: Store, game: Game) -> None:
    """As the night ends: a game in which nothing has happened will be played on another day."""
    if game.id and not game.log:
        store.save_notes(game.id, replace(store.notes(game.id), event=""))


def standings(games: Sequence[Listed], event: str) -> list[Place]:
    """Most wins first, and then most points."""
    games = [game for game in games if name_key(game.notes.event) == name_key(event)]
    summed = [game.result["totals"] for game in games if game.setup.scoring != "lowest"]

    def points(player: str) -> int:
        return sum(total for totals in summed for name, total in totals.items() if name_key(name) == name_key(player))

    careers = leaderboard.careers(games)
    places = [Place(it.player, it.games, it.wins, it.rounds_won, points(it.player)) for it in careers]
    return sorted(places, key=lambda place: (-place.wins, -place.points))
