"""Bots, and a renderer of dice, cards, tables and hands: training data, test input and the demo."""
