"""The ratchet: filmed games, from the views that the models gave. Raise these figures whenever they are beaten."""

from benchmarks import corpus
from benchmarks.referee import Marks, refereed


def test_the_look_games_go_no_worse():
    marks = sum((refereed(recording)[1] for recording in corpus.recordings("dare", "look")), Marks())
    assert marks.rounds == 24
    assert marks.exact >= 13
    assert marks.unasked <= 1
    assert marks.plays - marks.followed <= 7
    assert marks.caught >= 14
    assert marks.false == 0
    assert marks.questions <= 24
