"""A recording with what the referee believed drawn on it."""

from dataclasses import replace

from scorekeeper.actions import Play
from scorekeeper.records.writing import write_action
from scorekeeper.referee.foul_caller import FoulOdds, key_of
from scorekeeper.rules import spoken
from scorekeeper.session import Game
from scorekeeper.views import View
from vision import overlay
from vision.types import Frame, Image
from vision.watch import Watcher

REACH_S = 1.0  # for which a reach's arrow stays
FOUL_S = 5.0


def annotated_frame(frame: Frame, watcher: Watcher, view: View | None, game: Game) -> Image:
    """`view` is the latest, and `game` has seen it."""
    if watcher.latest is None:
        return overlay.with_captions(frame.image.copy(), [_scores(game), "The camera shows nothing of the table"])
    sight = watcher.latest.showing(frame)
    picture = overlay.with_people(sight.image(), sight.people, sight.grid)
    if view:
        reaches = view.reaches if frame.t - view.t < REACH_S else ()
        picture = overlay.annotated(picture, replace(view, hidden=(), reaches=reaches))
        if game.referee and (tracked := game.referee.last_view):
            overlay.mark_tracks(picture, tracked.tracks or (), tracked.t)
        if (public := game.public(view)) is not view:
            overlay.mark_piles(picture, public.pieces)
    questions = [question.text for question in game.questions[:1]]
    return overlay.with_captions(picture, [_scores(game), *_last_play(game), *questions], _fouls(game, frame.t))


def _scores(game: Game) -> str:
    return "    ".join(f"{player} {total}" for player, total in game.state.totals.items()) or "No round yet"


def _last_play(game: Game) -> list[str]:
    play = next((entry.action for entry in reversed(game.log) if isinstance(entry.action, Play)), None)
    return [f"{play.player} played {spoken(play.face) if play.face else 'something unseen'}"] if play else []


def _fouls(game: Game, t: float) -> list[str]:
    """Each recent call, with how sure the referee was, and what it would have believed otherwise."""
    lines = []
    for entry, foul in ((game.log[index], foul) for index, foul in game.sheet.fouls):
        if t - (entry.t or 0) < FOUL_S:
            odds = game.referee.odds.get(key_of(entry, foul)) if game.referee else None
            lines += [foul.message, *([_weighed(odds)] if odds else [])]
    return lines


def _weighed(odds: FoulOdds) -> str:
    runner_up = (
        "none" if odds.instead is None else "; ".join(map(write_action, odds.instead[:2])) or "it did not happen"
    )
    return f"Probability {odds.probability:.1%}. Runner-up: {runner_up}"
