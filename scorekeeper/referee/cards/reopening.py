"""A round that seemed to be over, and goes on after all."""

import math
from collections.abc import Iterator

from scorekeeper.actions import AsItLies, Count, Draw, Entry, Play, Show
from scorekeeper.referee.action_log import inferred
from scorekeeper.referee.cards import gaps, hand_limit, piles, play_on, scoring
from scorekeeper.referee.cards.belief import COUNT_DOUBT, Belief, CardHypothesis, last_laid, seat_of
from scorekeeper.referee.cards.hands import Owners
from scorekeeper.referee.cards.turns import Turn
from scorekeeper.views import Track


def not_over(hyp: CardHypothesis, ceiling: float) -> Iterator[CardHypothesis]:
    """The ways in which play may go on after what seemed to be the last card."""
    yield _with_later_plays(_reopened(hyp), hyp.belief, ceiling)
    if (drawer := hyp.log.state.drawer) and (back := hand_limit.back_in(hyp, drawer)):
        yield _with_later_plays(back, hyp.belief, ceiling)
    for player, _ in hyp.log.state.places[-2:-1]:
        if (back := play_on.back_in(hyp, player)) and not back.log.state.out:
            yield back.with_belief(back.belief._replace(shown=())).pay(ignored_clear=counted_on_discards(hyp))
    yield from (going_on.pay(ignored_clear=counted_on_discards(hyp)) for going_on in play_on.presumed(hyp))


def counted_on_discards(hyp: CardHypothesis) -> int:
    return sum(track.was_clear and piles.on_discards(hyp.belief, track) for track in hyp.belief.shown)


def _reopened(hyp: CardHypothesis) -> CardHypothesis:
    """The player who seemed to be out holds another card, and nobody has shown a hand."""
    laid = last_laid(hyp.log)
    if laid is None:
        return hyp.pay(lost_turn=10)
    index, play = laid
    log, later = hyp.log.until(index), hyp.log.since(index + 1)
    if isinstance(play.action, Play) and log.then(play).state.out:
        hyp = _with_more_cards(hyp.with_log(log), play.action.player, play.t)
        log = hyp.log
    log = log.then(play)
    for entry in later:
        log = log if isinstance(entry.action, Show | Count | AsItLies) else inferred(log, entry)
    belief = hyp.belief._replace(shown=(), held=(), given=frozenset(), unsure=())
    return hyp.then(log, belief).pay(went_on=1, lost_turn=10 * bool(log.state.out))


def _with_more_cards(hyp: CardHypothesis, player: str, t: float | None) -> CardHypothesis:
    """The more their count was in doubt, the more cards it has missed. With no draw in view, that is no surprise."""
    seat = seat_of(hyp.log, player)
    variance = 1 + hyp.belief.variances[seat]
    surprise = scoring.miscount(hyp, player, 1) if hyp.belief.sees_draws else 1 / math.sqrt(variance)
    before = hyp.log
    while before.state.owed and before.last:  # a draw would now be the penalty, which their card may have passed on
        before = before.last[0]
    log = inferred(before, Entry(Draw(player, int(math.sqrt(variance))), t), *hyp.log.since(before.length))
    return hyp.then(log, hyp.belief.doubting(seat, 2 * COUNT_DOUBT)).pay(miscounted=surprise)


def _with_later_plays(hyp: CardHypothesis, ended: Belief, ceiling: float) -> CardHypothesis:
    """The cards that seemed to be counted onto the discards were played, and what spoke against the end is no cost.

    Otherwise each further play would make a mistaken end dearer to give up.
    """
    hyp = hyp.with_belief(hyp.belief._replace(signs=())).refund(**dict(ended.signs))
    owners = Owners(ended, hyp.log.setup.players, ended.size)
    for track in sorted(ended.shown, key=lambda track: track.born):
        if track.was_clear and piles.on_discards(ended, track):
            ways = _played(hyp, track, owners.whose_arm([track]), ceiling) if hyp.score < ceiling else ()
            hyp = min((hyp.pay(ignored_clear=1), *ways), key=lambda way: way.score)
    return hyp


def _played(hyp: CardHypothesis, track: Track, arm: str | None, ceiling: float) -> Iterator[CardHypothesis]:
    state = hyp.log.state
    if state.out or not (player := arm or state.turn):
        return
    if state.size(player) == 1:
        hyp = _with_more_cards(hyp, player, track.born)
    hyp = hyp.pay(played_after_all=1, unreached=0 if arm else hyp.belief.habits.plays.surprise)
    play = Entry(Play(player, track.face), track.born, where=track.piece.center)
    for played in Turn(hyp, track.born, track.born, ceiling).plays(play):
        if played.log.foul and played.log.last:  # it costs as much, but nobody watched it as a play
            excused = inferred(played.log.last[0], play)
            played = played.then(excused, played.belief, played.log.cost - excused.cost)
        belief = piles.with_top(played.belief, track, played.belief.pile).doubting(seat_of(hyp.log, player))
        yield played.with_belief(belief._replace(last_move=track.born, adrift=gaps.ADRIFT_PLAYS))
