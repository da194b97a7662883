"""`python -m models.training GAME` renders scenes, trains both networks and writes them into the package."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import click
import cv2
import torch

from models.specs import SPECS
from models.training import corpus, export, finding, reading
from models.training.fit import fit, restore
from models.training.networks import Finder, Reader
from scorekeeper.faces import GameKind
from simulator.render.lettering import families


class Recipe(NamedTuple):
    scenes_from: str
    scenes: int
    finder_steps: int
    reader_steps: int


RECIPES: dict[GameKind, Recipe] = {
    "dice": Recipe("models.training.dice_scenes", 45_500, 14_000, 10_500),
    "dare": Recipe("models.training.card_scenes", 17_500, 7_500, 5_500),
}
FEWEST_FAMILIES = 10


@click.command()
@click.argument("game", type=click.Choice(list(RECIPES)))
@click.option("--scenes", type=click.IntRange(0), help="How many scenes to have on disk.")
@click.option("--finder-steps", type=click.IntRange(0), help="0 leaves the finder as it is.")
@click.option("--reader-steps", type=click.IntRange(0), help="0 leaves the reader as it is.")
@click.option("--pace", default=1.0, help="Scales the learning rate. Go slower when refining a checkpoint.")
@click.option("--fonts", type=click.Path(path_type=Path), default="/usr/share/fonts", show_default=True)
@click.option("--runs", type=click.Path(path_type=Path), default="runs", help="Where scenes and checkpoints are kept.")
@click.option("--threads", default=2, show_default=True)
def main(game: GameKind, pace: float, fonts: Path, runs: Path, threads: int, **amounts: int | None) -> None:
    """Train GAME's models. A second run goes on from the first one's checkpoints."""
    torch.manual_seed(0)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    recipe = RECIPES[game]._replace(**{name: n for name, n in amounts.items() if n is not None})  # type: ignore[arg-type]
    spec, folder = SPECS[game], runs / game

    if recipe.scenes:
        typefaces = families([fonts])
        if len(typefaces) < FEWEST_FAMILIES:
            raise click.ClickException(f"{fonts} has only {len(typefaces)} font families; docs/training.md lists more.")
        with click.progressbar(range(recipe.scenes // corpus.SHARD), label="Rendering") as shards:
            corpus.render(folder / "scenes", import_module(recipe.scenes_from).scene, typefaces, shards)
    scenes = corpus.load(folder / "scenes")
    if not scenes:
        raise click.ClickException(f"{folder} has no scenes; ask for at least {corpus.SHARD}.")

    turning = all(kind.symmetry == 4 for kind in spec.kinds)
    finder, reader = Finder(len(spec.kinds)), Reader(reading.class_count(spec), turning)
    if recipe.finder_steps:
        fit(finder, finding.lesson(finder, scenes, spec), recipe.finder_steps, folder / "finder.pt", pace)
        export.export_finder(finder, spec.path("finder"))
    if recipe.reader_steps:
        restore(finder, folder / "finder.pt")
        fit(reader, reading.lesson(reader, finder, scenes, spec), recipe.reader_steps, folder / "reader.pt", pace)
        export.export_reader(reader, spec, reading.class_count(spec), spec.path("reader"))


if __name__ == "__main__":
    main()
