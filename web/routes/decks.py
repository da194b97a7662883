"""Editing, importing and exporting decks of dares."""

from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from flask import Blueprint, Response, request

from scorekeeper.dares import MAX_BYTES, Dare, Deck, Shelf, read_deck, write_deck
from scorekeeper.dares.deck import MAX_NAME
from web.access import require_host
from web.downloads import download
from web.payload import Payload, uploaded
from web.table import current_table

blueprint = Blueprint("decks", __name__, url_prefix="/api/decks")

Json = dict[str, Any]


@blueprint.get("")
def listing() -> Json:
    shelf = _shelf()
    return {"decks": [_as_json(shelf, deck) for deck in shelf.decks()]}


@blueprint.post("")
def add() -> Json:
    shelf = _shelf()
    return _as_json(shelf, shelf.add(_sent_deck()))


@blueprint.put("")
def save() -> Json:
    shelf = _shelf()
    return _as_json(shelf, shelf.save(_sent_deck()))


@blueprint.delete("")
def delete() -> Json:
    require_host()
    _shelf().delete(request.args.get("name", ""))
    return listing()


@blueprint.post("/import")
def import_deck() -> Json:
    name = PurePath(request.args.get("file", "")).stem[:MAX_NAME].strip() or "My dares"
    shelf = _shelf()
    return _as_json(shelf, shelf.add(read_deck(uploaded(MAX_BYTES), name)))


@blueprint.get("/export")
def export() -> Response:
    deck = _shelf().deck(request.args.get("name", ""))
    return download(write_deck(deck).encode(), f"{deck.name}.txt")


def _shelf() -> Shelf:
    return Shelf(current_table().store)


def _sent_deck() -> Deck:
    request.max_content_length = MAX_BYTES
    payload = Payload.of_request()
    dares = map(Payload, payload.list_of("dares", dict))
    return Deck(
        payload.need("name", str), tuple(Dare(dare.need("text", str), dare.maybe("seconds", int)) for dare in dares)
    )


def _as_json(shelf: Shelf, deck: Deck) -> Json:
    return {**asdict(deck), "own": shelf.is_own(deck.name)}
