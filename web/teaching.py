"""A face that a player puts right becomes an example for the reader."""

from scorekeeper.faces import Face
from scorekeeper.views import Point
from web.table import DEMO, current_table


def teach_from(right: Face, wrong: Face | None, where: Point | None, t: float | None) -> None:
    """The piece at `where` in the view of time `t`. With no place, the one piece in view that is read as `wrong`."""
    table = current_table()
    camera = table.camera()
    if t is None or camera.view is None or camera.source == DEMO:
        return
    suspects = [piece for piece in camera.view.pieces if wrong and piece.face == wrong]
    if where:
        table.calibration.correct(where, right, t)
    elif len(suspects) == 1:
        table.calibration.correct(suspects[0].center, right, camera.view.t)
