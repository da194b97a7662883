from dataclasses import replace

import pytest

from scorekeeper import seats
from scorekeeper.actions import DoDare, Draw, FailDare, Leave, Play
from scorekeeper.faces import Face
from scorekeeper.session import Game
from scorekeeper.setup import Setup
from scorekeeper.views import Box, Piece
from tests.scorekeeper.referee.cards.table import DISCARD, FOUR, HEIGHT, ROUND_THE_DISCARDS, STOCK, Table, card


def test_it_follows_plays_draws_skips_and_reverses():
    table = Table()
    table.plays("north red-1, east draws, south red-skip, north red-reverse, west blue-reverse, north blue-draw2")
    table.plays("east draws, east draws, south blue-4")
    assert (
        table.played
        == "north red-1, south red-skip, north red-reverse, west blue-reverse, north blue-draw2, south blue-4"
    )
    assert (table.sizes, table.game.state.turn, table.fouls) == ([4, 10, 5, 6], "west", [])


def test_one_reach_may_take_a_whole_penalty():
    table = Table()
    table.plays("north wild-draw4, east draws, south green-2")
    assert (table.sizes, table.fouls, table.game.questions) == ([6, 11, 6, 7], [], ())


def test_a_face_played_on_the_same_face_is_a_play():
    table = Table()
    table.plays("north red-1, east red-1, south red-2")
    assert table.played == "north red-1, east red-1, south red-2"


@pytest.mark.parametrize("tidier", FOUR)
def test_a_pile_squared_up_is_no_play(tidier):
    table = Table()
    table.play("north", "red-1")
    table.square_up(tidier)
    table.plays("east red-2, south red-3")
    assert (table.played, table.fouls) == ("north red-1, east red-2, south red-3", [])


def test_a_card_that_does_not_match_is_called_at_once_and_seen_taken_back():
    table = Table()
    table.plays("north red-1, east blue-2")
    assert table.fouls == [("east", "no-match")]
    table.take_back("east")
    table.play("east", "red-2")
    assert [call.status for call in table.game.calls] == ["taken-back"]
    assert table.sizes == [6, 6, 7, 7]


def test_a_play_out_of_turn_is_one_call_and_play_goes_on_from_it():
    table = Table()
    table.stirs = ROUND_THE_DISCARDS
    table.plays("north red-1, east red-7, west red-2, north red-3, east red-4, south red-6")
    assert table.fouls == [("west", "out-of-turn")]


def test_play_on_a_starter_that_had_to_go_back_is_called():
    table = Table("wild-draw4")
    table.plays("north red-1, east red-2")
    assert table.fouls == [("north", "bad-starter")]


def test_the_dealer_may_turn_another_starter():
    table = Table("wild-draw4")
    table.plays("west red-9, north red-1")
    assert (table.played, table.fouls) == ("north red-1", [])


def test_a_misread_that_would_be_a_foul_gives_way_to_the_second_guess():
    table = Table()
    table.play("north", "blue-1", {"blue-1": 0.8, "red-1": 0.15})
    assert (table.played, table.fouls) == ("north red-1", [])


def test_a_top_card_that_was_missed_is_placed_once_it_shows():
    table = Table()
    table.play("north", "red-1")
    table.lay("east", "red-draw2")
    table.look(pile=[])
    table.plays("south draws, west red-3")
    assert (table.played, table.sizes) == ("north red-1, east red-draw2, west red-3", [6, 6, 9, 6])


def test_a_card_that_is_covered_before_any_view_is_read_from_its_corner():
    table = Table()
    table.lay("north", "blue-5")
    table.lay("east", "blue-7")
    table.look(pile=[replace(table.pile[-2], covered=True), table.pile[-1]])
    assert (table.played, table.fouls) == ("north blue-5, east blue-7", [])


def test_the_next_play_reveals_a_wilds_colour_unless_a_tap_named_it():
    table = Table()
    table.plays("north wild, east green-2, south wild")
    table.game.correct(len(table.game.log) - 1, Play("south", Face.named("wild"), "blue"))
    table.play("west", "green-4")
    assert table.fouls == [("west", "no-match")]


def test_a_corrected_face_stands_against_later_readings():
    table = Table()
    table.play("north", "red-6")
    table.game.correct_face(len(table.game.log) - 1, 0, Face.named("red-9"))
    table.plays("east draws, south blue-9")
    assert (table.played, table.fouls) == ("north red-9, south blue-9", [])


def test_a_draw_that_was_tapped_is_not_counted_again():
    table = Table()
    table.play("north", "red-dare")
    table.game.tap(Draw("east", 2))
    table.plays("east draws, east draws, south red-1")
    assert (table.sizes, table.fouls) == ([6, 9, 6, 7], [])


def test_an_unknown_card_in_a_known_colour_is_a_question():
    table = Table()
    table.play("north", "red-dare", {"red-1": 0.05})
    (question,) = table.game.questions
    assert (table.played, question.choices[0].value) == ("north ?", "red-dare")
    table.plays("east draws, south red-1")
    table.game.answer(question.id, "red-dare")
    assert (table.played, table.sizes, table.fouls) == ("north red-dare, south red-1", [6, 9, 6, 7], [])


@pytest.mark.parametrize("odds", [{"wild": 0.05}, {"wild": 0.4, "wild-draw4": 0.3}])
def test_an_unknown_black_card_is_asked_about_once(odds):
    table = Table(live=True)
    table.play("north", "wild-shuffle", odds)
    (question,) = table.game.questions
    assert {"wild-shuffle", "wild-swap", "wild-custom"} < {choice.value for choice in question.choices}
    table.game.answer(question.id, "wild-shuffle")
    table.look()
    table.plays("east blue-1, south blue-2")
    assert table.played == "north wild-shuffle, east blue-1, south blue-2"
    assert (table.fouls, table.game.questions) == ([], ())


def test_a_dare_is_taken_as_done_when_play_goes_on_and_may_be_failed_turns_later():
    table = Table()
    table.plays("north red-dare, south red-1, west red-2, east draws, east draws, north red-3")
    actions = [entry.action for entry in table.game.log]
    assert DoDare("east") in actions and FailDare("east") in actions
    assert (table.sizes, table.fouls) == ([5, 9, 6, 6], [])


def test_a_penalty_that_no_reach_showed_is_a_question_and_only_its_answer_accuses():
    table = Table()
    table.plays("north red-draw2, south red-1, west red-2")
    (question,) = table.game.questions
    assert (question.text, table.fouls) == ("Did east draw 2?", [])
    table.game.answer(question.id, "no")
    assert table.fouls == [("east", "wrong-draw")]


def test_with_the_draw_pile_out_of_view_a_missed_turn_is_a_draw():
    table = Table(stock=False)
    table.plays("north red-1, south red-draw2, north red-2, west red-3")
    assert (table.sizes, table.fouls, table.game.questions) == ([5, 9, 7, 8], [], ())


def test_reaches_find_a_draw_pile_that_was_not_recognised():
    table = Table(stock=False)
    table.plays("north red-1, east draws, east red-2, south draws")
    assert table.sizes == [6, 7, 8, 7]


def test_a_neighbour_may_pass_a_card_along_at_a_big_table():
    ten = seats.spread(10)
    table = Table(players=ten)
    for seat, name in zip((0, 1, 3, 3, 4, 5), ("red-1", "red-2", "red-3", "red-4", "red-6", "red-7"), strict=True):
        table.play(ten[seat], name)
    assert (table.sizes, table.fouls) == ([6] * 6 + [7] * 4, [])


def test_a_table_that_plays_the_other_way_round_is_not_called_on_every_turn():
    table = Table()
    table.plays("north red-1, west red-2, south red-3, east red-4, north red-6, west red-7")
    assert (table.fouls, table.game.state.turn) == ([], "south")


def test_a_pile_that_is_moved_is_found_again():
    table = Table()
    table.play("north", "red-1")
    table.reach("south", (400, 300))
    table.look(pile=[card("red-1", (380, 280))])
    table.reach("east", (380, 280))
    table.look(pile=[card("red-2", (385, 280), 50)])
    assert (table.played, table.fouls) == ("north red-1, east red-2", [])


def test_cards_held_in_view_are_not_shown_or_played():
    table = Table()
    table.play("north", "red-1")
    table.spread("south", "blue-1 blue-2 blue-3")
    table.look(hidden=(Box(560, 640, 720, 720),))
    assert {piece.center for piece in table.game.public(table.view).pieces} == {DISCARD, STOCK}
    assert (table.played, table.game.state.out) == ("north red-1", None)


def test_a_back_misread_as_a_wild_is_not_the_top_card():
    table = Table()
    table.stock = [Piece(STOCK, HEIGHT, odds={Face.named("wild"): 0.9})]
    table.plays("north red-1, east draws, south red-2")
    assert table.played == "north red-1, south red-2"


def test_players_are_named_by_their_sides_when_nobody_named_them():
    table = Table(players=("west",), setup=Setup("dare"))
    table.plays("north red-1, east red-2, west red-3, north red-4")
    assert table.game.setup.players == ("north", "east", "west")
    assert (table.played, table.fouls) == ("north red-1, east red-2, west red-3, north red-4", [])


def test_named_players_are_seated_clockwise_where_their_arms_come_from():
    table = Table(players=("west",), setup=Setup("dare", ("Ann", "Ben")))
    table.plays("east red-1, west red-2, east red-3")
    assert (table.game.setup.seats, table.played) == (("east", "west"), "Ann red-1, Ben red-2, Ann red-3")


def test_the_table_can_always_be_taken_as_it_lies():
    table = Table()
    table.plays("north red-1, east blue-2")
    table.game.take_table()
    table.play("west", "blue-3")
    assert table.game.state.top == Face.named("blue-3") and ("west", "out-of-turn") not in table.fouls


def test_a_starter_that_the_dealers_hand_hid_does_not_cost_the_first_play():
    table = Table(None)
    table.lay("west", "green-3")
    table.look(pile=[], hidden=(Box(0, 250, 650, 470),))
    table.lay("north", "green-4")
    table.look(pile=[replace(table.pile[0], covered=True), table.pile[1]])
    assert (table.played, table.sizes) == ("north green-4", [6, 7, 7, 7])


def test_a_new_referee_picks_a_round_up_from_its_log():
    table = Table()
    table.plays("north red-1, east red-2")
    table.game = Game(table.game.setup, table.game.log, watched=True)
    table.look()
    table.plays("south draws, west blue-2")
    assert (table.played, table.sizes, table.fouls) == ("north red-1, east red-2, west blue-2", [6, 6, 8, 6], [])


def test_a_player_who_has_left_is_passed_over_and_shows_no_hand():
    table = Table(players=("north", "east", "south"), hand_size=3)
    table.play("north", "red-1")
    table.game.tap(Leave("east"))
    table.plays("south red-2, north red-3, south red-4, north red-6")
    table.show("south", "blue-9")
    table.game.finish()
    assert (table.game.state.totals["north"], table.fouls, table.game.questions) == (9, [], ())


def test_jumping_in_is_no_foul_where_the_table_allows_it():
    table = Table(jump_in=True)
    table.plays("north red-1, east red-draw2, west red-draw2, north draws, east red-3")
    assert (table.sizes, table.fouls) == ([8, 5, 7, 6], [])
