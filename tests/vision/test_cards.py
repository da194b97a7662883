"""The shipped card models and their decoding, on rendered cards."""

import math

import numpy as np
import pytest

from models.cards import CORNER, MIDDLE
from models.specs import SPECS, Mark
from scorekeeper.faces import FACES, Face
from simulator.render import clutter
from simulator.render.cards import Deck
from simulator.render.cards.faces import UNKNOWN
from simulator.render.lens import photograph
from simulator.render.paint import flat, pick
from simulator.render.tables import table
from vision.eye import Eye
from vision.recognition.cards import assemble
from vision.recognition.reader import Readings

PLAIN_UNO = [face for face in FACES["dare"] if face.symbol != "dare"]
EDITIONS = range(4)
FELT = (70.0, 100.0, 40.0)


@pytest.fixture(scope="module")
def eye():
    return Eye("dare")


def photo(cards, seed=0, height=150, size=(960, 540)):
    """`cards` are (face, centre, angle), from bottom to top."""
    image, deck = flat(*size, FELT), Deck(seed)
    for face, centre, angle in cards:
        deck.draw(image, Face.named(face) if isinstance(face, str) else face, centre, angle, height)
    return photograph(np.random.default_rng(seed), image, 0.3)


def names(pieces):
    return [str(piece.face) for piece in sorted(pieces, key=lambda piece: piece.center)]


@pytest.mark.parametrize("height", [90, 160, 340, 690])
def test_a_card_is_one_piece_with_its_place_at_any_size(eye, height):
    (piece,) = eye.read(photo([("green-4", (600, 360), 8)], height=height, size=(1280, 720)))
    assert (str(piece.face), piece.covered, piece.face_down) == ("green-4", False, False)
    assert math.dist(piece.center, (600, 360)) < 0.06 * height
    assert piece.size == pytest.approx(height, rel=0.12)
    assert piece.angle == pytest.approx(8, abs=6)


@pytest.mark.parametrize("seed", EDITIONS)
def test_six_and_nine_are_told_apart_whichever_way_they_lie(eye, seed):
    faces = ["red-6", "red-9"] * 2 + ["blue-9"]
    cards = list(zip(faces, [(110 + 180 * n, 270) for n in range(5)], [0, 180, 200, 20, 95], strict=True))
    assert names(eye.read(photo(cards, seed))) == faces


@pytest.mark.parametrize("seed", range(8))
def test_only_the_top_of_an_untidy_pile_is_uncovered(eye, seed):
    rng = np.random.default_rng(seed)
    pile = [(pick(rng, PLAIN_UNO), tuple(rng.normal((480, 270), 14)), rng.uniform(0, 360)) for _ in range(9)]
    assert [piece.face for piece in eye.read(photo(pile, seed)) if not piece.covered] == [pile[-1][0]]


@pytest.mark.parametrize("seed", EDITIONS)
def test_an_overlapping_hand_is_read_from_its_corners(eye, seed):
    hand = ["yellow-2", "red-skip", "red-skip", "wild-draw4", "blue-7", "green-reverse"]
    pieces = eye.read(photo([(face, (300 + 48 * n, 270), 2 * n) for n, face in enumerate(hand)], seed, 190))
    assert names(pieces) == hand
    assert [str(piece.face) for piece in pieces if not piece.covered] == hand[-1:]


def test_a_fan_is_read_under_a_dim_yellow_lamp(eye):
    hand = ["yellow-2", "yellow-8", "red-skip", "yellow-7", "blue-7", "yellow-reverse"]
    fan = [(face, (300 + 30 * n, 270), 2 * n) for n, face in enumerate(hand)]
    dim = [(photo(fan, seed, 120) * (0.1, 0.16, 0.2)).astype(np.uint8) for seed in EDITIONS]
    assert [names(eye.read(image)) for image in dim] == [hand] * len(dim)


@pytest.mark.parametrize("seed", EDITIONS)
def test_a_face_down_card_has_no_face(eye, seed):
    (piece,) = eye.read(photo([(None, (400, 250), 40 * seed)], seed))
    assert (piece.face_down, piece.face, piece.colour, piece.odds) == (True, None, None, {})


@pytest.mark.parametrize("seed", range(8))
def test_an_unknown_card_has_its_colour_and_no_face(eye, seed):
    (piece,) = eye.read(photo([(Face("blue", UNKNOWN), (400, 250), 40 * seed)], seed))
    assert (piece.colour, piece.symbol, piece.face) == ("blue", None, None)


@pytest.mark.parametrize("seed", EDITIONS)
def test_dare_cards_are_read(eye, seed):
    cards = [("red-dare", (300, 250), 10), ("wild-dare", (600, 250), 160)]
    assert names(eye.read(photo(cards, seed))) == ["red-dare", "wild-dare"]


def test_clutter_and_ordinary_playing_cards_are_given_no_face(eye):
    rng = np.random.default_rng(0)
    for _ in range(10):
        image = table(rng, 640, 360)
        clutter.scatter(rng, image, 8, 30)
        assert [piece.face for piece in eye.read(photograph(rng, image, 0.5)) if piece.face] == []


def test_an_index_found_twice_or_taken_for_a_small_card_makes_no_second_card():
    spec = SPECS["dare"]
    marks = [
        Mark(MIDDLE, (200, 200), 200, 0),
        Mark(CORNER, (160, 126), 200, 0),
        Mark(CORNER, (240, 274), 200, 180),
        Mark(CORNER, (150, 110), 230, 10, 0.85),
        Mark(MIDDLE, (240, 272), 135, 0, 0.85),
    ]
    symbols = np.eye(len(spec.symbol_classes))[[spec.symbol_classes.index("5")] * len(marks)]
    colours = np.eye(len(spec.colour_classes))[[spec.colour_classes.index("red")] * len(marks)]
    assert names(piece for piece, _ in assemble(marks, Readings(symbols, colours, symbols))) == ["red-5"]
