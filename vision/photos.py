"""Photos as phones and editors save them, turned into upright 8-bit colour pictures."""

import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from scorekeeper.errors import UnorefError, either
from scorekeeper.phrases import tr
from vision.types import Image

MAX_PIXELS = 110_000_000
MAX_BYTES = 400_000_000
JPEG_QUALITY = 82
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF")  # as Pillow names them
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError, OverflowError, cv2.error)

warnings.filterwarnings("ignore", module="PIL")  # of odd tags in a picture that opens, and of sizes within our limit

THE_PHOTO = tr("the photo")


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
    except ValueError:
        raise UnreadableError(f"{path}: the name holds a character that this system cannot use") from None
    if not data:
        raise UnreadableError(f"{path}: the file is empty")
    return data


def is_photo(path: Path) -> bool:
    """Judged by the content, as names often lie."""
    read_start(path, 1)
    try:
        with path.open("rb") as file:
            _opened(file)
    except (Pillow.DecompressionBombError, *_DAMAGE) as error:
        return not isinstance(error, UnidentifiedImageError)  # `load_photo` will say what is wrong with it
    return True


def load_photo(path: Path | str) -> Image:
    path = Path(path)
    read_start(path, 1)
    if path.stat().st_size > MAX_BYTES:
        raise UnreadableError(f"{path}: the file is over the limit of {MAX_BYTES // 10**6} MB")
    with path.open("rb") as file:
        return _decode(file, str(path), MAX_PIXELS)


def decode_photo(data: bytes, name: str = THE_PHOTO, max_pixels: int = MAX_PIXELS) -> Image:
    if not data:
        raise UnreadableError(tr("{name}: the file is empty", name=name))
    return _decode(io.BytesIO(data), name, max_pixels)


def encode_jpeg(image: Image, quality: int = JPEG_QUALITY) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def shrunk(image: Image, longest: int) -> Image:
    """`image`, with no side over `longest` pixels."""
    scale = longest / max(image.shape[:2])
    if scale >= 1:
        return image
    height, width = (max(1, round(side * scale)) for side in image.shape[:2])
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA if scale <= 0.5 else cv2.INTER_LINEAR)


def _opened(file: BinaryIO) -> Pillow.Image:
    """Reads only the header."""
    with suppress(UnidentifiedImageError):
        return Pillow.open(file, formats=FORMATS)
    import pillow_heif  # it takes 3 MB, and most tables never see an iPhone's photo

    pillow_heif.register_heif_opener()
    return Pillow.open(file, formats=["HEIF"])


def _decode(file: BinaryIO, name: str, max_pixels: int) -> Image:
    most = f"{max_pixels / 10**6:g}"
    try:
        with _opened(file) as photo:
            if photo.width * photo.height > max_pixels:
                raise UnreadableError(
                    tr(
                        "{name}: {width}×{height} is over the limit of {most} megapixels",
                        name=name,
                        width=photo.width,
                        height=photo.height,
                        most=most,
                    )
                )
            return _jpeg_pixels(file) if photo.format in ("JPEG", "MPO") else _pixels(photo)
    except Pillow.DecompressionBombError:
        raise UnreadableError(
            tr("{name}: the picture is over the limit of {most} megapixels", name=name, most=most)
        ) from None
    except UnidentifiedImageError:
        kinds = either(("JPEG", "PNG", "HEIC", "WebP", "AVIF", "TIFF", "BMP", "GIF"))
        raise UnreadableError(
            tr("{name}: not a photo ({kinds}), or one that is cut off", name=name, kinds=kinds)
        ) from None
    except _DAMAGE:
        raise UnreadableError(tr("{name}: the picture is cut off or damaged", name=name)) from None


def _jpeg_pixels(file: BinaryIO) -> Image:
    """OpenCV takes a half to two thirds of Pillow's time, and a stream is all JPEGs. It applies the rotation tag."""
    file.seek(0)
    image = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR)
    if image is None:
        raise ValueError("the JPEG does not decode")
    return image


def _pixels(photo: Pillow.Image) -> Image:
    ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit grey, and not scale it
        return cv2.cvtColor((np.asarray(photo) >> 8).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    return cv2.cvtColor(np.asarray(photo if photo.mode == "RGB" else photo.convert("RGB")), cv2.COLOR_RGB2BGR)
