"""Letting phones and a TV on the home network join."""

import io
import secrets

import segno
from flask import Blueprint, Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from web.access import SECRET_COOKIE, SECRET_SETTING, is_secret, require_host
from web.payload import Payload
from web.table import current_table

# Short enough to type with a TV's remote control, and with no letters that look alike: 59 bits.
SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
SECRET_LENGTH = 12
COOKIE_SECONDS = 30 * 24 * 3600

blueprint = Blueprint("sharing", __name__)


@blueprint.get("/api/sharing")
def status() -> ResponseReturnValue:
    require_host()
    link = _link()
    return {"shared": link is not None, "link": link, "tv": link and f"{link}/tv"}


@blueprint.put("/api/sharing")
def switch() -> ResponseReturnValue:
    """Turning it off forgets the secret. A restart keeps it, so phones need not scan again."""
    require_host()
    shared = Payload.of_request().need("shared", bool)
    table = current_table()
    secret = (table.store.setting(SECRET_SETTING) or _new_secret()) if shared else None
    table.store.save_setting(SECRET_SETTING, secret)
    table.share(shared)
    return status()


@blueprint.get("/api/sharing/code.svg")
def code() -> Response:
    require_host()
    picture = io.BytesIO()
    segno.make_qr(_link() or abort(404, "Sharing is off.")).save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


@blueprint.get("/join/<secret>", defaults={"page": "table"})
@blueprint.get("/join/<secret>/<any(tv):page>")
def join(secret: str, page: str) -> ResponseReturnValue:
    if not is_secret(secret):
        abort(403, "That link is wrong or out of date. Scan the code on the host’s screen again.")
    response = redirect(url_for(f"pages.{page}"))
    response.set_cookie(SECRET_COOKIE, secret, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def _new_secret() -> str:
    return "".join(secrets.choice(SECRET_LETTERS) for _ in range(SECRET_LENGTH))


def _link() -> str | None:
    table = current_table()
    address = table.shared_address()
    return address and f"{address}/join/{table.store.setting(SECRET_SETTING)}"
