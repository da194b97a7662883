"""Faces, colours and numbers as people type them: `red-5`, `Red 5`, `R5`, `5 red`, `green +2`, `wild draw four`."""

import re

from scorekeeper.actions import Faces
from scorekeeper.errors import UnorefError
from scorekeeper.faces import COLOURS, KNOWN_FACES, Face
from scorekeeper.records.words import Words, closest, excerpt, keys

MOST_DIGITS = 40  # up to here, a refusal can show the number and the range that is allowed

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COLOURS = {colour[0]: colour for colour in COLOURS}

_GAP = r"[ _/-]*"
_END = r"(?![^ /])"
_COLOUR = r"(?P<colour>red|yellow|green|blue|[rygb])"
_FOUR = rf"(?:draw|plus|\+|d){_GAP}(?:4|four)"
_SYMBOL = (
    rf"(?:(?:draw|plus|\+|d){_GAP}(?P<draws>[12]|one|two)|(?P<number>[0-9]|{'|'.join(_NUMBERS[:10])})"
    r"|(?P<skip>skip)|(?P<reverse>reverse|rev)|(?P<dare>dare))"
)
_COLOURED = (re.compile(f"{_COLOUR}{_GAP}{_SYMBOL}{_END}"), re.compile(f"{_SYMBOL}{_GAP}{_COLOUR}{_END}"))
_NEWER = rf"(?:(?P<newer>shuffle|swap)(?:{_GAP}hands?)?|(?P<custom>custom(?:i[sz]able)?|blank))"
_WILD = re.compile(
    rf"(?:(?:wild|w){_GAP})?(?:(?P<four>{_FOUR})|{_NEWER}){_END}|(?:wild|w)(?:{_GAP}(?P<dare>dare))?(?![^ /-])"
)
_WORD = re.compile(r"[^ /]+")
_UNSEEN = re.compile(rf"\?{_END}")
_LONE_SYMBOL = re.compile(f"{_SYMBOL}{_END}")
_LONE_COLOUR = re.compile(f"{_COLOUR}{_END}")
_FILLER = re.compile(r"(?:[ ,/-]|(?:and|an?|the|cards?|die|dice)\b)*")


def read_faces(words: Words) -> Faces:
    """A comma ends a face, so `wild, +4` is two. Where that makes no sense, as in `red, 5`, it is ignored."""
    try:
        return _faces(" ".join(word.key + " ," * word.comma for word in words))
    except UnorefError:
        return _faces(keys(words))


def _faces(text: str) -> Faces:
    faces = []
    while text := _skip_filler(text):
        face, text = read_face(text)
        faces.append(face)
    return tuple(faces)


def read_face(text: str) -> tuple[Face | None, str]:
    """The face that `text` begins with, and the rest of the text."""
    text = _skip_filler(text)
    if found := _UNSEEN.match(text):
        face = None
    elif found := _WILD.match(text):
        symbol = "draw4" if found["four"] else "custom" if found["custom"] else found["newer"] or found["dare"]
        face = Face(None, symbol or "wild")
    elif found := _COLOURED[0].match(text) or _COLOURED[1].match(text):
        face = Face(_COLOURS[found["colour"][0]], _symbol(found))
    elif (found := _WORD.match(text)) and found[0] in KNOWN_FACES:
        face = KNOWN_FACES[found[0]]
    else:
        raise UnorefError(_not_a_face(text))
    return face, _skip_filler(text[found.end() :])


def read_colour(text: str) -> str | None:
    """The colour that `text` is, if it is one."""
    return _COLOURS[text[0]] if _LONE_COLOUR.fullmatch(text) else None


def read_number(text: str) -> int:
    if text in _NUMBERS:
        return _NUMBERS.index(text)
    if not re.fullmatch(r"[+-]? ?[0-9]+", text):
        raise UnorefError(
            f"'{excerpt(text)}' is not a whole number. Write one such as 2." if text else "A number is missing."
        )
    if len(text) > MOST_DIGITS:
        raise UnorefError(f"'{excerpt(text)}' is too large a number.")
    return int(text.replace(" ", ""))


def _skip_filler(text: str) -> str:
    found = _FILLER.match(text)
    return text[found.end() :] if found else text


def _symbol(found: re.Match[str]) -> str:
    if found["draws"]:
        return f"draw{read_number(found['draws'])}"
    if found["number"]:
        return str(read_number(found["number"]))
    return next(symbol for symbol in ("skip", "reverse", "dare") if found[symbol])


def _not_a_face(text: str) -> str:
    if not text:
        return "A face is missing. Write one such as red-5, or ? if nobody saw it."
    word = text.split()[0]
    if found := _LONE_SYMBOL.match(text):
        return f"'{found[0]}' could be any colour. Write which, as in red-{_symbol(found)}."
    if (colour := read_colour(word)) and word == text:
        return f"'{word}' is a colour with no symbol. Write both, as in {colour}-5."
    word = " ".join(text.split()[:2]) if colour or not re.search(r"[0-9-]", word) else word
    guess = closest(word.replace(" ", "-"), KNOWN_FACES)
    advice = f"Did you mean {guess}?" if guess else "Write a colour and a symbol, as in red-5."
    return f"'{excerpt(word)}' is not a face. {advice}"
