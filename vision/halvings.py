"""A picture at half its size, a quarter, and so on. Halving is many times faster than OpenCV's general area filter."""

import cv2

from vision.types import Image

LONGEST_STEP = 1.8  # by which a picture can be reduced with no filter


class Halvings:
    """Each is made when it is first needed."""

    def __init__(self, image: Image) -> None:
        self._images = [image]

    def resized(self, width: int, height: int) -> Image:
        rows, columns = self._images[0].shape[:2]
        return cv2.resize(self.nearest(max(width / columns, height / rows))[0], (width, height))

    def nearest(self, zoom: float) -> tuple[Image, int]:
        """The one from which to reach `zoom` in a last short step, and how many times smaller than the first it is."""
        count = 0
        while zoom * 2**count * LONGEST_STEP < 1 and min((last := self._images[count]).shape[:2]) > 1:
            count += 1
            if count == len(self._images):
                even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
                self._images.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._images[count], 2**count
