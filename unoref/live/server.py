"""One HTTP or HTTPS server for the dashboard, on one address."""

import json
import logging
import socket
import ssl
import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter

from scorekeeper.errors import UnorefError
from web import limits

PORTS_TRIED = 20
HIGHEST_PORT = 65535
CLOSING_S = 3


class Server:
    def __init__(
        self,
        app: WSGIApplication,
        host: str,
        port: int,
        certificate: Path | None = None,
        *,
        largest: int = limits.MAX_PHOTO,
    ) -> None:
        """On `port` or the next that is free. With a `certificate`, which holds its key too, it speaks HTTPS.

        `largest` is the size of the largest file that the app may be sent.
        """
        self._app, self._closing = app, threading.Event()
        self._server = _listening(self._answer, host, port, certificate)
        self._server.max_request_body_size = largest + limits.MEGABYTE
        self.host, self.port = host, int(self._server.bind_addr[1])
        self.address = f"{'https' if certificate else 'http'}://{host}:{self.port}"
        threading.Thread(target=self._server.serve, name="server", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        self._server.stop()

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """The body is received whole first, so that the app knows its length even if it came in chunks.

        A client that is refused while it is still sending would get a broken connection, and never see why.
        """
        with tempfile.SpooledTemporaryFile(limits.MEGABYTE) as body:
            if failure := _receive(environ["wsgi.input"], body):
                start_response("507 Insufficient Storage", [("Content-Type", "application/json")])
                advice = "Free some space on the computer that runs unoref, and send it again."
                return [json.dumps({"error": f"That file cannot be taken in: {failure.strerror}. {advice}"}).encode()]
            length = environ.get("CONTENT_LENGTH") or str(body.tell())
            body.seek(0)
            environ.pop("HTTP_TRANSFER_ENCODING", None)
            environ.pop("wsgi.input_terminated", None)
            received = {"wsgi.input": body, "CONTENT_LENGTH": length, limits.CLOSING: self._closing}
            return self._app(environ | received, start_response)


def _receive(request: IO[bytes], body: IO[bytes]) -> OSError | None:
    """Reads the request to its end, even when the disk is full. Gives the disk's error."""
    failure = None
    while chunk := request.read(limits.MEGABYTE):
        try:
            if not failure:
                body.write(chunk)
                body.flush()
        except OSError as error:
            failure = error
            with suppress(OSError):  # closing tries once more to write what is left
                body.close()
    return failure


class _Cheroot(wsgi.Server):
    keep_alive_conn_limit = 8 * limits.MAX_STREAMS
    max_request_header_size = limits.MAX_REQUEST

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Its lines are about dropped connections and the certificate warning. Flask reports the app's own errors."""
        logging.getLogger(__name__).debug(msg, exc_info=traceback)


class _Tls(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, Any]]:
        """The handshake is left to the worker. cheroot would make it while accepting, where one can stall the rest."""
        return self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False), {}


def _listening(app: WSGIApplication, host: str, port: int, certificate: Path | None) -> _Cheroot:
    if port == 0:  # cheroot would pick one that a restart cannot take again for a minute
        with socket.create_server((host, 0)) as probe:
            port = probe.getsockname()[1]
    last = min(port + PORTS_TRIED - 1, HIGHEST_PORT)
    tls = _Tls(str(certificate), str(certificate)) if certificate else None
    for candidate in range(port, last + 1):
        # Each open event stream holds a thread.
        server = _Cheroot(
            (host, candidate), app, limits.MAX_STREAMS + 8, request_queue_size=128, shutdown_timeout=CLOSING_S
        )
        server.ssl_adapter = tls
        with suppress(OSError):
            server.prepare()
            return server
    raise UnorefError(f"No port from {port} to {last} can be used on {host}. Choose another with --port.")
