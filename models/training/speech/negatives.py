"""Real voices and noises from Debian's packages. None says a keyword, so they need no labels."""

from itertools import chain
from pathlib import Path
from typing import NamedTuple

from models.codec import Array
from models.training.speech.audio import load, trimmed
from models.training.speech.recordings import NOISES

# Spanish, Italian and Galician are left out, because "uno" is a word in them.
LANGUAGES = (
    "be",
    "bg",
    "ca",
    "da",
    "de",
    "el",
    "en",
    "en_GB",
    "fi",
    "fr",
    "ga",
    "lt",
    "nl",
    "nn",
    "pt",
    "ro",
    "ru",
    "sv",
)
SINGLE_WORDS = (
    *(f"ktuberling/sounds/{language}/*.*" for language in LANGUAGES),
    *(f"klettres/{language}/syllab/*.ogg" for language in ("de", "en", "en_GB", "fr", "nl", "pt_BR")),
    *(
        f"tuxpaint/stamps/animals/**/*_desc{language}.ogg"
        for language in ("", "_bg", "_da", "_el", "_fr", "_ro", "_ru")
    ),
)
TALK = (
    "asterisk/sounds/fr_CA_f_June/*.g722",
    "games/fillets-ng/sound/[a-m]*/[cn][sl]/*.ogg",
    "asterisk/sounds/en_US_f_Allison/*.g722",
    "asterisk/sounds/en_US_f_Allison/digits/*.g722",
    "games/hedgewars/Data/Sounds/voices/[BCHMPS]*/*.ogg",
    "pocketsphinx/test/data/*/*.wav",
)
SAYS_A_KEYWORD = ("red", "yellow", "green", "blue")  # in a file's name


class Negatives(NamedTuple):
    words: list[Array]
    talk: list[Array]
    noises: list[Array]


def negatives(share: Path) -> Negatives:
    noises = [path for path in _paths(share, NOISES) if "_desc" not in path.name]
    kinds = (_paths(share, SINGLE_WORDS), _paths(share, TALK), noises)
    return Negatives(*([trimmed(load(path)) for path in paths] for paths in kinds))


def _paths(share: Path, patterns: tuple[str, ...]) -> list[Path]:
    paths = sorted(chain.from_iterable(share.glob(pattern) for pattern in patterns))
    return [path for path in paths if not any(colour in path.stem for colour in SAYS_A_KEYWORD)]
