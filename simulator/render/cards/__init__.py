"""Cards in the familiar layout, drawn from scratch in many editions."""

from simulator.render.cards.deck import Deck

__all__ = ["Deck"]
