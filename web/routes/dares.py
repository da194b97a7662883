"""Taps on the dares of the game in play."""

import time

from flask import Blueprint

from scorekeeper.errors import UnorefError
from scorekeeper.session import conflicts, dares, retries
from web.board.standing import Json
from web.preset import deck_of
from web.routes.tap import tapped
from web.table import current_table

OUTCOMES = {"done": dares.done, "failed": dares.failed}

blueprint = Blueprint("dares", __name__, url_prefix="/api/game/dares")


@blueprint.post("")
def take() -> Json:
    with tapped() as tap:
        game, number = tap.game, tap.maybe("number", int)
        sheet = retries.rewound(game.sheet)
        if sheet.state.dared:
            conflicts.check_no_move_since(sheet, retries.rewound(tap.seen))
            game.change(dares.taken, deck_of(game, current_table().store), number, game.id or 0)
        return tap.done()


@blueprint.post("/<int:dare>/timer")
def start_timer(dare: int) -> Json:
    with tapped() as tap:
        tap.game.change(dares.as_seen, tap.seen, dare, dares.timer_started, time.time())
        return tap.done()


@blueprint.post("/<int:dare>/outcome")
def settle(dare: int) -> Json:
    with tapped() as tap:
        outcome = OUTCOMES.get(tap.need("outcome", str))
        if outcome is None:
            raise UnorefError('"outcome" must be done or failed.')
        tap.game.change(dares.as_seen, tap.seen, dare, outcome)
        return tap.done()
