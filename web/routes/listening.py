"""The microphone: turning it on, the sound that a page sends, and teaching it the family's words."""

from collections import Counter
from dataclasses import asdict

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from scorekeeper.calls import words_of
from scorekeeper.phrases import tr
from web.access import is_host, require_host
from web.board.standing import Json
from web.limits import MAX_SOUND
from web.payload import Payload, uploaded
from web.table import current_table

blueprint = Blueprint("listening", __name__, url_prefix="/api")


@blueprint.get("/listening")
def status() -> Json:
    return asdict(current_table().listening.status())


@blueprint.put("/listening")
def turn() -> Json:
    require_host()
    current_table().listening.turn(Payload.of_request().need("on", bool))
    return status()


@blueprint.post("/sound")
def sound() -> ResponseReturnValue:
    listening = current_table().listening
    if listening.status().microphone != ("dashboard" if is_host() else "phone"):
        abort(409, tr("unoref is not using this device’s microphone."))
    rate, sender = request.args.get("rate", 16_000, int), request.args.get("sender", "")
    if not listening.offer(uploaded(MAX_SOUND), rate, sender):
        abort(409, tr("Listening is off, or another page is sending its sound."))
    return "", 204


@blueprint.post("/listening/announcement")
def announcement() -> ResponseReturnValue:
    payload = Payload.of_request()
    words = frozenset(payload.list_of("words", str)).intersection(words_of())
    current_table().listening.announce(words, speaking=payload.need("speaking", bool))
    return "", 204


@blueprint.get("/listening/words")
def taught() -> Json:
    require_host()
    listening = current_table().listening
    return dict.fromkeys(listening.words(), 0) | Counter(example.word for example in listening.taught())


@blueprint.post("/listening/words/<word>")
def learn(word: str) -> Json:
    require_host()
    if word not in words_of():
        abort(404)
    current_table().listening.learn(word)
    return taught()


@blueprint.delete("/listening/words")
def forget() -> Json:
    require_host()
    current_table().listening.forget()
    return taught()
