"""A command closes its files when it is told to stop, or its terminal is closed."""

import _thread
import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
CONSOLE_ENDINGS = (2, 5, 6)  # CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT


class Stopped(SystemExit):
    """Raised in the main thread. Its exit status is the one that shells give for the signal."""


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    is_stopping = False

    def stop(number: int, _: object) -> None:
        nonlocal is_stopping
        if not is_stopping:  # a closed terminal sends two, and the second must not cut the closing short
            is_stopping = True
            raise Stopped(128 + number)

    with ExitStack() as undo:
        for number in SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:  # under nohup, a hang-up stays ignored
                undo.callback(signal.signal, number, signal.signal(number, stop))
        if sys.platform == "win32":
            undo.enter_context(holding_the_console(ctypes.windll.kernel32))
        yield


@contextmanager
def holding_the_console(kernel32: ctypes.CDLL) -> Iterator[None]:
    """Windows tells of a closed console on a thread of its own, and ends the process as soon as that returns."""
    closed = threading.Event()

    def on_event(event: int) -> bool:
        if event in CONSOLE_ENDINGS:
            _thread.interrupt_main(signal.SIGTERM)
            closed.wait()
        return event in CONSOLE_ENDINGS

    handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(on_event)  # 64-bit Windows has one calling convention
    kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        closed.set()
        kernel32.SetConsoleCtrlHandler(handler, False)
