"""Gentle play: while an Oops is open, its player simply tries again, and the new move replaces the wrong one."""

from scorekeeper import actions as a
from scorekeeper.rules.score_sheet import ScoreSheet

_BESIDE_THE_TURN = a.CallUno | a.Catch | a.FailDare | a.Swap | a.Gets | a.Count | a.Show | a.Adjust | a.Leave | a.Join
_ANOTHER_TRY = a.Play | a.Draw | a.Roll | a.Pass | a.DoDare | a.Challenge


def is_move(action: a.Action) -> bool:
    """Whether `action` moves play on. The others may come at any moment."""
    return not isinstance(action, _BESIDE_THE_TURN)


def trying_again(sheet: ScoreSheet) -> str | None:
    """Who was awaited, and has just played a piece that made an Oops which nobody has settled."""
    if not sheet.fouls:
        return None
    step, foul = sheet.fouls[-1]
    entry = sheet.log[step]
    is_own_play = isinstance(entry.action, a.Play) and entry.action.player == foul.player
    if not (is_own_play and sheet.setup.is_gentle(foul.player)) or entry.verdict:
        return None
    if any(is_move(sheet.log[at].action) for at in range(step + 1, len(sheet.log))):
        return None
    before = sheet.state_at(step)
    was_awaited = not before.out and (before.to_act == foul.player or before.may_play(foul.player))
    return foul.player if was_awaited and foul.player in sheet.state.present else None


def rewound(sheet: ScoreSheet) -> ScoreSheet:
    """With that piece taken back, if there is one."""
    player = trying_again(sheet)
    return sheet.rewritten(len(sheet.log), (a.Entry(a.TakeBack(player)),)) if player else sheet


def ready_for(sheet: ScoreSheet, action: a.Action) -> ScoreSheet:
    """`rewound`, if `action` is that player's next try."""
    return rewound(sheet) if isinstance(action, _ANOTHER_TRY) and action.player == trying_again(sheet) else sheet
