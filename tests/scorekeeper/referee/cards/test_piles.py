"""Finding the piles among dealt heaps, held cards and thrown ones."""

from dataclasses import replace

import pytest

from benchmarks.referee import simulated
from scorekeeper.faces import Face
from scorekeeper.referee import referee_for
from scorekeeper.views import Box, Piece
from simulator.views import LIVELY
from tests.scorekeeper.referee.cards.table import DISCARD, HEIGHT, STOCK, Table, card
from tests.scorekeeper.referee.cards.test_scoring import north_down_to, score

HELD, ARM = card("wild", (640, 560)), (Box(600, 600, 700, 720),)


@pytest.mark.parametrize("hidden", [ARM, ()])
def test_a_card_held_nearer_to_the_middle_than_the_starter_is_not_the_pile(hidden):
    table = Table(None)
    table.stock = [Piece((300, 250), HEIGHT, face_down=True)]
    table.loose = [HELD]
    table.look(hidden=hidden)
    for angle, (seat, name) in enumerate((("west", "red-5"), ("north", "red-1"), ("east", "red-2"))):
        table.reach(seat, (300, 430))
        table.look(pile=[card(name, (300, 430), 40 * angle)], hidden=hidden)
    assert (table.played, table.fouls) == ("north red-1, east red-2", [])
    assert all(getattr(entry.action, "face", None) != HELD.face for entry in table.game.log)


def test_heaps_that_are_being_dealt_are_not_the_draw_pile():
    table = Table(None, stock=False)
    table.loose = [Piece(at, HEIGHT, face_down=True) for at in ((640, 130), (1050, 360), (640, 590))]
    table.look()
    table.stock = [Piece((730, 360), HEIGHT, face_down=True)]
    table.play("west", "red-5")
    table.reach("south", (640, 590))
    table.loose.pop()
    table.plays("north red-1, east draws, south red-2")
    assert (table.played, table.sizes) == ("north red-1, south red-2", [6, 8, 6, 7])


def test_a_card_thrown_wide_is_played_once_although_it_stays_in_view():
    table = Table()
    wide = card("red-1", (DISCARD[0] - 150, DISCARD[1]), 20)
    table.reach("north", (DISCARD[0], 180))
    table.look(pile=[*table.pile, wide])
    table.loose = [wide]
    table.plays("east red-2, south draws, west red-3")
    assert (table.played, table.fouls) == ("north red-1, east red-2, west red-3", [])


def test_a_reach_that_comes_a_view_after_its_card_still_says_who_played():
    table = Table()
    table.lay("south", "red-3")
    late, table.reaches = table.reaches, []
    table.look()
    table.reaches = late
    table.look()
    assert table.played == "south red-3"


def test_a_held_card_is_neither_shown_nor_kept_nor_scored():
    table = north_down_to(1)
    table.loose = [HELD]
    table.look(hidden=ARM)
    referee = referee_for(table.game.setup, table.game.log)
    referee.see(table.view)
    kept = (*(track.piece for track in referee.last_view.tracks), *table.game.public(table.view).pieces)
    assert not any(Face.named("wild") in piece.odds for piece in kept)
    table.play("north", "red-7")
    assert HELD not in table.game.public(table.view).pieces
    table.loose = []
    table.show("east", "blue-9 wild")
    table.show("south", "green-skip green-1")
    assert score(table) == [("north", 80)]


@pytest.mark.parametrize("seed", range(3))
def test_what_is_journalled_replays_to_the_same_events(seed):
    _, setup, _, views = simulated("dare", seed, noise=replace(LIVELY, leak=0.2))
    live, replayed, redacted = referee_for(setup), referee_for(setup), 0
    for view in views:
        assert live.see(view) == replayed.see(live.last_view)
        redacted += any(not (it.piece.odds or it.piece.face_down) for it in live.last_view.tracks)
    assert redacted > 5


def test_an_arm_that_throws_a_card_from_over_the_draw_pile_has_played_it():
    table = Table()
    table.play("north", "red-1")
    table.pile.append(card("red-2", DISCARD, 100))
    table.reach("east", STOCK)
    table.look()
    table.play("south", "red-3")
    assert (table.played, table.sizes) == ("north red-1, east red-2, south red-3", [6, 6, 6, 7])


def test_a_dealt_heap_that_has_gone_does_not_hide_the_hand_that_is_laid_in_its_place():
    table = Table(None, players=("north", "south"), stock=False, hand_size=3)
    table.loose = [Piece((960, 560), HEIGHT, face_down=True)]
    table.look()
    table.loose = []
    table.plays("south red-5, north red-1, south red-2, north red-3, south red-4, north red-6")
    table.loose = [card("blue-9", (960, 560))]
    table.reach("south", (960, 560))
    table.look()
    assert score(table) == [("north", 9)]


def test_a_card_that_lands_just_as_its_buried_twin_did_is_a_play():
    table = Table()
    table.plays("north red-1, east red-2")
    table.look(pile=[replace(table.pile[1], covered=True), table.pile[2]])
    table.play("south", "red-3")
    table.pile.append(table.pile[1])
    table.reach("west", DISCARD)
    table.look(pile=[card("red-9", DISCARD, 100, {"red-9": 0.2}, covered=True), table.pile[-1]])
    table.play("north", "blue-1")
    assert (table.played, table.fouls) == ("north red-1, east red-2, south red-3, west red-1, north blue-1", [])


def test_a_starter_that_the_dealers_hand_is_still_beside_is_the_starter():
    table = Table(None)
    table.pile.append(card("red-5", DISCARD))
    table.reach("west", STOCK)
    table.look(hidden=(Box(560, 200, 700, 320),))
    table.plays("north red-1, east red-2")
    assert table.played == "north red-1, east red-2"


def test_a_dealt_heap_near_the_discards_is_forgotten_when_the_draw_pile_is_out_of_view():
    table = Table(None, stock=False)
    table.loose = [Piece((560, 120), HEIGHT, face_down=True)]
    table.play("west", "red-5")
    table.loose = []
    table.plays("north red-1, east red-2, south red-3, west red-4, east red-6, west red-7, north red-8")
    assert (table.sizes, table.fouls, table.game.questions) == ([6, 5, 7, 5], [], ())


def test_cards_that_waver_with_no_arm_in_sight_are_not_shown_as_a_losers_hand():
    table = north_down_to(1)
    table.play("north", "red-7")
    for step in range(3):
        table.loose = [card("wild", (620 + 7 * step, 600)), card("blue-9", (660 + 7 * step, 600))]
        table.look()
    assert not any(table.game.state.hand("south"))
    assert [piece.face for piece in table.game.public(table.view).pieces if not piece.face_down] == [
        Face.named("red-7")
    ]


def test_hands_that_rest_beside_their_players_arms_end_a_miscounted_round():
    table = Table()
    table.plays("north red-1, east red-2, south red-3, west red-4, north red-7")
    for seat, names in {"east": "blue-9 wild", "south": "green-skip green-1", "west": "red-8 red-9"}.items():
        table.spread(seat, names)
    table.reaches = []
    arms = tuple(Box(x - 10, y + 50, x + 10, y + 70) for x, y in (piece.center for piece in table.loose))
    table.look(hidden=arms)
    table.look(hidden=arms)
    assert score(table) == [("north", 97)]
