from benchmarks import crash


def test_a_killed_server_comes_back_with_every_action_that_it_had_shown(tmp_path):
    tally = crash.run(tmp_path, kills=2, seed=1)
    assert tally.shown > 1
    assert tally.failures == 0
