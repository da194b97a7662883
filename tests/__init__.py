"""Laid out like the source."""
