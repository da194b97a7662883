"""The pages. Most are frames that a script fills."""

from dataclasses import asdict

from flask import Blueprint, g, render_template

from scorekeeper.actions import DoDare, Join, Roll
from scorekeeper.dares import Shelf
from scorekeeper.dares.shelf import deck_in_words
from scorekeeper.games import SPECS, GameSpec, Symbol
from scorekeeper.house_rules import VALUE_TITLES
from scorekeeper.phrases import joined, lowered
from scorekeeper.roster import Roster
from scorekeeper.rules.fouls import FOUL_NAMES
from web import start_page
from web.board.standing import Json
from web.preset import Preset
from web.routes.games import load
from web.table import DEMO, current_table

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def table() -> str:
    return render_template("table.html", controls=True, offers_listening=current_table().listening.is_undecided())


@blueprint.get("/tv")
def tv() -> str:
    return render_template("table.html", controls=False)


@blueprint.get("/overlay")
def overlay() -> str:
    return render_template("overlay.html")


@blueprint.get("/new")
def new_game() -> str:
    running = current_table()
    in_demo = running.camera().source == DEMO
    with running.hold() as game:
        preset = Preset.like(game) if "extra_table" in g else Preset.last(running.store)
        form = start_page.form(preset, None if in_demo else game, Roster.load(running.store))
    rules = {rule.name: rule for spec in SPECS.values() for rule in spec.house_rules}.values()
    games_of = {rule.name: " ".join(spec.name for spec in SPECS.values() if rule in spec.house_rules) for rule in rules}
    decks = {deck.name: deck_in_words(deck.name) for deck in Shelf(running.store).decks()}
    return render_template("new.html", form=form, rules=rules, games_of=games_of, decks=decks, demo=in_demo)


@blueprint.get("/rules")
def rules() -> str:
    with current_table().hold() as game:
        sheet = game.sheet
    never_called = joined((lowered(FOUL_NAMES[kind]) for kind in sheet.setup.house.ignore), "; ")
    return render_template("rules.html", setup=sheet.setup, title=sheet.title, never_called=never_called)


@blueprint.get("/history")
def history() -> str:
    return render_template("history.html")


@blueprint.get("/history/<int:game_id>")
def past_game(game_id: int) -> str:
    title, table = load(game_id).sheet.title, current_table()
    footage = {"is_kept": table.keeping.has(game_id), "is_dropped": table.videos.has(game_id)}
    return render_template("past-game.html", game_id=game_id, title=title, **footage)


@blueprint.get("/history/players")
def players() -> str:
    return render_template("players.html")


@blueprint.get("/history/club")
def club() -> str:
    return render_template("club.html")


@blueprint.get("/dares")
def dares() -> str:
    return render_template("dares.html")


@blueprint.get("/settings")
def settings() -> str:
    return render_template("settings.html")


@blueprint.app_context_processor
def _games() -> Json:
    """Every page is told what it needs of each game's spec."""
    games = {spec.name: _game(spec) for spec in SPECS.values()}
    return {"specs": SPECS.values(), "games": games, "foul_names": FOUL_NAMES, "value_titles": VALUE_TITLES}


def _symbol(symbol: Symbol) -> Json:
    return {name: getattr(symbol, name) for name in ("title", "lettering", "drawing", "pen", "names")}


def _game(spec: GameSpec) -> Json:
    return {
        "title": spec.title,
        "piece": spec.piece,
        "pieces": spec.pieces,
        "colours": [asdict(colour) for colour in spec.colours],
        "symbols": {name: _symbol(symbol) for name, symbol in spec.symbol_named.items()},
        "faces": [str(face) for face in spec.faces],
        "readable": [str(face) for face in spec.readable_faces],
        "sample": spec.sample,
        "fewest_players": spec.players[0],
        "most_players": spec.players[-1],
        "target": spec.target,
        "is_one_round": spec.is_one_round,
        "has_referee": spec.has_referee,
        "has_rolls": Roll in spec.actions,
        "has_dares": DoDare in spec.actions,
        "has_seating": Join in spec.actions,
    }
