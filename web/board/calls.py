"""Fouls and questions, with their pictures."""

from collections.abc import Iterable
from dataclasses import asdict

from scorekeeper.actions import Draw, Roll, Take
from scorekeeper.events import Question
from scorekeeper.rules import State
from scorekeeper.rules.fouls import spoken_symbol
from scorekeeper.session import Game
from scorekeeper.session.snapshot import FoulCall
from scorekeeper.views import Point
from web.board.standing import Json

OOPS = {
    "out-of-turn": "Oops, it is somebody else’s turn",
    "wrong-draw": "Oops, let’s check how many to draw",
    "wrong-count": "Oops, let’s count those cards again",
    "no-reroll": "Oops, all those dice need a roll",
    "wrong-end": "Oops, that is the other end of the line",
}


def foul_json(game: Game, call: FoulCall) -> Json:
    return {
        "step": call.step,
        **call.foul._asdict(),
        "rule": call.foul.rule(game.setup.spec),
        "oops": _oops(game, call) if game.setup.is_gentle(call.foul.player) else None,
        "status": call.status,
        "evidence": evidence_json(game, call.entry.t, call.entry.where),
    }


def _oops(game: Game, call: FoulCall) -> str:
    """The foul for a small child, with nobody named."""
    before = game.sheet.state_at(call.step)
    player = call.foul.player
    if before.debt(player) and not isinstance(call.entry.action, Draw | Roll | Take):
        task = game.setup.spec.prompt(before).detail if before.to_act == player else f"draw {before.draws_owed(player)}"
        return f"Oops, first {task.lower()}"
    if call.foul.kind == "no-match" and before.top:
        symbol = spoken_symbol(before.top.symbol)
        otherwise = "" if before.top.is_wild else f" or {'an' if symbol == '8' else 'a'} {symbol}"
        return f"Oops, that needs {before.colour_to_match}{otherwise}"
    return OOPS.get(call.foul.kind, "Oops, let’s try that again")


def holds_questions(state: State) -> bool:
    """At a gentle table, nothing is asked until the round ends."""
    return state.setup.house.gentle and not state.out


def asked_now(state: State, questions: Iterable[Question]) -> list[Question]:
    """A question about one gentle player waits in the same way."""
    waits = holds_questions(state)
    return [one for one in questions if not waits and (state.out or one.player not in state.setup.gentle_for)]


def question_json(game: Game, question: Question) -> Json:
    return {
        "id": question.id,
        "kind": question.kind,
        "text": question.text,
        "player": question.player,
        "choices": [asdict(choice) for choice in question.choices],
        "evidence": evidence_json(game, question.t, question.where, "hand" if question.kind == "points" else None),
    }


def evidence_json(game: Game, t: float | None, where: Point | None, shows: str | None = None) -> Json | None:
    """Unless it `shows` something else, one of the game's pieces is at `where`."""
    evidence, point = game.evidence(t), where and [round(axis) for axis in where]
    return evidence and {**evidence._asdict(), "where": point, "shows": shows or game.setup.spec.piece}
