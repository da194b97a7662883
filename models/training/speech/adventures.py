"""The spoken English of three adventure games in Debian, which is hours of talk by dozens of actors."""

import io
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from models.codec import Array
from models.training.speech.audio import load
from models.words import RATE, resampled

PCM_RATE = 11_025
SKY_SPEECH = range(50_000, 60_000)  # the numbers of its files
SKY_HEADER = 22  # bytes


def amazon_queen(share: Path) -> Iterator[Array]:
    """One archive, which begins with a table of names, offsets and sizes. The speech is MP3.

    The hero, who says half of it all, is left out.
    """
    archive = (share / "scummvm/flight-of-the-amazon-queen/queen.1c").read_bytes()
    (count,) = struct.unpack_from(">H", archive, 13)
    for name, _, offset, size in struct.iter_unpack(">12sBII", archive[15 : 15 + 21 * count]):
        if name.rstrip(b"\0").endswith(b".SB") and name[6:7] == b"P":  # another person
            yield load(io.BytesIO(archive[offset : offset + size]))


def steel_sky(share: Path) -> Iterator[Array]:
    """A table and an archive. Most files are packed with Rob Northen's compression, which `ancient` undoes."""
    table, archive = ((share / f"scummvm/beneath-a-steel-sky/sky.{it}").read_bytes() for it in ("dnr", "dsk"))
    with TemporaryDirectory() as folder:
        packed, plain = Path(folder, "packed"), Path(folder, "plain")
        for number, *fields in struct.iter_unpack("<H3s3s", table[4:]):
            offset, size = (int.from_bytes(field, "little") for field in fields)
            offset = (offset & 0x7FFFFF) << 4 if offset >> 23 else offset
            body = archive[offset + SKY_HEADER : offset + (size & 0x3FFFFF)]
            if number in SKY_SPEECH and body.startswith(b"RNC"):
                packed.write_bytes(body)
                subprocess.run(["ancient", "decompress", packed, plain], check=True)
                yield _of_bytes(plain.read_bytes())


def drascula(share: Path) -> Iterator[Array]:
    for path in sorted((share / "scummvm/drascula/en").glob("*.ALS")):
        yield _of_bytes(path.read_bytes()[32:-32])


def _of_bytes(pcm: bytes) -> Array:
    return resampled((np.frombuffer(pcm, np.uint8) / 128 - 1).astype(np.float32), RATE / PCM_RATE)
