"""`unoref backup`: everything in the data folder, as one file."""

import json
import shutil
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urlsplit

import click

from scorekeeper.errors import UnorefError
from scorekeeper.saving import check_outputs, written_aside
from scorekeeper.store import Store
from scorekeeper.store.backup import back_up
from scorekeeper.store.folder import EVIDENCE, GAMES, PROFILES
from unoref.commands.options import data_option
from unoref.live.instance import running_address


@click.command()
@data_option
@click.argument("target", metavar="FILE", type=click.Path(path_type=Path))
def backup(folder: Path, target: Path) -> None:
    """Save the games, their pictures, the decks, the settings and the profiles as one file."""
    if not (folder / GAMES).exists():
        raise UnorefError(f"{folder} holds no games. Name the folder that does with --data.")
    check_outputs([target], [folder / GAMES, folder / EVIDENCE, *(folder / PROFILES).rglob("*")])
    with written_aside(target, private=True) as file:
        if address := running_address(folder):
            _fetch(address, file)
        else:
            with Store(folder) as store:
                back_up(store, file)
    click.echo(f"Backed up {folder} to {target}", err=True)


def _fetch(address: str, file: BinaryIO) -> None:
    """Only the running copy can open the data."""
    stopped = UnorefError("unoref stopped while it was making the backup. Try again.")
    try:
        with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
            connection.request("GET", "/api/backup")
            answer = connection.getresponse()
            if answer.status != HTTPStatus.OK:
                raise UnorefError(json.load(answer)["error"])
            shutil.copyfileobj(answer, file)
            if answer.length:  # the bytes that were still to come
                raise stopped
    except (ConnectionError, HTTPException):
        raise stopped from None
