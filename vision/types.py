"""The values that pass between the parts of vision."""

from typing import NamedTuple, Protocol

import numpy as np

from models.codec import Array

__all__ = ["Array", "Frame", "Image", "LazyImage", "Size", "turned_size"]

Image = Array  # height × width × 3, blue-green-red, 8 bits
Size = tuple[int, int]  # width, height


def turned_size(size: Size, quarter_turns: int) -> Size:
    return size[::-1] if quarter_turns % 2 else size


class LazyImage(Protocol):
    """A video's frame that becomes a picture only when asked to. Many frames are needed only for a glimpse."""

    @property
    def size(self) -> Size: ...

    def at_least(self, size: Size) -> Image:
        """The whole picture, at that size or a larger one, and never above its own."""
        ...


class Frame(NamedTuple):
    pixels: Image | LazyImage
    t: float  # seconds

    @property
    def size(self) -> Size:
        return self.pixels.shape[1::-1] if isinstance(self.pixels, np.ndarray) else self.pixels.size

    @property
    def image(self) -> Image:
        return self.at_least(self.size)

    def at_least(self, size: Size) -> Image:
        """The whole picture, at whatever size is cheapest from `size` up."""
        return self.pixels if isinstance(self.pixels, np.ndarray) else self.pixels.at_least(size)
