import numpy as np
import pytest

from scorekeeper.faces import FACES, Face
from simulator.render.cards import Deck
from simulator.render.paint import flat

GREY = (90.0, 90.0, 90.0)


@pytest.mark.parametrize("seed", range(6))
def test_every_card_of_a_deck_looks_different(seed):
    deck, cards = Deck(seed), [*FACES["dare"], None]
    assert len({deck.art(face).tobytes() for face in cards}) == len(cards)


def test_a_seed_gives_one_look_whatever_was_drawn_before():
    used, face = Deck(3), Face.named("red-reverse")
    used.art(Face.named("wild"))
    assert np.array_equal(used.art(face), Deck(3).art(face))
    assert not np.array_equal(used.art(face), Deck(4).art(face))


def test_a_card_lies_where_it_is_put():
    canvas = flat(400, 300, GREY)
    Deck(0).draw(canvas, Face.named("blue-5"), (250, 120), 90, 140)
    rows, columns = np.nonzero(canvas.min(axis=2) > 180)
    assert [columns.min(), columns.max(), rows.min(), rows.max()] == pytest.approx([180, 320, 75, 165], abs=2)


@pytest.mark.parametrize(
    ("centre", "shows"), [((0, 0), True), ((399, 299), True), ((-300, 50), False), ((50, 900), False)]
)
def test_a_card_may_lie_over_or_beyond_the_edge(centre, shows):
    canvas = flat(400, 300, GREY)
    Deck(0).draw(canvas, None, centre, 30, 140)
    assert (canvas != GREY).any() == shows
