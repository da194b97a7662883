"""The flags that several commands share."""

from pathlib import Path

import click

from scorekeeper.setup import camera_game, game_named
from unoref.live import data_folder


class GameChoice(click.Choice[str]):
    """Gives the name of the game's spec, so `uno` gives `dare`. A game that no camera can follow is refused as such."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return camera_game(value if game_named(value) else super().convert(value, param, ctx))


GAMES = GameChoice(["dice", "dare", "uno"], case_sensitive=False)
GAMES_HELP = "UNO Dice, UNO Dare, or plain UNO."

game_option = click.option(
    "--game",
    type=GAMES,
    default="dice",
    show_default=True,
    help=GAMES_HELP,
)
data_option = click.option(
    "--data",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=data_folder,
    metavar="DIR",
    help="Where games and profiles are kept.  [default: your user data folder]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, and nothing else.")
profile_option = click.option(
    "--profile", type=click.Path(path_type=Path), metavar="FILE", help="A profile from `unoref teach` or the dashboard."
)
