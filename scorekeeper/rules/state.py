"""Where a game stands. A state is a plain tuple, because the referees make and compare thousands for each view."""

from typing import Any, Literal, NamedTuple

from scorekeeper.actions import Faces
from scorekeeper.faces import Face
from scorekeeper.rules.scoring import Ledger, Round, points
from scorekeeper.setup import Setup

Cause = Literal["turn", "penalty", "uno", "dare", "failed-dare", "challenge"]

NOBODY: frozenset[str] = frozenset()


class Debt(NamedTuple):
    """What a player must do before play goes on. With dice every debt ends in a re-roll, even at 0 draws."""

    player: str
    draws: int  # still to be drawn
    cause: Cause
    begun: bool = False  # part of it has been drawn
    waived: bool = False  # a foul has been called over it, so it may be paid late or never
    to_colour: bool = False  # cards are drawn until a colour comes, so `draws` is only the least


class BeforeEffect(NamedTuple):
    """The table with the top card laid but not yet in effect. Kept while another card may still take its place."""

    hands: tuple[Faces, ...]
    direction: int
    debts: tuple[Debt, ...]


class State(NamedTuple):
    setup: Setup
    ledger: Ledger  # the rounds before this one, and every adjustment
    hands: tuple[Faces, ...]  # in the order of `setup.players`; a hidden card is None
    counts: tuple[int | None, ...]  # leftovers that have been shown or counted
    line: Faces = ()  # dice from back to front, or the top card alone
    colour: str | None = None  # named for the wild face on top
    turn: str | None = None  # who has the turn once all debts are paid; None: whoever acts
    drew: bool = False  # `turn` has drawn or re-rolled, and may now play or pass
    debts: tuple[Debt, ...] = ()
    opened: bool = False  # the set-up is over
    out: str | None = None  # who ended the round
    called: frozenset[str] = NOBODY  # who has called UNO
    exposed: frozenset[str] = NOBODY  # who can be caught
    direction: int = 1  # cards: 1 is clockwise, -1 anticlockwise
    dealer: str | None = None  # cards
    played_by: str | None = None  # cards: who laid the top one
    drawer: str | None = None  # cards: who drew, if that was the last thing to happen
    unrolled: frozenset[str] = NOBODY  # dice: who has yet to make the set-up roll
    guessed: tuple[tuple[str, Face], ...] = ()  # dice that were struck from a hand on a guess, and may still be there
    warned: str | None = None  # whose foul has just been called, and is not called again as it goes on
    rewinds: tuple[tuple[str, "State"], ...] = ()  # the state before each recent foul, and whose foul it was
    order: tuple[str, ...] = ()  # who is at the table, clockwise, once that is not `setup.players`
    before_effect: BeforeEffect | None = None  # cards, under `jump-in` or `multiples`
    swap: tuple[str, tuple[int, ...]] | None = None  # cards: who swapped with somebody unnamed, and each size before
    lost_count: bool = False  # cards: a swap was never named, so no hand's size is known for the rest of the round
    holding: frozenset[str] = NOBODY  # who has shown a face or counted some points, and so did not go out
    out_by_counts: bool = False  # no play says who is `out`: it follows from the counts, and a later one may change it
    draws_on: bool = False  # cards: `drawer` is drawing until a colour comes, and may not have finished
    retired: frozenset[str] = NOBODY  # cards: who has dropped out of the round while others play on
    places: tuple[tuple[str, int], ...] = ()  # under `play-on`: who has gone out, in order, and what each scored
    own: Any = None  # what else the game keeps for the round, as a hashable value that only its own rules read

    @property
    def present(self) -> tuple[str, ...]:
        return self.order or self.setup.players

    @property
    def playing(self) -> tuple[str, ...]:
        """Those at the table who are still in the round."""
        return tuple(player for player in self.present if player not in self.retired) if self.retired else self.present

    @property
    def sizes_known(self) -> bool:
        return self.swap is None and not self.lost_count

    def hand(self, player: str) -> Faces:
        return self.hands[self.setup.players.index(player)]

    def size(self, player: str) -> int:
        return len(self.hand(player))

    def after(self, player: str, steps: int = 1) -> str:
        """Who sits `steps` on from `player` in the direction of play."""
        players = self.order or self.setup.players
        if player not in players:  # one who has left is passed over, from the place that they began in
            players = tuple(name for name in self.setup.players if name == player or name in players)
        if self.retired:
            players = tuple(name for name in players if name == player or name not in self.retired)
        return players[(players.index(player) + steps * self.direction) % len(players)]

    @property
    def top(self) -> Face | None:
        """The face to match, if it is known."""
        return self.line[-1] if self.line else None

    @property
    def faces_up(self) -> tuple[Face, ...]:
        """The faces that can be in play now."""
        spec = self.setup.spec
        return spec.faces_up(self) if spec.faces_up else spec.faces

    @property
    def colours_up(self) -> tuple[str, ...]:
        """The colours that a wild face may name now."""
        return tuple(dict.fromkeys(face.colour for face in self.faces_up if face.colour))

    @property
    def colour_to_match(self) -> str | None:
        top = self.top
        return top and (top.colour or self.colour)

    def matches(self, face: Face | None) -> bool:
        """Whether `face` may be played now. What nobody saw is given the benefit of the doubt."""
        top = self.top
        if face is None or top is None or face.colour is None or face.symbol == top.symbol:
            return True
        return (top.colour or self.colour) in (None, face.colour)

    @property
    def owed(self) -> Debt | None:
        """The debt that play is waiting for."""
        for debt in self.debts:
            if not debt.waived:
                return debt
        return None

    @property
    def dared(self) -> str | None:
        """Who has yet to choose between the cards and a dare."""
        debt = self.owed
        return debt.player if debt and debt.cause == "dare" and not debt.begun else None

    def debt(self, player: str) -> Debt | None:
        for debt in self.debts:
            if debt.player == player and not debt.waived:
                return debt
        return None

    def draws_due(self, player: str) -> int:
        """How many `player` has still to draw. A line of dice gives all but its last."""
        due = sum(debt.draws for debt in self.debts if debt.player == player and not debt.waived)
        return min(due, max(len(self.line) - 1, 0)) if self.setup.spec.piece == "die" else due

    def draws_owed(self, player: str) -> int:
        """As `draws_due`, less a dare that waits behind another debt and may yet be done instead."""
        waiting = [debt for debt in self.debts if debt.player == player and not debt.waived][1:]
        return self.draws_due(player) - sum(debt.draws for debt in waiting if debt.cause == "dare" and not debt.begun)

    @property
    def to_act(self) -> str | None:
        """Whom the table is waiting for."""
        debt = self.owed
        return debt.player if debt else self.turn

    @property
    def next_to_act(self) -> str | None:
        """As `to_act`, but a player who has re-rolled and has no match has nothing left to do."""
        player = self.to_act
        if player and self.drew and not self.owed and not any(map(self.matches, self.hand(player))):
            return self.after(player)
        return player

    def may_begin(self, player: str) -> bool:
        """Whether `player` may begin a turn, debts aside. One who has drawn is taken to pass when the next acts."""
        if self.turn is None:
            return True
        return player == (self.after(self.turn) if self.drew else self.turn)

    def may_play(self, player: str) -> bool:
        return player == self.turn or self.may_begin(player)

    def leftover(self, player: str) -> int:
        """The points that `player` is left with. Who went out has none, whatever is on record for them."""
        if player == self.out:
            return 0
        count = self.counts[self.setup.players.index(player)]
        return sum(points(face, self.setup) for face in self.hand(player)) if count is None else count

    @property
    def losers(self) -> tuple[str, ...]:
        """Who is left with a hand. This round's score is made of those hands, less that of the winner's partner."""
        rows = zip(self.setup.players, self.hands, self.counts, strict=True)
        return tuple(player for player, hand, count in rows if player != self.out and (hand or count is not None))

    @property
    def to_count(self) -> tuple[str, ...]:
        """The losers whose hands are counted: not a partner of the winner, nor one who has dropped out."""
        winners = self.setup.team(self.out) if self.out else ()
        return tuple(player for player in self.losers if player not in winners and player not in self.retired)

    @property
    def uncounted(self) -> tuple[str, ...]:
        """The losers whose leftovers are not yet known in full."""
        if self.out is None or not self.setup.counts_hands:
            return ()
        winners = self.setup.team(self.out)
        rows = zip(self.setup.players, self.hands, self.counts, strict=True)
        return tuple(player for player, hand, count in rows if count is None and None in hand and player not in winners)

    @property
    def result(self) -> Round | None:
        """This round's score as the hands now lie, once somebody is out."""
        if self.out is None:
            return None
        if self.places:
            return Round.placed(self.setup, self.places)
        return Round.scored(self.setup, self.out, tuple(map(self.leftover, self.setup.players)))

    @property
    def scored(self) -> bool:
        """The round has ended, and nothing that could change its score is awaited."""
        return self.out is not None and not self.uncounted and (not self.owed or not self.setup.counts_hands)

    @property
    def rounds_ended(self) -> int:
        return self.ledger.played + (self.out is not None)

    @property
    def standing(self) -> Ledger:
        result = self.result
        return self.ledger.with_round(self.setup, result, self.order) if result else self.ledger

    @property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(result for result, _ in self.standing.history())

    @property
    def totals(self) -> dict[str, int]:
        return dict(zip(self.setup.players, self.standing.totals, strict=True))

    @property
    def winner(self) -> str | None:
        """Who has won the game. Where an uncounted hand could change that, it waits for the count."""
        if (self.setup.scoring == "lowest" or self.setup.rounds) and self.uncounted:
            return self.ledger.winner
        return self.standing.winner

    @property
    def over(self) -> bool:
        """The game has ended, and nothing that could change the result is awaited."""
        return self.ledger.over or (self.scored and self.winner is not None)
