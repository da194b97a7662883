from scorekeeper.referee import referee_for
from scorekeeper.session.journal import JournalledReferee
from scorekeeper.setup import Setup
from scorekeeper.store import Journal
from tests.scorekeeper.referee.cards.table import Table


def test_a_replay_that_finds_no_seats_goes_on_from_the_log_with_no_error(caplog):
    table = Table(players=("north", "south"))
    table.plays("north red-1, south red-2")
    resumed = JournalledReferee.resume(referee_for, table.game.sheet, Journal(Setup("dare"), 0))
    assert resumed.referee.setup.players == ("north", "south")
    assert not caplog.records
