"""What is agreed before a game begins: which game, who plays, where they sit, and the house rules."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from scorekeeper import seats as seating
from scorekeeper.errors import UnorefError
from scorekeeper.faces import GameKind

PLAYER_COUNTS: dict[GameKind, range] = {"dice": range(2, 3), "dare": range(2, 11)}
TARGETS: dict[GameKind, int] = {"dice": 200, "dare": 500}
TITLES: dict[GameKind, str] = {"dice": "UNO Dice", "dare": "UNO Dare"}
LONGEST_NAME = 40
LARGEST_NUMBER = 100_000

_SWITCH = ("yes", "no")
_SYNONYMS = {"true": "yes", "on": "yes", "y": "yes", "false": "no", "off": "no", "n": "no"}


@dataclass(frozen=True, slots=True)
class HouseRules:
    target: int | None = None  # None: the game's own
    rounds: int | None = None  # None: play to the target
    draw_end: Literal["back", "front", "mixed"] = "back"
    must_play: bool = False
    last_die_draws: bool = True
    rules: Literal["standard", "boxed"] = "standard"
    scoring: Literal["highest", "lowest"] = "highest"
    draw_skips: bool = True
    dare_skips: bool = True
    stacking: bool = False
    draw_until_playable: bool = False
    challenge: bool = False


@dataclass(frozen=True, slots=True)
class HouseRule:
    """One field of `HouseRules`, as a record's header and the dashboard write it."""

    name: str
    games: tuple[GameKind, ...]
    values: tuple[str, ...]  # empty for a whole number
    label: str
    help: str

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def default(self) -> str:
        return self.written(HouseRules())

    def written(self, house: HouseRules) -> str:
        """This rule's value in `house`, or "" for a number that is not set."""
        value = getattr(house, self.field)
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "" if value is None else str(value)

    def parsed(self, text: str) -> Any:
        text = text.strip().casefold()
        if not self.values:
            return self._number(text) if text else None
        value = _SYNONYMS.get(text, text)
        if value not in self.values:
            raise UnorefError(f"'{self.name}' cannot be '{text}'. Use {' or '.join(self.values)}.")
        return value == "yes" if self.values == _SWITCH else value

    def _number(self, text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= LARGEST_NUMBER):
            raise UnorefError(f"'{self.name}' cannot be '{text}'. Use a whole number from 1 to {LARGEST_NUMBER}.")
        return int(text)


_BOTH: tuple[GameKind, ...] = ("dice", "dare")

HOUSE_RULES = {
    rule.name: rule
    for rule in (
        HouseRule("target", _BOTH, (), "Target", "The total that ends the game: 200 with dice, 500 with cards."),
        HouseRule("rounds", _BOTH, (), "Rounds", "The best total after this many rounds wins. A tie plays on."),
        HouseRule(
            "draw-end",
            ("dice",),
            ("back", "front", "mixed"),
            "Draw from",
            "Back: the oldest die. Front: the newest. Mixed: the newest on an ordinary turn, the oldest for a penalty.",
        ),
        HouseRule("must-play", ("dice",), _SWITCH, "Must play", "A player who holds a match may not draw."),
        HouseRule(
            "last-die-draws",
            ("dice",),
            _SWITCH,
            "Last die draws",
            "A round that ends on Draw One or Draw Two makes the loser draw and re-roll before the score.",
        ),
        HouseRule(
            "rules",
            ("dare",),
            ("standard", "boxed"),
            "Rules",
            "Boxed follows the 2013 sheet: a Dare may start the pile, scores 20, and its number picks the dare.",
        ),
        HouseRule(
            "scoring",
            ("dare",),
            ("highest", "lowest"),
            "Scoring",
            "Highest: who goes out scores the other hands. Lowest: each counts their own, and the lowest wins.",
        ),
        HouseRule("draw-skips", ("dare",), _SWITCH, "Draw skips", "Who draws two or four also misses the turn."),
        HouseRule("dare-skips", ("dare",), _SWITCH, "Dare skips", "Who is dared also misses the turn."),
        HouseRule("stacking", ("dare",), _SWITCH, "Stacking", "A Draw Two or Four can be passed on, added up."),
        HouseRule(
            "draw-until-playable", ("dare",), _SWITCH, "Draw until playable", "A player draws until a card fits."
        ),
        HouseRule(
            "challenge",
            ("dare",),
            _SWITCH,
            "Challenge",
            "A Wild Draw Four played while holding the colour costs its player the four. A wrong challenger draws six.",
        ),
    )
}


def house_rules_for(game: GameKind) -> tuple[HouseRule, ...]:
    return tuple(rule for rule in HOUSE_RULES.values() if game in rule.games)


@dataclass(frozen=True, slots=True)
class Setup:
    game: GameKind = "dice"
    players: tuple[str, ...] = ()  # clockwise
    seats: tuple[str, ...] = ()  # one for each player, or none while unknown
    house: HouseRules = HouseRules()

    @classmethod
    def checked(
        cls, game: str, players: Iterable[str], seats: Iterable[str] = (), rules: Mapping[str, str] | None = None
    ) -> "Setup":
        """A set-up from what a person typed, or an `UnorefError`. `rules` are written as in a record's header."""
        if game not in PLAYER_COUNTS:
            raise UnorefError(f"'{game}' is not a game. Use dice or dare.")
        kind: GameKind = "dice" if game == "dice" else "dare"
        setup = cls(kind, _checked_names(kind, players), tuple(map(seating.named, seats)))
        if setup.seats and len(setup.seats) != len(setup.players):
            raise UnorefError(f"There are {len(setup.players)} players and {len(setup.seats)} seats.")
        for name, value in (rules or {}).items():
            setup = setup.with_rule(name, value)
        return setup

    @property
    def target(self) -> int:
        return self.house.target or TARGETS[self.game]

    @property
    def written_rules(self) -> dict[str, str]:
        """The house rules that differ from their defaults, as in a record's header."""
        values = ((rule, rule.written(self.house)) for rule in house_rules_for(self.game))
        return {rule.name: value for rule, value in values if value != rule.default}

    def with_rule(self, name: str, value: str) -> "Setup":
        rule = HOUSE_RULES.get(name)
        if rule is None or self.game not in rule.games:
            names = ", ".join(rule.name for rule in house_rules_for(self.game))
            raise UnorefError(f"{TITLES[self.game]} has no house rule '{name}'. It has {names}.")
        return replace(self, house=replace(self.house, **{rule.field: rule.parsed(value)}))


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def _checked_names(game: GameKind, players: Iterable[str]) -> tuple[str, ...]:
    names = tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in players)
    counts = PLAYER_COUNTS[game]
    if len(names) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise UnorefError(f"{TITLES[game]} takes {wanted} players, not {len(names)}.")
    for index, name in enumerate(names):
        if not 0 < len(name) <= LONGEST_NAME:
            raise UnorefError(f"Player {index + 1} needs a name of 1 to {LONGEST_NAME} characters.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise UnorefError(f"The name of player {index + 1} holds a character that cannot be shown. Type it again.")
        if name_key(name) in map(name_key, names[:index]):
            raise UnorefError(f"Two players are called {name}. Give each their own name.")
    return names
