"""Setting up the camera, and teaching a set of dice or cards. All of it is for the host's own machine."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import PurePath

from flask import Blueprint, Response, abort, g, render_template, request

from calibration.live import Calibration
from calibration.profile_manager import ProfileManager
from calibration.profiles.archive import MAX_BYTES, SUFFIX
from calibration.profiles.profile import MAX_NAME, PIECES
from calibration.teaching.lesson import yet_to_see
from scorekeeper.errors import UnorefError
from scorekeeper.faces import Face, GameKind
from scorekeeper.phrases import tr
from scorekeeper.spec import SPECS, camera_games
from web.access import require_host
from web.board.sight import sight, view_json
from web.board.standing import Json
from web.downloads import download, jpeg
from web.payload import Payload, uploaded
from web.table import DEMO, current_table

API = "/api/calibration"
OF_GAME = f"{API}/<any({', '.join(map(repr, camera_games()))}):game>"

blueprint = Blueprint("calibration", __name__)
blueprint.before_request(require_host)


@blueprint.before_request
def _begin_request() -> None:
    """Learning can keep the page's next poll waiting for seconds, and the visit must not run out meanwhile."""
    if request.method != "GET" and request.endpoint != "calibration.leave":
        g.visit = ExitStack()
        g.visit.enter_context(_calibration().prolonging_visit())


@blueprint.teardown_request
def _end_request(_: BaseException | None) -> None:
    g.pop("visit", ExitStack()).close()


@blueprint.get("/camera")
def camera_page() -> str:
    return _page("camera.html")


@blueprint.get("/teach")
def teach_page() -> str:
    return _page("teach.html")


@blueprint.get(f"{API}/cameras")
def cameras() -> Json:
    return {"cameras": current_table().cameras()}


@blueprint.get(f"{API}/preview.jpg")
def camera_preview() -> Response:
    picture = current_table().camera_preview(request.args.get("camera", ""))
    return jpeg(picture) if picture else Response(status=204)


@blueprint.post(f"{API}/leave")
def leave() -> Json:
    _calibration().leave()
    return {}


@blueprint.post(f"{OF_GAME}/check")
def check(game: GameKind) -> Json:
    _calibration().visit(game, teaching=False)
    camera = sight(current_table().camera())
    seen = _calibration().check(game) if camera["state"] in ("away", "watching", "waiting", "paused", "ended") else None
    return {
        "camera": {**camera, "view": seen and view_json(seen.view)},
        "advice": seen and [asdict(advice) for advice in seen.advice],
        "area": _calibration().area,
        "game_in_view": _calibration().game_in_view,
    }


@blueprint.put(f"{OF_GAME}/area")
def set_area(game: GameKind) -> Json:
    _calibration().set_area(Payload.of_request().need("area", list))
    return {"area": _calibration().area}


@blueprint.post(f"{OF_GAME}/area")
def find_area(game: GameKind) -> Json:
    _refuse_the_demo()
    _calibration().find_area(game)
    return {"area": _calibration().area}


@blueprint.post(f"{OF_GAME}/lesson")
def attend(game: GameKind) -> Json:
    _calibration().visit(game, teaching=True)
    return {**_progress(game), "game_in_view": _calibration().game_in_view}


@blueprint.post(f"{OF_GAME}/rolls")
def take_roll(game: GameKind) -> Json:
    _refuse_the_demo()
    _calibration().take_roll(game)
    return _progress(game)


@blueprint.post(f"{OF_GAME}/names")
def name(game: GameKind) -> Json:
    namings = map(Payload, Payload.of_request().list_of("names", dict))
    _profiles(game).name([(set(it.list_of("ids", str)), _face(it.maybe("face", str), game)) for it in namings])
    return _progress(game)


@blueprint.delete(f"{OF_GAME}/examples/<example_id>")
def remove_example(game: GameKind, example_id: str) -> Json:
    _profiles(game).remove(example_id)
    return _progress(game)


@blueprint.put(f"{OF_GAME}/examples/<example_id>")
def put_example_back(game: GameKind, example_id: str) -> Json:
    _profiles(game).put_back(example_id)
    return _progress(game)


@blueprint.get(f"{OF_GAME}/patches/<patch_id>.png")
def patch(game: GameKind, patch_id: str) -> Response:
    found = _profiles(game).patch(patch_id) or abort(404, tr("That picture is no longer kept."))
    return Response(found.png(), mimetype="image/png", headers={"Cache-Control": "private, max-age=3600"})


@blueprint.post(f"{OF_GAME}/profiles")
def create_profile(game: GameKind) -> Json:
    _calibration().switching(game).create(Payload.of_request().need("name", str))
    return _progress(game)


@blueprint.post(f"{OF_GAME}/profiles/import")
def import_profile(game: GameKind) -> Json:
    source = PurePath(request.args.get("file", "")).name or tr("That file")
    _calibration().import_profile(game, uploaded(MAX_BYTES), source)
    return _progress(game)


@blueprint.get(f"{OF_GAME}/profile")
def export_profile(game: GameKind) -> Response:
    return download(_calibration().export_profile(game), _profiles(game).profile.name + SUFFIX)


@blueprint.put(f"{OF_GAME}/profile")
def choose_profile(game: GameKind) -> Json:
    _calibration().switching(game).choose(Payload.of_request().need("name", str))
    return _progress(game)


@blueprint.delete(f"{OF_GAME}/profile")
def delete_profile(game: GameKind) -> Json:
    _calibration().switching(game).delete(request.args.get("name", ""))
    return _progress(game)


def _calibration() -> Calibration:
    return current_table().calibration


def _profiles(game: GameKind) -> ProfileManager:
    return _calibration().profiles(game)


def _page(template: str) -> str:
    usual = _calibration().game_in_view or _calibration().game
    game = next((kind for kind in camera_games() if kind == request.args.get("game")), usual)
    return render_template(template, game=game, spec=SPECS[game], longest_name=MAX_NAME)


def _refuse_the_demo() -> None:
    if current_table().camera().source == DEMO:
        raise UnorefError(tr("This is the demo table. Choose a camera first."))


def _face(name: str | None, game: GameKind) -> Face | None:
    faces = {str(face): face for face in SPECS[game].readable_faces}
    if name is not None and name not in faces:
        raise UnorefError(f'"face" must be a face of the {PIECES[game]}, such as "red-5".')
    return faces[name] if name else None


def _progress(game: GameKind) -> Json:
    progress = _profiles(game).progress()
    symbols, colours = yet_to_see(progress.profile)
    in_order = sorted(progress.profile.examples, key=lambda example: SPECS[game].readable_faces.index(example.face))
    return {
        "revision": progress.revision,
        "camera": sight(current_table().camera()),
        "profile": progress.profile.name,
        "profiles": progress.names,
        "problems": [*progress.problems, *filter(None, [_calibration().household.problem])],
        "rolls": progress.rolls,
        "groups": [
            {"ids": [sample.id for sample in samples], "guess": guess and str(guess)}
            for samples, guess in progress.groups
        ],
        "trial": progress.trial and progress.trial._asdict(),
        "unseen": {"symbols": symbols, "colours": colours},
        "examples": [
            {"id": it.id, "face": str(it.face), "corrected": it.corrected, "doubted": it.id in progress.doubted}
            for it in in_order
        ],
    }
