"""What each row of speed.py gives."""

from typing import NamedTuple


class Figure(NamedTuple):
    text: str
    met: bool  # whether it reaches its target
