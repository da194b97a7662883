"""A round under way: what became of the top of the pile, and what each reach did."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.actions import Play
from scorekeeper.faces import Face
from scorekeeper.referee.cards import turns
from scorekeeper.referee.cards.arms import actor_costs, aim, with_seat_learnt
from scorekeeper.referee.cards.belief import Belief, Way, last_laid
from scorekeeper.referee.cards.card import MISREAD, Card
from scorekeeper.referee.cards.piles import Sight, with_top
from scorekeeper.referee.cards.takebacks import last_foul, taken_back, uncovered
from scorekeeper.referee.tale import Tale
from scorekeeper.rules.cards import may_start
from scorekeeper.views import Piece, Point, Reach

PILE_MEMORY = 4
LEGIBLE = 0.7
WAITING = 8  # reaches that may wait for a sight of the pile
FRONTIER = 8  # ways that are carried from one reach to the next
UNLIKELY_DRAW = 1.0  # by which a reach may fit a draw worse than nothing at all
AT_THE_PILE = 1.0
LIKELY_ARM = 2.0
POSSIBLE_ARM = 5.0

TIDIED = 2.0  # the top card has only moved
UNTOUCHED = 6.0  # the pile changed, though nothing was seen to move there
SAME_POSE = 1.5  # a card lands exactly on the one before
SAME_FACE = 1.0
LIKE_A_TAKE_BACK = 2.5  # a player goes again, with the very face that their last card covered
OLD_CARD = 4.0  # a new card looks and lies just like one beneath it
UNEXPLAINED = 1.0  # a card shows in the pile that no play accounts for
OVERLOOKED = 6.5  # and it is clearly a face that has not been played of late
RECENT = 16  # entries
NO_REACH = 4.5
UNSEEN_FACE = 1.5
COUNT_TOO_LOW = 3.0
OUT_BY_A_LOW_COUNT = 1.0  # the count is only the least that the hand holds
HANDED_BACK = 2.0  # by another than the offender
SWAPPED = 2.5  # a foul is taken back and another card played, with no view between


class Progress(NamedTuple):
    way: Way
    landed: bool  # the card that is now on top has been played


def play_on(way: Way, sight: Sight) -> Iterator[Way]:
    reaches = (*way.belief.waiting, *sight.view.reaches)[-WAITING:]
    for top, cost in sight.tops():
        if way.score + cost > sight.ceiling:
            continue
        start = _reread_beneath(way, sight, top)
        belief = with_top(start.belief, top)._replace(peeping=frozenset(map(_legible, sight.pile)))
        strangers = [piece for piece in sight.pile if piece is not top and _is_stranger(start.belief, piece)]
        yield from _with_top(start.then(start.tale, belief, cost), sight, top, strangers, reaches)
    yield from wait(way, sight)


def wait(way: Way, sight: Sight) -> Iterator[Way]:
    """The top card was missed, is hidden or is gone. Its reaches wait, unless it will never be seen again."""
    belief = way.belief
    reaches = (*belief.waiting, *sight.view.reaches)[-WAITING:]
    state = way.tale.state
    starter_may_go = not state.opened and state.top is not None and not may_start(state, state.top)
    belief = belief._replace(absence=sight.absence(belief, expects_a_play=not starter_may_go))
    if sight.buried:
        yield from _reached(way.then(way.tale, belief._replace(waiting=())), sight, belief.waiting, None, blind=True)
    else:
        waiting = () if way.belief.cleared and not state.opened else reaches
        yield way.then(way.tale, belief._replace(waiting=waiting), 0.0 if belief.cleared else sight.unseen_top)


def _legible(piece: Piece) -> Face | None:
    return next((face for face, odds in piece.odds.items() if odds >= LEGIBLE), None)


def _is_stranger(belief: Belief, piece: Piece) -> bool:
    """Whether a covered card is new to the pile. Scraps of old ones are misread and misplaced all the time."""
    return _legible(piece) not in {None, *belief.peeping} and not any(old.lies_as(piece) for old in belief.pile)


def _with_top(way: Way, sight: Sight, top: Piece, strangers: list[Piece], reaches: Sequence[Reach]) -> Iterator[Way]:
    pile, view = way.belief.pile, sight.view
    card = Card.seen(top, view.t)
    in_place = not pile or pile[-1].lies_as(top)
    untouched = 0.0 if sight.touched else UNTOUCHED

    for same in _same_card(way, top, card):
        cost = UNEXPLAINED * bool(strangers and pile) if in_place else TIDIED
        yield from _reached(same.then(same.tale, same.belief, cost), sight, reaches, None, tidied=not in_place)

    still_there = bool(pile) and any(pile[-1].lies_as(piece) and piece.face == pile[-1].face for piece in sight.pile)
    if len(pile) > 1 and not still_there and pile[-2].could_be(top) and (undone := taken_back(way, view.t)):
        cost = untouched + card.cost(undone.tale.state.top) + TIDIED * (not pile[-2].lies_as(top))
        if offender := last_foul(way.tale):
            cost += min(_arm_of(offender, way, reaches, sight), HANDED_BACK)
        belief = undone.belief._replace(pile=(*pile[:-2], pile[-2].seen_again(top)))
        yield from _reached(undone.then(undone.tale, belief, cost), sight, reaches, None, tidied=True)

    if reaches and not still_there and pile and not pile[-1].could_be(top) and (undone := uncovered(way, card)):
        cost = untouched - UNSEEN_FACE  # it has been seen after all
        yield from _reached(undone.then(undone.tale, undone.belief, cost), sight, reaches, None, tidied=True)

    seen_before = any(old.lies_as(top) and old.face == card.face for old in (pile if top.covered else pile[:-1]))
    cost = untouched + SAME_POSE * in_place * (1 if pile and pile[-1].could_be(top) else 0.3) + OLD_CARD * seen_before
    if way.score + cost < sight.ceiling and (
        reaches or not (in_place and pile and pile[-1].cost(card.face) < MISREAD / 2)
    ):
        beneath = [Card.seen(piece, view.t) for piece in strangers]
        yield from _reached(way.then(way.tale, way.belief, cost), sight, reaches, card, beneath)
        if not still_there and (offender := last_foul(way.tale)) and (undone := taken_back(way, view.t)):
            cost += SWAPPED + _arm_of(offender, way, reaches, sight)
            swapped = undone.then(undone.tale, undone.belief._replace(pile=pile[:-1]), cost)
            yield from _reached(swapped, sight, reaches, card, beneath, tidied=True)


def _same_card(way: Way, top: Piece, fresh: Card) -> Iterator[Way]:
    """The top card is the one that was there. A new reading may put its face right."""
    belief, face = way.belief, way.tale.state.top
    if not belief.pile:
        yield way.then(way.tale, belief._replace(pile=(fresh,)), fresh.cost(face) if face else 0.0)
        return
    old = belief.pile[-1]
    if not old.lies_as(top) and not old.could_be(top):
        return
    card = old.seen_again(top)
    belief = belief._replace(pile=(*belief.pile[:-1], card))
    moved = 0.0 if old.lies_as(top) and old.could_be(top) else min(fresh.cost(old.face), fresh.cost(face)) / 2
    yield way.then(way.tale, belief, card.cost(face) - old.cost(face) + moved)
    laid = last_laid(way.tale)
    if card.face and card.face != face and not card.told and laid and laid[0] == way.tale.length - 1:
        yield way.then(way.tale.refaced(laid[0], card.face), belief, card.cost(card.face) - old.cost(face) + moved)


def _reread_beneath(way: Way, sight: Sight, top: Piece) -> Way:
    """A card that has just been covered may still show a corner, and settle what it was."""
    pile, face = way.belief.pile, way.tale.state.top
    if not pile or pile[-1].lies_as(top):
        return way
    corner = next((piece for piece in sight.pile if piece.face and pile[-1].lies_as(piece)), None)
    if corner is None or not pile[-1].could_be(corner):
        return way
    card = pile[-1].seen_again(corner)
    return way.then(way.tale, way.belief._replace(pile=(*pile[:-1], card)), card.cost(face) - pile[-1].cost(face))


def _arm_of(player: str, way: Way, reaches: Sequence[Reach], sight: Sight) -> float:
    """The cost of one of these reaches having been `player`'s."""
    index = way.tale.setup.players.index(player)
    return min([NO_REACH, *(actor_costs(way.belief, reach, sight.view)[index] for reach in reaches)])


def _reached(
    way: Way,
    sight: Sight,
    reaches: Sequence[Reach],
    card: Card | None,
    beneath: Sequence[Card] = (),
    *,
    tidied: bool = False,
    blind: bool = False,
) -> Iterator[Way]:
    """Give each reach a meaning. With a `card`, one of them laid it, and those before may have laid others."""
    if way.score > sight.ceiling:
        return
    view = sight.view
    frontier = [Progress(way, landed=card is None and not blind)]
    if card:
        unused = min((aim(way.belief, reach, view).idle for reach in reaches), default=0.0) / 2
        frontier += [Progress(laid, True) for laid in _laid(way, None, card, sight, NO_REACH + unused)]
    tidier = min(reaches, key=lambda reach: aim(way.belief, reach, view).play, default=None) if tidied else None
    several_laid = sum(aim(way.belief, reach, view).play < AT_THE_PILE for reach in reaches) > 1
    for index, reach in enumerate(reaches):
        costs = aim(way.belief, reach, view)
        idle = min(costs.idle, costs.play) if reach is tidier else costs.idle
        following: list[Progress] = []
        for before, landed in frontier:
            following.append(Progress(before.then(before.tale, before.belief, idle), landed))
            last_chance = not landed and not blind and index == len(reaches) - 1
            if costs.draw < idle + UNLIKELY_DRAW and not last_chance:
                following += [Progress(drawn, landed) for drawn in drawn_by(before, reach, sight, costs.draw)]
            if not landed and card:
                cost = costs.play + _overlooked(before, beneath) * several_laid
                following += [Progress(laid, True) for laid in _laid(before, reach, card, sight, cost)]
            if not landed and costs.play < idle and (blind or index < len(reaches) - 1):
                following += [Progress(laid, False) for laid in _covered(before, reach, beneath, sight, costs.play)]
        frontier = _likeliest([item for item in following if item.way.score < sight.ceiling])
    yield from (way for way, landed in frontier if landed or blind)


def _likeliest(progress: list[Progress]) -> list[Progress]:
    progress.sort(key=lambda item: item.way.score)
    kept: list[Progress] = []
    for landed in (False, True):
        kept += [item for item in progress if item.landed == landed][:FRONTIER]
    return kept


def drawn_by(way: Way, reach: Reach, sight: Sight, cost: float) -> Iterator[Way]:
    for player, start in _suspects(way, reach, sight, cost):
        yield from turns.draws(start, player, sight.view.t, sight.ceiling)


def _suspects(way: Way, reach: Reach | None, sight: Sight, cost: float) -> Iterator[tuple[str, Way]]:
    """Those whose arm it may have been, and those who may act whatever the arm."""
    state, view, room = way.tale.state, sight.view, sight.ceiling - way.score - cost
    if room < 0:
        return
    plausible = POSSIBLE_ARM if state.turn is None or not way.belief.sees_draws else LIKELY_ARM
    due = {state.to_act, state.turn, state.after(state.turn) if state.turn and state.drew else None}
    seats = actor_costs(way.belief, reach, view) if reach else None
    for index, player in enumerate(state.setup.players):
        if reach is None or seats is None:
            if player in due or state.turn is None:
                yield player, way.then(way.tale, way.belief, cost)
        elif seats[index] < (room if player in due else min(room, plausible)):
            yield player, way.then(way.tale, with_seat_learnt(way.belief, index, reach, view), cost + seats[index])


def _laid(way: Way, reach: Reach | None, card: Card, sight: Sight, cost: float) -> Iterator[Way]:
    state, under = way.tale.state, [old.face for old in way.belief.pile[-2:-1]]
    way = way.then(way.tale, way.belief._replace(pile=(*way.belief.pile, card)[-PILE_MEMORY:], spare=0))
    faces = [face for face in card.costs if face and card.cost(face) < MISREAD]
    # An unread face is always fair. It stands for every reading that the reader did not offer.
    unread = [None] if card.face is None or not any(map(state.matches, faces)) or card.cost(None) < 4 else []
    for player, start in _suspects(way, reach, sight, cost):
        for face in (*faces, *unread):
            price = card.cost(face) + SAME_FACE * (face is not None and face == state.top)
            price += LIKE_A_TAKE_BACK * (face is not None and face in under and player == state.played_by)
            if start.score + price < sight.ceiling:
                yield from _played(start.then(start.tale, start.belief, price), player, face, card.center, sight)


def _covered(way: Way, reach: Reach, beneath: Iterable[Card], sight: Sight, cost: float) -> Iterator[Way]:
    """A play that the next one covered before any view showed it."""
    for card in beneath:
        if card not in way.belief.pile:
            yield from _laid(way, reach, card, sight, cost + UNEXPLAINED / 2)
    for player, start in _suspects(way, reach, sight, cost + UNSEEN_FACE):
        yield from _played(start, player, None, None, sight)


def _overlooked(way: Way, beneath: Iterable[Card]) -> float:
    """The cost of the cards that are new under the top one, and that no play accounts for."""
    unused = [card for card in beneath if card not in way.belief.pile]
    if not unused:
        return 0.0
    recent = {getattr(entry.action, "face", None) for entry in way.tale.since(way.tale.length - RECENT)}
    return max(UNEXPLAINED if card.face in recent else OVERLOOKED for card in unused)


def _played(way: Way, player: str, face: Face | None, where: Point | None, sight: Sight) -> Iterator[Way]:
    """A count of one card may be too low, above all where draws go unseen, so the round need not end."""
    if way.tale.state.out:
        return
    for laid in turns.plays(way, player, face, sight.view.t, where, sight.ceiling):
        if laid.tale.state.out:
            yield laid.then(laid.tale, laid.belief, 0.0 if way.belief.sees_draws else OUT_BY_A_LOW_COUNT)
            yield laid.then(held_one_more(laid.tale), laid.belief, COUNT_TOO_LOW if way.belief.sees_draws else 0.0)
        else:
            yield laid


def held_one_more(tale: Tale) -> Tale:
    """Up to its last play, which did not empty the hand after all."""
    laid = last_laid(tale)
    if laid is None or not isinstance(play := laid[1].action, Play):
        return tale
    return turns.with_extra_card(tale.until(laid[0]), play.player, laid[1].t).then(laid[1])
