"""A line of a record as words, whatever punctuation, letter case and spacing it was typed with."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.setup import name_key

_TOKEN = re.compile(
    r'"(?P<quoted>(?:[^"]|"")*)"|“(?P<curly>[^”]*)”|(?P<comment>#.*)|(?P<word>\||[^\s,;:|#"“”]+)(?P<comma>\s*[,;])?'
)
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_PUNCTUATION = ".!()[]*`"
_BULLETS = ("", "-", ">", "=", "->", "→", "•", "·")


class Word(NamedTuple):
    key: str  # for comparing
    text: str  # as it was typed
    quoted: bool = False
    comma: bool = False  # one follows it


Words = tuple[Word, ...]


def split(line: str) -> Words:
    """The words before any comment. Text in quotes is one word."""
    words = []
    for token in _TOKEN.finditer(line):
        if token["word"]:
            word = _word(token["word"], bool(token["comma"]))
            words += [] if word.key in _BULLETS else [word]
        elif not token["comment"]:
            text = token["quoted"].replace('""', '"') if token["curly"] is None else token["curly"]
            words += [Word(name_key(text), text, quoted=True)] if text else []
    return tuple(words)


@lru_cache(maxsize=1024)  # a record is a few hundred words, over and over
def _word(text: str, comma: bool) -> Word:
    return Word(name_key(text).translate(_DASHES).strip(_PUNCTUATION), text, comma=comma)


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def keys(words: Words) -> str:
    return " ".join(word.key for word in words)


def typed(words: Words) -> str:
    """The beginning of `words` as they were typed, to show in a message."""
    return excerpt(" ".join(word.text for word in words))


def excerpt(text: str, longest: int = 40) -> str:
    text = "".join(letter for letter in text[: 2 * longest] if letter.isprintable())
    return text if len(text) <= longest else f"{text[:longest]}…"


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that `word` may be a slip for."""
    by_key = {name_key(name): name for name in known}
    return next((by_key[key] for key in get_close_matches(word, by_key, 1, likeness)), None)


class Names:
    """Finds a player's name, which may be several words, at the start of some words."""

    def __init__(self, players: tuple[str, ...]) -> None:
        self.players = players
        self._exact = {name_key(player): player for player in players}
        spelt = [keys(split(player)) for player in players]
        self._loose = {key: player for key, player in zip(spelt, players, strict=True) if spelt.count(key) == 1}
        self._longest = max(key.count(" ") + 1 for key in spelt)

    def readings(self, words: Words) -> list[tuple[str, Words]]:
        """Each player whom `words` may begin with, longest name first, and the words that follow the name."""
        if words and words[0].quoted:
            player = self._exact.get(words[0].key)
            return [(player, words[1:])] if player else []
        lengths = range(min(self._longest, len(words)), 0, -1)
        found = ((self._named(words[:length]), words[length:]) for length in lengths)
        return [(player, rest) for player, rest in found if player]

    def _named(self, words: Words) -> str | None:
        """Punctuation is ignored, unless it is all that tells two names apart."""
        if player := self._loose.get(keys(words)):
            return player
        as_typed = " ".join(word.text + "," * word.comma for word in words)
        return self._exact.get(name_key(as_typed.removesuffix(",")))
