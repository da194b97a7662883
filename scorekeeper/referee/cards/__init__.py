"""Explains a card table: the top of the discard pile, reaches to the draw pile, and the hands laid down at the end."""

from scorekeeper.referee.cards.explainer import CardExplainer

__all__ = ["CardExplainer"]
