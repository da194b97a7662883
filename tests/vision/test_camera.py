"""What happens to a camera is no change on the table."""

import math

import cv2
import numpy as np
import pytest

from tests.vision.tabletop import SIZE, SOUTH, SquareEye, film, reach, watch
from vision.types import Frame
from vision.watch import Watcher

DICE, PLAYED = [(120, 180), (200, 90), (480, 250), (540, 120)], (320, 180)
CLOTH = cv2.resize(np.random.default_rng(1).integers(0, 30, (30, 50, 1), np.uint8), SIZE)[..., None]


def frames(spoil, seconds=6):
    """A die is played between 3 and 4 seconds in."""

    def scene(t):
        return DICE + [PLAYED] * (t > 3.5), reach(SOUTH, PLAYED, t, start=3)

    return [Frame(spoil(image + CLOTH, t), t) for image, t in film(scene, seconds)]


def lie_at(view, places):
    return len(view.pieces) == len(places) and all(
        any(math.dist(piece.center, place) < 4 for piece in view.pieces) for place in places
    )


def shifted(image, x, y):
    return cv2.warpAffine(image, np.float32([[1, 0, x], [0, 1, y]]), SIZE, borderMode=cv2.BORDER_REFLECT)


SPOILS = {
    "sway": lambda image, t: shifted(image, 6 * math.sin(2.5 * t), 4 * math.sin(3.1 * t)),
    "knock": lambda image, t: shifted(image, 22 * (t > 1), -9 * (t > 1)),
    "upside down": lambda image, t: np.rot90(image, 2 * (t > 1)).copy(),
    "on its side": lambda image, t: np.rot90(image, int(t > 1)).copy(),
    "on its other side": lambda image, t: np.rot90(image, 3 * (t > 1)).copy(),
    "flicker": lambda image, t: (image * (0.85 + 0.15 * np.sin(np.arange(360) / 20 + 4 * t))[:, None, None]).astype(
        "B"
    ),
}


@pytest.mark.parametrize("name", SPOILS)
def test_the_dice_keep_their_places_and_the_player_their_seat(name):
    views = watch(frames(SPOILS[name]), SquareEye(palest=125))  # a die in a dark band of the flicker is dim
    assert lie_at(views[-1], [*DICE, PLAYED])
    assert [arm.origin[1] for view in views for arm in view.reaches] == [360]
    assert len(views) <= 3
    assert not any(view.blind for view in views)


def test_an_arm_is_followed_between_black_bars():
    class Unbarred(SquareEye):
        def read(self, image):
            return super().read(image[45:-45, 160:-160])

    def barred(image, t):
        return cv2.copyMakeBorder(image, 45, 45, 160, 160, cv2.BORDER_CONSTANT)

    _, after = watch(frames(barred), Unbarred())
    ((origin, tip),) = [(arm.origin, arm.tip) for arm in after.reaches]
    assert origin[1] == 450
    assert math.dist(tip, (480, 225)) < 30


@pytest.mark.parametrize("cover", [3, 200], ids=["a thumb", "a sheet of paper"])
def test_a_covered_lens_gives_no_view_and_the_next_says_how_long_it_was_covered(cover):
    watcher, views, blind = Watcher(SquareEye()), [], []
    for frame in frames(lambda image, t: np.full_like(image, cover) if 2 <= t < 5 else image):
        views += [snapshot.view for snapshot in watcher.see(frame)]
        blind += [frame.t] * watcher.blind
    before, after = views
    assert (before.blind, after.blind) == (0, pytest.approx(3, abs=0.2))
    assert lie_at(after, [*DICE, PLAYED])
    assert (min(blind), max(blind)) == pytest.approx((3, 4.9), abs=0.15)


def test_after_a_gap_in_the_frames_anything_may_have_been_touched():
    _, after = watch([frame for frame in frames(lambda image, t: image) if not 2 < frame.t < 5], SquareEye())
    assert after.blind == pytest.approx(3, abs=0.2)
    assert all(any(box.holds(place) for box in after.stirred) for place in DICE)


def test_a_camera_that_is_set_up_anew_is_followed_from_there():
    def moved(image, t):
        return cv2.resize(image[60:300, 100:420], (480, 360)) if t > 1 else image

    (played,) = [view for view in watch(frames(moved), SquareEye()) if view.reaches]
    assert (played.size, len(played.pieces)) == ((480, 360), 3)


def test_a_checked_cloth_that_shifts_is_not_taken_for_a_camera_upside_down():
    """Shifted by one check, the cloth looks just as it would after a half turn."""
    rows, columns = np.indices(SIZE[::-1])
    checks = np.uint8(30 * ((rows // 8 + columns // 8) % 2))[..., None]
    seen = [Frame(shifted(image + checks, 8 * (t > 1), 0), t) for image, t in film(lambda _: (DICE, []), 5)]
    watcher = Watcher(SquareEye())
    list(watcher.follow(seen))
    x, y = DICE[0]
    assert watcher.latest.image()[y, x + 4].min() > 200  # that die is still on its player's side
