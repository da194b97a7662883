"""On your table, kept games, and videos that are dropped on the page. All but the clips are for the host."""

import io
from collections import Counter
from itertools import islice
from pathlib import PurePath

from flask import Blueprint, Response, abort, render_template, request, send_file

from scorekeeper.actions import Entry, Roll, Show
from scorekeeper.errors import UnorefError, either
from scorekeeper.faces import GameKind
from scorekeeper.phrases import tr
from scorekeeper.reports.following import Following, following, remedy
from scorekeeper.reports.report import report
from scorekeeper.session import Game
from scorekeeper.spec import SPECS, camera_games
from scorekeeper.store import StoreError
from web.access import require_host
from web.board.calls import evidence_json
from web.board.standing import Json
from web.downloads import jpeg, made_file
from web.limits import MAX_VIDEO
from web.payload import Payload
from web.routes.games import load, past_games, shown
from web.routes.tap import face_named
from web.table import current_table

LATEST_GAMES = 20  # are listed
ADVISED_ON = 3  # the latest games, as the lamp or the camera may have been moved since the others
MOST_FACES, MOST_PICTURES = 6, 3
OF_GAME = f"/api/learning/<any({', '.join(map(repr, camera_games()))}):game>"
KEPT_SUFFIX = ".unoref-game"

blueprint = Blueprint("learning", __name__)


@blueprint.before_request
def _guard() -> None:
    if request.endpoint != "learning.clip":
        require_host()


@blueprint.get("/history/your-table")
def your_table() -> str:
    usual = current_table().calibration.game
    game = next((it for it in camera_games() if it == request.args.get("game")), usual)
    return render_template("your-table.html", game=game, spec=SPECS[game])


@blueprint.get(OF_GAME)
def figures(game: GameKind) -> Json:
    videos = current_table().videos  # their logs are rewritten and not corrected, so they would seem faultless
    stored = (load(listed.id) for listed in past_games() if listed.setup.game == game and not videos.has(listed.id))
    watched = (one for one in stored if any(entry.t is not None for entry in one.log))
    games = {one: following(one.sheet) for one in islice(watched, LATEST_GAMES)}
    return {
        "games": [_figures(one, followed) for one, followed in games.items()],
        "faces": _most_corrected(games),
        "remedy": remedy(list(games.values())[:ADVISED_ON]),
        "learnt": current_table().learning.status(game)._asdict(),
    }


@blueprint.delete(OF_GAME)
def forget(game: GameKind) -> Json:
    current_table().learning.forget(game)
    return figures(game)


@blueprint.get("/api/keeping")
def keeping() -> Json:
    return current_table().keeping.status()._asdict()


@blueprint.put("/api/keeping")
def turn_keeping() -> Json:
    current_table().keeping.turn(Payload.of_request().need("on", bool))
    return keeping()


@blueprint.get("/api/games/<int:game_id>/kept")
def export(game_id: int) -> Response:
    game = shown(game_id)
    try:
        return made_file(f"unoref-game-{game_id}{KEPT_SUFFIX}", lambda file: current_table().keeping.export(game, file))
    except OSError as error:
        raise StoreError(tr("The game cannot be saved: {cause}.", cause=error.strerror)) from None


@blueprint.delete("/api/games/<int:game_id>/kept")
def discard(game_id: int) -> Json:
    load(game_id)
    current_table().keeping.discard(game_id)
    return {}


@blueprint.get("/api/games/<int:game_id>/steps/<int:step>/clip.mp4")
def clip(game_id: int, step: int) -> Response:
    """A step that was tapped in has the clip of the last one before it that the camera saw."""
    times = [entry.t for entry in load(game_id).log[: step + 1] if entry.t is not None]
    video = current_table().keeping.clip(game_id, times[-1]) if times else None
    return send_file(io.BytesIO(video or abort(404, tr("No video of that step is kept."))), mimetype="video/mp4")


@blueprint.get("/history/video")
def drop_page() -> str:
    editions = [(name, spec.title) for name, spec in SPECS.items() if spec.is_other_edition]
    return render_template("video.html", largest_file=MAX_VIDEO, editions=editions)


@blueprint.get("/history/<int:game_id>/video")
def review_page(game_id: int) -> str:
    return render_template("review.html", game_id=game_id, game=load(game_id).setup.game)


@blueprint.get("/api/videos")
def scoring() -> Json:
    return current_table().videos.status()._asdict()


@blueprint.post("/api/videos")
def score() -> Json:
    request.max_content_length = MAX_VIDEO
    if (kind := request.args.get("game") or None) not in (None, *camera_games()):
        raise UnorefError(f'"game" must be {either(camera_games())}.')
    current_table().videos.score(request.stream, PurePath(request.args.get("file", "")).name or "video", kind)
    return scoring()


@blueprint.get("/api/videos/<int:game_id>")
def review(game_id: int) -> Json:
    game, videos = shown(game_id), current_table().videos
    (moments, is_busy, trouble), scored = videos.review(game_id), report(game.sheet, "")
    return {
        "moments": [
            {
                "t": t,
                "pieces": [{**piece._asdict(), "face": piece.face and str(piece.face)} for piece in pieces],
                "is_doubtful": is_doubtful,
            }
            for t, pieces, is_doubtful in moments
        ],
        "is_busy": is_busy,
        "trouble": trouble,
        "plays": len(scored["plays"]),
        "totals": scored["totals"],
    }


@blueprint.get("/api/videos/<int:game_id>/evidence")
def evidence(game_id: int) -> Json:
    return {"evidence": evidence_json(load(game_id), request.args.get("t", type=float), None)}


@blueprint.get("/api/videos/<int:game_id>/pieces/<int:key>.jpg")
def piece(game_id: int, key: int) -> Response:
    return jpeg(current_table().videos.picture(game_id, key))


@blueprint.put("/api/videos/<int:game_id>/pieces/<int:key>")
def name(game_id: int, key: int) -> Json:
    face = Payload.of_request().maybe("face", str)
    current_table().videos.name(game_id, key, face_named(face) if face else None)
    return review(game_id)


def _figures(game: Game, followed: Following) -> Json:
    assert game.id
    return {
        "id": game.id,
        "started": game.started and game.started.isoformat(),
        "plays": followed.plays,
        "untouched": followed.untouched,
        "questions": current_table().learning.questions(game.id),
        "waved_away": followed.waved_away,
        "corrections": len(followed.corrections),
    }


def _picture(game: Game, entry: Entry) -> Json | None:
    """The log has one place for a whole hand, so no piece of that can be ringed."""
    return evidence_json(game, entry.t, entry.where, "hand" if isinstance(entry.action, Roll | Show) else None)


def _most_corrected(games: dict[Game, Following]) -> list[Json]:
    corrections = [(game, it) for game, followed in games.items() for it in followed.corrections]
    faces = []
    for face, count in Counter(it.face for _, it in corrections).most_common(MOST_FACES):
        own = [(game, it) for game, it in corrections if it.face == face]
        ((read, _),) = Counter(it.read for _, it in own).most_common(1)
        own.sort(key=lambda pair: isinstance(pair[1].entry.action, Roll | Show))
        pictures = [*filter(None, (_picture(game, it.entry) for game, it in own))]
        faces.append(
            {"face": str(face), "count": count, "read": read and str(read), "pictures": pictures[:MOST_PICTURES]}
        )
    return faces
