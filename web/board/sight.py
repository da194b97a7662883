"""What the camera is doing, and what it reads."""

from scorekeeper.views import Piece, View
from web.board.standing import Json
from web.table import DEMO, Camera


def sight(camera: Camera) -> Json:
    """The `camera` event."""
    return {
        "state": camera.state,
        "source": camera.source,
        "demo": camera.source == DEMO,
        "message": camera.message,
        "view": camera.view and view_json(camera.view),
        "other_game": camera.other_game,
    }


def view_json(view: View) -> Json:
    return {"size": view.size, "pieces": [_piece(piece) for piece in view.pieces if not piece.face_down]}


def _piece(piece: Piece) -> Json:
    return {
        "face": str(piece.face) if piece.face else None,
        "center": [round(axis) for axis in piece.center],
        "size": round(piece.size),
        "angle": round(piece.angle),
        "covered": bool(piece.covered),
    }
