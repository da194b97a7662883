"""Which readings are one card, and which cards lie."""

from random import Random

import pytest

from scorekeeper.faces import Face
from scorekeeper.referee.tracker import CARD, Tracker
from scorekeeper.views import Box, View
from tests.scorekeeper.referee.cards.table import SIZE, card


def followed(*views):
    """The tracks that the last view shows."""
    tracker = Tracker(CARD)
    for view in views:
        tracker, tracked = tracker.after(view)
    return [track for track in tracked.tracks if track.seen == view.t]


def test_a_card_is_found_again_after_an_arm_has_passed_over_it():
    lying = card("red-5", (500, 300))
    arm = [View((), SIZE, t, hidden=(Box(400, 200, 600, 720),)) for t in range(1, 6)]
    (track,) = followed(View((lying,), SIZE, 0), *arm, View((lying,), SIZE, 6))
    assert (track.born, track.new_at) == (0, 0)


def test_a_twin_that_lands_at_another_angle_is_another_card():
    (track,) = followed(View((card("red-5", (500, 300)),), SIZE, 0), View((card("red-5", (500, 300), 40),), SIZE, 2))
    assert track.born == 2


def test_a_twin_that_lands_on_a_wavering_corner_in_the_pile_lies_at_once():
    corners = [View((card("red-5", (x, 300), covered=True),), SIZE, t) for t, x in ((0, 500), (2, 485))]
    (track,) = followed(*corners, View((card("red-5", (500, 290)),), SIZE, 3))
    assert (track.face, track.new_at) == (Face.named("red-5"), 3)


def test_a_plain_reading_outweighs_many_poor_ones():
    poor = card("red-8", (500, 300), odds={"red-8": 0.5, "red-3": 0.4})
    (track,) = followed(View((card("red-3", (500, 300)),), SIZE, 0), *(View((poor,), SIZE, t) for t in range(1, 5)))
    assert track.face == Face.named("red-3")


def test_a_card_among_fingers_has_a_face_once_it_has_kept_still():
    views = [View((), SIZE, t, gripped=(card("red-5", (500, 600)),)) for t in (0, 0.3)]
    assert [track.face for track in followed(views[0])] == [None]
    assert [track.face for track in followed(*views)] == [Face.named("red-5")]


@pytest.mark.parametrize("seed", range(20))
def test_a_card_that_wavers_in_a_hand_never_has_a_face(seed):
    random, tracker = Random(seed), Tracker(CARD)
    for step in range(40):
        held = card("wild", (500 + step % 2 * random.uniform(3, 8), 600), random.uniform(-2, 2))
        tracker, view = tracker.after(View((), SIZE, step / 4, gripped=(held,)))
        assert not view.gripped
        assert not any(track.piece.odds or track.piece.colour for track in view.tracks)
