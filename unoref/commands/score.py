"""`unoref score`: referee a recorded game."""

import json
from typing import Any

import click

from scorekeeper.reports.report import for_people
from unoref import scoring
from unoref.commands.options import GAMES, GAMES_HELP, json_option, profile_option


@click.command()
@click.option("--game", type=GAMES, help=f"{GAMES_HELP}  [default: what the video shows]")
@click.option(
    "--seats",
    metavar="north,east,south",
    help="Where the players sit, clockwise: sides of the picture, or clock hours.  [default: found from the video]",
)
@click.option("--players", metavar="Ann,Bo", help="Their names, in the order of --seats.  [default: their seats]")
@click.option("--rule", metavar="NAME=VALUE", multiple=True, help="A house rule. Give it once for each.")
@click.option("--save-record", metavar="FILE", help="Save the game as a record.")
@click.option("--save-video", metavar="FILE", help="Save the video as an MP4, with the scores and each call on it.")
@profile_option
@json_option
@click.argument("files", metavar="VIDEO...", nargs=-1, required=True)
def score(files: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Referee a recorded game, or replay a problem report. Several videos are one recording, in that order."""
    show = json.dumps if as_json else for_people
    try:
        click.echo(show(scoring.score(files, show_progress=True, **flags)))
    except scoring.PartlyScoredError as error:
        click.echo(show(error.report))
        raise
