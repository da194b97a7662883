"""Pictures of the table before and after each step. They have a file of their own, so losing them loses no game."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from scorekeeper.store.database import Database

_VERSIONS = (
    """
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL,
        t REAL NOT NULL,
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        jpeg BLOB NOT NULL,
        UNIQUE (game, t)
    )
    """,
)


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
    def __init__(self, path: Path | None, cap: int) -> None:
        self._database = Database(path, _VERSIONS, vital=False)
        self._cap = cap
        self._bytes: int | None = None  # counted when first needed

    def add(self, game: int, pictures: Iterable[Picture]) -> None:
        """Keep `pictures`, and let the oldest go until all fit under the cap."""
        with self._database.transaction() as sql:
            held, self._bytes = self._bytes, None
            if held is None:
                (held,) = sql.execute("SELECT coalesce(sum(length(jpeg)), 0) FROM pictures").fetchone()
            for t, (width, height), jpeg in pictures:
                row = (game, t, width, height, jpeg)
                held += len(jpeg) * sql.execute("INSERT OR IGNORE INTO pictures VALUES (NULL, ?,?,?,?,?)", row).rowcount
            while held > self._cap:
                oldest, length = sql.execute("SELECT id, length(jpeg) FROM pictures ORDER BY id LIMIT 1").fetchone()
                sql.execute("DELETE FROM pictures WHERE id = ?", (oldest,))
                held -= length
            sql.commit()
            self._bytes = held

    def around(self, game: int, t: float) -> Evidence | None:
        query = "SELECT id, t, width, height FROM pictures WHERE game = ? AND t <= ? ORDER BY t DESC LIMIT 2"
        with self._database.transaction() as sql:
            rows = sql.execute(query, (game, t)).fetchall()
        if not rows or rows[0][1] != t:
            return None
        after, _, width, height = rows[0]
        return Evidence(rows[1][0] if rows[1:] else None, after, (width, height))

    def jpeg(self, picture: int) -> bytes | None:
        with self._database.transaction() as sql:
            row = sql.execute("SELECT jpeg FROM pictures WHERE id = ?", (str(picture),)).fetchone()
        return row[0] if row else None

    def delete(self, game: int) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM pictures WHERE game = ?", (game,))
            self._bytes = None

    def close(self) -> None:
        self._database.close()
