"""Where the players sit, when nobody said: wherever arms come to the piles from."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper import seats
from scorekeeper.setup import Setup
from scorekeeper.views import View

ONE_SEAT = 32.0  # degrees within which arms are one player's
BESIDE_SEAT = 40.0  # an arm leaves the picture by its shoulder, up to so many degrees from its seat
DEPTH = 0.25  # of the picture: an arm that stops nearer to the edge has not been at the piles
STRAY = 0.15  # a direction with less than this share of an average seat's reaches is no seat


def bearings(setup: Setup) -> tuple[float, ...]:
    return tuple(map(seats.bearing, setup.seats or (seats.spread(len(setup.players)) if setup.players else ())))


def seated(setup: Setup, views: Iterable[View], *, named: bool) -> Setup:
    """With the seats that these views show. Unless the players are `named`, each is called after theirs."""
    found = _names(_directions(views))
    if {*found} == {*setup.seats}:
        return setup
    if named:
        return replace(setup, seats=found) if len(found) == len(setup.players) else setup
    return replace(setup, players=found, seats=found) if len(found) in setup.spec.players else setup


def either_way_round(setup: Setup) -> tuple[Setup, ...]:
    """As it is, and as a mirror would show it: the first player stays, and the rest sit the other way round."""
    if len(setup.seats) < 3:
        return (setup,)
    turned = (setup.seats[0], *setup.seats[:0:-1])
    return setup, replace(setup, seats=turned, players=turned if setup.players == setup.seats else setup.players)


def is_mirrored(setup: Setup) -> bool:
    return list(setup.seats) != sorted(setup.seats, key=seats.bearing)


def _directions(views: Iterable[View]) -> list[float]:
    clusters: list[tuple[float, int]] = []
    for view in views:
        for reach in view.reaches:
            if any(not DEPTH < at / length < 1 - DEPTH for at, length in zip(reach.tip, view.size, strict=True)):
                continue
            bearing = seats.bearing_of(reach.origin, view.size)
            mean, count = min(clusters, key=lambda cluster: seats.apart(cluster[0], bearing), default=(bearing, 0))
            if count and seats.apart(mean, bearing) < ONE_SEAT:
                clusters.remove((mean, count))
                clusters.append((mean + ((bearing - mean + 180) % 360 - 180) / (count + 1), count + 1))
            else:
                clusters.append((bearing, 1))
    reaches = sum(count for _, count in clusters)
    return [mean for mean, count in clusters if count > STRAY * reaches / len(clusters)]


def _names(directions: list[float]) -> tuple[str, ...]:
    """The plainest names that tell them apart, clockwise from north."""
    for names in (seats.SIDES, seats.COMPASS, seats.HOURS):
        found = {seats.nearest(bearing, names): bearing for bearing in directions}
        if len(found) == len(directions) and all(
            seats.apart(seats.bearing(n), b) < BESIDE_SEAT for n, b in found.items()
        ):
            break
    return tuple(sorted(found, key=seats.bearing))
