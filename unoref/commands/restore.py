"""`unoref restore`: put a backup in the data folder's place."""

from datetime import datetime
from pathlib import Path

import click

from scorekeeper.errors import UnorefError
from scorekeeper.store.backup import check_closed, finish_restore, prepare_restore
from scorekeeper.store.database import InUseError
from unoref.commands.options import data_option


@click.command()
@data_option
@click.argument("source", metavar="FILE", type=click.Path(path_type=Path))
def restore(folder: Path, source: Path) -> None:
    """Bring back everything from a backup. What it replaces is kept in a folder of its own."""
    try:
        check_closed(folder)
        finish_restore(folder)  # one that was cut short
        with source.open("rb") as file:
            made, games = prepare_restore(file, str(source), folder)
    except InUseError:
        raise UnorefError(f"unoref is running on {folder}. Quit it first, or use Restore in its Settings.") from None
    except OSError as error:
        raise UnorefError(f"{source}: cannot be read ({error.strerror})") from None
    before = finish_restore(folder)
    click.echo(f"Restored {games} game{'s' * (games != 1)}, as of {datetime.fromisoformat(made).astimezone():%F %R}.")
    if before:
        click.echo(f"What was there before is in {before}")
