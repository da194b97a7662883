"""What a picture file says of itself in its header, read without decoding it."""

import re
import struct
from collections.abc import Callable
from typing import Literal

Format = Literal["JPEG", "PNG", "WebP", "TIFF", "BMP", "GIF", "AVIF", "HEIC"]
Size = tuple[int, int]

SIGNATURE_BYTES = 16
_SIGNATURES: dict[Format, bytes] = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "WebP": rb"RIFF....WEBP",
    "TIFF": rb"II\*\x00|MM\x00\*",
    "BMP": rb"BM....\x00\x00\x00\x00",
    "GIF": rb"GIF8[79]a",
    "AVIF": rb"....ftypavif",
    "HEIC": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
}
_JPEG_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_TIFF_WIDTH, _TIFF_HEIGHT, _TIFF_SHORT = 256, 257, 3


def format_of(head: bytes) -> Format | None:
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, head, re.DOTALL)), None)


def declared_size(data: bytes, kind: Format) -> Size | None:
    """The width and height, or None where the header is broken."""
    try:
        width, height = _SIZE_READERS[kind](data)
    except (struct.error, LookupError, ValueError):
        return None
    return abs(width), abs(height)


def _jpeg_size(data: bytes) -> Size:
    at = 2
    while True:
        at = data.index(0xFF, at)
        marker, length = struct.unpack_from(">BH", data, at + 1)
        if marker in _JPEG_FRAME_MARKERS:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return width, height
        at += 1 if marker in (0x00, 0xFF) else 2 + length


def _webp_size(data: bytes) -> Size:
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def _tiff_size(data: bytes) -> Size:
    order = "<" if data.startswith(b"II") else ">"
    (directory,) = struct.unpack_from(f"{order}I", data, 4)
    (count,) = struct.unpack_from(f"{order}H", data, directory)
    fields = {}
    for at in range(directory + 2, directory + 2 + 12 * count, 12):
        tag, kind = struct.unpack_from(f"{order}HH", data, at)
        (fields[tag],) = struct.unpack_from(order + ("H" if kind == _TIFF_SHORT else "I"), data, at + 8)
    return fields[_TIFF_WIDTH], fields[_TIFF_HEIGHT]


def _heif_size(data: bytes) -> Size:
    """The largest of the extents listed: the others are tiles and thumbnails."""
    extents = [struct.unpack(">II", box[1]) for box in re.finditer(rb"\0\0\0\x14ispe\0{4}(.{8})", data, re.DOTALL)]
    return max(extents, key=lambda extent: extent[0] * extent[1])


_SIZE_READERS: dict[Format, Callable[[bytes], Size]] = {
    "JPEG": _jpeg_size,
    "PNG": lambda data: struct.unpack_from(">II", data, 16),
    "WebP": _webp_size,
    "TIFF": _tiff_size,
    "BMP": lambda data: struct.unpack_from("<ii", data, 18),
    "GIF": lambda data: struct.unpack_from("<HH", data, 6),
    "AVIF": _heif_size,
    "HEIC": _heif_size,
}
