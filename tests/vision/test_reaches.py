import numpy as np

from vision.motion.reaches import HandTracker
from vision.motion.segmenter import Hand, People

SHAPE = (48, 80)


def arm_from_the_top(depth, *, tip=None):
    bodies = np.zeros(SHAPE, bool)
    bodies[:depth, 37:43] = True
    return People(bodies, np.zeros(SHAPE, bool), [Hand(complex(40, tip or depth), 4, -1j)])


def test_a_thrown_card_that_passes_for_the_hand_does_not_lose_the_reach():
    frames = [*map(arm_from_the_top, (3, 9, 15, 17)), arm_from_the_top(14, tip=26), *map(arm_from_the_top, (9, 4))]
    tracker = HandTracker(SHAPE)
    reaches = [it for n, people in enumerate(frames) for it in tracker.follow(people, n / 10, lambda place: True)]
    assert [reach.hand.tip for reach in reaches] == [40 + 17j]
