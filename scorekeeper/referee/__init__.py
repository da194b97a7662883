"""Explains what the camera saw as the likeliest actions."""
