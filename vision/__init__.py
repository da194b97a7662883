"""Frames in, settled views out. Knows no rules."""
