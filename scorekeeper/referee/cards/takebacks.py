"""A card that leaves the pile again."""

from collections.abc import Iterator

from scorekeeper.actions import Entry, Play, TakeBack
from scorekeeper.referee.cards.belief import Way, last_laid
from scorekeeper.referee.cards.card import Card
from scorekeeper.referee.cards.piles import Sight, with_top
from scorekeeper.referee.tale import Tale

TAKE_BACK = 0.5
SECOND_THOUGHTS = 7.5  # a fair play is taken back


def last_foul(tale: Tale) -> str | None:
    """Who fouled with the top card."""
    for _, entry, foul in tale.backwards():
        if isinstance(entry.action, Play | TakeBack):
            return foul.player if foul else None
    return None


def taken_back(way: Way, t: float) -> Way | None:
    if offender := last_foul(way.tale):
        return way.then(way.tale.then(Entry(TakeBack(offender), t)), way.belief, TAKE_BACK)
    laid = last_laid(way.tale)
    if laid is None or not isinstance(laid[1].action, Play) or laid[1].t != way.belief.pile[-1].t:
        return None
    return way.then(way.tale.until(laid[0]), way.belief, SECOND_THOUGHTS)


def uncovered(way: Way, card: Card) -> Way | None:
    """The top card is taken back from one that no view showed, and which now tells that it was a foul."""
    laid = last_laid(way.tale)
    under = laid and last_laid(way.tale.until(laid[0]))
    if not under or not card.face or not isinstance(play := under[1].action, Play) or play.face or under[1].where:
        return None
    tale = way.tale.refaced(under[0], card.face)
    if (offender := last_foul(tale)) is None:
        return None
    belief = way.belief._replace(pile=(*way.belief.pile[:-1], card))
    return way.then(tale.then(Entry(TakeBack(offender), card.t)), belief, TAKE_BACK)


def put_back(way: Way, sight: Sight) -> Iterator[Way]:
    """The card that ended the round is taken back."""
    pile = way.belief.pile
    for top, cost in sight.tops():
        if len(pile) > 1 and pile[-2].could_be(top) and (undone := taken_back(way, sight.view.t)):
            yield undone.then(undone.tale, with_top(undone.belief, top)._replace(pile=pile[:-1]), cost)
