"""How each player has done over all games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.reports import story
from scorekeeper.setup import name_key
from scorekeeper.store import Listed


@dataclass
class Career:
    """One player's results. Rounds and fouls count every game; the rest count finished games only."""

    player: str
    games: int = 0
    wins: int = 0
    left: int = 0  # of those games, how many ended without them
    joined: int = 0  # and how many began without them
    rounds: int = 0
    rounds_won: int = 0
    fouls: int = 0
    streak: int = 0  # wins in a row, up to their latest game
    best_streak: int = 0
    totals: dict[str, list[int]] = field(default_factory=dict)  # of each game that they played whole, by its scoring

    @property
    def averages(self) -> dict[str, float]:
        """The final total on average, under each scoring: winnings, penalties and wins can't be added up."""
        return {scoring: sum(totals) / len(totals) for scoring, totals in self.totals.items()}


class Rivalry(NamedTuple):
    """Of the games in which two players met, how many each won. The one with more comes first."""

    players: tuple[str, str]
    wins: tuple[int, int]


def is_finished(game: Listed) -> bool:
    return bool(game.result["winner"] or game.result.get("finished"))


def has_a_score(result: story.Json) -> bool:
    return bool(result["rounds"] or any(result["totals"].values()))


def careers(games: Sequence[Listed]) -> list[Career]:
    """Most wins first. `games` are newest first. `ann` and `Ann` are one player, spelt as in the newest.

    Whoever is only called after a seat is left out, and so is a game that was finished with nothing scored.
    """
    found: dict[str, Career] = {}
    for game in reversed(games):
        if is_finished(game) and not has_a_score(game.result):
            continue
        result, tables, played_in_it = game.result, _tables(game), set().union(*_meetings(game))
        for player in filter(game.setup.is_named, game.setup.players):
            career = found.setdefault(name_key(player), Career(player))
            career.player = player
            career.rounds += sum(player in table for table in tables) if result["rounds"] else 0
            career.rounds_won += sum(played["winner"] in game.setup.team(player) for played in result["rounds"])
            career.fouls += result["fouls"][player]
            if is_finished(game) and (player == result["winner"] or player in played_in_it):
                _add_game(career, game, tables)
    return sorted(found.values(), key=lambda career: (-career.wins, -career.rounds_won, name_key(career.player)))


def _add_game(career: Career, game: Listed, tables: list[set[str]]) -> None:
    player, result = career.player, game.result
    won = player in winners(game)
    career.games += 1
    career.wins += won
    career.streak = career.streak + 1 if won else 0
    career.best_streak = max(career.best_streak, career.streak)
    career.joined += player in game.setup.late
    career.left += player not in story.at_table(game.setup, result["seat_changes"], len(tables) + 1)
    if all(player in table for table in tables):
        career.totals.setdefault(game.setup.scoring, []).append(result["totals"][player])


def head_to_head(games: Sequence[Listed]) -> list[Rivalry]:
    """Each pair of whom one has beaten the other, with the most games between them first.

    A winner has beaten only those with whom they played.
    """
    spelt = {name_key(player): player for game in reversed(games) for player in game.setup.players}
    beat = Counter(
        (name_key(winner), name_key(player))
        for game in games
        if has_a_score(game.result)
        for winner in winners(game)
        for player in {player for table in _meetings(game) if winner in table for player in table}
        if player not in game.setup.team(winner) and game.setup.is_named(player) and game.setup.is_named(winner)
    )
    pairs = sorted({max(pair, pair[::-1], key=lambda order: (beat[order], order)) for pair in beat})
    rivalries = [Rivalry((spelt[one], spelt[other]), (beat[one, other], beat[other, one])) for one, other in pairs]
    return sorted(rivalries, key=lambda rivalry: -sum(rivalry.wins))


def winners(game: Listed) -> list[str]:
    """The winner, with a partner who was still at the table."""
    winner, result = game.result["winner"], game.result
    if not winner:
        return []
    stayed = story.at_table(game.setup, result["seat_changes"], len(result["rounds"]) + 1)
    return [player for player in game.setup.team(winner) if player == winner or player in stayed]


def _tables(game: Listed) -> list[set[str]]:
    """Who was there at the end of each round. A game that has only adjustments counts as one round."""
    numbers = range(1, max(len(game.result["rounds"]), 1) + 1)
    return [story.at_table(game.setup, game.result["seat_changes"], number) for number in numbers]


def _meetings(game: Listed) -> list[set[str]]:
    """Each group that played together: also those who began a round during which somebody came or went."""
    changes = game.result["seat_changes"]
    broken = {change["after"] + 1 for change in changes if change["mid_round"]}
    return [*_tables(game), *(story.at_table(game.setup, changes, number, at_start=True) for number in broken)]
