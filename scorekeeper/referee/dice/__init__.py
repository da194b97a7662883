"""Explains views of UNO Dice."""

from scorekeeper.referee.dice.explainer import DiceExplainer

__all__ = ["DiceExplainer"]
