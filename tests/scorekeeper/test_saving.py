import errno
import os
import sys
from pathlib import Path

import pytest

from scorekeeper.errors import UnorefError
from scorekeeper.saving import check_outputs, save, written_aside

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="It needs links, pipes and permissions.")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "game.txt").write_bytes(b"old")
    return tmp_path / "game.txt"


@pytest.mark.parametrize(
    ("failure", "raised"), [(OSError(errno.ENOSPC, "No space"), UnorefError), (KeyboardInterrupt, KeyboardInterrupt)]
)
def test_a_save_that_fails_leaves_the_old_file_and_no_other(old, failure, raised):
    with pytest.raises(raised), written_aside(old) as file:
        file.write(b"half")
        raise failure
    assert {path: path.read_bytes() for path in old.parent.iterdir()} == {old: b"old"}


@POSIX
def test_a_save_keeps_the_permissions_and_follows_a_symbolic_link(old):
    old.chmod(0o640)
    (link := old.with_name("link.txt")).symlink_to(old)
    save(link, b"new")
    assert (old.read_bytes(), old.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o640, True)


@POSIX
def test_a_pipe_is_written_to_and_not_replaced():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe:
        save(Path(f"/dev/fd/{writing}"), b"new")
        os.close(writing)
        assert pipe.read() == b"new"


def test_two_outputs_may_not_share_a_name(tmp_path):
    with pytest.raises(UnorefError, match="two files"):
        check_outputs([tmp_path / "seen", tmp_path / "Seen"], [])
