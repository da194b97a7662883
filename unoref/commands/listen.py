"""`unoref listen`: the game's words in sound files and videos."""

import json
from pathlib import Path

import click

from calibration.profiles.archive import load_profile
from scorekeeper.calls import LIKELY, WORDS, words_of
from scorekeeper.errors import UnorefError
from scorekeeper.games import SPECS
from unoref.cli import BAD_INPUT, complain
from unoref.commands.options import GAMES, json_option, profile_option
from unoref.recordings import calls_in_file


@click.command()
@click.option("--game", type=GAMES, help="Whose colours to list.  [default: the usual four]")
@profile_option
@json_option
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def listen(game: str | None, profile: Path | None, as_json: bool, files: tuple[str, ...]) -> None:
    """List each "UNO" and each colour that is said in a sound file or a video."""
    examples, failed = load_profile(profile).words if profile else (), False
    words = words_of(SPECS[game]) if game else WORDS
    for file in files:
        try:
            calls = [it for it in calls_in_file(Path(file), examples) if it.odds >= LIKELY and it.word in words]
        except UnorefError as error:
            complain(error)
            failed = True
            continue
        if as_json:
            click.echo(json.dumps({"source": file, "calls": [{"word": call.word, "t": call.t} for call in calls]}))
        else:
            click.echo(f"{file}: {', '.join(f'{call.word} at {call.t:.1f} s' for call in calls) or 'no calls'}")
    if failed:
        raise click.exceptions.Exit(BAD_INPUT)
