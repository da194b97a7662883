import signal
import sys
import threading
from types import SimpleNamespace
from urllib.request import urlopen

import pytest

from tests.unoref.test_commands import serving
from tests.vision.sources.stand_ins import until
from unoref.stopping import Stopped, holding_the_console, stopping_cleanly

CTRL_C_EVENT, CTRL_CLOSE_EVENT = 0, 2
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a signal to one process")


@pytest.fixture
def terminal():
    """The tests themselves may run under nohup."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@POSIX
def test_closing_the_terminal_stops_serve_cleanly(tmp_path, terminal):
    with serving(tmp_path) as (server, address), urlopen(f"{address}/api/events") as open_page:
        open_page.readline()
        server.send_signal(signal.SIGHUP)
        assert (server.wait(60), server.stderr.read()) == (0, "")
    assert {path.name for path in tmp_path.iterdir() if path.is_file()} == {"games.sqlite3", "evidence.sqlite3"}


@POSIX
def test_a_second_signal_does_not_cut_the_closing_short(terminal):
    with pytest.raises(Stopped) as stopped, stopping_cleanly():
        try:
            signal.raise_signal(signal.SIGTERM)
        finally:
            signal.raise_signal(signal.SIGHUP)
    assert stopped.value.code == 128 + signal.SIGTERM


def test_a_closed_windows_console_waits_until_the_files_are_closed():
    """Windows calls the handler on a new thread, and ends the process when it returns."""
    handlers, happened = [], []
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: handlers.append(handler))
    windows = threading.Thread(target=lambda: (handlers[0](CTRL_CLOSE_EVENT), happened.append("ended")))
    with pytest.raises(Stopped), stopping_cleanly(), holding_the_console(kernel32):
        assert not handlers[0](CTRL_C_EVENT)  # left to Python
        try:
            windows.start()
            until(lambda: happened)
        finally:
            happened.append("closed")
    windows.join()
    assert happened == ["closed", "ended"]
