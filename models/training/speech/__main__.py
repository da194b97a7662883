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
from models.training.fit import Effort, Lesson, fit, keep
from models.training.parallel import mapped
from models.training.speech import corpus, encoder, phone_head, spotter, utterances, windows
from models.training.speech.head import Head, lesson
from models.training.speech.negatives import negatives
from models.training.speech.voices import Utterance
from scorekeeper.saving import save

WEIGHTS = Path(__file__).parents[1] / "weights" / "keyword-heads.pt"
SHARD = 1000  # windows to a file
PHONE_STEPS, PHONE_PACE = 2500, 0.4
HEADS = ("words", "check", "phones")

Cutter = Callable[[Generator], windows.Window]


class Stage(NamedTuple):
    """How a head for the five words is trained."""

    name: str
    script: utterances.Script
    cutter: Callable[[list[Utterance], Path], Cutter]
    speech: int  # shards of synthetic speech
    windows: int  # that are cut from it and encoded
    steps: int
    pace: float


def _among_recordings(said: list[Utterance], share: Path) -> Cutter:
    return partial(windows.window, said=said, real=negatives(share))


def _alone(said: list[Utterance], share: Path) -> Cutter:
    """An utterance is drawn as often as it has words."""
    return partial(windows.keyword_window, said=[utterance for utterance in said for _ in utterance.words])


WORDS = Stage("all-words", utterances.ALL_WORDS, _among_recordings, 30, 40_000, 4500, 0.5)
CHECK = Stage("near-misses", utterances.NEAR_MISSES, _alone, 10, 15_000, 1000, 0.2)


@click.command()
@click.option("--styles", type=click.Path(exists=True, path_type=Path), required=True, help="Kokoro's voices.")
@click.option("--share", type=click.Path(exists=True, path_type=Path), default="/usr/share", help="Debian's data.")
@click.option("--head", "trained", type=click.Choice(HEADS), multiple=True, default=HEADS, help="Train only these.")
@click.option("--runs", type=click.Path(path_type=Path), default="runs", help="Where speech and windows are kept.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
def main(styles: Path, share: Path, trained: tuple[str, ...], runs: Path, jobs: int) -> None:
    """Train the keyword spotter. Speech and windows that are on disk are used again."""
    torch.manual_seed(0)
    torch.set_num_threads(jobs)
    torch.set_flush_denormal(True)
    heads, folder = spotter.Heads(), runs / "speech"
    heads.load_state_dict(torch.load(WEIGHTS))
    if "words" in trained:
        heads.words = Head(words.FEATURES)
        _train(heads.words, WORDS, styles, share, folder, jobs)
    if "check" in trained:
        heads.check.load_state_dict(heads.words.state_dict())
        _train(heads.check, CHECK, styles, share, folder, jobs)
    if "phones" in trained:
        scenes, heads.phones = corpus.prepared(styles, share, folder, jobs), phone_head.PhoneHead()
        heads.phones.standardise(scenes)
        _fit_afresh(
            heads.phones, phone_head.lesson(heads.phones, scenes), PHONE_STEPS, PHONE_PACE, folder / "phones.pt"
        )
    keep(heads, WEIGHTS)
    spotter.export(heads, words.PATH)


def _train(head: Head, stage: Stage, styles: Path, share: Path, runs: Path, jobs: int) -> None:
    folder = runs / stage.name
    list(mapped(partial(utterances.synthesise, stage.script, folder, styles, share), range(stage.speech), jobs))
    paths = [folder / f"windows-{shard:04}.pickle" for shard in range(stage.windows // SHARD)]
    if missing := [(shard, path) for shard, path in enumerate(paths) if not path.exists()]:
        list(mapped(partial(_encode, stage.cutter(utterances.load(folder), share)), missing, jobs))
    examples = [example for path in paths for example in pickle.loads(path.read_bytes())]
    frames, keywords = np.stack([frames for frames, _ in examples]), [said for _, said in examples]
    _fit_afresh(head, lesson(head, frames, keywords), stage.steps, stage.pace, folder / f"{stage.name}.pt")


def _fit_afresh(head: torch.nn.Module, lesson: Lesson, steps: int, pace: float, checkpoint: Path) -> None:
    checkpoint.unlink(missing_ok=True)  # it takes only minutes
    fit(head, lesson, Effort(steps, math.inf, pace, 1), checkpoint)


def _encode(cutter: Cutter, shard: tuple[int, Path]) -> None:
    seed, path = shard
    rng = np.random.default_rng(seed)
    cut = (cutter(rng) for _ in range(SHARD))
    found = [(encoder.encoded(it.samples)[:, : words.FEATURES].astype(np.float16), it.keywords) for it in cut]
    save(path, pickle.dumps(found))


if __name__ == "__main__":
    main()
