"""The live picture, the choice of source, and photos of a hand."""

from flask import Blueprint, Response

from scorekeeper.errors import UnorefError
from scorekeeper.phrases import tr
from web.access import require_host
from web.board.sight import sight, view_json
from web.board.standing import Json
from web.downloads import download, jpeg
from web.limits import MAX_PHOTO
from web.payload import Payload, uploaded
from web.table import current_table

blueprint = Blueprint("camera", __name__, url_prefix="/api")


@blueprint.get("/preview.jpg")
def preview() -> Response:
    picture = current_table().preview()
    return jpeg(picture) if picture else Response(status=204)


@blueprint.get("/close-up.jpg")
def close_up() -> Response:
    if (made := current_table().close_up()) is None:
        return Response(status=204)
    response = jpeg(made[0])
    response.headers["Unoref-Crop"] = " ".join(map(str, made[1]))
    return response


@blueprint.put("/source")
def choose_source() -> Json:
    require_host()
    table = current_table()
    table.choose(Payload.of_request().maybe("source", str))
    return sight(table.camera())


@blueprint.post("/games/other")
def start_other_game() -> Json:
    table = current_table()
    table.start_other_game()
    with table.hold() as game:
        return {"id": game.id}


@blueprint.post("/photo")
def read_photo() -> Json:
    table = current_table()
    with table.hold() as game:
        spec = game.setup.spec
    if not spec.has_referee:
        raise UnorefError(
            tr("{title} cannot be read from a photo. Tap the hand in, or give its points.", title=spec.title)
        )
    return view_json(table.read_photo(uploaded(MAX_PHOTO), spec.name))


@blueprint.get("/problem-report")
def problem_report() -> Response:
    require_host()
    return download(current_table().problem_report(), "unoref-problem-report.zip")
