"""The one way in which unoref writes a file."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from scorekeeper.errors import UnorefError


@contextmanager
def written_aside(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once it is whole. Until then, what is there stays as it is.

    Only its owner can read a `private` file. An `OSError` becomes an `UnorefError` that names `path`.
    """
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            with path.open("wb") as file:
                yield file
        else:
            with _replacing(Path(os.path.realpath(path)), private) as file:
                yield file
    except OSError as error:
        raise unsaved(path, error.strerror) from None


def save(path: Path, content: bytes, *, private: bool = False) -> None:
    with written_aside(path, private=private) as file:
        file.write(content)


def unsaved(path: Path, cause: str | None) -> UnorefError:
    return UnorefError(f"{path}: cannot be saved ({cause})")


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse, before the work begins, an output that has no place, or that is an input or another output."""
    read, written = list(inputs), set[str]()
    for output in outputs:
        try:
            if output.is_dir() or not output.parent.is_dir():
                raise UnorefError(f"{output}: cannot be saved. Name a file in a folder that exists.")
            # The disk is asked, because links and letter case give one file many names.
            if output.exists() and any(os.path.exists(file) and output.samefile(file) for file in read):  # noqa: PTH110
                raise UnorefError(f"{output}: that is the file being read. Save under another name.")
        except OSError as error:
            raise unsaved(output, error.strerror) from None
        if (name := os.path.realpath(output).casefold()) in written:
            raise UnorefError(f"{output}: two files would be saved under that name. Give each its own.")
        written.add(name)


@contextmanager
def _replacing(path: Path, private: bool) -> Iterator[BinaryIO]:
    if path.exists() and not os.access(path, os.W_OK):  # renaming would pass over its protection
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".unoref-{secrets.token_hex(4)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not private:
            with suppress(OSError):  # there is no old file, or the disk has no permissions
                shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
