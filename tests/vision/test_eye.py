"""The shipped dice models, on rendered pictures from seeds that training never uses."""

import math

import cv2
import numpy as np
import pytest

from benchmarks.accuracy import SIZE, row_of_dice
from models.codec import cut
from scorekeeper.faces import Face
from simulator.render import clutter, prints, tables
from simulator.render.lens import photograph
from simulator.render.lettering import BUILT_IN
from simulator.render.paint import flat
from vision.eye import Eye
from vision.recognition.dice import assemble

SEED = 10**6
FELT = (70.0, 100.0, 40.0)
SHOWROOM = prints.showroom_print()


@pytest.fixture(scope="module")
def eye():
    return Eye("dice")


def picture(look, faces, *, edge=50, tilt=15, gap=1.6):
    return row_of_dice(flat(*SIZE, FELT), look, faces, edge, tilt, 0, gap)


def left_to_right(pieces):
    return sorted(pieces, key=lambda piece: piece.center)


def named(names):
    return [Face.named(name) for name in names.split()]


@pytest.mark.parametrize(("edge", "tilt", "gap"), [(20, 0, 1.3), (22, 0, 1.02), (50, 45, 1.02), (130, 30, 1.02)])
def test_a_line_of_dice_is_read_at_any_size_and_tilt(eye, edge, tilt, gap):
    faces = named("red-5 blue-2 wild green-4 red-3")
    image, _ = picture(SHOWROOM, faces, edge=edge, tilt=tilt, gap=gap)
    assert [piece.face for piece in left_to_right(eye.read(image))] == faces


def pips(edge):
    looks = (prints.ordinary_print(np.random.default_rng(SEED + seed), BUILT_IN[0], "pips") for seed in range(6))
    return [picture(look, look.faces, edge=edge, tilt=35)[0] for look in looks]


def test_small_dice_in_a_large_picture_are_found(eye):
    large = (cv2.copyMakeBorder(image, 0, SIZE[1], 0, SIZE[0], cv2.BORDER_REPLICATE) for image in pips(22))
    assert sum(len(eye.read(image)) for image in large) >= 35


def test_dice_are_found_through_a_haze(eye):
    assert sum(len(eye.read(cv2.convertScaleAbs(image, alpha=0.15, beta=140))) for image in pips(30)) >= 34


def test_at_sixty_degrees_every_die_is_found_and_none_is_misread(eye):
    faces = named("red-5 blue-2 wild green-4 red-3")
    pieces = left_to_right(eye.read(picture(SHOWROOM, faces, tilt=60, gap=1.02)[0]))
    assert all(piece.face in (face, None) for piece, face in zip(pieces, faces, strict=True))
    assert sum(piece.face is not None for piece in pieces) >= 4


def test_a_die_that_fills_half_of_the_picture_is_one_piece(eye):
    image, (at,) = picture(SHOWROOM, named("blue-4"), edge=300)
    (piece,) = eye.read(image)
    assert str(piece.face) == "blue-4"
    assert math.dist(piece.center, at) < 40


def test_six_and_nine_are_told_apart_whichever_way_they_lie(eye):
    faces = named("red-6 red-6 red-6 red-6 blue-9 blue-9 blue-9 blue-9")
    image, _ = picture(SHOWROOM, faces)
    assert [piece.face for piece in left_to_right(eye.read(image))] == faces


@pytest.mark.parametrize("kind", ["pips", "letters"])
def test_dice_of_other_games_are_found_and_have_no_face(eye, kind):
    look = prints.ordinary_print(np.random.default_rng(SEED), BUILT_IN[0], kind)
    pieces = eye.read(picture(look, look.faces[:6])[0])
    assert [piece.face for piece in pieces] == [None] * 6


def test_a_cluttered_table_with_no_dice_shows_no_face(eye):
    rng = np.random.default_rng(SEED)
    for _ in range(5):
        image = tables.table(rng, *SIZE)
        clutter.scatter(rng, image, 8, 55)
        assert not [piece for piece in eye.read(image) if piece.face]


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3), (17, 17)])
def test_a_sliver_of_a_picture_is_just_empty(eye, shape):
    assert eye.read(np.full((*shape, 3), 128, np.uint8)) == ()


def test_playing_cards_the_size_of_dice_are_no_pieces(eye):
    rng = np.random.default_rng(SEED)
    image = tables.table(rng, *SIZE)
    for _ in range(20):
        clutter.drop(rng, image, clutter.playing_card(rng, 24, BUILT_IN[0]))
    assert eye.read(photograph(rng, image, 0.3)) == ()


def test_dice_keep_their_colours_under_a_yellow_lamp(eye):
    faces = named("green-5 yellow-3 blue-1 red-2 green-1")
    lamplit = (picture(SHOWROOM, faces)[0] * (0.55, 0.88, 1)).astype(np.uint8)
    assert [piece.face for piece in left_to_right(eye.read(lamplit))] == faces


def test_a_steep_camera_may_lie_on_its_side(eye):
    faces = named("red-5 blue-2 wild green-4 red-3")
    turned = np.rot90(picture(SHOWROOM, faces, tilt=35)[0], -1).copy()
    assert [piece.face for piece in sorted(eye.read(turned), key=lambda piece: piece.center[1])] == faces


def test_pip_dice_are_found_in_a_squashed_picture(eye):
    look = prints.ordinary_print(np.random.default_rng(SEED), BUILT_IN[0], "pips")
    assert len(eye.read(cv2.resize(picture(look, look.faces)[0], (900, 720)))) == 6


@pytest.mark.parametrize(("offset", "dice"), [((15, 40), 1), ((43, 0), 2)], ids=["below", "beside"])
def test_a_doubtful_face_just_below_a_die_is_its_side(eye, offset, dice):
    image, (at,) = picture(SHOWROOM, named("blue-4"))
    (top,) = (mark for sighting in eye.look(image) for mark in sighting.marks)
    other = top._replace(center=tuple(np.add(at, offset)), score=0.4)
    assert len(assemble([top, other], eye.reader.read(cut(image, [top, top], eye.spec)))) == dice
