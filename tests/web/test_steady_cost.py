"""A tap and an import do no more work as History grows. Work is counted in calls, which no busy machine changes."""

import cProfile
from itertools import cycle, islice

from benchmarks.taps import ROUND, SETUP
from scorekeeper import history
from scorekeeper.actions import Entry
from scorekeeper.records import read_action
from scorekeeper.session import Game


def calls(work):
    with cProfile.Profile() as profile:
        work()
    return sum(entry.callcount for entry in profile.getstats())


def test_a_tap_costs_little_more_after_twenty_rounds_than_after_two(table, tap, shown):
    def tap_and_show():
        assert tap("actions", line=ROUND[2]).status_code == 200
        shown()

    def cost(rounds):
        log = (Entry(read_action(SETUP, line)) for line in islice(cycle(ROUND), rounds * len(ROUND)))
        table.resume(Game(SETUP, log, store=table.store).id)
        for line in ROUND[:2]:
            tap("actions", line=line)
        shown()
        return calls(tap_and_show)

    assert cost(20) < 1.5 * cost(2)


def test_an_import_costs_the_same_among_many_games(table):
    records = (f"game: uno\nplayers: Ann, Bo\nround\nBo counts {points}\n".encode() for points in range(1, 100))

    def cost(more_games):
        for record in islice(records, more_games):
            history.import_record(table.store, record)
        return calls(lambda: history.import_record(table.store, next(records)))

    assert cost(3) * 1.2 > cost(40)
