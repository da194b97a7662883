"""A phone's or a network camera's stream."""

from urllib.parse import urlsplit

import cv2

from scorekeeper.errors import UnorefError
from vision.photos import UnreadableError, decode_photo
from vision.sources.feed import STALL_S, Capture, Feed
from vision.sources.video import codec_of
from vision.types import Image

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "tcp")
CONNECT_S = 5.0
UNDECODED = -1


class _Jpegs:
    """FFmpeg would decode every frame as it is grabbed. Each JPEG stands alone, so most need not be."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture

    def grab(self) -> bool:
        return self._capture.grab()

    def retrieve(self) -> tuple[bool, Image | None]:
        found, packet = self._capture.retrieve()
        try:
            return found, decode_photo(packet.tobytes()) if found else None
        except UnreadableError:
            return False, None

    def release(self) -> None:
        self._capture.release()


def is_url(source: str) -> bool:
    return "://" in source


def open_stream(url: str) -> Feed:
    name = shown_address(url)
    scheme, _, rest = url.strip().partition("://")
    url = f"{scheme.lower()}://{rest}"  # a phone's keyboard capitalises the first letter

    def connect() -> Capture:
        settings = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: round(1000 * CONNECT_S),
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: round(1000 * STALL_S),
            cv2.CAP_PROP_N_THREADS: 1,  # each further decoding thread holds back a frame
        }
        capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, [number for setting in settings.items() for number in setting])
        if not capture.isOpened():
            raise UnorefError(
                f"No video comes from {name}. Check that its app is running on this network, "
                "and that this is the address of the video itself (often ending in /video)."
            )
        is_mjpeg = codec_of(capture).upper() == "MJPG"
        return _Jpegs(capture) if is_mjpeg and capture.set(cv2.CAP_PROP_FORMAT, UNDECODED) else capture

    return Feed(name, connect)


def shown_address(url: str) -> str:
    """`url` with no password or token, or an `UnorefError` if it is no stream's address."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in SCHEMES and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        is_sound = False
    if not is_sound:
        raise UnorefError("That is not a stream's address. It should look like http://192.168.1.20:8080/video.")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
