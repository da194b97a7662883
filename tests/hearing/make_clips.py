"""`python -m tests.hearing.make_clips STYLES` speaks with Kokoro those of the tests' clips that are missing."""

import sys
from pathlib import Path

import numpy as np

from models.training.speech.audio import trimmed
from models.training.speech.talk import Word
from models.training.speech.voices import kokoro, kokoro_styles
from models.words import RATE
from tests.hearing.sounds import CLIPS, write

SAYINGS = {
    "uno": "ˈuːnoʊ",
    "red": "ɹˈɛd",
    "yellow": "jˈɛloʊ",
    "green": "ɡɹˈiːn",
    "blue": "blˈuː",
    "talk": "du ju nˈoʊ hˌuːz tˈɜːn ɪt ˈɪz? aɪm ɹˈɛdi. dɹˈɔː θɹˈiː",
    **{f"rouge-{take}": "ʁˈuʒ" for take in range(4)},
}
DARK_COLOURS = {"pink": "pˈɪŋk", "teal": "tˈiːl", "orange": "ˈɔɹɪndʒ", "purple": "pˈɜːpəl"}
NEAR_MISSES = {  # in voices that the spotter was not trained on
    **{f"oh-no-{take}": "ˈoʊ nˈoʊ" for take in range(3)},
    "you-know": "jˈuː nˈoʊ",
    "no-no": "nˈoʊ nˈoʊ",
    "juno": "dʒˈuːnoʊ",
    "who-knows": "hˈuː nˈoʊz",
    "glue": "ɡlˈuː",
    "agree": "əɡɹˈiː",
    "bed": "bˈɛd",
}
# Kokoro garbles a word that is all that it has to say.
BEFORE, AFTER = Word("", "ðˈɪs ɪz ɪt", "."), Word("", "pɹˈɑːbəbli ðə lˈæst", ".")

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for seed, (name, sounds) in enumerate((SAYINGS | NEAR_MISSES | DARK_COLOURS).items(), 10_000):
        if (CLIPS / f"{name}.ogg").exists():
            continue
        styles = kokoro_styles(folder, kept_back=True) if name not in SAYINGS else sorted(folder.glob("*.bin"))
        rng = np.random.default_rng(20_000 if name.startswith("rouge") else seed)  # one speaker, in four moods
        word = Word(name, sounds, {"1": ".", "2": "?", "3": "..."}.get(name[-1], "!"))
        samples, (_, (_, start, end), _) = kokoro(rng, [BEFORE, word, AFTER], styles)
        write(CLIPS / f"{name}.ogg", trimmed(samples[round(start * RATE) : round((end + 0.05) * RATE)]), "libopus")
