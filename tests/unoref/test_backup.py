"""Back up and Restore, as commands, with unoref running or not."""

import json
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

import pytest

from scorekeeper.actions import Adjust, Entry
from scorekeeper.session import Game
from scorekeeper.setup import Setup
from scorekeeper.store import Picture, Store
from scorekeeper.store.backup import SHARING_SECRET, finish_restore, prepare_restore
from tests.unoref.test_commands import serving, unoref


def evening(folder, player):
    """A data folder in which everything bears the name `player`."""
    with Store(folder) as store:
        game = Game(Setup("dice", (player, "Zoë")), [Entry(Adjust(player, 7))], store=store)
        store.album.add(game.id, [Picture(1.0, (4, 3), player.encode())])
        store.save_setting("favourite", player)
        store.save_setting(SHARING_SECRET, "cancelledsince")
    (folder / "profiles/dice").mkdir(parents=True)
    (folder / f"profiles/dice/{player}.txt").write_text(player)
    return folder


def names_in(folder):
    with Store(folder) as store:
        picture = store.album.jpeg(store.album.around(1, 1.0).after).decode()
        taught = [path.read_text() for path in folder.glob("profiles/dice/*.txt")]
        return [store.load(1).setup.players[0], picture, store.setting("favourite"), *taught]


@pytest.fixture
def backup(tmp_path):
    assert unoref("backup", "--data", evening(tmp_path / "old laptop", "Ann"), tmp_path / "kept.zip").exit_code == 0
    return tmp_path / "kept.zip"


@pytest.fixture
def data(tmp_path):
    return evening(tmp_path / "data", "Bo")


def test_a_backup_brings_everything_to_a_new_computer(backup, tmp_path):
    assert "Restored 1 game, as of" in unoref("restore", "--data", tmp_path / "new/data", backup).stdout
    assert names_in(tmp_path / "new/data") == ["Ann"] * 4
    assert b"cancelledsince" not in zipfile.ZipFile(backup).read("games.sqlite3")
    assert sys.platform == "win32" or backup.stat().st_mode & 0o077 == 0


def test_what_a_restore_replaces_is_kept(backup, data):
    (data / "letter.txt").touch()
    before = unoref("restore", "--data", data, backup).stdout.partition("before is in ")[2].strip()
    assert (names_in(data), names_in(Path(before))) == (["Ann"] * 4, ["Bo"] * 4)
    assert (data / "letter.txt").exists()


def test_a_damaged_file_of_games_can_be_restored_over(backup, data):
    (data / "games.sqlite3").write_bytes(b"")
    assert "is damaged" in unoref("backup", "--data", data, backup).stderr
    assert unoref("restore", "--data", data, backup).exit_code == 0
    assert names_in(data) == ["Ann"] * 4


def repacked(backup, name, content):
    with zipfile.ZipFile(backup) as old:
        members = {member: old.read(member) for member in old.namelist()} | {name: content}
    with zipfile.ZipFile(backup, "w") as new:
        for member, data in members.items():
            new.writestr(member, data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "cannot be read"),
        (lambda path: path.write_bytes(b""), "not a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "cut off"),
        (lambda path: path.write_bytes(path.read_bytes()[5000:]), "cut off"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"Ann", b"Anx")), "damaged"),
        (lambda path: repacked(path, "backup.json", "[]"), "not a backup"),
        (lambda path: repacked(path, "backup.json", '{"format": "unoref backup", "version": 2}'), "newer unoref"),
        (lambda path: repacked(path, "games.sqlite3", ""), "games.sqlite3 is damaged"),
    ],
)
def test_a_file_that_cannot_be_restored_is_named_and_changes_nothing(backup, data, spoil, cause):
    spoil(backup)
    before = sorted(data.rglob("*"))
    result = unoref("restore", "--data", data, backup)
    assert (result.exit_code, sorted(data.rglob("*")), names_in(data)) == (2, before, ["Bo"] * 4)
    assert cause in result.stderr and "kept.zip" in result.stderr


@pytest.mark.parametrize("renames", range(7))
def test_a_restore_that_is_cut_short_is_finished_at_the_next_start(backup, data, monkeypatch, renames):
    with backup.open("rb") as file:
        prepare_restore(file, "kept.zip", data)
    rename, allowed = Path.rename, iter(range(renames))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(Path, "rename", lambda old, new: (next(allowed), rename(old, new)))
        finish_restore(data)
    finish_restore(data)
    assert names_in(data) == ["Ann"] * 4


def test_a_backup_never_takes_the_place_of_the_data(data):
    assert "the file being read" in unoref("backup", "--data", data, data / "games.sqlite3").stderr
    assert "holds no games" in unoref("backup", "--data", data / "typo", data / "kept.zip").stderr
    assert names_in(data) == ["Bo"] * 4


def test_while_unoref_runs_a_backup_is_made_through_it_and_a_restore_is_refused(backup, data, tmp_path):
    with serving(data) as (_, address):
        assert "Quit it first" in unoref("restore", "--data", data, backup).stderr
        assert unoref("backup", "--data", data, backup).exit_code == 0
        with urlopen(f"{address}/api/restore") as answer:
            assert json.load(answer) == {"restoring": False}
    unoref("restore", "--data", tmp_path / "copy", backup)
    assert names_in(tmp_path / "copy") == ["Bo"] * 4
