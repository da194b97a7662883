import numpy as np

from models.training.practice import MOST_FAVOURED, Practice


def test_examples_that_gave_trouble_come_up_more_often_and_easy_ones_still_come_up():
    rng, practice, everything = np.random.default_rng(0), Practice(1000, hard=1), np.arange(1000)
    for _ in range(10):
        practice.note(everything, np.where(everything < 500, 50.0, 0.0))
    hard = np.mean([practice.draw(rng, 32) < 500 for _ in range(200)])
    assert 0.8 * MOST_FAVOURED < hard / (1 - hard) < 1.2 * MOST_FAVOURED
