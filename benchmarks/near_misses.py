"""How often keywords are heard, and talk is taken for one: `python -m benchmarks.near_misses STYLES [SHARE]`.

It needs what training the spotter does, and STYLES is the folder of Kokoro's voices. The spotter was trained on
none of these voices. Every third is played faster, as a child's. A word counts at the odds that a game asks for
where it expects the word. SHARE is where Debian's packages keep their data, /usr/share by default.
"""

import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.random import Generator

from hearing.ear import calls_in
from hearing.sound import Samples
from models.training.speech import syllables, talk, voices
from models.training.speech.audio import load, trimmed
from models.training.speech.recordings import KEPT_BACK, recordings
from models.words import RATE, resampled
from scorekeeper.calls import LIKELY, UNO, WORDS
from scorekeeper.faces import COLOURS

KINDS = {  # the phrases, and the words that they may be taken for
    "UNO": ((UNO,) * 5, (UNO,)),
    "oh no": (("oh no",) * 4, (UNO,)),
    "like UNO": (("you know", "no no", "Juno", "who knows"), (UNO,)),
    "colours": (COLOURS, COLOURS),
    "like colours": (("glue", "agree", "bed", "he blew it"), COLOURS),
}
PHRASES = [phrase for phrases, _ in KINDS.values() for phrase in phrases]
PIPER_VOICE = "en/en_GB/cori/high/en_GB-cori-high"
ESPEAK_VOICES = ("en-us+Andrea", "en-gb+Denis", "en-us+Gene", "en-gb+steph2", "en-us+victor")
KLETTRES_SPEAKERS = ("it", "en_GB")
REAL_UNOS = ("asterisk/sounds/it_*/digits/1.g722", "tuxpaint/stamps/symbols/math/1_it.ogg")
SIZES = (1, 1, 0.76)

Saying = tuple[str, str, Samples]  # who speaks, the phrase, and its sound


def synthetic(rng: Generator, styles: Path) -> Iterator[Saying]:
    for phrases in np.concatenate([rng.permutation(PHRASES) for _ in range(6)]).reshape(-1, 3).tolist():
        words = [word for phrase in phrases for word in talk.spoken(rng, [phrase])]
        samples, times = voices.kokoro(rng, words, voices.kokoro_styles(styles, kept_back=True))
        for phrase, start, end in times:
            yield "Kokoro", phrase, samples[round(max(start - 0.03, 0) * RATE) : round((end + 0.06) * RATE)]
    for phrase in PHRASES * 2:
        yield "Piper", phrase, voices.piper(rng, talk.spoken(rng, [phrase]), (PIPER_VOICE,)).samples
    with TemporaryDirectory() as folder:
        for voice, phrase in product(ESPEAK_VOICES, PHRASES):
            path, pace = Path(folder, "said.wav"), str(rng.integers(120, 180))
            text = "oono" if phrase == UNO else phrase
            subprocess.run(["espeak-ng", "-v", voice, "-s", pace, "-w", str(path), f"{text}!"], check=True)
            yield "eSpeak", phrase, load(path)


def real(rng: Generator, share: Path) -> Iterator[Saying]:
    for _ in range(36):
        samples, ((phrase, _, _),) = syllables.joined(rng, share, KLETTRES_SPEAKERS)
        yield "Real, joined", phrase, samples
    for path, _ in product(sorted(path for pattern in REAL_UNOS for path in share.glob(pattern)), SIZES):
        yield "Real, whole", UNO, load(path)


def report(rng: Generator, sayings: Iterable[Saying]) -> None:
    taken = defaultdict(list)
    for (speaker, phrase, samples), size in zip(sayings, cycle(SIZES)):
        sound = np.pad(resampled(trimmed(samples), size), (rng.integers(RATE // 2), RATE // 2))
        sound += rng.normal(0, 0.003 * np.abs(sound).max(), len(sound))
        kind, words = next((kind, words) for kind, (phrases, words) in KINDS.items() if phrase in phrases)
        is_taken = any(call.word in ([phrase] if phrase in words else words) for call in calls_in([sound]))
        taken[speaker, kind].append(is_taken)
        taken["All", kind].append(is_taken)
    for speaker in sorted({speaker for speaker, _ in taken}):
        counts = (f"{kind} {sum(them)}/{len(them)}" for kind in KINDS if (them := taken.get((speaker, kind))))
        print(f"{speaker}: {', '.join(counts)}")


def report_talk(share: Path) -> None:
    """A keyword that is in the line's text is no false call. The Italian texts write "uno" as a digit."""
    for name in KEPT_BACK:
        lines = recordings(name, share, Path("runs/speech/recordings"))
        said = ((it.samples, it.text.lower().replace("1", UNO)) for it in lines)
        false = [call for samples, text in said for call in calls_in([samples]) if call.word not in text]
        clear = [call for call in false if call.odds >= LIKELY and call.word in WORDS]
        minutes = sum(len(it.samples) for it in lines) / RATE / 60
        print(f"Real talk, {name}: {len(clear)} false calls in {minutes:.0f} minutes")


if __name__ == "__main__":
    rng, share = np.random.default_rng(1000), Path(sys.argv[2] if sys.argv[2:] else "/usr/share")
    report(np.random.default_rng(0), [*synthetic(rng, Path(sys.argv[1])), *real(rng, share)])
    report_talk(share)
