"""Bots for the other editions. They do what the rules offer, and know of a card only what its `Symbol` says."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from scorekeeper import rules
from scorekeeper.actions import (
    Action,
    CallUno,
    Catch,
    Deal,
    Draw,
    NewRound,
    OwnAction,
    Pass,
    Play,
    Show,
    Starter,
    Swap,
    TakeBack,
)
from scorekeeper.faces import WILD, Face
from scorekeeper.marks import Symbol
from scorekeeper.setup import Setup
from simulator.card_game.bots import ALL_IN_ONE_REACH, FORGETS_UNO, TAKES_A_FOUL_BACK
from simulator.card_game.table import Table
from simulator.script import DARK_WILD, Gesture, as_read


class Card(NamedTuple):
    """As it is printed."""

    up: Face  # the side that is in play
    down: Face | None = None  # None: a back

    @property
    def face(self) -> Face:
        return as_read(self.up)

    def turned(self) -> "Card":
        return Card(self.down or self.up, self.up)


def full_deck(setup: Setup, rng: random.Random) -> list[Card]:
    """Four of each wild and two of each other face, with a third of each action where the deck is that large."""
    spec = setup.spec

    def copies(faces: list[Face]) -> list[Face]:
        usual = [face for face in faces for _ in range(4 if face.is_wild else 2)]
        return [*usual, *(face for face in faces if face.colour and not face.is_number)][: spec.most_pieces]

    first = list(rules.apply(rules.begin(setup), NewRound()).faces_up)
    if not spec.is_two_sided:
        return [Card(face) for face in copies(first)]
    second = copies([DARK_WILD, *(face for face in spec.faces if face not in first and face != WILD)])
    rng.shuffle(second)
    return [Card(*sides) for sides in zip(copies(first), second, strict=True)]


class EditionBots:
    def __init__(self, setup: Setup, table: Table, rng: random.Random, fouls: float) -> None:
        self.state = rules.begin(setup)
        self._setup, self._table, self._rng, self._fouls = setup, table, rng, fouls
        self._deck = full_deck(setup, rng)
        self._dealer = rng.choice(setup.players)
        self._hands: dict[str, list[Card]] = {}
        self._stock: list[Card] = []  # each pile has its top card last
        self._discards: list[Card] = []

    def play_round(self) -> Iterator[Gesture]:
        yield from self._deal()
        while not self.state.scored and (player := self.state.to_act):
            if self.state.owed:
                yield from self._settle(player)
                continue
            yield from self._table.fidget(self._table.hands)
            if self.state.opened and self._chance(self._fouls):
                yield from self._foul(player)
            else:
                yield from self._turn(player)
        yield from self._score()

    def _do(self, action: Action) -> None:
        self.state = rules.apply(self.state, action)
        self._table.note(action)

    def _chance(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _legal(self) -> list[Action]:
        return list(rules.legal_actions(self.state))

    def _symbol(self, card: Card) -> Symbol:
        return self._setup.spec.symbol_named[card.face.symbol]

    def _playable(self, player: str, cards: list[Card]) -> list[Card]:
        if Play(player, None) not in self._legal():
            return []
        return [card for card in cards if rules.judge(self.state, Play(player, card.face)) is None]

    def _shown(self) -> Table:
        """The table, told what the hands and the draw pile now show."""
        for player in self.state.retired:
            self._stock[:0], self._hands[player] = self._hands[player], []
        table = self._table
        table.hands = {player: [card.up for card in hand] for player, hand in self._hands.items()}
        table.backs = {player: [card.down for card in hand] for player, hand in self._hands.items()}
        table.stock_shows = self._stock[-1].down
        return table

    def _deal(self) -> Iterator[Gesture]:
        players = self._setup.players
        dealer = self._dealer = players[(players.index(self._dealer) + 1) % len(players)]
        yield from self._table.clear(dealer)
        self._stock = self._rng.sample(self._deck, len(self._deck))
        self._do(NewRound())
        self._do(Deal(dealer))
        self._hands = {player: [self._stock.pop() for _ in range(self.state.size(player))] for player in players}
        yield from self._shown().deal(dealer)
        while Starter(None) in self._legal():
            if self.state.line:
                self._stock.insert(0, self._discards[0])
                yield from self._shown().lift(dealer)
            self._discards = [starter := self._stock.pop()]
            self._do(Starter(starter.face))
            yield from self._shown().lay(dealer, starter.up, unhurried=True)
        if self._symbol(self._discards[0]).turns_over:
            yield from self._turn_over(dealer)

    def _turn(self, player: str) -> Iterator[Gesture]:
        hand = self._hands[player]
        fitting = self._playable(player, hand)
        while not fitting and Draw(player) in self._legal():
            yield from self._draw(player, 1)
            fitting = self._playable(player, hand[-1:])
        if fitting:
            yield from self._play(player, min(fitting, key=lambda card: (card.face.is_wild, self._rng.random())))
        elif Pass(player) in self._legal():
            self._do(Pass(player))

    def _settle(self, player: str) -> Iterator[Gesture]:
        debt, colour = self.state.owed, self.state.colour
        assert debt
        if answers := self._playable(player, self._hands[player]):
            yield from self._play(player, min(answers, key=lambda card: self._symbol(card).draws))
            return
        yield from self._draw(player, self.state.draws_owed(player))
        while debt.to_colour and player in self.state.playing and self._hands[player][-1].face.colour != colour:
            if self.state.over or rules.judge(self.state, Draw(player)):
                return
            yield from self._draw(player, 1)

    def _play(self, player: str, card: Card, *, foul: bool = False) -> Iterator[Gesture]:
        hand, symbol = self._hands[player], self._symbol(card)
        hand.remove(card)
        namer = self.state.after(player) if symbol.next_names_colour else player
        colours = Counter(held.face.colour for held in self._hands[namer] if held.face.colour)
        named = colours.most_common(1)[0][0] if colours else self._rng.choice(self.state.colours_up)
        self._do(Play(player, card.face, named if card.face.is_wild else None))
        shed = [held for held in hand if held.face.colour == card.face.colour] if symbol.sheds else []
        if shed:
            hand[:] = [held for held in hand if held not in shed]
            self._do(next(it for it in self._own_actions() if getattr(it, "count", 0) == len(shed)))
        self._discards += [*shed, card]
        self._move_hands()
        catch = next((it for it in self._legal() if isinstance(it, Catch) and it.caught == player), None)
        forgets = not (foul or self.state.owed or symbol.turns_over) and self._chance(FORGETS_UNO)
        if len(hand) == 1 and not (catch and forgets):
            self._do(CallUno(player))
        beneath = [held.up for held in shed]
        yield from self._shown().lay(player, card.up, beneath=beneath, unhurried=foul or not hand or symbol.turns_over)
        if symbol.turns_over:
            yield from self._turn_over(player)
        elif catch and forgets:
            self._do(catch)

    def _own_actions(self) -> list[OwnAction]:
        return [action for action in self._legal() if isinstance(action, OwnAction)]

    def _move_hands(self) -> None:
        """After a card that moves whole hands. Nobody knows who holds which cards, so only the sizes must follow."""
        if swaps := [action for action in self._legal() if isinstance(action, Swap)]:
            self._do(min(swaps, key=lambda swap: self.state.size(swap.other)))
        moved = [name for name in self.state.playing if len(self._hands[name]) != self.state.size(name)]
        pool = [card for name in moved for card in self._hands[name]]
        for name in moved:
            self._hands[name][:] = [pool.pop() for _ in range(self.state.size(name))]

    def _turn_over(self, player: str) -> Iterator[Gesture]:
        """The discards, then the draw pile and every hand. The card that was laid first comes to the top."""
        self._discards = [card.turned() for card in reversed(self._discards)]
        for action in self._own_actions():
            self._do(replace(action, face=self._discards[-1].face))  # type: ignore[call-arg]
        yield from self._table.turn_discards_over(player, [card.up for card in self._discards])
        for cards in (self._stock, *self._hands.values()):
            cards[:] = [card.turned() for card in reversed(cards)]
        yield from self._shown().turn_stock_over(player)

    def _draw(self, player: str, count: int) -> Iterator[Gesture]:
        reaches = [count] if self._table.messy(ALL_IN_ONE_REACH) else [1] * count
        for done, taken in enumerate(reaches, 1):
            if len(self._stock) <= taken + 1:
                yield from self._reshuffle(taken)
            self._hands[player] += [self._stock.pop() for _ in range(taken)]
            self._do(Draw(player, taken))
            yield from self._shown().draw(player, hurried=done < len(reaches))

    def _reshuffle(self, needed: int) -> Iterator[Gesture]:
        """Where the discards are too few as well, the table opens a second pack."""
        self._stock += self._discards[:-1]
        del self._discards[:-1]
        if len(self._stock) <= needed + 1:
            is_turned = not all(card.face in self.state.faces_up for card in self._deck)
            self._stock += [card.turned() if is_turned else card for card in self._deck]
        self._rng.shuffle(self._stock)
        yield from self._shown().reshuffle(self._dealer)

    def _foul(self, player: str) -> Iterator[Gesture]:
        """A number that doesn't match, or one that does from somebody whose turn it is not."""
        state, out_of_turn = self.state, self._chance(0.5)
        offenders = [name for name in state.playing if (name != player) == out_of_turn and state.size(name) > 2]
        plays = [
            (name, card)
            for name in offenders
            for card in self._hands[name]
            if card.face.symbol in tuple("12345689")  # a 0 or a 7 may move whole hands
            and card.face != state.top
            and state.matches(card.face) == out_of_turn
        ]
        if not plays:
            return
        offender, card = self._rng.choice(plays)
        yield from self._play(offender, card, foul=True)
        if self._chance(TAKES_A_FOUL_BACK):
            self._hands[offender].append(self._discards.pop())
            self._do(TakeBack(offender))
            yield from self._shown().lift(offender)

    def _score(self) -> Iterator[Gesture]:
        yield from self._shown().put_away_held()
        losers = self._rng.sample(self.state.uncounted, len(self.state.uncounted))
        for player in losers:
            hand = self._hands[player]
            self._do(Show(player, tuple(card.face for card in hand)))
            faces = [card.up for card in hand]
            yield from self._table.show(player, faces, self.state.out or player, last=player == losers[-1])
        if not self._setup.counts_hands:  # nothing else shows that the round is over
            yield from self._table.clear(self._dealer)
