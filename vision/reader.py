"""Says what each crop shows."""

from typing import NamedTuple

from models.specs import Spec
from vision.network import open_network
from vision.types import Array


class Readings(NamedTuple):
    """One row for each crop."""

    symbols: Array  # odds over Spec.symbol_classes
    colours: Array  # odds over COLOUR_CLASSES
    embeddings: Array


class Reader:
    def __init__(self, spec: Spec) -> None:
        self._network = open_network(spec.path("reader"))

    def read(self, crops: Array) -> Readings:
        """`crops` come from `models.codec.cut`, and there is at least one."""
        return Readings(*self._network.run(None, {"crops": crops}))
