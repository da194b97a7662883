"""The package's plain values as JSON text, and back again unchanged."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, get_args

from scorekeeper.actions import Action, Entry
from scorekeeper.events import Answer, Logged, TakeTable
from scorekeeper.faces import Face
from scorekeeper.setup import HouseRules, Setup
from scorekeeper.views import Box, Piece, Reach, View

# Stored games name these classes and their fields, so renaming one needs a new version of the database.
_CLASSES = {
    kind.__name__: kind
    for kind in (*get_args(Action), Entry, Answer, Logged, TakeTable, HouseRules, Setup, Piece, Reach, View)
}


def dumps(value: object) -> str:
    # `default` takes NumPy's scalars, which a view may hold.
    return json.dumps(_plain(value), separators=(",", ":"), default=lambda scalar: scalar.item())


def loads(text: str) -> Any:
    """The value that `dumps` wrote, or a `ValueError`."""
    try:
        return _revived(json.loads(text))
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"not a stored value: {error}") from error


def _plain(value: Any) -> Any:
    if isinstance(value, Face):
        return {"face": str(value)}
    if isinstance(value, Box):
        return {"box": list(value)}
    if isinstance(value, Mapping):
        return {"odds": {str(face): chance for face, chance in value.items()}}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if is_dataclass(value):
        return {type(value).__name__: {field.name: _plain(getattr(value, field.name)) for field in fields(value)}}
    return value


def _revived(plain: Any) -> Any:
    if isinstance(plain, list):
        return tuple(map(_revived, plain))
    if not isinstance(plain, dict):
        return plain
    ((tag, content),) = plain.items()
    if tag == "face":
        return Face.named(content)
    if tag == "box":
        return Box(*content)
    if tag == "odds":
        return {Face.named(name): chance for name, chance in content.items()}
    return _CLASSES[tag](**{name: _revived(item) for name, item in content.items()})
