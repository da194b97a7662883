"""Writes the losers' hands into the log, and notes those whose points only a person can give."""

import math
from functools import partial

from scorekeeper.actions import Count, Entry, Faces, Show
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.referee.cards import leftovers
from scorekeeper.referee.cards.belief import CardHypothesis, last_laid, last_play_t, seat_of
from scorekeeper.referee.cards.hands import Hand, Owners, Reading
from scorekeeper.rules import State
from scorekeeper.views import point

SURE = 0.82  # the chance from which a hand is scored with no question


def expected(state: State, player: str) -> int:
    """How many cards `player` should show. A dare that is still open may be done instead of drawn."""
    debt = state.debt(player)
    return state.size(player) + (0 if debt and debt.cause == "dare" else state.draws_due(player))


def counted_state(log: ActionLog) -> State:
    """The state before any hand was shown, which gives the size that each should have."""
    shows = [at for at, _ in _hand_entries(log)]
    return log.until(shows[-1]).state if shows else log.state


def sizes(log: ActionLog) -> dict[str, int]:
    state = counted_state(log)
    return {player: expected(state, player) for player in state.present if player != log.state.out}


def miscount(hyp: CardHypothesis, player: str, cards: int) -> float:
    """In units of `miscounted`. A count that has gone wrong at all may well be wrong by more."""
    variance = 1 + hyp.belief.variances[seat_of(hyp.log, player)]
    return math.sqrt(cards / variance) + 0.25 * math.log(variance)


def hands(hyp: CardHypothesis) -> dict[str, Hand]:
    owners = Owners(hyp.belief, hyp.log.setup.players, hyp.belief.size)
    return owners.dealt_out(leftovers.cards(hyp), sizes(hyp.log)) if hyp.belief.shown else {}


def closed(hyp: CardHypothesis) -> CardHypothesis:
    """Once no more of this round will be seen."""
    if hyp.log.agreed:  # what lay on the table after the others had played on is not what they held
        hyp = hyp.then(hyp.log.agreed, hyp.belief._replace(shown=()))
    return scored(hyp, hands(hyp), final=True) if hyp.log.state.out and not hyp.log.setup.house.play_on else hyp


def scored(
    hyp: CardHypothesis, shown: dict[str, Hand], *, final: bool, quiet: bool = False, thrown_in: bool = False
) -> CardHypothesis:
    """A hand that is short of its size keeps unknown cards, so that the page does not take it for counted."""
    log, belief, counts = hyp.log, hyp.belief, sizes(hyp.log)
    shown = {player: hand for player, hand in shown.items() if hand.is_laid or final}
    counts = _as_they_lie(hyp, shown, counts) or counts
    readings = {player: _reading(hyp, player, hand, counts[player]) for player, hand in shown.items()}
    doubtful = [shown[player] for player, (_, chance) in readings.items() if chance < SURE or player in belief.given]
    asked, unsure = {player for player, _ in belief.unsure}, list[tuple[str, complex | None]]()
    scoring_hands = counts.keys() - {*log.setup.team(log.state.out or "")}  # a partner need not show theirs
    for player, size in counts.items():
        if player in belief.given or (player not in scoring_hands and player not in shown):
            continue
        if (hand := shown.get(player)) is None:
            log = _with_show(log, player, None if size else (), None)
            is_last = len(scoring_hands - shown.keys() - belief.given) == 1
            unsure += [(player, None)] * bool(size and (final or player in asked or (thrown_in and is_last)))
            continue
        faces, chance = readings[player]
        is_unsure = chance < SURE or any(hand.may_be_mixed_with(other) for other in doubtful if other is not hand)
        may_be_short = chance < SURE or not (final or quiet)
        log = _with_show(log, player, (*faces, *(None,) * (size - len(faces)) * may_be_short), hand)
        unsure += [(player, hand.middle)] * (
            is_unsure and player in scoring_hands and (final or quiet or player in asked)
        )
    return hyp.then(log, belief._replace(unsure=tuple(unsure) if log.setup.counts_hands else ()))


def _as_they_lie(hyp: CardHypothesis, shown: dict[str, Hand], counts: dict[str, int]) -> dict[str, int] | None:
    """The sizes of the shown hands, where their sum is right and is all that is scored.

    Then it does not matter whose a card is taken to be. It does once a person is to give one of the hands.
    """
    found = {player: len(shown[player].likely) if player in shown else 0 for player in counts}
    house = hyp.log.setup.house
    if sum(found.values()) != sum(counts.values()) or house.scoring == "lowest" or house.partners or hyp.belief.given:
        return None
    is_sure = all(_reading(hyp, player, hand, found[player]).chance >= SURE for player, hand in shown.items())
    return found if is_sure else None


def _reading(hyp: CardHypothesis, player: str, hand: Hand, count: int) -> Reading:
    return hand.reading(partial(_size_cost, hyp, player, count), hyp.log.setup)


def count_error(hyp: CardHypothesis, player: str, cards: int) -> float:
    """As `miscount`, for a player who has drawn since their count was last put to the test, so doubt weighs more."""
    return math.sqrt(cards / (1 + 4 * hyp.belief.variances[seat_of(hyp.log, player)]))


def _size_cost(hyp: CardHypothesis, player: str, count: int, size: int) -> float:
    return hyp.price(miscounted=count_error(hyp, player, abs(size - count)))


def _hand_entries(log: ActionLog) -> list[tuple[int, Entry]]:
    """The hands that were shown or counted since the last card, newest first, with their indices."""
    laid = last_laid(log)
    since = log.backwards(laid[0] if laid else 0)
    return [(at, entry) for at, entry, _ in since if isinstance(entry.action, Show | Count)]


def _with_show(log: ActionLog, player: str, faces: Faces | None, hand: Hand | None) -> ActionLog:
    """None takes the hand out of the log. One of the wrong size is no foul: a camera cannot count a draw."""
    written = (
        (at, old) for at, old in _hand_entries(log) if isinstance(old.action, Show) and old.action.player == player
    )
    at, old = next(written, (log.length, None))
    if faces is None:
        return log.rewritten(at) if old else log
    if old and old.action == Show(player, faces):
        return log
    t = max((last_play_t(log), *(card.track.born for card in (hand or Hand()).cards)))
    return log.rewritten(at, Entry(Show(player, faces), t, where=hand and point(hand.middle), excused=True))
