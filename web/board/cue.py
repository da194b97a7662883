"""What to do next, and what a foul was, as things to draw for somebody who cannot read. It asks only the spec."""

from collections.abc import Iterator

from scorekeeper import actions as a
from scorekeeper.faces import Face
from scorekeeper.rules import State, legal_actions
from scorekeeper.rules.common import needs_starter
from scorekeeper.rules.validity import faces_in
from scorekeeper.session.snapshot import FoulCall, Snapshot
from web.board.standing import Json

_PLAIN = {a.Pass: "pass", a.DoDare: "dare", a.Take: "take"}


def cue(now: Snapshot, state: State) -> Json | None:
    """The `players` who are meant, their `options`, and any open `foul`. `state` is the one that play goes on from."""
    if now.finished:
        return _cue(state.setup.team(now.winner), {"do": "win"}) if now.winner else None
    if calls := now.open_calls():
        return _after_foul(now.sheet.state_at(calls[-1].step), calls[-1])
    if state.out and (state.scored or not state.owed):
        if state.uncounted:
            return _cue(state.uncounted, {"do": "show"})
        return _cue(state.setup.team(state.result.winner if state.result else state.out), {"do": "out"})
    return None if state.setup.pad else _turn(state)


def _cue(players: tuple[str, ...], *options: Json) -> Json:
    return {"players": players, "options": options, "foul": None}


def _turn(state: State) -> Json | None:
    player, legal = state.next_to_act, list(legal_actions(state))
    if not state.owed:
        if needs_starter(state):
            return _cue((), {"do": "starter" if state.line else "deal"})
        if state.drawer is None and any(isinstance(it, a.OwnAction) and None in faces_in(it) for it in legal):
            return _cue((), {"do": "turn-over"})
    if player is None:
        return _cue((), _play(state, state.playing[0])) if state.playing else None
    by_kind = {type(action): action for action in legal if getattr(action, "player", None) == player}
    return _cue((player,), *(option for action in by_kind.values() for option in _options(state, player, action)))


def _options(state: State, player: str, action: a.Action) -> Iterator[Json]:
    if isinstance(action, a.Play):
        yield _play(state, player)
    elif isinstance(action, a.Draw):
        debt = state.debt(player)
        until = (state.colour or "wild") if debt and debt.to_colour else None
        yield {"do": "draw", "count": action.count, "until": until}
    elif isinstance(action, a.Roll):
        yield {"do": "roll"}
    elif type(action) in _PLAIN:
        yield {"do": _PLAIN[type(action)]}


def _play(state: State, player: str) -> Json:
    """The faces that may be played, told shortly: any of these `colours`, any with these `symbols`, and `faces`."""
    spec, faces = state.setup.spec, state.faces_up
    fits = {face for face in faces if _fits(state, player, face)}
    colours = [colour for colour in state.colours_up if fits >= {face for face in faces if face.colour == colour}]
    rest = [face for face in faces if face in fits and face.colour and face.colour not in colours]
    symbols = [
        symbol
        for symbol in spec.symbol_named
        if any(face.symbol == symbol for face in rest)
        and fits >= {face for face in faces if face.colour and face.symbol == symbol}
    ]
    wilds = [face for face in faces if face.is_wild]
    shown = wilds[:1] if fits >= set(wilds) else [face for face in wilds if face in fits]
    others = [face for face in rest if face.symbol not in symbols]
    return {"do": "play", "colours": colours, "symbols": symbols, "faces": [str(face) for face in (*others, *shown)]}


def _fits(state: State, player: str, face: Face) -> bool:
    """Where hands are open, the rules would also refuse every face that the player does not hold."""
    spec = state.setup.spec
    return state.matches(face) if spec.open_hands else spec.judge(state, a.Play(player, face)) is None


def _after_foul(before: State, call: FoulCall) -> Json:
    """The foul, and what should have been done instead."""
    action, top = call.entry.action, before.top
    face = action.face if isinstance(action, a.Play) else None
    is_mismatch = call.foul.kind == "no-match" and face and top and not _fits(before, call.foul.player, face)
    foul = {
        "player": call.foul.player,
        "face": face and str(face),
        "top": str(top) if is_mismatch else None,
        "colour": before.colour_to_match if is_mismatch and top and top.is_wild else None,
    }
    instead = None if before.out or before.setup.pad else _turn(before)
    return (instead or _cue(())) | {"foul": foul}
