"""The flags that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from scorekeeper.setup import camera_game, game_named
from scorekeeper.spec import camera_games
from unoref.live import data_folder


class GameChoice(click.Choice[str]):
    """Gives the name of the game's spec, so `uno` gives `dare`. A game that no camera can follow is refused as such."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return camera_game(value if game_named(value) else super().convert(value, param, ctx))


GAMES = GameChoice([*camera_games(), "uno"], case_sensitive=False)
GAMES_HELP = "Which game. Plain UNO and UNO Dare are followed alike."

game_option = click.option(
    "--game",
    type=GAMES,
    default="dice",
    show_default=True,
    help="Whose pieces these are. Plain UNO and UNO Dare are read alike.",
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
    "--profile", type=click.Path(path_type=Path), metavar="FILE", help="From `teach`, `learn` or the dashboard."
)
target_option = click.option(
    "--profile",
    "target",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The profile to write. If it exists, what is learnt is added to it.",
)
record_game_option = click.option("--game", type=GAMES, help=f"{GAMES_HELP}  [default: what the records say]")
_SCORE_OPTIONS = (
    click.option("--game", type=GAMES, help=f"{GAMES_HELP}  [default: what is played]"),
    click.option(
        "--seats",
        metavar="north,east,south",
        help="Where the players sit, clockwise: sides of the picture, or clock hours.  [default: found from the video]",
    ),
    click.option("--players", metavar="Ann,Bo", help="Their names, in the order of --seats.  [default: their seats]"),
    click.option("--rule", metavar="NAME=VALUE", multiple=True, help="A house rule. Give it once for each."),
    click.option("--save-record", metavar="FILE", help="Save the game as a record."),
    click.option("--save-video", metavar="FILE", help="Save the video as an MP4, with the scores and each call on it."),
    profile_option,
)


def score_options(command: Callable[..., None]) -> Callable[..., None]:
    """The flags of `score`, which `grade` takes too."""
    for option in reversed(_SCORE_OPTIONS):
        command = option(command)
    return command
