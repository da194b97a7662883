"""Stored games as History shows them: under the names that their players have now."""

from dataclasses import replace

from scorekeeper.reports.report import Json
from scorekeeper.roster import Roster
from scorekeeper.session import Game
from scorekeeper.session.names import Names, renamed_entries, renamed_setup
from scorekeeper.store import Listed, Store


def listed(game: Listed, roster: Roster) -> Listed:
    names = roster.names_in(game.setup)
    return game._replace(setup=renamed_setup(game.setup, names), result=_result(game.result, names))


def game(store: Store, game_id: int) -> Game:
    """Only to look at: a change to it would store the new names."""
    saved = store.load(game_id)
    names = Roster.load(store).names_in(saved.setup)
    setup, log = renamed_setup(saved.setup, names), renamed_entries(saved.log, names)
    return Game.load(store, game_id, saved=replace(saved, setup=setup, log=log, result=_result(saved.result, names)))


def _result(result: Json, names: Names) -> Json:
    def by_name(figures: Json) -> Json:
        return {names.get(player, player): figure for player, figure in figures.items()}

    def scored(part: Json) -> Json:
        return {**part, "winner": names.get(part["winner"], part["winner"]), "totals": by_name(part["totals"])}

    return {
        **scored(result),
        "rounds": [scored(played) for played in result["rounds"]],
        "fouls": by_name(result["fouls"]),
        "seat_changes": [{**change, "player": names[change["player"]]} for change in result["seat_changes"]],
    }
