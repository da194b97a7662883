"""The ways in which losers show their cards."""

from dataclasses import replace

import pytest

from tests.scorekeeper.referee.cards.table import DISCARD, Table, card
from tests.scorekeeper.referee.cards.test_scoring import north_down_to, score

PILES = {"east": (1000, 340), "south": (640, 600)}


def count(table, seat, names, at):
    """Each card hides the one before."""
    others = list(table.loose)
    for index, name in enumerate(names.split()):
        laid = card(name, (at[0] + 9 * (index % 3), at[1] - 11 * (index % 2)), (25 * index + at[0] + len(name)) % 180)
        if at == DISCARD:
            table.pile.append(laid)
        else:
            table.loose = [*others, laid]
        table.reach(seat, at)
        table.look(after=1)
        table.look(after=0.3)


@pytest.mark.parametrize("on_discards", [False, True])
@pytest.mark.parametrize(("south", "points"), [("green-skip yellow-1", 80), ("green-8 green-8", 75)])
def test_cards_that_are_counted_onto_a_pile_each_count_once(on_discards, south, points):
    table = north_down_to(0)
    for seat, names in (("east", "blue-9 wild"), ("south", south)):
        count(table, seat, names, DISCARD if on_discards else PILES[seat])
    assert (score(table), table.fouls) == ([("north", points)], [])
    assert table.played.endswith("north red-7")


def test_a_hand_that_is_short_of_its_known_size_stays_to_count():
    table = Table(players=("north", "south"), hand_size=3)
    table.plays("north red-1, south draws, north red-2, south draws, north red-3")
    count(table, "south", "blue-9 wild", PILES["south"])
    assert table.game.state.uncounted == ("south",)
    assert not table.game.questions
    for _ in range(5):
        table.look()
    assert [question.text for question in table.game.questions] == [
        "How many points were left in south’s hand in round 1?"
    ]


def test_two_cards_of_a_large_hand_that_keep_still_are_not_scored_as_all_of_it():
    table = Table(players=("north", "south"), hand_size=10)
    table.plays(", south draws, ".join(f"north red-{number}" for number in "1234678912"))
    table.loose = [card("blue-9", (600, 600)), card("wild", (680, 600))]
    table.look()
    table.look()
    assert table.game.state.uncounted == ("south",)


def test_cards_among_fingers_are_still_read_after_a_score_until_the_table_is_cleared():
    table = north_down_to(0)
    count(table, "east", "blue-9 wild", PILES["east"])
    count(table, "south", "green-skip yellow-1", PILES["south"])
    assert table.game.state.scored
    assert table.game.may_be_counting
    table.pile, table.loose = [], []
    for _ in range(3):
        table.look()
    assert not table.game.may_be_counting


def test_hands_that_are_tossed_face_up_onto_the_discards_are_scored():
    table = north_down_to(0)
    for seat, names, side in (("east", "blue-9 wild", 1), ("south", "green-skip green-1", -1)):
        table.pile = []
        table.loose = [
            card(it, (DISCARD[0] + 70 * i - 35, DISCARD[1] + 40 * side), 50) for i, it in enumerate(names.split())
        ]
        table.reach(seat, DISCARD)
        table.look()
        table.look()
    assert (score(table), table.fouls) == ([("north", 80)], [])


def test_hands_that_the_winner_spreads_are_scored():
    table = north_down_to(0)
    for names in ("blue-9 wild", "green-skip green-1"):
        table.loose = []
        table.show("north", names)
        table.look()
    assert (score(table), table.game.questions) == ([("north", 80)], ())


def test_a_card_that_was_held_up_before_it_was_laid_counts_once():
    table = north_down_to(0)
    for step in range(3):
        table.t += 0.3
        table.game.see(replace(table.view, t=table.t, reaches=(), gripped=(card("wild", (1150, 400 + step / 4)),)))
    table.show("east", "blue-9 wild")
    table.show("south", "green-skip green-1")
    assert score(table) == [("north", 80)]


def waves(table, name):
    """East holds a card that never keeps still. Gives the faces that were stored meanwhile."""
    stored = set()
    for step in range(4):
        table.t += 0.3
        table.game.see(replace(table.view, t=table.t, reaches=(), gripped=(card(name, (1150, 400 + 9 * step)),)))
        view = table.game.referee.last_view
        stored |= {str(track.face) for track in (*view.tracks, *view.held)}
    return stored


def test_a_card_that_was_only_read_in_a_hand_counts_once_every_loser_has_shown():
    table = north_down_to(0)
    assert "wild" not in waves(table, "wild")
    table.show("east", "blue-9")
    assert "wild" not in waves(table, "wild")
    table.show("south", "green-skip green-1")
    assert (score(table), table.game.questions) == ([("north", 80)], ())


def test_a_card_that_was_held_before_the_last_play_is_no_leftover():
    table = north_down_to(1)
    waves(table, "wild")
    table.play("north", "red-7")
    table.show("east", "blue-9")
    table.show("south", "green-skip green-1")
    assert table.game.state.uncounted == ("east",)


def test_the_next_deal_is_not_stored_with_the_last_rounds_cards():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.view = replace(table.view, pieces=tuple(table.stock))
    assert "red-9" not in waves(table, "red-9")
    assert not table.game.referee.hands_are_open


def test_a_hand_that_is_picked_up_and_handed_to_the_winner_counts_once():
    table = north_down_to(0)
    for seat in ("south", "north"):
        table.loose = []
        table.show(seat, "green-skip green-1")
        table.look()
    assert table.game.state.uncounted == ("east",)


def test_a_hand_that_nobody_showed_can_be_shown_after_the_cards_are_gathered():
    table = north_down_to(0)
    table.show("east", "blue-9 wild")
    table.stock = []
    table.gather("north")
    assert [question.player for question in table.game.questions] == ["south"]
    table.show("south", "green-skip green-1")
    table.look()
    assert (table.game.questions, score(table)) == ((), [("north", 80)])


def test_hands_that_lay_in_one_place_are_both_asked_about_if_either_is_in_doubt():
    table = north_down_to(0)
    table.show("north", "blue-9 wild")
    table.look()
    table.loose = []
    table.spread("north", "green-skip green-6")
    table.loose[-1] = card("green-6", table.loose[-1].center, odds={"green-6": 0.55, "green-9": 0.45})
    table.look()
    table.look()
    table.gather("north")
    (first,) = table.game.questions
    table.game.answer(first.id, "26")
    table.look()
    assert sorted(question.player for question in (first, *table.game.questions)) == ["east", "south"]
