"""Who went out and what the losers held, from the hands on the table."""

from collections.abc import Iterator

from scorekeeper.actions import AsItLies, Entry, Faces, Show
from scorekeeper.referee.cards import hands
from scorekeeper.referee.cards.belief import Uncounted, Way, last_laid
from scorekeeper.referee.cards.piles import Sight
from scorekeeper.referee.tale import Tale
from scorekeeper.rules import State

MISCOUNTED = 2.0  # a player went out whom the count gives cards
LAID_IN_PLAY = 2.5  # a hand lies open while the round goes on
LOOKS = 3  # after which further views are unlikely to settle a hand

# Evidence that a round is over, to be weighed against the cards that the count gives its winner.
FITTING_HAND = 3.1  # about as many cards as its player should hold
ODD_HAND = 1.6
ALL_LAID = 1.5
CONVINCING = 4.5


def shown_hands(way: Way) -> int:
    since = _last_play_t(way.tale)
    return len({hand.owner for hand in way.belief.hands if hand.t > since and not hand.held} | way.belief.told)


def scored(way: Way, sight: Sight) -> Iterator[Way]:
    """With the hands in this view, which may end the round, and which are its score once it has ended."""
    state, view = way.tale.state, sight.view
    if not state.line or not (sight.loose or way.belief.hands or sight.buried or state.out):
        yield way
        return
    way = hands.with_hands(way, sight, _last_play_t(way.tale))
    winner = likely_winner(way)
    if not state.out:
        doubt = min(1 + state.size(winner), CONVINCING) if winner and way.belief.sizes_known else 1
        over = state.opened and winner is not None and evidence(way, sight) > doubt
        laid = sum(hand.t == view.t and not hand.held for hand in way.belief.hands) + (sight.buried and sight.touched)
        yield way.then(way.tale, way.belief, LAID_IN_PLAY * max(laid, over) * state.opened)
        if not over:
            return
    if winner and winner != state.out:
        way = ended(way, winner)
    way = way.then(_shown(way), way.belief)
    yield closed(way, view.t) if way.belief.cleared else _asking(way, view.t, tossed=sight.buried)


def _last_play_t(tale: Tale) -> float:
    laid = last_laid(tale)
    return (laid and laid[1].t) or 0.0


def evidence(way: Way, sight: Sight | None) -> float:
    """That the round is over, whatever the count says: hands that were laid or tossed in since the last play."""
    state, since = way.tale.state, _last_play_t(way.tale)
    laid = [hand for hand in way.belief.hands if hand.t > since and not hand.held]
    fits = [abs(len(hand.cards) - hands.expected(state, hand.owner)) <= 1 for hand in laid]
    all_laid = len(laid) == len(state.hands) - 1 and all(len(hand.cards) > 1 for hand in laid)
    return (
        sum(FITTING_HAND if fit else ODD_HAND for fit in fits)
        + ALL_LAID * all_laid
        + FITTING_HAND * bool(sight and sight.buried)
    )


def likely_winner(way: Way) -> str | None:
    state, since = way.tale.state, _last_play_t(way.tale)
    losers = {hand.owner for hand in way.belief.hands if hand.t > since and not hand.held}
    others = [player for player in state.setup.players if player not in losers | way.belief.told]
    likeliest = state.out or state.played_by
    return likeliest if likeliest in others else others[0] if len(others) == 1 else None


def ended(way: Way, winner: str) -> Way:
    """The hands on the table outweigh the count, which may even have had the wrong player out."""
    state = way.tale.state
    mistaken: tuple[tuple[str, Faces], ...] = ((state.out, (None,)),) if state.out else ()
    action = AsItLies(state.line, ((winner, ()), *mistaken))
    return way.then(way.tale.then(Entry(action, _last_play_t(way.tale))), way.belief, MISCOUNTED)


def _before_shows(tale: Tale) -> State:
    """The state that gives the size which each hand should have."""
    laid = last_laid(tale)
    first = [at for at, entry, _ in tale.backwards(laid[0] if laid else 0) if isinstance(entry.action, Show)]
    return tale.until(first[-1]).state if first else tale.state


def _shown(way: Way) -> Tale:
    """A miscounted hand is no foul here: the count rests on draws that a camera can't count."""
    tale, counted, laid = way.tale, _before_shows(way.tale), last_laid(way.tale)
    for hand in way.belief.hands:
        if hand.owner in way.belief.told or hand.owner == tale.state.out:
            continue
        show = Show(hand.owner, hands.faces(hand, hands.expected(counted, hand.owner)))
        entry = Entry(show, max(hand.t, _last_play_t(tale)), where=hands.middle(hand.cards), excused=True)
        written = (
            (at, old.action)
            for at, old, _ in tale.backwards(laid[0] if laid else 0)
            if isinstance(old.action, Show) and old.action.player == hand.owner
        )
        at, action = next(written, (tale.length, None))
        if action != show:
            tale = tale.rewritten(at, entry)
    return tale


def _asking(way: Way, t: float, *, tossed: bool = False, final: bool = False) -> Way:
    """Note the losers whose points no further view will settle."""
    belief, state, counted = way.belief, way.tale.state, _before_shows(way.tale)
    laid = {hand.owner: hand for hand in belief.hands}
    miscounted = any(len(hand.cards) > hands.expected(counted, player) for player, hand in laid.items())
    exact = belief.sizes_known and belief.sees_draws and not miscounted  # a card too few hints at more such slips
    missing = [player for player in state.uncounted if player not in laid]
    uncounted = [Uncounted(player, t, None, None) for player in missing if final or (tossed and len(missing) == 1)]
    for player, hand in laid.items():
        sure = player == state.out or hands.is_sure(hand, state, hands.expected(counted, player), exact=exact)
        if not sure and (final or hand.gone or hand.looks >= LOOKS):
            uncounted.append(Uncounted(player, t, state.leftover(player), hands.middle(hand.cards)))
    since = _last_play_t(way.tale)
    asked = tuple(loser._replace(t=since) for loser in uncounted if loser.player not in belief.told)
    return way.then(way.tale, belief._replace(uncounted=asked))


def closed(way: Way, t: float) -> Way:
    """No more of this round will be seen."""
    state, winner = way.tale.state, likely_winner(way)
    if not state.out and winner and evidence(way, None) > min(state.size(winner) - 1, 3):
        way = ended(way, winner)
    if not way.tale.state.out:
        return way
    return _asking(way.then(_shown(way), way.belief), t, final=True)
