"""Photos as phones and editors save them, turned into upright 8-bit colour pictures."""

import io
from pathlib import Path

import cv2
import numpy as np

from scorekeeper.errors import UnorefError
from vision.formats import SIGNATURE_BYTES, declared_size, format_of
from vision.types import Image

MAX_PIXELS = 110_000_000
MAX_BYTES = 400_000_000
JPEG_QUALITY = 82


class UnreadableError(UnorefError):
    """A photo or a video that cannot be used. The message begins with its name."""


def read_start(path: Path, limit: int) -> bytes:
    """Up to `limit` bytes of a file that must exist and not be empty."""
    if path.is_dir():
        raise UnreadableError(f"{path}: is a folder; name the files in it")
    try:
        with path.open("rb") as file:
            data = file.read(limit)
    except FileNotFoundError:
        raise UnreadableError(f"{path}: no such file") from None
    except OSError as error:
        raise UnreadableError(f"{path}: cannot be read ({error.strerror})") from None
    if not data:
        raise UnreadableError(f"{path}: the file is empty")
    return data


def is_photo(path: Path) -> bool:
    """Judged by the content, as names often lie."""
    return format_of(read_start(path, SIGNATURE_BYTES)) is not None


def load_photo(path: Path | str) -> Image:
    # Reading the bytes here, and not in OpenCV, is what lets Windows open a name that is not ASCII.
    path = Path(path)
    if not is_photo(path):
        raise _not_a_photo(str(path))
    if (size := path.stat().st_size) > MAX_BYTES:
        raise UnreadableError(f"{path}: the file is over the limit of {MAX_BYTES // 10**6} MB")
    return decode_photo(read_start(path, size), str(path))


def decode_photo(data: bytes, name: str = "the photo") -> Image:
    if not data:
        raise UnreadableError(f"{name}: the file is empty")
    if (kind := format_of(data)) is None:
        raise _not_a_photo(name)
    image = None
    if size := declared_size(data, kind):
        if size[0] * size[1] > MAX_PIXELS:
            raise UnreadableError(f"{name}: {size[0]}×{size[1]} is over the limit of {MAX_PIXELS // 10**6} megapixels")
        if kind == "HEIC":
            image = _decode_heic(data, name)
        elif kind != "PNG" or b"IEND" in data:  # libpng would print a complaint of its own
            image = _decode(data)
    if image is None:
        raise UnreadableError(f"{name}: the {kind} picture is cut off or damaged")
    return image


def encode_jpeg(image: Image, quality: int = JPEG_QUALITY) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def shrunk(image: Image, longest: int) -> Image:
    """`image`, with no side over `longest` pixels."""
    scale = longest / max(image.shape[:2])
    if scale >= 1:
        return image
    height, width = (max(1, round(side * scale)) for side in image.shape[:2])
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA if scale <= 0.5 else cv2.INTER_LINEAR)


def _not_a_photo(name: str) -> UnreadableError:
    return UnreadableError(f"{name}: not a photo (JPEG, PNG, HEIC, WebP, AVIF, TIFF, BMP or GIF)")


def _decode(data: bytes) -> Image | None:
    """IMREAD_COLOR applies the rotation tag, and turns grey, alpha and 16 bits into plain colour."""
    try:
        return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        return None


def _decode_heic(data: bytes, name: str) -> Image | None:
    try:
        import pillow_heif
    except ImportError:
        raise UnreadableError(f"{name}: HEIC photos need the heic extra: pip install pillow-heif") from None
    try:
        pixels = np.asarray(pillow_heif.open_heif(io.BytesIO(data), bgr_mode=True))
    except (ValueError, EOFError, SyntaxError, RuntimeError, OSError):
        return None
    return cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else np.ascontiguousarray(pixels[..., :3])
