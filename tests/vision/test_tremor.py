"""Cards that the segmenter takes for held ones stay so only if they move."""

import cv2
import numpy as np
import pytest

from scorekeeper.faces import Face
from simulator.render.cards import Deck
from simulator.render.paint import flat
from vision.motion.camera import Camera
from vision.motion.grid import WHOLE_PICTURE
from vision.motion.tremor import Tremor
from vision.types import Frame


def is_held(*, sway=0.0, shadow=False, cells=np.s_[29:39, 35:45], seconds=3):
    table = flat(1280, 720, (70.0, 100.0, 40.0))
    for at, name in enumerate(("red-5", "blue-2", "green-skip")):
        Deck(1).draw(table, Face.named(name), (600 + 40 * at, 540), 0, 150)
    camera, tremor = Camera(table, WHOLE_PICTURE), Tremor()
    cards, nobody = np.zeros((2, *camera.grid.shape), bool)
    cards[cells] = True
    for t in np.arange(0, seconds, 0.1):
        image = cv2.warpAffine(table, np.array([[1, 0, sway * np.sin(2 * t)], [0, 1, 0]]), (1280, 720))
        if shadow:
            image[:, : round(510 + 20 * t)] //= 2
        frame = camera.steadied(Frame(image, t), cards | True)  # no bare corner lets it pass for the camera's own sway
        tremor.remember(frame, t)
    return tremor.moving(cards, nobody, frame).any()


def test_cards_that_sway_by_two_pixels_are_held():
    assert is_held(sway=2)


@pytest.mark.parametrize("trouble", [{}, {"shadow": True}, {"cells": np.s_[33:34, 39:41]}])
def test_still_cards_lie_on_the_table_if_a_shadow_creeps_over_their_end_or_only_a_scrap_is_suspect(trouble):
    assert not is_held(**trouble)


def test_cards_count_as_held_until_they_have_been_watched_for_long_enough():
    assert is_held(seconds=0.8)
