from itertools import islice

import numpy as np

from scorekeeper.faces import Face
from scorekeeper.setup import Setup
from simulator import demo
from simulator.film import film
from simulator.script import Gesture, Prop

SMALL = (320, 180)
SOUTH, MIDDLE = (640, 720), (640, 360)
DIE = Prop(0, Face.named("red-5"), MIDDLE)


def frames(*gestures):
    return [image.astype(int) for image, _ in film("dice", gestures, size=SMALL)]


def changed(one, other):
    return np.abs(one - other).max(2) > 30


def test_a_die_that_is_brought_in_stays_when_the_arm_has_gone():
    shots = frames(Gesture("move", SOUTH, MIDDLE, (DIE,)))
    rows, columns = np.nonzero(changed(shots[0], shots[-1]))
    assert abs(rows.mean() - 90) < 6
    assert abs(columns.mean() - 160) < 6
    assert not changed(shots[-2], shots[-1]).any()


def test_the_arm_comes_from_its_seat():
    shots = frames(Gesture("move", SOUTH, MIDDLE, ()))
    touched = np.any([changed(shots[0], shot) for shot in shots], axis=0)
    assert touched[-1].any()
    assert not touched[:40].any()


def test_a_resting_hand_stays_until_its_owner_moves_again():
    rest, other = Gesture("move", SOUTH, MIDDLE, (), rests=True), Gesture("move", (640, 0), (640, 100), ())
    shots = frames(rest, other)
    assert changed(shots[0], shots[-1])[120:].any()
    assert not changed(shots[0], frames(rest, other, Gesture("move", SOUTH, SOUTH, ()))[-1]).any()


def test_the_same_seed_gives_the_same_demo():
    setup = Setup("dice", ("north", "south"), ("north", "south"))
    one, again, other = (next(islice(demo.frames(setup, seed), 70, None))[0] for seed in (1, 1, 2))
    assert np.array_equal(one, again)
    assert not np.array_equal(one, other)
