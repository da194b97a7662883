"""A still table is hardly watched, and nothing that follows is missed for it."""

import math

import numpy as np
import pytest

from scorekeeper.views import Box
from tests.vision.tabletop import SOUTH, SquareEye, film, picture, reach
from vision.motion.lull import Lull
from vision.types import Frame
from vision.watch import Watcher

MIDDLE, LEFT = (320, 180), (120, 180)
GRAIN = np.random.default_rng(0).integers(0, 9, (7, 360, 640, 3), np.uint8)


def grainy(seconds, pieces=lambda t: [MIDDLE]):
    return [Frame(picture(pieces(n / 5)) // 2 + GRAIN[n % 7], n / 5) for n in range(5 * seconds)]


def watched(watcher, frames):
    """The times of the frames that were not passed over."""
    for frame in frames:
        watcher.see(frame)
        if watcher.latest.frame.source is frame:
            yield frame.t


def test_a_still_table_is_watched_every_five_seconds_in_spite_of_grain():
    watcher = Watcher(SquareEye())
    assert np.diff([t for t in watched(watcher, grainy(14)) if t > 3]) == pytest.approx([5], abs=0.21)
    assert not watcher.blind


def test_a_change_outside_the_play_area_ends_a_lull_as_the_page_shows_it():
    frames = grainy(6, lambda t: [MIDDLE, LEFT] if t > 5.3 else [MIDDLE])
    assert [t for t in watched(Watcher(SquareEye(), Box(0.4, 0, 1, 1)), frames) if t > 5] == [5.4]


@pytest.mark.parametrize("start", [4.0, 4.6, 7.9])
def test_a_play_after_a_lull_is_seen_as_if_every_frame_had_been_watched(start, monkeypatch):
    def play(t):
        return [LEFT, MIDDLE] if t > start + 0.5 else [LEFT], reach(SOUTH, MIDDLE, t, start=start)

    frames = list(film(play, start + 2))
    _, (after, _) = Watcher(SquareEye()).follow(frames)
    monkeypatch.setattr(Lull, "passes_over", lambda *_: False)
    _, (expected, _) = Watcher(SquareEye()).follow(frames)
    assert (after.t, after.pieces, after.blind) == (expected.t, expected.pieces, 0)
    assert math.dist(after.reaches[0].origin, SOUTH) < 50


def test_frames_that_stop_during_a_lull_are_missed():
    frames = [frame for frame in grainy(7) if not 3.5 < frame.t < 4.7]
    assert [view.blind for view, _ in Watcher(SquareEye()).follow(frames)] == [0, 1.4]
