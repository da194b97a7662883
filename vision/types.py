"""The values that pass between the parts of vision."""

from typing import NamedTuple

from models.codec import Array

__all__ = ["Array", "Frame", "Image"]

Image = Array  # height × width × 3, blue-green-red, 8 bits


class Frame(NamedTuple):
    image: Image
    t: float  # seconds
