"""Synthetic speech kept on disk, because saying it takes far longer than learning from it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from models.training.speech import syllables, voices
from models.training.speech.talk import Word, any_phrase, keyword_or_near_miss
from models.training.speech.voices import Utterance
from scorekeeper.saving import written_aside


class Script(NamedTuple):
    """What is said, and how many utterances each source of voices adds to a file."""

    phrase: Callable[[Generator], list[Word]]
    kokoro: int
    piper: int
    by_rule: int
    joined: int


ALL_WORDS = Script(any_phrase, 12, 60, 60, 0)
NEAR_MISSES = Script(keyword_or_near_miss, 15, 40, 80, 40)


def synthesise(script: Script, folder: Path, styles: Path, share: Path, shard: int) -> None:
    """Say a shard, unless it is there. Its number is its seed."""
    path = folder / f"{shard:04}.npz"
    if path.exists():
        return
    rng = np.random.default_rng(shard)

    def sentence(phrases: int) -> list[Word]:
        return [word for _ in range(phrases) for word in script.phrase(rng)]

    said = [voices.kokoro(rng, sentence(4), voices.kokoro_styles(styles)) for _ in range(script.kokoro)]
    said += [voices.piper(rng, sentence(int(rng.integers(1, 3)))) for _ in range(script.piper)]
    said += [voices.by_rule(rng, sentence(1)) for _ in range(script.by_rule)]
    said += [syllables.joined(rng, share) for _ in range(script.joined)]
    folder.mkdir(parents=True, exist_ok=True)
    with written_aside(path) as part:
        np.savez(
            part,
            samples=np.concatenate([utterance.samples for utterance in said]).astype(np.float16),
            lengths=[len(utterance.samples) for utterance in said],
            words=json.dumps([utterance.words for utterance in said]),
        )


def load(folder: Path) -> list[Utterance]:
    said: list[Utterance] = []
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as shard:
            sounds = np.split(shard["samples"].astype(np.float32), np.cumsum(shard["lengths"])[:-1])
            said += map(Utterance, sounds, json.loads(str(shard["words"])))
    return said
