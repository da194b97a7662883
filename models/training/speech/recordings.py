"""Real voices with their texts, and noises, from Debian's packages."""

import gzip
import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from models.codec import Array
from models.training.speech import adventures
from models.training.speech.audio import load, trimmed
from models.training.speech.transcripts import transcripts
from models.words import RATE
from scorekeeper.saving import save

LENGTHS_S = (0.2, 5.0)
TOGETHER = 24  # sounds that are transcribed at once
MOST_OF_A_GAME = 2600
ASTERISK = {"en": "en_US_f_Allison", "es": "es_MX_f_Allison", "fr": "fr_CA_f_June", "ru": "ru_RU_f_IvrvoiceRU"}
TUX_PAINT = ("be", "bg", "ca", "da", "el", "es", "fr", "nl", "ro", "ru")
KLETTRES = ("de", "en", "es", "fr", "hu", "lt", "nl", "pt_BR", "ru", "uk")
EXCLAMATIONS = (
    *(
        f"games/hedgewars/Data/Sounds/voices/{voice}/*.ogg"
        for voice in ("British", "Classic", "Default", "HillBilly", "Mobster", "Pirate", "Russian", "Singer", "Surfer")
    ),
    "games/fillets-ng/sound/*/en/*.ogg",
    "tuxpaint/stamps/**/*_desc.ogg",
)
NOISES = ("games/hedgewars/Data/Sounds/*.ogg", "tuxpaint/stamps/[ahnv]*/**/*.ogg")


class Recording(NamedTuple):
    samples: Array
    language: str  # as eSpeak names it
    text: str


Source = Callable[[Path], Iterable[Recording]]


def _read(language: str, texts: Iterable[tuple[Path, str]]) -> Iterator[Recording]:
    for path, text in texts:
        if path.exists() and LENGTHS_S[0] < len(samples := trimmed(load(path), 0.015)) / RATE < LENGTHS_S[1]:
            yield Recording(samples, {"en": "en-us", "fr": "fr-fr", "pt_BR": "pt-br"}.get(language, language), text)


def asterisk(language: str, voice: str, share: Path) -> Iterator[Recording]:
    listed = gzip.decompress(
        (share / f"doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz").read_bytes()
    )
    lines = re.findall(r"^([\w/-]+): *([^\[(<\n]+)$", listed.decode(errors="replace"), re.MULTILINE)
    return _read(language, ((share / f"asterisk/sounds/{voice}/{name}.g722", text) for name, text in lines))


def _fillets(language: str, share: Path) -> Iterator[Recording]:
    """Two fish say most of it, so only every other line is taken."""
    game = share / "games/fillets-ng"
    for script in sorted(game.glob(f"script/*/dialogs_{language}.lua")):
        lines = re.findall(r'dialogId\("([^"]+)".*\ndialogStr\("([^"]+)"\)', script.read_text())[::2]
        yield from _read(language, ((game / f"sound/{script.parent.name}/{language}/{a}.ogg", b) for a, b in lines))


def _tux_paint(language: str, share: Path) -> Iterator[Recording]:
    for path in sorted(share.glob("tuxpaint/stamps/**/*.txt")):
        texts = re.findall(rf"^{language}\.utf8=(.+)$", path.read_text(errors="replace"), re.MULTILINE)
        yield from _read(language, ((path.with_name(f"{path.stem}_desc_{language}.ogg"), text) for text in texts))


def _klettres(language: str, share: Path) -> Iterator[Recording]:
    listed = ElementTree.parse(share / "klettres" / language / "sounds.xml").iter("sound")
    named = [(share / "klettres" / it.attrib["file"], it.attrib["name"].lower()) for it in listed]
    return _read(language, ((path, name) for path, name in named if "syllab" in path.parts))


def _ktuberling(share: Path) -> Iterator[Recording]:
    paths = sorted(share.glob("ktuberling/sounds/en/*.ogg"))
    return _read("en", ((path, path.stem.rpartition("_")[2]) for path in paths))


def _transcribed(sounds: Callable[[Path], Iterable[Array]], share: Path) -> Iterator[Recording]:
    cut = (trimmed(samples, 0.015) for samples in sounds(share))
    found = sorted(islice((it for it in cut if LENGTHS_S[0] < len(it) / RATE < LENGTHS_S[1]), MOST_OF_A_GAME), key=len)
    for at in range(0, len(found), TOGETHER):
        group = found[at : at + TOGETHER]
        yield from (Recording(it, "en-us", text) for it, text in zip(group, transcripts(group), strict=True) if text)


def _exclamations(share: Path) -> Iterator[Array]:
    return (load(path) for pattern in EXCLAMATIONS for path in sorted(share.glob(pattern)))


def _noises(share: Path) -> Iterator[Recording]:
    paths = sorted(path for pattern in NOISES for path in share.glob(pattern) if "_desc" not in path.name)
    return (Recording(trimmed(load(path))[: round(LENGTHS_S[1] * RATE)], "en-us", "") for path in paths)


TRAINED_ON: dict[str, Source] = {
    "amazon-queen": partial(_transcribed, adventures.amazon_queen),
    "steel-sky": partial(_transcribed, adventures.steel_sky),
    "exclamations": partial(_transcribed, _exclamations),
    **{f"asterisk-{language}": partial(asterisk, language, voice) for language, voice in ASTERISK.items()},
    **{f"fillets-{language}": partial(_fillets, language) for language in ("cs", "nl")},
    **{f"tux-paint-{language}": partial(_tux_paint, language) for language in TUX_PAINT},
    **{f"klettres-{language}": partial(_klettres, language) for language in KLETTRES},
    "noises": _noises,
}
KEPT_BACK: dict[str, Source] = {
    "drascula": partial(_transcribed, adventures.drascula),
    "ktuberling": _ktuberling,
    "asterisk-it": partial(asterisk, "it", "it_IT_m_Carlo"),
}


def recordings(name: str, share: Path, folder: Path) -> list[Recording]:
    """Those of one source. They are kept in `folder`, because decoding and transcribing take minutes."""
    if not (path := folder / f"{name}.pickle").exists():
        found = [(it.samples.astype(np.float16), it.language, it.text) for it in (TRAINED_ON | KEPT_BACK)[name](share)]
        folder.mkdir(parents=True, exist_ok=True)
        save(path, pickle.dumps(found))
    return [Recording(*it) for it in pickle.loads(path.read_bytes())]
