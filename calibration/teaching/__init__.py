"""Gathering examples of an owner's dice or cards: in a lesson, or from labelled photos."""
