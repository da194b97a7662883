"""`unoref listen`: the game's words in sound files and videos."""

import json
from pathlib import Path

import click

from calibration.profiles.archive import load_profile
from scorekeeper.calls import LIKELY
from scorekeeper.errors import UnorefError
from unoref.cli import BAD_INPUT, complain
from unoref.commands.options import json_option, profile_option
from unoref.recordings import calls_in_file


@click.command()
@profile_option
@json_option
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def listen(profile: Path | None, as_json: bool, files: tuple[str, ...]) -> None:
    """List each "UNO" and each colour that is said in a sound file or a video."""
    examples, failed = load_profile(profile).words if profile else (), False
    for file in files:
        try:
            calls = [call for call in calls_in_file(Path(file), examples) if call.odds >= LIKELY]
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
