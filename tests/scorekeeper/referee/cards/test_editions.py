"""Flip and No Mercy, through the decoder that follows plain UNO."""

import pytest

from scorekeeper.actions import Swap
from scorekeeper.games.no_mercy.rules import Shed
from scorekeeper.house_rules import HouseRules
from scorekeeper.setup import Setup
from scorekeeper.views import Piece
from tests.scorekeeper.referee.cards.table import DISCARD, FOUR, HEIGHT, STOCK, Table, card


def table_of(game, **house):
    table = Table(None, setup=Setup(game, FOUR, FOUR, HouseRules(**house)), stock=game != "flip", live=True)
    table.stock = table.stock or [card("teal-2", STOCK)]
    table.look()
    table.play("west", "red-5")
    return table


def draw_up(table, seat, face):
    """In Flip, each draw shows another face on the draw pile."""
    table.stock = [card(face, STOCK)]
    table.draw(seat)


def turn_over(table, seat, top, *, seen=True):
    table.pile = []
    table.lay(seat, top)
    table.look(pile=None if seen else [], hidden=() if seen else table.stirs)
    table.stock = [card("blue-9", STOCK)]
    table.reach(seat, STOCK)
    table.look(pile=None if seen else [], hidden=() if seen else table.stirs)


def test_the_faces_on_the_draw_pile_are_no_plays_and_turning_it_is_no_draw():
    table = table_of("flip")
    draw_up(table, "north", "pink-4")
    table.play("east", "red-flip")
    turn_over(table, "east", "orange-3")
    table.play("south", "orange-skipall")
    table.play("south", "orange-8")
    draw_up(table, "west", "red-1")
    assert table.played == "east red-flip, south orange-skipall, south orange-8"
    assert (table.sizes, table.fouls) == ([8, 6, 5, 8], [])


def test_the_card_that_a_flip_turns_up_is_the_one_to_match():
    table = table_of("flip")
    table.play("north", "red-flip")
    turn_over(table, "north", "orange-3")
    table.plays("east pink-4, south pink-6, west pink-1")
    assert table.fouls == [("east", "no-match")]


def test_a_play_on_a_turned_pile_that_nobody_saw_is_a_play():
    table = table_of("flip")
    table.play("north", "red-flip")
    turn_over(table, "north", "orange-3", seen=False)
    table.plays("east pink-3, south pink-6")
    assert (table.played, table.fouls) == ("north red-flip, east pink-3, south pink-6", [])


def test_neither_side_of_a_held_card_is_shown_or_stored():
    table = table_of("flip")
    table.loose = [card("pink-7", (600, 680)), card("blue-2", (60, 360))]
    table.plays("north red-1, east red-2")
    assert {str(piece.face) for piece in table.game.public(table.view).pieces} == {"red-2", "teal-2"}
    stored = {str(face) for view in table.game.replay().items for it in view.tracks for face in it.piece.odds}
    assert not stored & {"pink-7", "blue-2"}


def test_a_stack_and_a_run_of_draws_are_fair_in_no_mercy():
    table = table_of("no-mercy")
    table.plays("north red-draw2, east blue-draw4, south draws, west draws, west draws, west draws, west blue-1")
    assert (table.sizes, table.fouls) == ([6, 6, 13, 9], [])


def test_a_swap_and_the_cards_that_are_shed_are_taken_as_done():
    table = table_of("no-mercy")
    table.plays("north red-1, east red-discard, south red-7, west red-2")
    assert {Shed, Swap} <= {type(entry.action) for entry in table.game.log}
    assert table.fouls == []


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_full_hand_is_out_unless_its_player_goes_on(plays_on):
    table = table_of("no-mercy")
    table.plays("north wild-draw10, east wild-draw10, south draws, west red-1, north red-2, east red-3")
    table.plays("south red-4, west red-6, north red-8" if plays_on else "west red-6, north red-8")
    assert (table.fouls, "south" in table.game.state.playing) == ([], plays_on)


@pytest.mark.parametrize(("colour", "answer"), [("red", "red-skipall"), (None, "wild-roulette")])
def test_a_face_in_an_unknown_print_brings_one_question_and_no_call(colour, answer):
    table = table_of("no-mercy")
    table.pile.append(Piece(DISCARD, HEIGHT, 50, colour=colour))
    table.reach("north", DISCARD)
    table.look()
    table.plays("north red-2, east red-3" if colour else "east draws, east draws, south blue-3")
    (question,) = table.game.questions
    assert answer in [choice.value for choice in question.choices]
    table.game.answer(question.id, answer)
    assert table.played.startswith(f"north {answer}")
    assert (table.fouls, table.game.questions) == ([], ())


def test_a_reach_is_no_draw_while_the_draw_pile_shows_the_same_face():
    table = table_of("flip")
    table.plays("north red-1, east draws, east red-2")
    draw_up(table, "south", "pink-4")
    table.play("south", "red-3")
    assert table.sizes == [6, 6, 7, 7]


def test_gathering_both_piles_ends_a_game_of_one_round_whatever_the_count():
    table = table_of("no-mercy")
    table.plays("north red-1, east red-2, south red-discard")
    table.stock = []
    table.gather("west")
    table.look()
    assert table.game.state.winner == "south"
