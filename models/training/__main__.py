"""`python -m models.training SUBJECT` renders scenes, trains on them and writes the networks into the package."""

import math
import os
import time
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import click
import cv2
import numpy as np
import torch

from models.specs import EDITIONS, PLAIN_CARDS, SPECS
from models.training import arm_scenes, card_scenes, corpus, dice_scenes, export, finding, reading, segmenting
from models.training.fit import Effort, Lesson, fit, keep
from models.training.networks import Finder, Reader, Segmenter
from models.training.parallel import mapped
from models.training.scenes import SceneMaker
from models.training.temperature import temper
from simulator.render.lettering import families
from simulator.render.stock import Stock, photos_and_cutouts


class Recipe(NamedTuple):
    make: SceneMaker
    scenes: int
    finder_steps: int  # for arms, the segmenter's
    reader_steps: int


RECIPES = {
    "dice": Recipe(dice_scenes.scene, 120_000, 43_000, 40_000),
    "dare": Recipe(card_scenes.scene, 40_000, 25_000, 20_000),
    "editions": Recipe(card_scenes.scene_of_any_edition, 4_500, 2_500, 5_000),
    "arms": Recipe(arm_scenes.scene, 100_000, 40_000, 0),
}
RENDERED, FINDER_TRAINED = 0.42, 0.76  # the shares of `--minutes` by which these stages end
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
@click.argument("subject", type=click.Choice(list(RECIPES)))
@click.option("--scenes", type=click.IntRange(0), help="How many scenes to have on disk.")
@click.option("--finder-steps", type=click.IntRange(0), help="0 leaves the finder as it is.")
@click.option("--reader-steps", type=click.IntRange(0), help="0 leaves the reader as it is.")
@click.option("--pace", default=1.0, help="Scales the learning rate. Go slower when refining a checkpoint.")
@click.option("--from-shipped", is_flag=True, help="Where there is no checkpoint, start from the shipped weights.")
@click.option("--fonts", type=click.Path(path_type=Path), default="/usr/share/fonts", show_default=True)
@click.option("--pictures", type=click.Path(path_type=Path), multiple=True, default=PICTURES, help="Photos of no dice.")
@click.option("--runs", type=click.Path(path_type=Path), default="runs", help="Where scenes and checkpoints are kept.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count(), help="Processes that render and cut examples.")
@click.option("--minutes", default=math.inf, help="Cut each stage short, so that the whole takes about this long.")
def main(
    subject: str,
    pace: float,
    from_shipped: bool,
    fonts: Path,
    pictures: tuple[Path, ...],
    runs: Path,
    jobs: int,
    minutes: float,
    **amounts: int | None,
) -> None:
    """Train the networks for SUBJECT. A second run goes on from the first one's checkpoints."""
    torch.manual_seed(0)
    torch.set_num_threads(1 if torch.cuda.is_available() else jobs)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    recipe = RECIPES[subject]._replace(**{name: n for name, n in amounts.items() if n is not None})  # type: ignore[arg-type]
    folder, began = runs / subject, time.monotonic()

    if recipe.scenes:
        rendered_by = began + 60 * minutes * RENDERED
        shards = takewhile(lambda _: time.monotonic() < rendered_by, range(recipe.scenes // corpus.SHARD))
        render = partial(corpus.render, folder / "scenes", recipe.make, _stock(fonts, pictures))
        with click.progressbar(mapped(render, shards, jobs), recipe.scenes // corpus.SHARD, "Rendering") as done:
            list(done)
    scenes = corpus.load(folder / "scenes")
    if not scenes:
        raise click.ClickException(f"{folder} has no scenes; ask for at least {corpus.SHARD}.")
    held_out = min(HELD_OUT, len(scenes) // 2)
    scenes, unseen, rng = scenes[:-held_out], scenes[-held_out:], np.random.default_rng(0)
    click.echo(f"{len(scenes)} scenes to learn from")

    def train(network: torch.nn.Module, name: str, lesson: Lesson, steps: int, done_by: float = 1) -> None:
        if from_shipped:
            network.load_state_dict(torch.load(WEIGHTS / f"{subject}-{name}.pt"))
        fit(network, lesson, Effort(steps, began + 60 * minutes * done_by, pace, jobs), folder / f"{name}.pt")
        keep(network, WEIGHTS / f"{subject}-{name}.pt")

    if subject == "arms":
        if recipe.finder_steps:
            segmenter = Segmenter()
            train(segmenter, "segmenter", segmenting.lesson(segmenter, scenes), recipe.finder_steps)
            export.export_segmenter(segmenter, segmenting.samples(rng, unseen))
        return
    spec = SPECS.get(subject, EDITIONS)
    if recipe.finder_steps:
        finder, done_by = Finder(len(spec.kinds)), FINDER_TRAINED if recipe.reader_steps else 1
        if spec is EDITIONS:
            finder.load_state_dict(torch.load(WEIGHTS / f"{PLAIN_CARDS.game}-finder.pt"))
        train(finder, "finder", finding.lesson(finder, scenes, spec), recipe.finder_steps, done_by)
        export.export_finder(finder, spec, finding.samples(rng, unseen, spec))
    if recipe.reader_steps:
        reader = Reader(reading.class_count(spec), len(spec.colour_classes), turning=not spec.has_cards)
        if spec is EDITIONS:
            reading.take_over(reader, spec, torch.load(WEIGHTS / f"{PLAIN_CARDS.game}-reader.pt"), PLAIN_CARDS)
        train(reader, "reader", reading.lesson(reader, scenes, spec, jobs), recipe.reader_steps)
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
