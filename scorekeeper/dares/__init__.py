"""Decks of dares: the three that come with unoref, the owners' own, and drawing from them."""

from scorekeeper.dares.deck import Dare, DareError, Deck
from scorekeeper.dares.notation import MAX_BYTES, read_deck, write_deck
from scorekeeper.dares.shelf import Shelf

__all__ = ["MAX_BYTES", "Dare", "DareError", "Deck", "Shelf", "read_deck", "write_deck"]
