"""The dashboard's sockets: one on loopback, and one on the home network while the host shares the table."""

import logging
import socket
import threading
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from scorekeeper.errors import UnorefError
from web.limits import WAITRESS_OPTIONS

LOOPBACK = "127.0.0.1"
PORTS_TRIED = 20
HIGHEST_PORT = 65535
CLOSING_S = 3
_LOCAL_MULTICAST = ("224.0.0.251", 5353)


class Listeners:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._local: _Listener | None = None
        self._shared: _Listener | None = None

    @property
    def shared_address(self) -> str | None:
        return shared.address if (shared := self._shared) else None

    def open(self, app: Flask, port: int) -> str:
        """Serve `app` to this machine on `port` or the next that is free, and give its address."""
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
        self._local = _Listener(app, LOOPBACK, port)
        return self._local.address

    def share(self, shared: bool) -> None:
        with self._lock:
            if shared and self._local and not self._shared:
                self._shared = _Listener(self._local.app, home_address(), self._local.port)
            elif self._shared and not shared:
                self._shared.close()
                self._shared = None

    def close(self) -> None:
        self.share(False)
        if self._local:
            self._local.close()


def home_address() -> str:
    """This machine's address on the home network. Connecting a datagram socket picks a route and sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(_LOCAL_MULTICAST)
        if (address := probe.getsockname()[0]) not in (LOOPBACK, "0.0.0.0"):
            return address
    raise UnorefError("This computer is on no network, so phones cannot reach it. Join the Wi-Fi, and try again.")


class _Listener:
    def __init__(self, app: Flask, host: str, port: int) -> None:
        listening = _bound(host, port)
        self.app = app
        self.port: int = listening.getsockname()[1]
        self.address = f"http://{host}:{self.port}"
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(app, map=self._channels, sockets=[listening], **WAITRESS_OPTIONS)
        self._thread = threading.Thread(target=self._server.run, name="listener", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Open pages are cut off too. Only the server's own thread may touch their sockets.

        A worker writes to the server's trigger as it finishes, so that is closed after the last of them.
        """
        self._server.trigger.pull_trigger(self._hang_up)
        self._server.task_dispatcher.shutdown(timeout=CLOSING_S)
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join(CLOSING_S)

    def _hang_up(self) -> None:
        self._server.accepting = False
        for channel in list(self._server.active_channels.values()):
            channel.handle_close()


def _bound(host: str, port: int) -> socket.socket:
    last = min(port + PORTS_TRIED - 1, HIGHEST_PORT)
    for candidate in range(port, last + 1):
        with suppress(OSError):
            return socket.create_server((host, candidate))
    raise UnorefError(f"No port from {port} to {last} can be used on {host}. Choose another with --port.")
