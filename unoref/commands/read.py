"""`unoref read`: what is on the table in photos and videos."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from calibration.eye import TableEye
from scorekeeper.errors import UnorefError
from scorekeeper.faces import GameKind
from scorekeeper.rules import points
from scorekeeper.setup import Setup
from scorekeeper.views import Piece, View
from unoref.cli import BAD_INPUT, complain
from unoref.commands.options import game_option, json_option, profile_option
from unoref.problem_report import is_report, load_frames
from unoref.recordings import eye_for, progress, read_still, watch_video
from vision.overlay import annotated
from vision.photos import encode_jpeg, is_photo, load_photo
from vision.sources.video import Video
from vision.types import Image
from vision.watch import Snapshot


@click.command()
@game_option
@profile_option
@json_option
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save each picture here, with the readings drawn on it.",
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def read(game: GameKind, profile: Path | None, as_json: bool, save: Path | None, files: tuple[str, ...]) -> None:
    """Read each photo, and each moment at which a video comes to rest."""
    eye, failed = eye_for(game, profile), False
    with progress(len(files), "Reading", shown=len(files) > 1, beside_output=True) as bar:
        for file in files:
            eye.forget()
            try:
                for (view, image), t in _snapshots(Path(file), eye, shown=len(files) == 1):
                    click.echo(json.dumps(_as_json(file, t, view, game)) if as_json else _as_text(file, t, view, game))
                    if save:
                        _save(annotated(image, view), save, Path(file).stem + ("" if t is None else f"-{t:06.1f}s"))
            except UnorefError as error:
                complain(error)
                failed = True
            bar.update(1)
    if failed:
        raise click.exceptions.Exit(BAD_INPUT)


def _snapshots(path: Path, eye: TableEye, shown: bool) -> Iterator[tuple[Snapshot, float | None]]:
    if is_photo(path):
        image = load_photo(path)
        yield Snapshot(read_still(image, eye), image), None
    elif is_report(path):
        for image, t in load_frames(path):
            yield Snapshot(read_still(image, eye), image), t
    else:
        video = Video(path)
        with progress(round(video.duration), path.name, shown=shown, beside_output=True) as bar:
            for snapshot in watch_video(video, eye, bar):
                yield snapshot, snapshot.view.t
        if video.damage:
            raise video.damage


def _points(view: View, game: GameKind) -> int:
    return sum(points(piece.face, Setup(game)) for piece in view.pieces)


def _as_json(file: str, t: float | None, view: View, game: GameKind) -> dict[str, Any]:
    when = {} if t is None else {"t": round(t, 2)}
    return {"image": file, **when, "points": _points(view, game), "pieces": list(map(_piece_as_json, view.pieces))}


def _piece_as_json(piece: Piece) -> dict[str, Any]:
    return {
        "face": piece.face and str(piece.face),
        "symbol": piece.symbol,
        "colour": piece.colour,
        "center": [round(at) for at in piece.center],
        "confidence": round(float(piece.confidence), 3),
    }


def _as_text(file: str, t: float | None, view: View, game: GameKind) -> str:
    where = file if t is None else f"{file} at {t:.1f} s"
    if not view.pieces:
        return f"{where}: no {'dice' if game == 'dice' else 'cards'}"
    total = _points(view, game)
    faces = " ".join(_described(piece) for piece in sorted(view.pieces, key=lambda piece: piece.center))
    return f"{where}: {faces} ({total} point{'s' * (total != 1)})"


def _described(piece: Piece) -> str:
    """The face, or as much of it as is known."""
    if piece.face:
        return str(piece.face)
    return "face-down" if piece.face_down else "-".join(filter(None, (piece.colour, piece.symbol))) + "?"


def _save(image: Image, folder: Path, stem: str) -> None:
    """Nothing is overwritten: the folder may be the one that holds the photos."""
    path, copy = folder / f"{stem}-read.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copy += 1
            path = folder / f"{stem}-read-{copy}.jpg"
        path.write_bytes(encode_jpeg(image))
    except OSError as error:
        raise UnorefError(f"{path}: cannot be saved ({error.strerror})") from None
