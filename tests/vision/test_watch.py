import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from scorekeeper.faces import Face
from scorekeeper.views import Box, Piece
from tests.vision.tabletop import EAST, NORTH, RED_5, SOUTH, WEST, SquareEye, film, picture, reach, watch
from vision.motion.grid import Grid
from vision.recognition.second_look import combined
from vision.types import Frame
from vision.watch import Watcher

MIDDLE, LEFT, RIGHT = (320, 180), (120, 180), (500, 100)
RED_6 = Face("red", "6")


def views_of(frames):
    return watch(frames, SquareEye())


def places(view):
    return sorted(tuple(map(round, piece.center)) for piece in view.pieces)


def inside(areas, point):
    return any(box.holds(point) for box in areas)


def one_play(t):
    return [LEFT, MIDDLE] if t > 1.5 else [LEFT], reach(SOUTH, MIDDLE, t, start=1)


def test_a_still_table_is_read_once():
    eye = SquareEye()
    assert [places(view) for view in watch(film(lambda t: ([MIDDLE], []), 5), eye)] == [[MIDDLE]]
    assert eye.reads == 1


def test_a_codecs_noise_in_the_weakest_colour_of_a_deep_blue_cloth_is_no_arm():
    def frame(n):
        image, rng = picture([MIDDLE]), np.random.default_rng(n // 4)
        blocks = cv2.resize(rng.integers(0, 7, (3, 4), np.uint8), image.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        cloth = cv2.merge([np.full_like(blocks, 90), np.full_like(blocks, 28), blocks])
        return Frame(np.where(image[..., :1] > 150, image, cloth), n / 10)

    assert [(places(view), view.reaches) for view in views_of(map(frame, range(60)))] == [([MIDDLE], ())]


def test_a_video_of_one_frame_is_read():
    assert [places(view) for view in views_of([Frame(picture([MIDDLE]), 0)])] == [[MIDDLE]]


@pytest.mark.parametrize("fps", [5, 10, 30, 60])
def test_a_play_gives_one_view_soon_after_the_hand_leaves_at_any_frame_rate(fps):
    _, after = views_of(film(one_play, 3, fps))
    assert places(after) == [LEFT, MIDDLE]
    assert 1.8 <= after.t <= 2.25
    assert not inside(after.hidden, MIDDLE)


def test_a_view_says_where_the_arm_came_from_and_what_it_stirred():
    _, after = views_of(film(one_play, 3))
    (arm,) = after.reaches
    assert math.dist(arm.origin, SOUTH) < 50
    assert math.dist(arm.tip, MIDDLE) < 30
    assert 1.3 <= arm.t <= 1.7
    assert inside(after.stirred, MIDDLE)
    assert not inside(after.stirred, LEFT)


@pytest.mark.parametrize(("depth", "reaches"), [(20, 0), (48, 1)])
def test_a_hand_that_only_just_comes_into_the_picture_makes_a_reach_once_its_fingers_are_in(depth, reaches):
    views = views_of(film(lambda t: ([MIDDLE], reach((320, 400), (320, 360 - depth), t, start=1)), 3))
    assert sum(len(view.reaches) for view in views) == reaches


def test_a_reach_that_changes_nothing_still_gives_a_view():
    _, after = views_of(film(lambda t: ([MIDDLE], reach(EAST, MIDDLE, t, start=1)), 3))
    assert [arm.origin[0] for arm in after.reaches] == [640]


@pytest.mark.parametrize("light", [(0.3, 0.3, 0.3), (0.5, 0.85, 1.0)], ids=["dim", "yellow"])
def test_poor_light_gives_the_same_views(light):
    frames = (Frame((image * light).astype(np.uint8), t) for image, t in film(one_play, 3))
    assert [(places(view), len(view.reaches)) for view in views_of(frames)] == [([LEFT], 0), ([LEFT, MIDDLE], 1)]


def test_swings_of_exposure_and_white_balance_are_no_change():
    def lit(image, t):
        swing = math.sin(4 * t)
        return np.clip(image * (1 + swing * np.array([0.45, 0.3, 0.2])), 0, 255).astype(np.uint8)

    frames = (Frame(lit(image, t), t) for image, t in film(lambda t: ([MIDDLE], []), 3))
    assert len(views_of(frames)) == 1


def test_a_passing_shadow_is_no_arm():
    def shaded(image, t):
        shade = 1 - 0.3 * np.exp(-(((np.arange(640) - 400 * (t - 1)) / 80) ** 2))
        return (image * shade[:, None]).astype(np.uint8)

    assert len(views_of(Frame(shaded(image, t), t) for image, t in film(lambda t: ([MIDDLE], []), 3))) == 1


def test_a_rolling_die_is_waited_for():
    def throw(t):
        return [(round(100 + 200 * min(t - 1, 1)), 180)] if t > 1 else [], []

    assert [places(view) for view in views_of(film(throw, 3))] == [[], [(300, 180)]]


def test_a_thrown_piece_is_read_as_it_lands_although_the_hand_stays_near_where_it_let_go():
    def toss(t):
        hand = (320, np.interp(t, (1, 1.3, 1.5, 1.7), (370, 240, 240, 315)))
        return [(320, round(np.interp(t, (1.3, 1.8), (210, 60))))] if t > 1.3 else [], [(SOUTH, hand)] if t > 1 else []

    landed = next(view for view in views_of(film(toss, 4, fps=30)) if (320, 60) in places(view))
    assert landed.t <= 2.05


def test_a_piece_that_came_with_no_reach_is_read_before_the_next_arm_covers_it():
    heap = [(300, 160), (340, 160), (300, 200), (340, 200)]

    def scene(t):
        fidgeting = [(WEST, (70, 180 + 50 * math.sin(9 * t)))]  # so that the table is never at rest
        return heap if 2 < t < 2.9 else [], fidgeting + reach(SOUTH, MIDDLE, t, start=2.3, seconds=1.4)

    assert sorted(heap) in [places(view) for view in views_of(film(scene, 4.5))]


def test_dice_that_rest_for_a_moment_while_a_hand_comes_are_seen():
    def snatched(t):
        dice = [(round(120 + 200 * min(t - 1, 1)), 180)] if 1 < t < 2.5 else []
        return dice, reach(SOUTH, MIDDLE, t, start=1.95)

    assert [MIDDLE] in [places(view) for view in views_of(film(snatched, 3.5, fps=30))]


@pytest.mark.parametrize("fidget", [0, 6])
def test_an_arm_that_stays_hides_a_die_and_does_not_hold_up_a_play(fidget):
    def scene(t):
        resting = [(WEST, (min(400 * (t - 0.5), 130) + fidget * math.sin(9 * t), 180))] if 0.5 < t < 6 else []
        return [LEFT, RIGHT] if t > 3.5 else [LEFT], resting + reach(NORTH, RIGHT, t, start=3)

    views = views_of(film(scene, 7))
    played = next(view for view in views if RIGHT in places(view))
    assert played.t <= 4.25
    assert places(played) == [RIGHT]
    assert inside(played.hidden, LEFT)
    assert played.reaches[-1].origin[1] == 0
    assert sum(len(view.reaches) for view in views) <= 2
    assert places(views[-1]) == [LEFT, RIGHT]
    assert len(views) <= 5


def test_a_quick_player_who_moves_before_the_other_has_left_gets_a_view_of_their_own():
    def scene(t):
        dice = [place for place, since in ((MIDDLE, 1.5), ((360, 180), 2.3)) if t > since]
        return dice, reach(SOUTH, MIDDLE, t, start=1) + reach(EAST, (360, 180), t, start=1.8)

    _, first, second = views_of(film(scene, 3.5))
    assert (places(first), [arm.origin[1] for arm in first.reaches]) == ([MIDDLE], [360])
    assert (places(second), [arm.origin[0] for arm in second.reaches]) == ([MIDDLE, (360, 180)], [640])


def test_arms_that_touch_are_both_reported_in_order():
    def scene(t):
        return [LEFT], reach(SOUTH, MIDDLE, t, start=1) + reach(NORTH, MIDDLE, t, start=1.3)

    assert [arm.origin[1] for view in views_of(film(scene, 3)) for arm in view.reaches] == [360, 0]


def test_a_hand_that_goes_back_for_more_makes_two_reaches():
    def twice(t):
        stretches = reach(EAST, MIDDLE, t, start=1) + reach(EAST, MIDDLE, t, start=1.8)
        return [LEFT], stretches

    assert sum(len(view.reaches) for view in views_of(film(twice, 3.5))) == 2


def test_a_hand_that_hesitates_on_its_way_makes_one_reach():
    def scene(t):
        depth = np.interp(t, [1, 1.4, 2.2, 2.5, 3, 3.4, 3.8], [0, 0.7, 0.7, 0.5, 1, 1, 0])
        return [LEFT], [(EAST, (650 - 330 * depth, 180))] * (1 < t < 3.8)

    assert sum(len(view.reaches) for view in views_of(film(scene, 5))) == 1


def test_an_arm_that_was_there_from_the_start_leaves_no_ghost():
    views = views_of(film(lambda t: ([LEFT], [(WEST, MIDDLE)] if t < 1 else []), 3))
    assert (places(views[-1]), views[-1].hidden) == ([LEFT], ())


def test_dice_laid_along_the_edge_are_not_taken_for_an_arm():
    row = [(200 + 27 * n, 347) for n in range(6)]
    views = views_of(film(lambda t: (row if t > 1 else [], []), 4))
    assert len(views[-1].pieces) == 6
    assert not any(inside(views[-1].hidden, place) for place in row)


def test_a_die_that_a_resting_hand_nudges_is_read_again():
    def scene(t):
        return [(150, 300) if t < 3 else (180, 306)], [(SOUTH, (140, 345 - 10 * (2.9 < t < 3.2)))]

    views = views_of(film(lambda t: scene(t) if t > 0.5 else ([], []), 5))
    assert places(views[-1]) == [(180, 306)]


def test_a_screen_that_flickers_does_not_hold_up_a_play():
    def flickering(image, t):
        image[40:80, 500:560] = 20 if round(t * 10) % 3 else (30, 30, 220)
        return image

    frames = film(lambda t: one_play(t - 4), 8)
    played = [view for view in views_of(Frame(flickering(image, t), t) for image, t in frames) if view.reaches]
    assert [places(view) for view in played] == [[LEFT, MIDDLE]]
    assert played[0].t <= 6.25


def test_only_the_play_area_is_watched_and_arms_are_followed_back_to_the_pictures_edge():
    def scene(t):
        dice, arms = one_play(t)
        return dice, [*arms, (NORTH, (320 + 200 * math.sin(5 * t), 40))]

    _, (after, _) = Watcher(SquareEye(), Box(0.1, 0.25, 0.9, 0.85)).follow(film(scene, 4))
    (arm,) = after.reaches
    assert places(after) == [LEFT, MIDDLE]
    assert math.dist(arm.origin, (320, 360)) < 50
    assert math.dist(arm.tip, MIDDLE) < 30
    assert inside(after.stirred, MIDDLE)


def test_a_doubtful_face_is_read_again_on_the_next_frame():
    class Unsure(SquareEye):
        def read(self, image):
            pieces = super().read(image)
            return pieces if self.reads > 1 else tuple(replace(p, face=None, odds={RED_5: 0.6}) for p in pieces)

    (view,) = watch(film(lambda t: ([MIDDLE], []), 1), Unsure())
    assert view.pieces[0].face == RED_5
    assert view.pieces[0].confidence == pytest.approx(0.795)


def test_two_looks_that_disagree_stake_nothing():
    first = Piece(MIDDLE, 24, odds={RED_5: 0.7, RED_6: 0.3})
    (piece,) = combined((first,), (Piece(MIDDLE, 24, odds={RED_6: 0.96}, face=RED_6),))
    assert piece.face is None
    assert piece.odds == pytest.approx({RED_5: 0.35, RED_6: 0.63})


@pytest.mark.parametrize("seed", range(5))
def test_boxes_cover_every_cell_of_a_mask_and_stay_in_the_picture(seed):
    grid = Grid(np.full((960, 1600, 3), 90, np.uint8))
    mask = np.random.default_rng(seed).random(grid.shape) < 0.02
    found = grid.boxes(mask)
    assert all(inside(found, (20 * x + 10, 20 * y + 10)) for y, x in np.argwhere(mask))
    assert all(0 <= box.left < box.right <= 1600 and 0 <= box.top < box.bottom <= 960 for box in found)
    assert sum((box.right - box.left) * (box.bottom - box.top) for box in found) <= 1600 * mask.sum()


def test_a_play_is_read_once_the_hand_is_clear_of_it_and_still_drawing_back():
    def scene(t):
        tip = (320, np.interp(t, (1, 1.4, 1.6, 2), (380, 80, 80, 400)))
        return [(320, 80)] if t > 1.55 else [], [(SOUTH, tip)] if 1 < t < 2 else []

    played = next(view for view in views_of(film(scene, 2.6)) if (320, 80) in places(view))
    assert played.t <= 1.9
    assert len(played.reaches) == 1
