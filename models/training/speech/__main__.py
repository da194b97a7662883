"""`python -m models.training.speech` speaks, encodes, trains the heads and writes the spotter into the package."""

import math
import os
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from numpy.random import Generator

from models import words
from models.codec import Array
from models.training.fit import Effort, fit, keep
from models.training.parallel import mapped
from models.training.speech import spotter, utterances, windows
from models.training.speech.head import Head, lesson
from models.training.speech.recordings import recordings
from models.training.speech.voices import Utterance

WEIGHTS = Path(__file__).parents[1] / "weights" / "keyword-heads.pt"
SHARD = 1000  # windows to a file
SAMPLES = 2000  # windows that set each feature's mean and spread

Cutter = Callable[[Generator], windows.Window]


class Stage(NamedTuple):
    """How one head is trained."""

    name: str
    script: utterances.Script
    cutter: Callable[[list[Utterance]], Cutter]
    speech: int  # shards of synthetic speech
    windows: int  # that are cut from it and encoded
    steps: int
    pace: float


def _among_recordings(said: list[Utterance]) -> Cutter:
    return partial(windows.window, said=said, real=recordings())


def _alone(said: list[Utterance]) -> Cutter:
    """An utterance is drawn as often as it has words."""
    return partial(windows.keyword_window, said=[utterance for utterance in said for _ in utterance.words])


WORDS = Stage("words", utterances.ALL_WORDS, _among_recordings, 30, 40_000, 4500, 0.5)
CHECK = Stage("check", utterances.NEAR_MISSES, _alone, 10, 15_000, 1000, 0.2)


@click.command()
@click.option("--styles", type=click.Path(exists=True, path_type=Path), required=True, help="Kokoro's voices.")
@click.option("--only-check", is_flag=True, help="Keep the shipped head for the five words, and train the other.")
@click.option("--runs", type=click.Path(path_type=Path), default="runs", help="Where speech and windows are kept.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
def main(styles: Path, only_check: bool, runs: Path, jobs: int) -> None:
    """Train the keyword spotter. Speech and windows that are on disk are used again."""
    torch.manual_seed(0)
    torch.set_num_threads(jobs)
    torch.set_flush_denormal(True)
    heads = spotter.Heads()
    if only_check:
        heads.load_state_dict(torch.load(WEIGHTS))
    else:
        frames = torch.from_numpy(_train(heads.words, WORDS, styles, runs, jobs)[:SAMPLES]).float()
        heads.mean, heads.spread = frames.mean((0, 1)), frames.std((0, 1))
    heads.check.load_state_dict(heads.words.state_dict())
    _train(heads.check, CHECK, styles, runs, jobs)
    keep(heads, WEIGHTS)
    spotter.export(heads, words.PATH)


def _train(head: Head, stage: Stage, styles: Path, runs: Path, jobs: int) -> Array:
    """Gives the encoded windows that it learnt from."""
    folder = runs / "speech" / stage.name
    list(mapped(partial(utterances.synthesise, stage.script, folder / "said", styles), range(stage.speech), jobs))
    paths = [folder / f"windows-{shard:04}.pickle" for shard in range(stage.windows // SHARD)]
    if missing := [(shard, path) for shard, path in enumerate(paths) if not path.exists()]:
        list(mapped(partial(_encode, stage.cutter(utterances.load(folder / "said"))), missing, jobs))
    examples = [example for path in paths for example in pickle.loads(path.read_bytes())]
    frames, keywords = np.stack([frames for frames, _ in examples]), [said for _, said in examples]
    checkpoint = folder / f"{stage.name}.pt"
    checkpoint.unlink(missing_ok=True)  # it takes minutes, so it always starts afresh
    fit(head, lesson(head, frames, keywords), Effort(stage.steps, math.inf, stage.pace, 1), checkpoint)
    return frames


def _encode(cutter: Cutter, shard: tuple[int, Path]) -> None:
    seed, path = shard
    rng = np.random.default_rng(seed)
    cut = (cutter(rng) for _ in range(SHARD))
    path.with_suffix(".part").write_bytes(pickle.dumps([(spotter.encoded(it.samples), it.keywords) for it in cut]))
    path.with_suffix(".part").replace(path)


if __name__ == "__main__":
    main()
