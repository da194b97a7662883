"""What the head for phones learns from: real and synthetic sayings, in scenes, as the encoder's frames."""

import pickle
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from models.codec import Array
from models.training.parallel import mapped
from models.training.speech import utterances
from models.training.speech.encoder import encoded
from models.training.speech.recordings import TRAINED_ON, recordings
from models.training.speech.scenes import Saying, scene
from models.training.speech.spelling import pronounced
from models.words import RATE
from scorekeeper.saving import save

SCRIPTS = {"near-misses": (utterances.NEAR_MISSES, 10), "all-words": (utterances.ALL_WORDS, 2)}  # and their shards
# How many different scenes are made of each saying. It is one for the rest, which are mostly not English.
TAKES = {"amazon-queen": 2, "steel-sky": 2, "asterisk-en": 2, "klettres-en": 2, "exclamations": 3} | dict.fromkeys(
    SCRIPTS, 3
)
MOST = 500  # sayings from each of the rest, which have one or two speakers
SHORT_S = 1.5  # such sayings are often put two or three to a scene

Encoded = tuple[Array, list[int]]  # a scene's frames and its phones


def prepared(styles: Path, share: Path, folder: Path, jobs: int) -> list[Encoded]:
    """What is in `folder` already is used again."""
    talk, noises = (
        [it.samples for it in recordings(name, share, folder / "recordings")] for name in ("fillets-cs", "noises")
    )

    def encode(name: str) -> Path:
        if not (path := folder / "encoded" / f"{name}.pickle").exists():
            made = scenes(name, sayings(name, styles, share, folder), talk, noises)
            path.parent.mkdir(exist_ok=True)
            found = [(encoded(it.samples).astype(np.float16), it.phones) for it in made]
            save(path, pickle.dumps(found))
        return path

    return [it for path in mapped(encode, [*TRAINED_ON, *SCRIPTS], jobs) for it in pickle.loads(path.read_bytes())]


def sayings(name: str, styles: Path, share: Path, folder: Path) -> list[Saying]:
    if name in SCRIPTS:
        script, shards = SCRIPTS[name]
        list(map(partial(utterances.synthesise, script, folder / name, styles, share), range(shards)))
        said = utterances.load(folder / name)
        sounds, texts = [it.samples for it in said], [" ".join(word for word, _, _ in it.words) for it in said]
        language = "en-us"
    else:
        real = recordings(name, share, folder / "recordings")
        sounds, texts, language = [it.samples for it in real], [it.text for it in real], real[0].language
    return list(map(Saying, sounds, pronounced(texts, language)))


def scenes(name: str, said: list[Saying], talk: list[Array], noises: list[Array]) -> Iterator[Saying]:
    rng, said = np.random.default_rng(list(name.encode())), said if name in TAKES else said[:: len(said) // MOST + 1]
    waiting = [said[index] for _ in range(TAKES.get(name, 1)) for index in rng.permutation(len(said))]
    while waiting:
        group = [waiting.pop()]
        while waiting and sum(len(it.samples) for it in group) < SHORT_S * RATE and rng.random() < 0.35:
            group.append(waiting.pop())
        yield scene(rng, group, talk, noises)
