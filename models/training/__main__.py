"""`python -m models.training GAME` renders scenes, trains both networks and writes them into the package."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import click
import cv2
import numpy as np
import torch

from models.specs import SPECS
from models.training import corpus, export, finding, reading
from models.training.fit import Lesson, fit, keep
from models.training.networks import Finder, Reader
from models.training.tempering import temper
from scorekeeper.faces import GameKind
from simulator.render.lettering import families
from simulator.render.stock import Stock, photos_and_cutouts


class Recipe(NamedTuple):
    scenes_from: str
    scenes: int
    finder_steps: int
    reader_steps: int


RECIPES: dict[GameKind, Recipe] = {
    "dice": Recipe("models.training.dice_scenes", 60_000, 43_000, 40_000),
    "dare": Recipe("models.training.card_scenes", 20_000, 14_500, 11_000),
}
WEIGHTS = Path(__file__).with_name("weights")  # the shipped networks, before they were made integers
HELD_OUT = 800  # scenes that set the integers' ranges and the reader's confidence
FEWEST_FAMILIES = 10
PICTURES = [  # where Debian puts the packages that docs/training.md names
    f"/usr/share/{folder}"
    for folder in (
        "backgrounds",
        "games/pokerth/gfx/cards",
        "palapeli/collection",
        "tuxpaint/stamps",
        "tuxpaint/templates",
    )
]


@click.command()
@click.argument("game", type=click.Choice(list(RECIPES)))
@click.option("--scenes", type=click.IntRange(0), help="How many scenes to have on disk.")
@click.option("--finder-steps", type=click.IntRange(0), help="0 leaves the finder as it is.")
@click.option("--reader-steps", type=click.IntRange(0), help="0 leaves the reader as it is.")
@click.option("--pace", default=1.0, help="Scales the learning rate. Go slower when refining a checkpoint.")
@click.option("--from-shipped", is_flag=True, help="Where there is no checkpoint, start from the shipped weights.")
@click.option("--fonts", type=click.Path(path_type=Path), default="/usr/share/fonts", show_default=True)
@click.option("--pictures", type=click.Path(path_type=Path), multiple=True, default=PICTURES, help="Photos of no dice.")
@click.option("--runs", type=click.Path(path_type=Path), default="runs", help="Where scenes and checkpoints are kept.")
@click.option("--threads", default=2, show_default=True)
def main(
    game: GameKind,
    pace: float,
    from_shipped: bool,
    fonts: Path,
    pictures: tuple[Path, ...],
    runs: Path,
    threads: int,
    **amounts: int | None,
) -> None:
    """Train GAME's models. A second run goes on from the first one's checkpoints."""
    torch.manual_seed(0)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    recipe = RECIPES[game]._replace(**{name: n for name, n in amounts.items() if n is not None})  # type: ignore[arg-type]
    spec, folder = SPECS[game], runs / game

    if recipe.scenes:
        stock = _stock(fonts, pictures)
        with click.progressbar(range(recipe.scenes // corpus.SHARD), label="Rendering") as shards:
            corpus.render(folder / "scenes", import_module(recipe.scenes_from).scene, stock, shards)
    scenes = corpus.load(folder / "scenes")
    if not scenes:
        raise click.ClickException(f"{folder} has no scenes; ask for at least {corpus.SHARD}.")
    held_out = min(HELD_OUT, len(scenes) // 2)
    scenes, unseen, rng = scenes[:-held_out], scenes[-held_out:], np.random.default_rng(0)

    def train(network: torch.nn.Module, name: str, lesson: Lesson, steps: int) -> None:
        if from_shipped:
            network.load_state_dict(torch.load(WEIGHTS / f"{game}-{name}.pt"))
        fit(network, lesson, steps, folder / f"{name}.pt", pace)
        keep(network, WEIGHTS / f"{game}-{name}.pt")

    if recipe.finder_steps:
        finder = Finder(len(spec.kinds))
        train(finder, "finder", finding.lesson(finder, scenes, spec), recipe.finder_steps)
        export.export_finder(finder, spec, finding.samples(rng, unseen, spec))
    if recipe.reader_steps:
        reader = Reader(reading.class_count(spec), turning=all(kind.symmetry == 4 for kind in spec.kinds))
        train(reader, "reader", reading.lesson(reader, scenes, spec), recipe.reader_steps)
        temper(reader, unseen, spec)
        export.export_reader(reader, spec, reading.samples(rng, unseen, spec))


def _stock(fonts: Path, pictures: tuple[Path, ...]) -> Stock:
    if missing := [folder for folder in pictures if not folder.is_dir()]:
        raise click.ClickException(f"There is no folder {missing[0]}; docs/training.md says which pictures to install.")
    typefaces = families([fonts])
    if len(typefaces) < FEWEST_FAMILIES:
        raise click.ClickException(f"{fonts} has only {len(typefaces)} font families; docs/training.md lists more.")
    return Stock(typefaces, *photos_and_cutouts(pictures))


if __name__ == "__main__":
    main()
