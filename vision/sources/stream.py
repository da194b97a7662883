"""A network camera's stream, or JPEGs that another program pipes in."""

import os
import ssl
import sys
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from urllib import request
from urllib.error import HTTPError, URLError

import av

from scorekeeper.errors import UnorefError
from scorekeeper.phrases import joined, tr
from vision.sources import Timing
from vision.sources.address import Address
from vision.sources.decoding import ANY_METADATA, Converter, decode, video_stream
from vision.sources.feed import Capture, Feed
from vision.sources.mjpeg import MjpegCapture, decode_frame
from vision.types import Image, LazyImage

CONNECT_S = 10.0
READ_S = 5.0
FFMPEG_OPTIONS = {
    "analyzeduration": "500000",  # microseconds; by default FFmpeg studies five seconds before the first picture
    "rtsp_flags": "prefer_tcp",  # a packet that Wi-Fi drops from UDP smears the picture until the next key frame
}


def open_stream(url: str, timing: Timing) -> Feed:
    address = Address.parse(url)
    return Feed(address.shown, lambda: _connect(address), timing)


def open_pipe(timing: Timing) -> Feed:
    """MJPEG on standard input."""
    return Feed(
        "standard input", lambda: MjpegCapture(lambda size: os.read(sys.stdin.fileno(), size), lambda: None), timing
    )


def _connect(address: Address) -> Capture:
    try:
        return _over_http(address) if address.url.startswith("http") else _FfmpegCapture(address)
    except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
        raise address.wrong_login() from None
    except HTTPError as error:
        is_refused = error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
        raise (address.wrong_login() if is_refused else address.no_video()) from None
    except URLError as error:
        if isinstance(error.reason, ssl.SSLCertVerificationError):
            cause = error.reason.verify_message
            raise UnorefError(
                tr("The certificate of {address} cannot be trusted: {cause}.", address=address.shown, cause=cause)
            ) from None
        raise address.no_video() from None
    except (av.FFmpegError, OSError, HTTPException, ValueError):
        raise address.no_video() from None


def _over_http(address: Address) -> Capture:
    logins = request.HTTPPasswordMgrWithDefaultRealm()
    if address.user is not None:
        logins.add_password(None, "/".join(address.url.split("/")[:3]), address.user, address.password)
    tls = ssl.create_default_context()
    if address.is_at_home():
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    handlers = (request.HTTPDigestAuthHandler(logins), request.HTTPBasicAuthHandler(logins))
    opener = request.build_opener(request.ProxyHandler({}), request.HTTPSHandler(context=tls), *handlers)
    body = _Body(opener.open(address.url, timeout=READ_S))
    kind = body.headers.get_content_type()
    if kind.startswith("multipart/") or ("jpeg" in kind and "Content-Length" not in body.headers):
        return MjpegCapture(body.read, body.close)
    if kind == "text/html" or kind.startswith("image/"):
        body.close()
        if kind == "text/html":
            cause = tr("That address at {address} is a web page.", address=address.shown)
        else:
            cause = tr("That address at {address} is one photo.", address=address.shown)
        raise UnorefError(joined((cause, tr("Give the address of the video itself (often ending in /video)."))))
    if "Content-Length" in body.headers or "mpegurl" in kind:  # a file or a playlist, which takes further requests
        body.close()
        return _FfmpegCapture(address)
    return _FfmpegCapture(address, body)


class _Body:
    """A response that gives its bytes as they arrive, and simply ends if the connection fails."""

    def __init__(self, response: HTTPResponse) -> None:
        self.headers, self.close = response.headers, response.close
        self._response = response

    def read(self, size: int) -> bytes:
        with suppress(OSError, HTTPException):
            return self._response.read1(size)
        return b""


class _FfmpegCapture:
    """Each packet is decoded as it comes, since the next depends on it, unless it is a JPEG."""

    def __init__(self, address: Address, body: _Body | None = None) -> None:
        options = FFMPEG_OPTIONS | {"tls_verify": "0" if address.is_at_home() else "1"}
        self._body = body
        self._container = av.open(
            body or address.with_login, "r", options=options, timeout=(CONNECT_S, READ_S), **ANY_METADATA
        )
        if (stream := video_stream(self._container)) is None:
            self.release()
            raise address.no_video()
        stream.codec_context.thread_count = 1  # each further decoding thread holds back a frame
        self._stream, self._packets = stream, self._container.demux(stream)
        self._converter = Converter(stream)
        self._newest: av.VideoFrame | bytes | None = None

    def grab(self) -> bool:
        try:
            packet = next(self._packets)
        except (StopIteration, IndexError, av.FFmpegError):
            return False
        if self._stream.codec_context.name == "mjpeg":
            self._newest = bytes(packet)
        else:
            frames = decode(self._stream, packet)
            self._newest = frames[-1] if frames else None
        return True

    def retrieve(self) -> tuple[bool, Image | LazyImage | None]:
        if isinstance(self._newest, av.VideoFrame):
            return True, self._converter.lazy(self._newest)
        image = decode_frame(self._newest) if self._newest else None
        return image is not None, image

    def release(self) -> None:
        self._container.close()
        if self._body:
            self._body.close()
