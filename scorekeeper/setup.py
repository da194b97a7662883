"""What is agreed before a game begins: which game, who plays, where they sit, and the house rules."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from scorekeeper import seats as seating
from scorekeeper.errors import UnorefError, either
from scorekeeper.faces import GameKind
from scorekeeper.house_rules import HouseRules
from scorekeeper.phrases import tr
from scorekeeper.spec import SPECS, GameSpec

LONGEST_NAME = 40
MOST_NAMES = 50  # in one game, with all who came and went
WINS_TO_WIN = 3  # the target under `scoring: wins`
TABLES_FOR_PARTNERS = (4, 6, 8, 10)

Scoring = Literal["highest", "lowest", "wins", "places"]


def game_named(name: str) -> GameSpec | None:
    """By its name, an alias or its title, with or without "UNO" before it."""

    def key(text: str) -> str:
        return " ".join(name_key(text).replace("-", " ").replace("'", "").split()).removeprefix("uno ")

    return next(
        (spec for spec in SPECS.values() if key(name) in map(key, (spec.name, spec.title, *spec.aliases))), None
    )


def checked_game(name: str) -> GameSpec:
    spec = game_named(name)
    if spec is None:
        raise UnorefError(tr("'{name}' is not a game. Use {choices}.", name=name, choices=either(SPECS)))
    return spec


@dataclass(frozen=True, slots=True)
class Setup:
    game: GameKind = "dice"
    players: tuple[str, ...] = ()  # clockwise
    seats: tuple[str, ...] = ()  # one for each player, or none while unknown
    house: HouseRules = field(default_factory=HouseRules)
    late: tuple[str, ...] = ()  # those of `players` who were not there at the start, and join in the log
    pad: bool = False  # only rounds are kept, and no moves
    deck: str | None = None  # of dares, by name
    dares: bool = False  # the players said that their cards include Dare cards
    gentle_for: tuple[str, ...] = ()  # players whose fouls are an "Oops", whatever the house rule for the whole table
    # Where the referee finds the seats itself: those whose player a person has named. None if no name is a guess.
    identified: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if (spec := SPECS.get(self.game)) and spec.fixed_rules:
            object.__setattr__(self, "house", replace(self.house, **spec.fixed_rules))

    @classmethod
    def checked(
        cls, game: str, players: Iterable[str], seats: Iterable[str] = (), rules: Mapping[str, str] | None = None
    ) -> "Setup":
        """A set-up from what a person typed, or an `UnorefError`. `rules` are written as in a record's header."""
        spec = checked_game(game)
        setup = cls(spec.name, checked_names(players), tuple(map(seating.named, seats)))
        if len(setup.players) not in (counts := spec.players):
            wanted = tr("{least} to {most}", least=counts[0], most=counts[-1]) if len(counts) > 1 else counts[0]
            raise UnorefError(
                tr(
                    "{title} takes {wanted} players, not {count}.",
                    title=spec.title,
                    wanted=wanted,
                    count=len(setup.players),
                )
            )
        if setup.seats and len(setup.seats) != len(setup.players):
            raise UnorefError(
                tr(
                    "There are {count} players and {seats} seats.",
                    count=len(setup.players),
                    seats=len(setup.seats),
                )
            )
        for name, value in (rules or {}).items():
            setup = setup.with_rule(name, value)
        return setup

    @property
    def spec(self) -> GameSpec:
        return SPECS[self.game]

    @property
    def scoring(self) -> Scoring:
        """The house rule, unless the game or `play-on` counts no hands."""
        house = self.house
        if house.play_on:
            return "places"
        return "wins" if self.spec.is_one_round and house.scoring == "highest" and not house.target else house.scoring

    @property
    def counts_hands(self) -> bool:
        return self.scoring in ("highest", "lowest")

    @property
    def target(self) -> int:
        return self.house.target or (WINS_TO_WIN if self.house.scoring == "wins" else self.spec.target)

    @property
    def rounds(self) -> int | None:
        """After how many rounds the best total wins. None: play goes on to the target."""
        house = self.house
        is_one_round = not house.target and self.scoring != house.scoring
        return house.rounds or (1 if is_one_round else None)

    def team(self, player: str) -> tuple[str, ...]:
        """`player` with any partner, in the order in which they are listed. A newcomer has no partner."""
        if not self.house.partners or player in self.late:
            return (player,)
        first = self.by_arrival[: len(self.players) - len(self.late)]
        half = len(first) // 2
        return first[first.index(player) % half :: half]

    @property
    def unfit_for_camera(self) -> str | None:
        """Why no camera can follow this game, if none can."""
        if not self.spec.has_referee:
            return tr("The camera cannot follow {title}. Keep it by taps or on the score pad.", title=self.spec.title)
        return None

    def check_fit_for_camera(self) -> None:
        if why := self.unfit_for_camera:
            raise UnorefError(why)

    @property
    def written_rules(self) -> dict[str, str]:
        """The house rules that differ from their defaults, as in a record's header."""
        values = ((rule, rule.written(self.house)) for rule in self.spec.house_rules)
        return {rule.name: value for rule, value in values if value != rule.default}

    def is_named(self, player: str) -> bool:
        """False for a player who is only called after a seat."""
        return player not in self.seats

    def is_gentle(self, player: str) -> bool:
        return self.house.gentle or player in self.gentle_for

    @property
    def by_arrival(self) -> tuple[str, ...]:
        """An order that a newcomer only adds to, so that nobody's colour on the screen changes."""
        return (*(player for player in self.players if player not in self.late), *self.late)

    def player_named(self, name: str) -> str | None:
        return next((player for player in self.players if name_key(player) == name_key(name)), None)

    def with_newcomer(self, name: str, neighbour: str) -> "Setup":
        """With one more player, whose place is on `neighbour`'s left, halfway to the next seat.

        Those who have left are still `players`, so whether there is room at the table is for the caller to check.
        """
        at = self.players.index(neighbour) + 1
        players = checked_names((*self.players[:at], name, *self.players[at:]))
        seats = self.seats and (
            *self.seats[:at],
            seating.between(self.seats[at - 1], self.seats[at % len(self.seats)]),
            *self.seats[at:],
        )
        return replace(self, players=players, seats=seats, late=(*self.late, players[at]))

    def with_rule(self, name: str, value: str) -> "Setup":
        rules = {rule.name: rule for rule in self.spec.house_rules}
        if name not in rules:
            raise UnorefError(
                tr(
                    "{title} has no house rule '{name}'. It has {choices}.",
                    title=self.spec.title,
                    name=name,
                    choices=", ".join(rules),
                )
            )
        house, count = rules[name].set(self.house, value), len(self.players) - len(self.late)
        if house.partners and house.play_on:
            raise UnorefError(tr("'partners' and 'play-on' score a round in different ways. Choose one of them."))
        if house.partners and count and count not in TABLES_FOR_PARTNERS:
            raise UnorefError(
                tr("Partners sit opposite, so 'partners' takes 4, 6, 8 or 10 players, and not {count}.", count=count)
            )
        return replace(self, house=house)

    def for_table(self, players: tuple[str, ...]) -> "Setup":
        """A new game like this one, for some of its players. They stay in pairs only if they can."""
        seats = tuple(self.seats[self.players.index(player)] for player in players) if self.seats else ()
        house = replace(self.house, partners=self.house.partners and len(players) in TABLES_FOR_PARTNERS)
        gentle = tuple(player for player in self.gentle_for if player in players)
        return replace(self, players=players, seats=seats, house=house, late=(), gentle_for=gentle, identified=None)

    def as_edition(self, game: GameKind) -> "Setup":
        """With other cards. It keeps the house rules that both games have, and its players if they fit."""
        setup = Setup(game, self.players, self.seats, gentle_for=self.gentle_for, identified=self.identified)
        if len(setup.players) not in setup.spec.players:
            setup = Setup(game)
        for name, value in self.written_rules.items():
            if any(rule.name == name for rule in setup.spec.house_rules):
                setup = setup.with_rule(name, value)
        return setup


def camera_game(name: str) -> GameKind:
    """The game that a person means by `name`, if a camera can follow it."""
    setup = Setup(checked_game(name).name)
    setup.check_fit_for_camera()
    return setup.game


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def checked_names(players: Iterable[str]) -> tuple[str, ...]:
    names = tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in players)
    if len(names) > MOST_NAMES:
        raise UnorefError(
            tr("One game has room for {most} names, with those who have left. Start a new game.", most=MOST_NAMES)
        )
    for index, name in enumerate(names):
        if not name:
            raise UnorefError(tr("Player {number} needs a name: it is blank.", number=index + 1))
        if len(name) > LONGEST_NAME:
            raise UnorefError(
                tr("Player {number} needs a name of {most} characters at most.", number=index + 1, most=LONGEST_NAME)
            )
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise UnorefError(
                tr(
                    "The name of player {number} holds a character that cannot be shown. Type it again.",
                    number=index + 1,
                )
            )
        if name_key(name) in map(name_key, names[:index]):
            raise UnorefError(tr("Two players are called {name}. Give each their own name.", name=name))
    return names
