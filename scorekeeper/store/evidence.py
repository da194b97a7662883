"""Pictures of the table before and after each step. They have a file of their own, so losing them loses no game."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from scorekeeper.errors import UnorefError
from scorekeeper.store.database import Database

_VERSION_1 = """
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL,
        t REAL NOT NULL,
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        jpeg BLOB NOT NULL,
        UNIQUE (game, t)
    )
"""
# From version 2, `pictures.game` is a key of this table.
_GAMES = """
    CREATE TABLE games (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        id INTEGER NOT NULL,
        started TEXT,
        UNIQUE (id, started)
    )
"""
_OF_GAME = "game = (SELECT key FROM games WHERE id = ? AND started = ?)"


class Picture(NamedTuple):
    t: float
    size: tuple[int, int]  # of the view, whose pixels `Entry.where` is in; the JPEG may be smaller
    jpeg: bytes


class Evidence(NamedTuple):
    """The ids of the pictures around one moment."""

    before: int | None
    after: int
    size: tuple[int, int]


class Album:
    """A game is known by its id and its start, because ids are given again when the file of games is replaced."""

    def __init__(self, path: Path | None, cap: int, started: Callable[[int], datetime]) -> None:
        self._started = started
        self._database = Database(path, (_VERSION_1, self._to_version_2), vital=False)
        self._cap = cap
        self._bytes: int | None = None  # counted when first needed

    def add(self, game: int, pictures: Iterable[Picture]) -> None:
        """Keep `pictures`, and let the oldest go until all fit under the cap."""
        identity = self._identity(game)
        with self._database.transaction() as sql:
            sql.execute("INSERT OR IGNORE INTO games VALUES (NULL, ?, ?)", identity)
            (key,) = sql.execute("SELECT key FROM games WHERE id = ? AND started IS ?", identity).fetchone()
            held, self._bytes = self._bytes, None
            if held is None:
                (held,) = sql.execute("SELECT coalesce(sum(length(jpeg)), 0) FROM pictures").fetchone()
            for t, (width, height), jpeg in pictures:
                row = (key, t, width, height, jpeg)
                held += len(jpeg) * sql.execute("INSERT OR IGNORE INTO pictures VALUES (NULL, ?,?,?,?,?)", row).rowcount
            while held > self._cap:
                oldest, length = sql.execute("SELECT id, length(jpeg) FROM pictures ORDER BY id LIMIT 1").fetchone()
                sql.execute("DELETE FROM pictures WHERE id = ?", (oldest,))
                held -= length
            sql.commit()
            self._bytes = held

    def around(self, game: int, t: float) -> Evidence | None:
        query = f"SELECT id, t, width, height FROM pictures WHERE {_OF_GAME} AND t <= ? ORDER BY t DESC LIMIT 2"
        identity = self._identity(game)
        with self._database.transaction() as sql:
            rows = sql.execute(query, (*identity, t)).fetchall()
        if not rows or rows[0][1] != t:
            return None
        after, _, width, height = rows[0]
        return Evidence(rows[1][0] if rows[1:] else None, after, (width, height))

    def jpeg(self, picture: int) -> bytes | None:
        with self._database.transaction() as sql:
            row = sql.execute("SELECT jpeg FROM pictures WHERE id = ?", (str(picture),)).fetchone()
        return row[0] if row else None

    def delete(self, game: int) -> None:
        """Call it while the game is still in the store."""
        identity = self._identity(game)
        with self._database.transaction() as sql:
            sql.execute(f"DELETE FROM pictures WHERE {_OF_GAME}", identity)
            self._bytes = None

    def copy_to(self, path: Path) -> None:
        self._database.copy_to(path)

    def close(self) -> None:
        self._database.close()

    def _identity(self, game: int) -> tuple[int, str | None]:
        """A game that is not in the store has no start, and so no pictures."""
        with suppress(UnorefError):
            return game, self._started(game).isoformat()
        return game, None

    def _to_version_2(self, sql: sqlite3.Connection) -> None:
        sql.execute(_GAMES)
        for (game,) in sql.execute("SELECT DISTINCT game FROM pictures").fetchall():
            sql.execute("INSERT INTO games VALUES (?, ?, ?)", (game, *self._identity(game)))
