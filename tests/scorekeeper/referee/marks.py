"""The benchmark's marks, for tests."""

from benchmarks.referee import Marks, refereed, simulated
from simulator.views import USUAL


def marks(game, *seeds, noise=USUAL, aided=True, rounds=1):
    return sum((refereed(simulated(game, seed, rounds, noise=noise), aided=aided)[1] for seed in seeds), Marks())
