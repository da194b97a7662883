"""Fouls that are hard to see, and fair play that looks like one."""

from dataclasses import replace

import pytest

from scorekeeper import seats
from scorekeeper.setup import Setup
from scorekeeper.views import Box
from tests.scorekeeper.referee.cards.table import DISCARD, EVERYWHERE, ROUND_THE_DISCARDS, Table, card

THREE = ("north", "east", "south")
SIX = seats.spread(6)


def unseen(table, seat, name):
    table.lay(seat, name)
    table.look(pile=[])


def test_a_foul_on_a_card_that_only_its_corner_showed_is_asked_about():
    table = Table()
    table.play("north", "red-1")
    unseen(table, "east", "blue-1")
    table.lay("south", "red-7")
    table.look(pile=[replace(table.pile[-2], covered=True), table.pile[-1]])
    table.play("west", "red-2")
    (question,) = table.game.questions
    table.game.answer(question.id, "no-match")
    assert table.fouls == [("south", "no-match")]


def test_a_take_back_shows_the_unseen_card_that_made_it_a_foul():
    table = Table()
    table.play("north", "red-1")
    unseen(table, "east", "red-3")
    table.play("south", "blue-6")
    table.take_back("south")
    table.plays("south red-4, west red-6")
    assert [(call.foul.player, call.foul.kind, call.status) for call in table.game.calls] == [
        ("south", "no-match", "taken-back")
    ]


@pytest.mark.parametrize("nudge", [0, 25])
def test_a_fair_card_that_is_taken_back_is_no_foul(nudge):
    table = Table()
    table.plays("north red-1, east red-2")
    table.pile[-2] = replace(table.pile[-2], angle=table.pile[-2].angle - nudge)
    table.take_back("east")
    assert table.fouls == []
    table.plays("east red-3, south red-4")
    assert table.fouls == []


def test_a_card_that_does_not_match_is_called_with_the_draw_pile_out_of_view():
    table = Table(stock=False)
    table.plays("north red-1, east red-1, south blue-7, west blue-2")
    assert table.fouls == [("south", "no-match")]


def test_with_three_players_an_unseen_card_may_be_a_skip():
    table = Table(players=THREE)
    table.plays("north red-1, east red-2")
    unseen(table, "south", "red-skip")
    for seat, name in (("east", "red-3"), ("south", "red-4"), ("north", "red-6")):
        table.play(seat, name)
        assert table.fouls == []
    assert table.game.state.turn == "east"


def test_an_unseen_reverse_shows_in_who_draws_next():
    table = Table()
    table.plays("north red-1, east red-2")
    unseen(table, "south", "red-reverse")
    table.reach("east", (730, 360))
    table.look(pile=[], hidden=(Box(450, 250, 650, 470),))
    for seat, name in (("north", "red-3"), ("west", "red-4"), ("south", "red-6")):
        table.play(seat, name)
        assert table.fouls == []
    assert table.game.state.turn == "east"


@pytest.mark.parametrize(("answer", "fouls"), [("out-of-turn", [(SIX[3], "out-of-turn")]), ("no", [])])
def test_a_foul_that_may_be_a_card_passed_along_is_a_question(answer, fouls):
    table = Table(players=SIX)
    for seat, name in ((0, "red-1"), (1, "red-2"), (3, "red-3")):
        table.play(SIX[seat], name)
    assert (table.fouls, table.game.questions) == ([], ())
    table.look()
    (question,) = table.game.questions
    assert (question.kind, table.fouls) == ("foul", [])
    table.game.answer(question.id, answer)
    assert table.fouls == fouls


def test_a_card_that_shows_again_beneath_the_top_is_no_play():
    table = Table()
    table.plays("north red-1, east red-2")
    table.lay("south", "red-3")
    table.look(pile=[card("blue-8", DISCARD, 160, covered=True), table.pile[-1]])
    assert (table.played, table.fouls) == ("north red-1, east red-2, south red-3", [])


@pytest.mark.parametrize(
    ("setup", "players"),
    [
        (Setup("dare"), ("north", "west", "south", "east")),
        (Setup("dare", ("Ann", "Ben", "Cy", "Di")), ("Ann", "Ben", "Cy", "Di")),
        (Setup("dare", *[("north", "west", "south", "east")] * 2), ("north", "west", "south", "east")),
    ],
)
def test_play_goes_anticlockwise_in_a_mirrored_picture(setup, players):
    table = Table(players=("east",), setup=setup)
    for seat, number in zip(("north", "west", "south", "east") * 2, "12346789", strict=True):
        table.play(seat, f"red-{number}")
        assert table.fouls == []
    assert (table.game.setup.players, table.game.setup.seats) == (players, ("north", "west", "south", "east"))
    table.stirs = ROUND_THE_DISCARDS
    table.plays("west red-1, south red-2")
    assert table.fouls == [(players[1], "out-of-turn")]


@pytest.mark.parametrize(("stirs", "is_suspected"), [((Box(400, 0, 1280, 440),), True), (EVERYWHERE, False)])
def test_an_arm_that_passes_over_the_draw_pile_is_no_draw_from_another_seat(stirs, is_suspected):
    table = Table(players=THREE)
    table.plays("north draws, east draws, south draws, north red-1, east draws, south draws, north red-2")
    table.stirs = stirs  # either the north and the east alone, or the south too
    table.play("east", "red-7")
    table.square_up("east")
    table.plays("north red-8, east red-9")
    asked = [(question.player, question.choices[-1].value) for question in table.game.questions]
    assert (("north", "out-of-turn") in table.fouls + asked) == is_suspected


def test_an_illegible_scrap_in_the_pile_does_not_excuse_a_clear_foul():
    table = Table()
    table.play("north", "red-1")
    table.lay("east", "blue-4")
    scrap = card("red-7", (DISCARD[0] + 30, DISCARD[1]), 150, {"red-7": 0.65, "red-2": 0.2}, covered=True)
    table.look(pile=[scrap, table.pile[-1]])
    table.look(pile=[scrap, table.pile[-1]])
    assert table.fouls == [("east", "no-match")]


def test_a_reach_into_ones_own_hand_and_a_misread_corner_do_not_make_a_second_play():
    table = Table()
    table.plays("north red-1, east red-2")
    table.reach("south", (600, 590))
    table.lay("south", "blue-7")
    table.look(pile=[card("red-4", DISCARD, 150, covered=True), table.pile[-1]])
    table.look()
    assert table.fouls == [("south", "no-match")]


def test_a_card_that_lands_almost_on_its_twin_leads_to_no_call_on_the_next_player():
    table = Table()
    table.plays("north red-9")
    table.pile.append(replace(table.pile[-1], center=(DISCARD[0] + 9, DISCARD[1] - 13)))
    table.look(pile=table.pile[-1:])
    table.plays("south red-5, west red-1, north red-2")
    assert table.fouls == []


def test_whoever_plays_after_a_wild_customizable_is_not_out_of_turn():
    table = Table()
    table.plays("north wild-custom, east draws, south draws, south draws, west draws, east red-1, south red-2")
    assert table.fouls == []


def test_after_a_draw_that_a_neighbour_passed_along_the_turn_is_too_unsure_to_call():
    table = Table()
    table.plays("north red-1, east red-2, south draws, south draws, east red-3")
    assert table.fouls == []
