"""The `play-on` rule. Hands are hidden, so who is out is inferred from the count and from who still takes turns."""

from collections.abc import Iterator

from scorekeeper.actions import AsItLies, Count, Draw, Entry, Play, Show
from scorekeeper.events import Choice, Question
from scorekeeper.phrases import tr
from scorekeeper.referee.action_log import ActionLog, inferred
from scorekeeper.referee.cards import scoring
from scorekeeper.referee.cards.belief import Belief, CardHypothesis, last_laid, seat_of
from scorekeeper.referee.cards.gaps import ADRIFT_PLAYS
from scorekeeper.referee.explainer import NO_HABIT, PendingQuestion

RULE = "play-on"
MISCOUNTED_ONCE = 2.0  # the variance that this adds to the size of a hand: it may hold several more cards
PATIENCE_S = 4.0  # for which the others must seem to play on before the rule is offered


def presumed(hyp: CardHypothesis) -> Iterator[CardHypothesis]:
    """The round seemed over, and the others play on although the game has no such rule."""
    log, house, laid = hyp.log, hyp.log.setup.house, last_laid(hyp.log)
    if laid and len(log.state.playing) > 2 and not (house.play_on or house.partners or hyp.belief.given):
        ended = log.until(laid[0]).then(*(it for it in log.since(laid[0]) if not isinstance(it.action, Show | Count)))
        going_on = ended.presuming(log.setup.with_rule(RULE, "yes"), laid[0])
        yield hyp.then(going_on, hyp.belief._replace(shown=(), unsure=())).pay(played_on=1)


def paying_for_places(before: CardHypothesis, after: CardHypothesis) -> CardHypothesis:
    """While the rule is only presumed, each further player who is out by the count may as well be a miscount."""
    gone = len(after.log.state.places) - len(before.log.state.places)
    return after.pay(played_on=gone) if after.log.agreed and gone > 0 else after


def back_in(hyp: CardHypothesis, player: str) -> CardHypothesis | None:
    """`player` moves again, so the card that seemed their last was not."""
    log = hyp.log
    plays = (at for at, entry, _ in log.backwards() if isinstance(entry.action, Play) and entry.action.player == player)
    if player not in dict(log.state.places) or (index := next(plays, None)) is None:
        return None
    later = [entry for entry in log.since(index) if not _puts_out(entry, player)]
    before = (log.agreed if log.agreed and log.state.places[0][0] == player else log).until(index)
    log = inferred(before, *[Entry(Draw(player), later[0].t)] * (before.state.size(player) == 1), *later)
    if player in log.state.retired:  # a person, or a gap, has said so since
        return None
    belief = hyp.belief.doubting(seat_of(log, player), MISCOUNTED_ONCE)._replace(adrift=ADRIFT_PLAYS)
    return hyp.then(log, belief, hyp.log.cost - log.cost).pay(miscounted=scoring.count_error(hyp, player, 1))


def gone_out(hyp: CardHypothesis, player: str, t: float) -> CardHypothesis:
    """`player` has no card left, whatever the count says."""
    state = hyp.log.state
    turn = state.after(player) if state.turn == player else state.turn
    log = hyp.log.then(Entry(AsItLies(state.line, ((player, ()),), turn=turn), t))
    return hyp.with_log(log).pay(ended_early=1, miscounted=scoring.miscount(hyp, player, state.size(player)))


def played_out(hyp: CardHypothesis, t: float) -> CardHypothesis:
    """The cards are put away, so all but one have gone out: the last player, and then those with the fewest."""
    while not (state := hyp.log.state).out:
        hyp = gone_out(hyp, min(state.playing, key=lambda player: (player != state.played_by, state.size(player))), t)
    return hyp


def offers(log: ActionLog, t: float) -> Iterator[PendingQuestion[Belief]]:
    """Only in a game's first round, since the rule would change the scores of earlier ones."""
    if log.agreed and not log.state.ledger.played:
        player = log.agreed.state.out
        text = tr("{player} is out, and the others are playing on. Do you play for places?", player=player)
        choices = (Choice("yes", tr("Yes")), Choice(NO_HABIT, tr("No")))
        question = Question(f"habit-{RULE}", "habit", text, choices, t, player=player)
        yield PendingQuestion(question, _answered, patience_s=PATIENCE_S, lasting=True, habit=RULE)


def _answered(hyp: CardHypothesis, answer: str) -> CardHypothesis | None:
    """After a "no" they may still play on for fun, and that stays out of the log."""
    if answer == NO_HABIT:
        return hyp
    return hyp.with_log(hyp.log.with_setup(hyp.log.setup)) if hyp.log.agreed else None


def _puts_out(entry: Entry, player: str) -> bool:
    return isinstance(entry.action, AsItLies) and (player, ()) in entry.action.hands
