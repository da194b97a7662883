"""Text as masks. OpenCV's own faces are always there; training adds the machine's fonts through Pillow."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from simulator.render.paint import Array, cropped

EM = 96  # pixels


@dataclass(frozen=True)
class Typeface:
    font: Path | int  # a font file, or one of OpenCV's faces
    weight: int = 7  # the stroke of OpenCV's faces

    def mask(self, text: str) -> Array:
        """The ink of `text` with no margin, about 70 pixels tall. The array is shared: don't write to it."""
        return _ink(self, text)


BUILT_IN = (
    Typeface(cv2.FONT_HERSHEY_DUPLEX, 9),
    Typeface(cv2.FONT_HERSHEY_SIMPLEX, 7),
    Typeface(cv2.FONT_HERSHEY_TRIPLEX, 6),
)


@lru_cache(maxsize=20_000)
def _ink(typeface: Typeface, text: str) -> Array:
    if isinstance(typeface.font, int):
        sheet = np.zeros((2 * EM, EM * (len(text) + 1)), np.uint8)
        cv2.putText(sheet, text, (EM // 3, EM * 4 // 3), typeface.font, 3.2, 255, typeface.weight, cv2.LINE_AA)
    else:
        from PIL import Image, ImageDraw, ImageFont

        page = Image.new("L", (EM * (len(text) + 2), 2 * EM))
        ImageDraw.Draw(page).text((EM // 2, EM // 4), text, 255, ImageFont.truetype(typeface.font, EM))
        sheet = np.asarray(page)
    return cropped(sheet).astype(np.float32) / 255


def families(folders: Iterable[Path]) -> list[list[Typeface]]:
    """The legible fonts under `folders`, grouped so that a family with fifty styles counts once."""
    from PIL import ImageFont

    found: dict[str, list[Typeface]] = {}
    for path in sorted(path for folder in folders for path in folder.rglob("*.[ot]tf")):
        family = (ImageFont.truetype(path, EM).getname()[0] or path.stem).split()
        if _is_legible(Typeface(path)) and not {"Symbols", "D050000L", "Math", "Keyboard", "Initials"} & set(family):
            found.setdefault(" ".join(family[:2]), []).append(Typeface(path))
    return list(found.values())


def _is_legible(typeface: Typeface) -> bool:
    """No hairlines, no old-style figures, and no empty boxes in place of digits."""
    zero, one, six = (typeface.mask(digit) for digit in "016")
    return one.shape != zero.shape and zero.shape[0] > 0.9 * six.shape[0] and float(zero.mean()) > 0.3
