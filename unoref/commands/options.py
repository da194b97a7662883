"""The flags that several commands share."""

from pathlib import Path

import click

GAMES = click.Choice(["dice", "dare"], case_sensitive=False)

game_option = click.option(
    "--game",
    type=GAMES,
    default="dice",
    show_default=True,
    help="UNO Dice, or UNO Dare and plain UNO.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, and nothing else.")
profile_option = click.option(
    "--profile", type=click.Path(path_type=Path), metavar="FILE", help="A profile from `unoref teach` or the dashboard."
)
