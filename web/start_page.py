"""What the start page offers: the last choices, as the game in play has changed them since."""

from dataclasses import asdict

from scorekeeper import seats
from scorekeeper.roster import Roster
from scorekeeper.session import Game
from scorekeeper.setup import LONGEST_NAME, WINS_TO_WIN, Setup, checked_game
from web.board.standing import Json, seat_order
from web.preset import Preset

SEATS = {seats.bearing(seat): seat for seat in (*seats.HOURS, *seats.COMPASS)}  # one name for each bearing


def form(preset: Preset, game: Game | None, roster: Roster) -> Json:
    """With no `game`, as while the demo is showing, the last choices alone."""
    spec = checked_game(preset.game)
    offer = {"gentle": [], **asdict(preset), "game": spec.name, "plain": preset.game != spec.name}
    if game and any(map(game.setup.is_named, game.setup.players)):
        offer |= {"game": game.setup.game, "rules": game.setup.written_rules}
        offer |= _those_at_the_table(game, seated=bool(preset.seats))
    elif game and game.setup.game == spec.name:
        offer["rules"] = preset.rules | game.setup.written_rules  # the referee may have learnt one
    names = roster.names_in(Setup(players=tuple(offer["players"])))
    offer |= {field: [names.get(name, name) for name in offer[field]] for field in ("players", "gentle")}
    offer["seats"] = [SEATS[seats.bearing(seats.named(seat))] for seat in offer["seats"]]
    return {"preset": offer, "seats": _seats(), "longest_name": LONGEST_NAME, "wins_to_win": WINS_TO_WIN}


def _those_at_the_table(game: Game, *, seated: bool) -> Json:
    """Their seats are offered if the players chose them, and nobody has come back to another place."""
    setup = game.setup
    players = [player for player in seat_order(game.state) if player in game.state.present]
    places = [setup.players.index(player) for player in players]
    has_seats = seated and setup.seats and places == sorted(places)
    return {
        "players": players,
        "seats": [setup.seats[at] for at in places] if has_seats else [],
        "gentle": [player for player in players if player in setup.gentle_for],
    }


def _seats() -> list[Json]:
    """Clockwise, each with its place on the edge of a picture 100 wide and 100 high."""
    return [{"name": SEATS[bearing], "at": seats.edge_point(bearing, (100, 100))} for bearing in sorted(SEATS)]
