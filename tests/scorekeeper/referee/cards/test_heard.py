"""What a word that was heard does to a game."""

import pytest

from scorekeeper.calls import Call
from scorekeeper.session import Game, corrections
from tests.scorekeeper.referee.cards.table import Table

TWO = ("north", "south")
CLEARLY, FAINTLY = 0.99, 0.3


def say(table, word, odds=CLEARLY, after=0.5):
    table.game.hear(Call(word, table.t + after, odds))


def calls(table):
    return [(call["player"], call["word"]) for call in table.game.report()["calls"]]


def after_a_wild():
    table = Table(live=True)
    table.plays("north red-1, east wild")
    return table


def down_to_one(before_the_play=lambda table: None):
    table = Table(players=TWO, live=True, hand_size=3)
    table.plays("north red-1, south red-2")
    before_the_play(table)
    table.plays("north red-3")
    return table


def test_however_clearly_a_colour_is_heard_it_convicts_nobody():
    table = after_a_wild()
    say(table, "blue")
    table.plays("south green-2, west green-3")
    assert (calls(table), table.fouls) == ([("east", "blue")], [])


def test_a_colour_may_be_named_while_the_hand_still_hides_the_wild():
    table = Table(live=True)
    table.plays("north red-1")
    say(table, "blue", after=1.5)
    table.plays("east wild")
    assert table.game.state.colour == "blue"


@pytest.mark.parametrize(
    "said", [[("blue", FAINTLY, 0.5)], [("blue", CLEARLY, 0.5)], [("red", 1, 0.2), ("blue", 1, 1)]]
)
@pytest.mark.parametrize(("answer", "fouls"), [("no", []), ("no-match", [("south", "no-match")])])
def test_a_play_against_a_heard_colour_gets_a_question(said, answer, fouls):
    table = after_a_wild()
    for call in said:
        say(table, *call)
    table.plays("south green-2")
    (question,) = table.game.questions
    assert (table.fouls, question.text) == ([], "I may have misheard. Was the colour named blue?")
    table.game.answer(question.id, answer)
    table.plays("west green-3")
    assert (table.fouls, table.game.questions) == (fouls, ())


def test_unanswered_a_faint_colour_accuses_nobody():
    table = after_a_wild()
    say(table, "blue", FAINTLY)
    table.plays("south green-2, west green-3, north green-4, east green-5")
    assert (table.fouls, table.played.count("green")) == ([], 4)


def test_a_tap_changes_a_heard_colour_and_no_word_changes_a_tapped_one():
    table = after_a_wild()
    say(table, "blue")
    table.game.change(corrections.colour_named, table.game.sheet, "green")
    say(table, "yellow", after=1)
    table.plays("south green-2")
    assert (calls(table), table.fouls) == ([], [])


@pytest.mark.parametrize(("odds", "colour"), [(CLEARLY, "red"), (FAINTLY, "blue")])
def test_only_a_clear_word_changes_a_colour_that_was_heard_clearly(odds, colour):
    table = after_a_wild()
    say(table, "blue")
    say(table, "red", odds, after=1)
    say(table, "green", FAINTLY, after=2)
    assert table.game.state.colour == colour


def test_undo_takes_a_heard_colour_away_and_leaves_the_wild():
    table = after_a_wild()
    say(table, "blue")
    assert table.game.undo().name == "The colour blue, as heard"
    assert (table.game.state.colour, table.played) == (None, "north red-1, east wild")


def test_at_other_times_the_words_are_only_talk():
    table = Table(live=True)
    table.plays("north red-1")
    say(table, "red", after=-0.5)  # of the card that has just been played
    say(table, "uno")
    table.plays("east wild")
    say(table, "blue", after=20)
    assert (calls(table), table.game.state.colour) == ([], None)


def test_uno_counts_once_just_before_or_just_after_the_next_to_last_play():
    early, late = down_to_one(lambda table: say(table, "uno", after=1)), down_to_one()
    say(late, "uno")
    say(late, "uno", after=2)
    assert calls(early) == calls(late) == [("north", "uno")]
    assert early.game.state.called == {"north"}


def test_of_two_players_who_go_down_to_one_it_is_the_one_whose_hand_was_moving():
    table = down_to_one()
    say(table, "uno", after=1.3)
    table.plays("south red-4")
    assert calls(table) == [("south", "uno")]


def test_where_the_count_was_out_the_winners_call_is_found_afterwards():
    table = Table(players=TWO, live=True, hand_size=3)
    table.plays("north red-1")
    say(table, "uno")
    table.plays("south red-2")
    table.look(after=6)
    table.plays("north red-3")
    assert calls(table) == []
    table.show("south", "blue-1 blue-2")
    table.look()
    assert (table.game.state.out, calls(table)) == ("north", [("north", "uno")])


def test_a_call_that_was_not_heard_is_no_foul():
    table = down_to_one()
    table.plays("south red-4, north red-6")
    assert (table.fouls, table.game.state.out) == ([], "north")


def test_where_the_catcher_said_it_the_penalty_is_no_foul():
    table = down_to_one()
    say(table, "uno")
    table.plays("north draws, north draws, south red-4, north red-6")
    assert (table.fouls, table.sizes, calls(table)) == ([], [2, 1], [])


def test_what_was_heard_is_replayed():
    table = after_a_wild()
    say(table, "blue", FAINTLY)
    table.plays("south green-2")
    assert Game.replayed(table.game.replay()).log == table.game.log
