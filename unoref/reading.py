"""Reading the pieces in photos and videos."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from calibration.eye import TableEye
from scorekeeper import saving, seats
from scorekeeper.faces import GameKind
from scorekeeper.rules import points
from scorekeeper.setup import Setup, camera_game
from scorekeeper.views import Piece, Reach, View
from unoref.problem_report import is_report, load_frames
from unoref.recordings import eye_for, progress, read_still, watch_video
from vision.overlay import annotated
from vision.photos import encode_jpeg, is_photo, load_photo
from vision.sources.video import Video
from vision.types import Image
from vision.watch import Snapshot


def read(
    path: str | os.PathLike[str],
    *,
    game: str = "dice",
    profile: str | os.PathLike[str] | None = None,
    save: str | os.PathLike[str] | None = None,
) -> Iterator[dict[str, Any]]:
    """The views that `unoref read --json` prints: one for a photo, and one for each rest in a video."""
    kind, file = camera_game(game), os.fspath(path)
    eye = eye_for(kind, Path(profile) if profile else None)
    return (as_json(file, t, view, kind) for view, t in views_in(Path(file), eye, Path(save) if save else None))


def views_in(
    path: Path, eye: TableEye, save: Path | None, *, show_progress: bool = False
) -> Iterator[tuple[View, float | None]]:
    """Each view with its time, which a photo lacks. Its picture goes into the folder `save`, with the readings."""
    eye.forget()
    for snapshot, t in _snapshots(path, eye, show_progress):
        if save:
            _save(annotated(snapshot.image, snapshot.view), save, path.stem + ("" if t is None else f"-{t:06.1f}s"))
        yield snapshot.view, t


def points_in(view: View, game: GameKind) -> int:
    return sum(points(piece.face, Setup(game)) for piece in view.pieces)


def as_json(file: str, t: float | None, view: View, game: GameKind) -> dict[str, Any]:
    when = {} if t is None else {"t": round(t, 2), "reaches": [_reach_as_json(reach, view) for reach in view.reaches]}
    return {"image": file, **when, "points": points_in(view, game), "pieces": list(map(_piece_as_json, view.pieces))}


def _reach_as_json(reach: Reach, view: View) -> dict[str, Any]:
    return {"t": round(reach.t, 2), "from": seats.nearest(seats.bearing_of(reach.origin, view.size))}


def _piece_as_json(piece: Piece) -> dict[str, Any]:
    return {
        "face": piece.face and str(piece.face),
        "symbol": piece.symbol,
        "colour": piece.colour,
        "center": [round(at) for at in piece.center],
        "confidence": round(float(piece.confidence), 3),
    }


def _snapshots(path: Path, eye: TableEye, shown: bool) -> Iterator[tuple[Snapshot, float | None]]:
    if is_photo(path):
        image = load_photo(path)
        yield Snapshot(read_still(image, eye), image), None
    elif is_report(path):
        for frame in load_frames(path):
            yield Snapshot(read_still(frame.image, eye), frame.image), frame.t
    else:
        video = Video(path)
        with progress(round(video.duration), path.name, shown=shown, beside_output=True) as bar:
            for snapshot in watch_video(video, eye, bar):
                yield snapshot, snapshot.view.t
        if video.damage:
            raise video.damage


def _save(image: Image, folder: Path, stem: str) -> None:
    """Nothing is overwritten: the folder may be the one that holds the photos."""
    path, copy = folder / f"{stem}-read.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copy += 1
            path = folder / f"{stem}-read-{copy}.jpg"
    except OSError as error:
        raise saving.unsaved(path, error.strerror) from None
    saving.save(path, encode_jpeg(image))
