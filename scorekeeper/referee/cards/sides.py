"""Cards with two sides: those that show the side which is down count as backs, and the piles get turned over."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from scorekeeper.actions import Entry, OwnAction, Play
from scorekeeper.faces import Face
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.referee.cards import arms, faces, piles
from scorekeeper.referee.cards.belief import CardHypothesis, last_laid, seat_of
from scorekeeper.referee.cards.piles import Observation
from scorekeeper.referee.explainer import Features
from scorekeeper.rules import State, begin
from scorekeeper.setup import Setup
from scorekeeper.spec import GameSpec
from scorekeeper.views import Reach, Track

OTHER_SEAT = 4.0  # the misfit from which an arm is surely not a seat's

Side = frozenset[Face]  # without the faces that both sides have


def with_backs(hyp: CardHypothesis, obs: Observation) -> Observation:
    """As it would be if cards had backs. The discards keep their faces, and the draw pile never has one."""
    log, belief = hyp.log, hyp.belief
    spec, state = log.setup.spec, log.state
    if not spec.is_two_sided:
        return obs
    is_dealing = belief.is_cleared or not state.line
    has_a_pile = bool(state.line) and not (state.out and belief.is_cleared)
    down = _down_at_first(spec) if is_dealing else side_down(log)

    def is_back(track: Track) -> bool:
        if has_a_pile and (piles.on_discards(belief, track) or (is_dealing and track.face == state.top)):
            return False
        return _is_of(down, track) or (piles.is_at_stock(belief, track) and not (is_dealing and track.piece.colour))

    return obs.with_backs(frozenset(track.id for track in obs.tracks.values() if is_back(track)))


def if_joined_late(hyp: CardHypothesis, obs: Observation) -> Iterator[Observation]:
    """With the other side up, as it may be when the camera first looks."""
    spec = hyp.log.setup.spec
    if spec.is_two_sided and not hyp.log.length:
        down = frozenset(face for face in spec.faces if face.colour) - _down_at_first(spec)
        yield obs.with_backs(frozenset(track.id for track in obs.tracks.values() if _is_of(down, track)))


def side_down(log: ActionLog) -> Side:
    """After a card that nobody saw, it is taken to be as it was before."""
    spec = log.setup.spec
    while not (down := _all_but(spec, log.state.faces_up)) and log.last:
        log = log.last[0]
    return down


def wrong_side(log: ActionLog, track: Track, *, as_starter: bool = False) -> float:
    """The reader's odds that `track` shows the side that is down."""
    spec = log.setup.spec
    if not spec.is_two_sided or (track.face == log.state.top and not as_starter):
        return 0.0
    return _share(_down_at_first(spec) if as_starter else side_down(log), track)


def turns_over(state: State) -> bool:
    """Whether the top card is one that has the piles turned over."""
    return state.top is not None and state.setup.spec.symbol_named[state.top.symbol].turns_over


def new_top(log: ActionLog) -> OwnAction | None:
    """The game's own action that names the card which the turning brings up, while one is awaited."""
    offered = log.legal if turns_over(log.state) else ()
    return next((action for action in offered if isinstance(action, OwnAction) and hasattr(action, "face")), None)


def turned(hyp: CardHypothesis, track: Track, t: float) -> Iterator[CardHypothesis]:
    """With the discards turned over, and `track` on top. If that was not due, the last card was not as it was read."""
    if not (action := new_top(hyp.log)):
        if not (found := wrong_side(hyp.log, track) > 0.5 and _with_a_turning_card(hyp)):
            return
        hyp, action = found
    belief, down = piles.with_top(hyp.belief, track, ()), frozenset[Face]()
    if turns_over(hyp.log.state):
        down = side_down(hyp.log)
    for face, features in faces.readings(hyp, track):
        if face not in down:
            top = Entry(replace(action, face=face), t, where=track.piece.center)  # type: ignore[call-arg]
            yield hyp.then(hyp.log.then(top), belief).pay(**features, side_down=_share(down, track))


def turning(hyp: CardHypothesis, reach: Reach | None, obs: Observation) -> Features:
    """Mostly the player of the card that asks for it turns the pile over."""
    player = hyp.log.state.played_by
    if reach is None or player is None:
        return {}
    misfit = hyp.belief.habits.misfits(obs.bearing(reach.origin))[seat_of(hyp.log, player)]
    return {"turned_by_another": min(misfit / OTHER_SEAT, 1)}


def turned_unseen(hyp: CardHypothesis, reach: Reach, obs: Observation) -> CardHypothesis | None:
    """With `reach` having turned the discards over, and no view of what came to the top."""
    belief = hyp.belief
    if belief.discards is None or any(map(obs.shows, belief.pile[-1:])) or not (action := new_top(hyp.log)):
        return None
    turned = hyp.then(hyp.log.then(Entry(action, obs.t)), belief._replace(pile=(), last_move=reach.t))
    return turned.pay(unseen_top=1, **turning(hyp, reach, obs), **arms.aiming(reach, belief.discards, belief.height))


def turned_after_the_end(hyp: CardHypothesis, obs: Observation) -> CardHypothesis:
    """A round's last card has the pile turned over too, and what that brings up is no card of a loser's."""
    belief, state = hyp.belief, hyp.log.state
    if not (turns_over(state) and belief.pile) or belief.pile[-1].face != state.top or obs.shows(belief.pile[-1]):
        return hyp
    new = sorted((it for it in obs.new if piles.on_discards(belief, it)), key=lambda it: not it.piece.covered)
    return hyp.with_belief(piles.with_top(belief, new[-1], new[:-1])) if new else hyp


def last_player(log: ActionLog) -> str | None:
    """Who played last, even if the pile has been turned over since."""
    laid = last_laid(log)
    return (log.until(laid[0]) if laid and isinstance(laid[1].action, OwnAction) else log).state.played_by


def _with_a_turning_card(hyp: CardHypothesis) -> tuple[CardHypothesis, OwnAction] | None:
    """In place of the last play. Its colour is the one that was read, or else the one that it had to match."""
    laid, belief = last_laid(hyp.log), hyp.belief
    if not laid or not isinstance(play := laid[1].action, Play) or belief.is_named:
        return None
    before, card = hyp.log.until(laid[0]), belief.pile[-1].piece if belief.pile else None
    colour = (card and card.colour) or before.state.colour_to_match
    symbols, down = hyp.log.setup.spec.symbol_named, side_down(before)
    turning = [face for face in hyp.log.setup.spec.faces if symbols[face.symbol].turns_over and face not in down]
    face = next((face for face in turning if face.colour == colour), None)
    named = before.then(replace(laid[1], action=replace(play, face=face or turning[0])))
    if not (action := new_top(named)):
        return None
    log = named if face else before.then(replace(laid[1], action=replace(play, face=None)))
    paid = hyp.then(log, belief._replace(turns_stock=True)).pay(misread_turning=play.face is not None)
    return paid, action


def _is_of(side: Side, track: Track) -> bool:
    """A card that can't be read may still show its colour."""
    colour = track.piece.colour
    return track.face in side if colour is None else any(face.colour == colour for face in side)


def _share(side: Side, track: Track) -> float:
    return sum(chance for face, chance in track.piece.odds.items() if face in side)


@cache
def _down_at_first(spec: GameSpec) -> Side:
    return _all_but(spec, begin(Setup(spec.name)).faces_up)


@cache
def _all_but(spec: GameSpec, up: tuple[Face, ...]) -> Side:
    return frozenset(spec.faces) - frozenset(up)
