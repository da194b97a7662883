"""The data folder after crashes, copies and mishaps."""

import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import datetime

import pytest

from scorekeeper.session import Game
from scorekeeper.setup import Setup
from scorekeeper.store import Picture, Store, StoreError


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def crashed(folder, names):
    """A copy of `folder` as a kill would leave it, just after `names` were stored."""
    with Store(folder) as store:
        store.save_setting("names", names)
        return shutil.copytree(folder, folder.with_name("crashed"))


def crashed_in_an_earlier_release(folder):
    """Those kept their latest changes in a write-ahead log."""
    with Store(folder) as store:
        for number in range(20):
            store.save_setting(f"deck {number}", "dare " * 2000)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as sql:
        sql.executescript("""PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
                             INSERT INTO settings VALUES ('names', '["Ann"]')""")
        return shutil.copytree(folder, folder.with_name("crashed"))


def names_in(folder):
    with Store(folder) as store:
        return store.setting("names")


def test_the_file_of_games_holds_everything_however_unoref_stopped(tmp_path):
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(crashed(tmp_path / "data", ["Ann"]) / "games.sqlite3", copy)
    assert names_in(copy) == ["Ann"]


def test_a_file_of_games_that_is_put_back_after_a_crash_is_not_overwritten(tmp_path):
    with Store(tmp_path / "data") as store:
        store.save_setting("names", ["Ann"])
    kept = (tmp_path / "data/games.sqlite3").read_bytes()
    folder = crashed(tmp_path / "data", ["Bo"])
    (folder / "games.sqlite3").write_bytes(kept)
    assert names_in(folder) == ["Ann"]


def test_what_an_earlier_release_left_in_its_log_is_taken_in(tmp_path):
    folder = crashed_in_an_earlier_release(tmp_path / "data")
    assert names_in(folder) == ["Ann"]
    assert set(contents(folder)) == {"games.sqlite3", "evidence.sqlite3"}


@pytest.mark.parametrize("crash", [crashed_in_an_earlier_release, lambda folder: crashed(folder, ["Ann"])])
@pytest.mark.parametrize("cut", [lambda size: 0, lambda size: 1, lambda size: size // 2, lambda size: size - 9])
def test_a_file_of_games_that_is_cut_short_is_named_and_nothing_is_changed(tmp_path, crash, cut):
    folder = crash(tmp_path / "data")
    whole = (folder / "games.sqlite3").read_bytes()
    (folder / "games.sqlite3").write_bytes(whole[: cut(len(whole))])
    before = contents(folder)
    with pytest.raises(StoreError, match=r"games\.sqlite3 is damaged"):
        Store(folder)
    assert contents(folder) == before


def test_damaged_pictures_are_said_to_lose_no_game_and_the_advice_works(tmp_path):
    folder = crashed(tmp_path / "data", ["Ann"])
    (folder / "evidence.sqlite3").write_bytes(b"noise" * 999)
    with pytest.raises(StoreError, match=r"evidence\.sqlite3 is damaged.* no game is lost.* delete that file"):
        Store(folder)
    (folder / "evidence.sqlite3").unlink()
    assert names_in(folder) == ["Ann"]


@pytest.mark.skipif(sys.platform == "win32", reason="There, a user's data folder is private already.")
@pytest.mark.parametrize(("others", "mode"), [([], 0o700), (["letter.txt"], 0o755)])
def test_only_the_owner_can_read_what_is_kept(tmp_path, others, mode):
    tmp_path.chmod(0o755)
    for name in others:
        (tmp_path / name).touch()
    with Store(tmp_path) as store:
        store.save_setting("source", ["stream", "rtsp://ada:secret@127.0.0.1/live"])
        assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("*.sqlite3*")} == {0o600}
    assert tmp_path.stat().st_mode & 0o777 == mode


def test_what_is_deleted_gives_its_space_back(tmp_path):
    with Store(tmp_path) as store:
        store.save_setting("deck", "dare " * 200_000)
        store.save_setting("deck", "")
    assert (tmp_path / "games.sqlite3").stat().st_size < 200_000


def watched(folder, shade, day):
    """One game whose every picture is the byte `shade`."""
    with Store(folder) as store:
        game = Game(Setup("dice", ("A", "B")), store=store, started=datetime(2026, 1, day))
        store.album.add(game.id, [Picture(t + day / 10, (4, 3), shade) for t in range(3)])


def pictures_shown(folder, t):
    with Store(folder) as store:
        before, after, _ = store.album.around(1, t)
        return [picture and store.album.jpeg(picture) for picture in (before, after)]


def test_a_game_shows_only_its_own_pictures_when_the_file_of_games_is_moved_away_and_back(tmp_path):
    watched(tmp_path, b"a", day=1)
    moved = (tmp_path / "games.sqlite3").rename(tmp_path / "moved")
    watched(tmp_path, b"b", day=2)
    assert (pictures_shown(tmp_path, 0.2), pictures_shown(tmp_path, 1.2)) == ([None, b"b"], [b"b", b"b"])
    moved.replace(tmp_path / "games.sqlite3")
    assert pictures_shown(tmp_path, 1.1) == [b"a", b"a"]


def test_pictures_that_an_earlier_release_kept_stay_with_their_game(tmp_path):
    watched(tmp_path, b"a", day=1)
    with closing(sqlite3.connect(tmp_path / "evidence.sqlite3")) as sql:
        sql.executescript("DROP TABLE games; PRAGMA user_version = 1; PRAGMA journal_mode = WAL")
    assert pictures_shown(tmp_path, 1.1) == [b"a", b"a"]
