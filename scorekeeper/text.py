"""Text from a file, however an editor or a spreadsheet saved it."""

import codecs

from scorekeeper.errors import UnorefError

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOCUMENTS = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\xad\x1a"))


def decode(data: bytes) -> str:
    """The text in `data`, which may be UTF-8, UTF-16 or UTF-32, with or without a mark, or Windows-1252."""
    if data.startswith(_DOCUMENTS):
        raise UnorefError("This is a document or an archive, and not plain text. Save it as plain text (.txt).")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.translate(_INVISIBLE)
    raise UnorefError("This is not text, or it is cut off. Save it as plain text in UTF-8.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Latin letters in UTF-16 have a zero in every other byte.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4 > min(even, odd):
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252")
