"""`unoref serve`: the dashboard."""

import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import click

from scorekeeper.faces import GameKind
from scorekeeper.store.backup import finish_restore, is_restoring
from unoref.commands.options import GAMES, GAMES_HELP, data_option
from unoref.live import sources
from unoref.live.instance import advertised, running_address
from unoref.live.table import LiveTable
from unoref.stopping import Stopped
from vision.sources.cameras import ask_permission, notice_new_cameras
from web import create_app

PORT = 8765  # macOS holds 5000, which Flask's users expect


@click.command()
@click.option(
    "--source",
    metavar="CAMERA|phone|URL|VIDEO|demo",
    help="A camera's name or number, a phone, a stream, a video file or the demo.  [default: the last, or the first]",
)
@click.option("--game", type=GAMES, help=f"{GAMES_HELP}  [default: what is on the table]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=PORT,
    help=f"If it is taken, the next.  [default: {PORT}]",
)
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open the dashboard in a browser.")
def serve(source: str | None, game: GameKind | None, port: int, folder: Path, no_browser: bool) -> None:
    """Referee a table, and show it on the dashboard."""
    choice = None if source is None else sources.parse(source, files=True)
    if source is None and game is None and (address := running_address(folder)):
        click.echo(f"unoref is already running at {address}")
        if not no_browser:
            webbrowser.open(address)
        return
    if choice is None or choice.kind == "camera":
        ask_permission()
    with suppress(KeyboardInterrupt, Stopped):
        port = _run(folder, choice, game, port, browser=not no_browser)
        while is_restoring(folder):
            port = _run(folder, choice, game, port, browser=False)


def _run(folder: Path, choice: sources.Choice | None, game: GameKind | None, port: int, *, browser: bool) -> int:
    """Until Quit or Restore. Gives the port that it had, where the open pages will look for it."""
    if before := finish_restore(folder):
        _say(f"The backup is restored. What was there before is in {before}")
    with closing(LiveTable(folder, choice, game)) as table:
        address = table.network.open(create_app(table), port)
        with advertised(folder, address):
            _say(f"unoref is at {address} (Ctrl-C stops it)")
            if browser:
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            _report_trouble(table)
    return urlsplit(address).port or port


def _report_trouble(table: LiveTable) -> None:
    """Until Quit. Windows delivers Ctrl-C to a sleeping thread, but not to one that waits on a lock."""
    said = ""
    while not table.quitting.is_set():
        if (message := table.camera().message) and message != said:
            _say(message, err=True)
        said = message
        notice_new_cameras(0.5)


def _say(line: str, *, err: bool = False) -> None:
    with suppress(OSError):  # a log on a full disk, or a closed terminal, must not end the game
        click.echo(line, err=err)
