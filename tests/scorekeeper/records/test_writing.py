from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import seats
from scorekeeper.actions import Catch, DoDare, Entry, Join, Pass, TakenDare
from scorekeeper.games import SPECS
from scorekeeper.records import read_record, write_record
from scorekeeper.rules.play import impossible_counts
from scorekeeper.setup import Setup, name_key
from tests.scorekeeper.typed import actions, possible, quick

ODD_NAMES = ["round", "Round 2", "starter", "table", "Ann", "Ann plays", "Lee, A.", "#1", 'The "Ace"', "=1+1", "Red 5"]
ODD_NAMES += ["Tom and Ann", "game: dice", "target", "no foul", "|", "1", "李", "🎲", "O’Neil", "from", "-", "date"]
ODD_NAMES += ["top", "Ann is", "sheds"]


def read_back(setup, log):
    found, entries = read_record(write_record(setup, log).encode())
    return found, [replace(entry, line=None) for entry in entries]


@st.composite
def games(draw):
    game = draw(st.sampled_from(list(SPECS)))
    name = st.sampled_from(ODD_NAMES) | st.text(st.characters(categories=["L", "P", "S", "N"]), min_size=1, max_size=6)
    names = draw(st.lists(name, min_size=2, max_size=2 if game == "dice" else 4, unique_by=name_key))
    rules = {rule.name: draw(st.sampled_from(rule.values or ("", "3"))) for rule in SPECS[game].house_rules}
    setup = Setup.checked(game, names, draw(st.sampled_from([(), seats.spread(len(names))])), possible(rules, names))
    return setup, draw(st.lists(st.builds(Entry, actions(game, setup.players), excused=st.booleans()), max_size=15))


@quick
@given(games())
def test_any_game_reads_back_as_it_was_written(game):
    setup, log = game
    impossible = dict(impossible_counts(setup, log))
    marked = [replace(entry, excused=entry.excused or at in impossible) for at, entry in enumerate(log)]
    assert read_back(setup, log) == (setup, marked)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_stays_a_name(name):
    game = Setup.checked("dice", [name, "Bo"]), [Entry(Pass(name)), Entry(Catch("Bo", name))]
    assert read_back(*game) == game


ALIKE = ["Bo", "Bo!", "Bo.", "(Bo)", "Bo Lee", "Bo, Lee", "dare", "corrected from", "deck", "!"]


@pytest.mark.parametrize(("first", "newcomer"), list(permutations(ALIKE, 2)))
def test_names_that_differ_only_in_punctuation_stay_apart(first, newcomer):
    setup = Setup.checked("dare", [first, "Cy"]).with_newcomer(newcomer, "Cy")
    setup = replace(setup, gentle_for=(newcomer, first))
    log = [
        Entry(Join(newcomer, "Cy")),
        Entry(DoDare(first), dare=TakenDare("pass", 5, done=True)),
        Entry(Catch(newcomer, first), was=Catch(first, newcomer)),
    ]
    assert read_back(setup, log) == (setup, log)
