"""Lets a second start find the copy that is already running on the same data folder."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from scorekeeper.errors import UnorefError
from scorekeeper.saving import save
from scorekeeper.store.folder import RUNNING
from unoref.live.network import LOOPBACK

VERSION = 1


@contextmanager
def advertised(folder: Path, address: str) -> Iterator[None]:
    with suppress(UnorefError):  # on a full disk, a second start is only refused
        save(folder / RUNNING, json.dumps({"version": VERSION, "port": int(address.rpartition(":")[2])}).encode())
    try:
        yield
    finally:
        with suppress(OSError):
            (folder / RUNNING).unlink()


def running_address(folder: Path) -> str | None:
    """Where it answers. A crash leaves the file behind, so the port is asked."""
    with suppress(OSError, HTTPException, ValueError, LookupError, TypeError, OverflowError):
        port = int(json.loads((folder / RUNNING).read_bytes())["port"])
        with closing(HTTPConnection(LOOPBACK, port, timeout=5)) as connection:
            connection.request("GET", "/api/game")
            if "totals" in json.load(connection.getresponse()):
                return f"http://{LOOPBACK}:{port}"
    return None
