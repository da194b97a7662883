import pytest

from scorekeeper.views import Box
from tests.scorekeeper.referee.dice.table import Table
from tests.scorekeeper.referee.marks import marks


def down_to_the_last_die():
    table = Table("red-1 red-2 red-5 red-6 red-7", "red-4 red-8 red-9 red-0 blue-0")
    return table.then_play("red-1", "red-4", "red-2", "red-8", "red-5", "red-9", "red-6", "red-0")


@pytest.mark.parametrize(("answer", "out"), [("yes", "north"), ("no", None)])
def test_a_last_die_that_stays_out_of_sight_is_asked_about(answer, out):
    table = down_to_the_last_die().look(2, missing={"red-7"})
    (question,) = table.game.questions
    table.game.answer(question.id, answer)
    assert (table.game.state.out, table.fouls, table.game.questions) == (out, [], ())


def test_the_question_goes_when_the_die_is_seen_in_the_line():
    table = down_to_the_last_die().look(2, missing={"red-7"}).then_play("red-7")
    assert (table.game.state.out, table.game.questions) == ("north", ())


def test_a_last_die_that_one_view_missed_brings_no_question():
    assert down_to_the_last_die().look(missing={"red-7"}).game.questions == ()


@pytest.mark.parametrize("seed", [126, 193])
def test_a_recording_that_ends_with_the_last_die_unseen_is_scored(seed):
    assert marks("dice", seed).exact == 1


def test_a_burst_of_views_while_the_loser_rolls_brings_no_question():
    table = Table("red-1 red-2 red-5 red-6 red-draw1", "red-4 red-8 red-9 red-0 blue-0")
    table.then_play("red-1", "red-4", "red-2", "red-8", "red-5", "red-9", "red-6", "red-0", "red-draw1")
    table.draw("south").look().roll("south", "").look(30, after=0.1, hidden=(Box(480, 500, 800, 720),))
    table.roll("south", "blue-7 green-2").look().game.finish()
    assert (table.game.state.totals["north"], table.game.report()["questions"]) == (9, [])


def test_a_die_that_vanished_may_have_been_played_so_the_next_play_is_not_called():
    table = Table().then_play("red-1").look(missing={"blue-1"}).play("north", "blue-2").look(2, missing={"blue-1"})
    table.game.finish()
    assert table.fouls == []


def test_a_die_that_was_misread_and_then_lost_in_the_line_is_not_scored():
    table = Table("red-1 red-2 red-5 red-6 blue-7", "red-4 red-8 red-9 green-0 yellow-3")
    table.then_play("red-1", "red-4", "red-2", "red-8", "red-5", "red-9", "red-6")
    table.play("south", "green-0").look(missing={"green-0"}).play("north", "blue-7").look(2, missing={"green-0"})
    table.game.finish()
    assert (table.game.state.totals["north"], table.fouls) == (3, [])


def test_a_last_die_that_still_lies_there_was_not_played_however_many_others_are_missed():
    table = Table("red-1 red-2 red-5 red-draw2 red-7", "red-4 red-8 red-9 red-0 blue-0")
    table.then_play("red-1").draw("south").look().roll("south", "red-4 red-8 red-9 red-0 blue-0 blue-1").look()
    table.then_play("red-2").draw("south").look().roll("south", "red-4 red-8 red-9 red-0 blue-0 blue-1 blue-2").look()
    table.then_play("red-5", "red-4", "red-draw2").draw("south", 2).look()
    unseen = "green-1 green-2 green-3 green-4 green-5"
    table.roll("south", f"blue-6 blue-7 blue-8 {unseen}")
    table.look(missing=unseen.split(), hidden=(Box(400, 500, 900, 720),)).look(missing=unseen.split()).look()
    assert not table.game.state.rounds
