from dataclasses import replace

import pytest

from scorekeeper.faces import Face
from scorekeeper.views import Box
from tests.scorekeeper.referee.cards.table import Table, card

THREE = ("north", "east", "south")


def north_down_to(cards, **options):
    """East and south are left with 2 cards each when north has none."""
    table = Table(players=THREE, **options)
    for number in "12345":
        table.plays(f"north red-{number}, east red-{number}, south red-{number}")
    table.plays("north red-6, east draws, east red-6, south draws, south red-6")
    if not cards:
        table.play("north", "red-7")
    return table


def score(table):
    table.game.finish()
    return [result[:2] for result in table.game.state.rounds]


def test_hands_laid_down_one_after_another_are_added_up():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.loose = []
    table.show("south", "green-skip green-1")
    assert (score(table), table.game.questions) == ([("north", 80)], ())


def test_hands_laid_down_together_go_to_their_owners():
    table = north_down_to(0, scoring="lowest")
    table.spread("east", "blue-9 wild")
    table.show("south", "green-skip green-1")
    assert table.game.state.totals == {"north": 0, "east": 59, "south": 21}
    assert table.game.public(table.view) is table.view


def test_a_hand_that_is_tossed_in_is_asked_about():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.toss("south")
    table.look()
    (question,) = table.game.questions
    table.gather("east")
    table.plays("north blue-1, east blue-2")
    table.game.answer(question.id, "12")
    assert (question.player, score(table)) == ("south", [("north", 71)])


def test_a_card_missed_in_one_view_is_found_in_the_next():
    table = north_down_to(0)
    table.spread("east", "blue-9 wild")
    missed = table.loose.pop()
    table.look()
    table.loose.append(missed)
    table.show("south", "green-skip green-1")
    assert (score(table), table.game.questions) == ([("north", 80)], ())


def test_a_hand_that_stays_in_doubt_is_asked_about_with_its_likeliest_points():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.spread("south", "green-skip green-6")
    table.loose[-1] = card("green-6", table.loose[-1].center, odds={"green-6": 0.55, "green-9": 0.45})
    table.look()
    table.gather("east")
    assert [(question.player, question.choices[0].value) for question in table.game.questions] == [("south", "26")]


def test_a_corrected_card_stays_corrected():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.game.correct_face(len(table.game.log) - 1, 0, Face.named("blue-6"))
    table.show("south", "green-skip green-1")
    assert score(table) == [("north", 77)]


def test_the_hands_end_a_round_that_the_count_would_not():
    table = Table(players=("north", "south"))
    table.plays("north red-1, south red-draw2, north draws, south red-1")
    for number in "2345":
        table.plays(f"north red-{number}, south draws")
    table.plays("north red-6, south draws, north red-7, south draws, north red-8")
    table.show("south", " ".join(f"blue-{number}" for number in "01234567891"))
    assert (score(table), table.fouls) == ([("north", 46)], [])


@pytest.mark.parametrize("stock", [True, False])
def test_a_round_goes_on_when_the_count_was_too_low(stock):
    table = north_down_to(0, stock=stock)
    table.plays("east red-8, south red-8, north red-9")
    table.show("east", "blue-9")
    table.show("south", "green-1")
    assert (score(table), table.fouls) == ([("north", 10)], [])
    assert table.played.endswith("north red-7, east red-8, south red-8, north red-9")


def test_a_missed_pile_does_not_start_a_new_round():
    table = north_down_to(1)
    table.lay("north", "red-draw2")
    table.look(pile=[])
    table.look()
    assert (table.game.state.out, table.game.state.ledger.played) == ("north", 0)


def test_the_next_round_is_seen_to_begin():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.show("south", "green-skip green-1")
    table.gather("north")
    table.plays("north green-5, east green-1, south blue-1")
    assert (score(table), table.sizes, table.fouls) == ([("north", 80)], [7, 6, 6], [])


def test_a_card_that_the_eye_reports_twice_is_scored_once():
    table = north_down_to(0)
    table.spread("east", "blue-9 wild")
    x, y = table.loose[0].center
    table.loose.append(card("blue-9", (x + 10, y), covered=True))
    table.show("south", "green-skip green-1")
    assert score(table) == [("north", 80)]


def test_a_card_glimpsed_at_the_edge_during_play_is_not_scored():
    table = north_down_to(1)
    table.loose = [card("wild", (640, 700))]
    table.look()
    table.loose = []
    table.look()
    table.play("north", "red-7")
    table.show("east", "blue-9 wild")
    table.show("south", "green-skip green-1")
    assert score(table) == [("north", 80)]


def test_points_given_for_a_round_that_goes_on_do_not_make_that_player_a_loser():
    table = north_down_to(0, stock=False)
    table.spread("east", "blue-9")
    table.loose = [card("blue-9", table.loose[0].center, odds={"blue-9": 0.55, "blue-6": 0.45})]
    for _ in range(6):
        table.look()
    (question,) = table.game.questions
    table.game.answer(question.id, "9")
    table.loose = []
    table.plays("east red-8, south red-8, north red-9, east red-1")
    table.show("south", "green-1")
    table.show("north", "blue-2")
    assert score(table) == [("east", 3)]


def test_a_hand_that_an_arm_uncovers_card_by_card_is_scored_whole():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.spread("south", "green-skip green-1")
    last = table.loose.pop()
    table.look(hidden=(Box(600, 560, 760, 720),))
    for _ in range(5):
        table.look(hidden=(Box(600, 560, 760, 720),), after=0.1)
    table.loose.append(last)
    table.look(after=0.1)
    assert (score(table), table.game.report()["questions"]) == ([("north", 80)], [])


def test_a_hand_that_is_moved_is_not_counted_twice():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.loose = [replace(one, center=(one.center[0] - 60, one.center[1] + 50)) for one in table.loose]
    table.show("south", "green-skip green-1")
    assert score(table) == [("north", 80)]


def test_a_hand_that_is_dealt_for_the_next_round_does_not_change_the_last_score():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.show("south", "green-skip green-1")
    table.gather("north")
    table.show("south", "wild-draw4 red-skip blue-1")
    assert score(table) == [("north", 80)]


def test_a_card_in_view_before_the_player_who_is_out_by_the_count_is_not_a_losers_hand():
    table = Table(players=("north", "east", "south"), hand_size=3)
    table.plays("north red-1, east red-2, south red-3, north red-4, east red-6, south red-7, north red-8")
    table.spread("north", "red-9")  # one more than was counted, in a hand that the camera missed
    table.look()
    table.plays("east draws, south draws")
    table.loose = []
    table.play("north", "red-9")
    table.show("east", "blue-1 blue-2")
    table.show("south", "blue-3 blue-4")
    table.game.finish()
    assert table.game.state.totals == {"north": 10, "east": 0, "south": 0}


@pytest.mark.parametrize(("missed", "asked"), [(3, []), (2, ["east"])], ids=["an even row", "a row with a hole"])
def test_a_hand_with_room_for_an_unseen_card_is_asked_about_once_the_count_has_proved_wrong(missed, asked):
    table = north_down_to(1)
    table.plays("north draws, north red-7")
    table.spread("east", "blue-9 wild green-2 green-3")
    del table.loose[missed]
    table.show("south", "green-skip green-1")
    table.look()
    table.look()
    assert [winner for winner, _ in score(table)] == ["north"]
    assert [question.player for question in table.game.questions if question.player == "east"] == asked


def test_cards_that_are_put_down_for_a_moment_do_not_make_the_next_play_a_new_round():
    table = Table(players=("north", "south"), stock=False)
    table.plays("north red-1, south red-2, north red-3, south red-4, north red-6, south red-7, north red-8")
    table.show("south", "green-0 red-8 yellow-4")
    for _ in range(7):
        table.look(after=1)
    table.loose = []
    table.plays("south draws, north red-9, south draws, north blue-9, south blue-2")
    assert not table.game.state.rounds
