"""The rules of every game, as pure functions of a state and an action."""

from scorekeeper.rules.fouls import RULES, Foul, spoken
from scorekeeper.rules.play import apply, begin, judge, legal_actions, replay, step
from scorekeeper.rules.scoring import Round, points
from scorekeeper.rules.state import Debt, State

__all__ = [
    "RULES",
    "Debt",
    "Foul",
    "Round",
    "State",
    "apply",
    "begin",
    "judge",
    "legal_actions",
    "points",
    "replay",
    "spoken",
    "step",
]
