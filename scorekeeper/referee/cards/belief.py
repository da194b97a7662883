"""What a hypothesis about a card game keeps beyond the rules."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.actions import AsItLies, Entry, NewRound, OwnAction, Play, Starter
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.referee.cards.habits import Habits
from scorekeeper.referee.explainer import Hypothesis
from scorekeeper.views import Box, Reach, Track, View

COUNT_DOUBT = 0.3  # the variance of a hand's size that each unseen draw adds
UNKNOWN = 15.0  # that of a hand which nobody has counted


@dataclass(frozen=True, slots=True, eq=False)
class Stir:
    """Where anything moved or was hidden, between one view and the view before."""

    t: float
    size: tuple[int, int]
    boxes: tuple[Box, ...]


class Belief(NamedTuple):
    """Places are complex numbers: x, and y pointing down."""

    habits: Habits
    history: tuple[View, ...] | None = None  # every view so far, while the seats are being found

    discards: complex | None = None
    stock: complex | None = None  # the draw pile
    height: float = 150.0  # of a card on the discards
    pile: tuple[Track, ...] = ()  # the last few discards, the top one last; none while the top has not been seen
    is_named: bool = False  # a person has named the top card, so its readings no longer count
    bare_views: int = 0  # in a row in which the discards' place was in view and empty
    blind: float = 0.0  # seconds for which the camera was blind since the pile was last seen

    waiting_reaches: tuple[Reach, ...] = ()  # for their card to show
    waiting_card: Track | None = None  # for its reach
    last_move: float = -math.inf
    stock_touched: bool = True  # since then
    stirs: tuple[Stir, ...] = ()  # the latest
    stock_since: float = math.inf  # where the draw pile shows a face, and is in view: when that card came to its top
    more_reaches: int = 0  # that the last penalty may take
    turns_stock: bool = False  # the draw pile is yet to be turned over
    shed: int = 0  # cards that were seen to go beneath the top one
    dealer: float | None = None  # the bearing of the arm that turned the starter
    adrift: int = 0  # further plays until the turn order can be trusted
    unseen_penalty: Entry | None = None  # a draw that the latest view had to assume, against the signs

    variances: tuple[float, ...] = ()  # of each hand's size about the count in the log
    open_hands: frozenset[str] = frozenset()  # who keeps cards face up on the table during play
    signs: tuple[tuple[str, float], ...] = ()  # for or against an ending, that have been paid for since the last move
    shown: tuple[Track, ...] = ()  # every card that has lain off the pile, or been counted onto it, since the last play
    reaches: tuple[Reach, ...] = ()  # the latest
    size: tuple[int, int] = (1, 1)  # of the picture in which they lay
    given: frozenset[str] = frozenset()  # whose leftovers a person has given
    unsure: tuple[tuple[str, complex | None], ...] = ()  # losers whose points only a person can give, and where
    held: tuple[Track, ...] = ()  # cards that were read in a hand since the last play, one for each face

    def for_next_round(self) -> "Belief":
        variances = (0.0,) * len(self.variances)
        return Belief(self.habits, self.history, self.discards, self.stock, self.height, variances=variances)

    @property
    def is_waiting(self) -> bool:
        return bool(self.waiting_card or self.waiting_reaches)

    @property
    def is_cleared(self) -> bool:
        return self.bare_views >= 2

    @property
    def sees_draws(self) -> bool:
        """A back at which nobody is seen to draw is no draw pile. It may be a hand, with the pile out of view."""
        return self.habits.draws.seen + 2 * (self.stock is not None) > self.habits.draws.missed

    def doubting(self, seat: int, variance: float = COUNT_DOUBT) -> "Belief":
        old = self.variances
        return self._replace(variances=(*old[:seat], old[seat] + variance, *old[seat + 1 :]))

    def without_counts(self) -> "Belief":
        return self._replace(variances=(UNKNOWN,) * len(self.variances))


CardHypothesis = Hypothesis[Belief]


def seat_of(log: ActionLog, player: str) -> int:
    return log.setup.players.index(player)


def last_laid(log: ActionLog) -> tuple[int, Entry] | None:
    """The entry that put this round's top card there, with its index."""
    for index, entry, _ in log.backwards():
        action = entry.action
        if isinstance(action, NewRound):
            break
        if isinstance(action, Play | Starter) or (isinstance(action, AsItLies) and entry.where):
            return index, entry
        if isinstance(action, OwnAction) and hasattr(action, "face"):
            return index, entry
    return None


def last_play_t(log: ActionLog) -> float:
    laid = last_laid(log)
    return (laid and laid[1].t) or 0.0
