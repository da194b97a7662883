"""The speech sounds that the spotter tells apart. They are broad, so that one serves every accent and language."""

import re

NOTHING, GAP = "_", " "  # no new sound at this moment, and the edge of a word
PHONES = f"{NOTHING}{GAP}iɪeæaəɜouypbtdkɡfvθðszʃʒhxmnŋlɹjw"
_ALIKE = {
    "i": "ɨ",
    "ɪ": "ᵻ",
    "e": "ɛ",
    "a": "ɑä",
    "ə": "ʌɐɤ",
    "ɜ": "ɚ",
    "o": "ɔɒ",
    "u": "ʊɯʉ",
    "y": "øœʏɵ",
    "b": "β",
    "t": "c",
    "d": "ɟ",
    "ɡ": "gɣ",
    "v": "ʋ",
    "ʃ": "ɕʂ",
    "ʒ": "ʑʐ",
    "h": "ɦ",
    "x": "çχ",
    "n": "ɲ",
    "l": "ɫɭʎ",
    "ɹ": "rɾʁʀ",
    "j": "ʝ",
    "w": "ɥ",
}
_BROAD = {ord(fine): broad for broad, them in _ALIKE.items() for fine in them}


def phones_of(sounds: str) -> list[int]:
    """From words in the International Phonetic Alphabet, with a gap before and after each."""
    broad = re.sub("[oə]ʊ", "o", sounds).translate(_BROAD)
    words = ("".join(sound for sound in word if sound in PHONES[2:]) for word in broad.split())
    return [PHONES.index(sound) for sound in re.sub(r"(.)\1+", r"\1", GAP.join(["", *words, ""]) + GAP)]
