"""A seat is a direction in the picture: a compass point, with north at the top, or a clock hour."""

import math

from scorekeeper.errors import UnorefError
from scorekeeper.phrases import tr
from scorekeeper.views import Point

COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
SIDES = COMPASS[::2]
HOURS = tuple(str(hour) for hour in range(1, 13))

_BEARINGS = {name: 45.0 * index for index, name in enumerate(COMPASS)} | {
    hour: 30.0 * int(hour) % 360 for hour in HOURS
}


def named(text: str) -> str:
    """The seat that a person means by `text`, such as `North-East`."""
    seat = "".join(text.casefold().replace("-", " ").split())
    if seat not in _BEARINGS:
        raise UnorefError(
            tr(
                "'{text}' is not a seat. Use {choices}, or a clock hour from 1 to 12.",
                text=text,
                choices=", ".join(COMPASS),
            )
        )
    return seat


def bearing(seat: str) -> float:
    """Degrees clockwise from the top of the picture."""
    return _BEARINGS[seat]


def bearing_of(point: Point, size: tuple[int, int]) -> float:
    """The bearing of a point from the centre, as if the picture were square: its corners lie at 45°, 135° and so on."""
    return math.degrees(math.atan2(point[0] / size[0] - 0.5, 0.5 - point[1] / size[1])) % 360


def edge_point(degrees: float, size: tuple[int, int]) -> Point:
    """Where a bearing leaves the picture."""
    across, down = math.sin(math.radians(degrees)), -math.cos(math.radians(degrees))
    stretch = 0.5 / max(abs(across), abs(down))
    return (0.5 + across * stretch) * size[0], (0.5 + down * stretch) * size[1]


def apart(one: float, other: float, period: float = 360) -> float:
    """The angle between two bearings, or two poses of a piece that looks the same after a turn of `period`."""
    return abs((one - other + period / 2) % period - period / 2)


def nearest(degrees: float, among: tuple[str, ...] = COMPASS) -> str:
    return min(among, key=lambda seat: apart(bearing(seat), degrees))


def between(one: str, other: str) -> str:
    """The seat that is halfway from `one` to `other`, going clockwise."""
    return nearest(bearing(one) + (bearing(other) - bearing(one)) % 360 / 2, (*COMPASS, *HOURS))


def spread(count: int) -> tuple[str, ...]:
    """Seats for `count` players, clockwise and as evenly spaced as the names allow."""
    names = COMPASS if len(COMPASS) % count == 0 else HOURS
    return tuple(nearest(360 * index / count, names) for index in range(count))
