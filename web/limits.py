"""How much the dashboard accepts."""

from typing import Any

KILOBYTE = 1000
MEGABYTE = 1000 * KILOBYTE

MAX_REQUEST = 64 * KILOBYTE  # a route that takes a file raises `request.max_content_length`
MAX_PHOTO = 32 * MEGABYTE
MAX_STREAMS = 32

# Each open event stream holds a thread. The look-ahead lets a stream notice that its page has gone.
WAITRESS_OPTIONS: dict[str, Any] = {
    "threads": MAX_STREAMS + 8,
    "connection_limit": 8 * MAX_STREAMS,
    "channel_request_lookahead": 1,
    "max_request_body_size": MAX_PHOTO + MEGABYTE,
}


def in_words(size: int) -> str:
    return f"{size / MEGABYTE:.3g} MB" if size >= MEGABYTE else f"{size / KILOBYTE:.3g} kB"
