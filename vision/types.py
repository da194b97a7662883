"""The values that pass between the parts of vision."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

Image = NDArray[Any]  # height × width × 3, blue-green-red, 8 bits
Array = NDArray[Any]


class Frame(NamedTuple):
    image: Image
    t: float  # seconds
