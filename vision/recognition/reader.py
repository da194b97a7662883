"""Says what each crop shows."""

from typing import NamedTuple

import numpy as np

from models.cards import BACK
from models.specs import NOTHING, OTHER, PLAIN, Spec
from vision.network import open_network
from vision.types import Array

BATCH = 16  # a larger one takes more memory, and no less time
REMEMBERED = 48  # crops that are not read twice: the check for a mirror asks for those of the picture again
STRAY = 0.1  # scales the odds of what only another game has. A card that is plainly of another deck still stays unread.


class Readings(NamedTuple):
    """One row for each crop."""

    symbols: Array  # odds over Spec.symbol_classes
    colours: Array  # odds over Spec.colour_classes
    embeddings: Array


class Reader:
    def __init__(self, spec: Spec) -> None:
        self._network = open_network(spec.path("reader"))
        self._latest: list[tuple[bytes, tuple[Array, ...]]] = []
        own = {word for face in spec.faces for word in face if word} | {BACK, OTHER, NOTHING, PLAIN}
        self._priors = [np.where(np.isin(row, [*own]), 1, STRAY) for row in (spec.symbol_classes, spec.colour_classes)]

    def read(self, crops: Array) -> Readings:
        """`crops` come from `models.codec.cut`, and there is at least one."""
        known, keys = dict(self._latest), [crop.tobytes() for crop in crops]
        new = [at for at, key in enumerate(keys) if key not in known]
        for batch in (new[at : at + BATCH] for at in range(0, len(new), BATCH)):
            outputs = self._network.run(None, {"crops": crops[batch]})
            known.update(zip((keys[at] for at in batch), zip(*outputs, strict=True), strict=True))
        self._latest = [*known.items()][-REMEMBERED:]
        symbols, colours, embeddings = map(np.array, zip(*(known[key] for key in keys), strict=True))
        return Readings(_weighed(symbols, self._priors[0]), _weighed(colours, self._priors[1]), embeddings)


def _weighed(odds: Array, prior: Array) -> Array:
    if prior.min() == 1:
        return odds
    odds = odds * prior.astype(odds.dtype)
    return odds / odds.sum(1, keepdims=True)
