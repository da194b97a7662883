"""What a release stored still opens whole. Each folder here was written by the release that it is named after."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from scorekeeper import history
from scorekeeper.actions import Action, OwnAction
from scorekeeper.dares import Dare, Deck, Shelf, read_deck
from scorekeeper.games import SPECS
from scorekeeper.records import read_record
from scorekeeper.session import Game
from scorekeeper.store import Store, codec
from scorekeeper.views import View
from tests.web.stand_in import StandIn
from web.board import board

SAMPLES = Path(__file__).parent / "dcbc62a"
ANSWERS = json.loads((SAMPLES / "answers.json").read_text(encoding="utf-8"))
OURS = Deck("Ours", (Dare("Hop, then bow.", 30), Dare("Say “café”.")))


@pytest.fixture
def store(tmp_path):
    with Store(shutil.copytree(SAMPLES / "data", tmp_path / "data")) as opened:
        yield opened


@pytest.mark.parametrize("game", ANSWERS["games"])
def test_a_stored_game_exports_as_it_did(store, game):
    assert json.loads(history.as_json(Game.load(store, int(game)))).items() >= ANSWERS["games"][game].items()


def test_a_watched_game_keeps_its_views_and_pictures(store):
    assert sum(isinstance(item, View) for item in store.load(3).journal.items) == 8
    game = Game.load(store, 3, live=True)
    assert game.log == store.load(3).log
    assert game.picture(game.evidence(game.log[0].t).after) == b"a picture"


def test_a_foul_that_was_let_stand_still_stands(store):
    assert Game.load(store, 4, live=True).calls[-1].status == "stood"


def test_an_exported_record_and_deck_are_read(store):
    _, log = read_record((SAMPLES / "record.txt").read_bytes())
    assert [entry.action for entry in log] == [entry.action for entry in store.load(1).log]
    assert read_deck((SAMPLES / "deck.txt").read_bytes()) == OURS


def test_stored_decks_open_even_one_that_broke_the_release(store):
    assert Shelf(store).decks()[3:] == (OURS, Deck("Truth, dare, time", (Dare("Wink."),)))


def test_the_dare_under_way_keeps_its_words_and_the_game_its_deck(store):
    game = Game.load(store, 4, live=True)
    (dare,), (was,) = board(game, store)["dares"], ANSWERS["dares"]
    assert [dare[key] for key in was if key != "outcome"] == [was[key] for key in was if key != "outcome"]
    assert game.setup.deck == "Ours"


def test_every_action_has_a_tag():
    assert set(get_args(Action)) - {OwnAction} <= set(codec.CLASSES.values())
    own = {kind.tag: kind.__name__ for spec in SPECS.values() for kind in spec.own_actions}
    assert own == {"Top": "Top", "Shed": "Shed", "PutOut": "PutOut"}
    assert own.keys().isdisjoint(codec.CLASSES)


def test_the_players_of_stored_games_are_on_the_list(store):
    table = StandIn()
    table.store.close()
    table.store, client = store, table.app.test_client()
    named = {player for game in store.games() for player in game.setup.players if game.setup.is_named(player)}
    assert {player["name"] for player in client.get("/api/players").json["players"]} == named != set()
