"""Draws tables, dice, cards and arms, and spoils the picture as a cheap camera would."""
