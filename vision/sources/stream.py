"""A phone's or a network camera's stream."""

from urllib.parse import urlsplit

import cv2

from scorekeeper.errors import UnorefError
from vision.sources.feed import STALL_S, Feed

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "tcp")
CONNECT_S = 5.0


def is_url(source: str) -> bool:
    return "://" in source


def open_stream(url: str) -> Feed:
    scheme, _, rest = url.strip().partition("://")
    url = f"{scheme.lower()}://{rest}"  # a phone's keyboard capitalises the first letter
    name = _without_secrets(url)

    def connect() -> cv2.VideoCapture:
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
        return capture

    return Feed(name, connect)


def _without_secrets(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in SCHEMES and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        is_sound = False
    if not is_sound:
        raise UnorefError("That is not a stream's address. It should look like http://192.168.1.20:8080/video.")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
