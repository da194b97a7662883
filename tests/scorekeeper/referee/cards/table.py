"""A card table that tests move by hand, with a game watching it."""

from dataclasses import replace

from scorekeeper import seats
from scorekeeper.actions import Play
from scorekeeper.faces import Face
from scorekeeper.house_rules import HouseRules
from scorekeeper.session import Game
from scorekeeper.setup import Setup
from scorekeeper.views import Box, Piece, Reach, View

SIZE, HEIGHT = (1280, 720), 150
DISCARD, STOCK = (550, 360), (730, 360)
EVERYWHERE = (Box(0, 0, *SIZE),)
ROUND_THE_DISCARDS = (Box(400, 200, 640, 520),)
FOUR = ("north", "east", "south", "west")


def card(name, at, angle=0, odds=None, covered=False):
    face = Face.named(name)
    odds = {Face.named(other): chance for other, chance in odds.items()} if odds else {face: 0.995}
    sure = face if odds.get(face, 0) > 0.9 else None
    return Piece(at, HEIGHT, angle, odds, sure, sure and sure.symbol, face.colour, covered)


class Table:
    def __init__(self, starter="red-5", players=FOUR, *, stock=True, setup=None, live=False, game=None, **house):
        self.game = game or Game(setup or Setup("dare", players, players, HouseRules(**house)), watched=True, live=live)
        self.stock = [Piece(STOCK, HEIGHT, face_down=True)] if stock else []
        self.pile, self.loose, self.reaches, self.t = [], [], [], 0
        self.last_top, self.stirs = [], EVERYWHERE
        self.look()
        if starter:
            self.play(players[-1], starter)

    def reach(self, seat, tip):
        self.reaches.append(Reach(seats.edge_point(seats.bearing(seat), SIZE), tip, self.t + 1))

    def look(self, pile=None, hidden=(), blind=0, after=2):
        self.t += after + blind
        pieces = (*self.stock, *(self.pile[-1:] if pile is None else pile), *self.loose)
        stirred = self.stirs if self.reaches or pile or self.pile[-1:] != self.last_top else ()
        self.last_top = self.pile[-1:]
        self.view = View(pieces, SIZE, self.t, hidden, stirred, tuple(self.reaches), blind)
        self.reaches = []
        self.game.see(self.view)

    def lay(self, seat, name, odds=None):
        """With no view afterwards."""
        self.pile.append(card(name, DISCARD, 37 * len(self.pile) % 180, odds))
        self.reach(seat, DISCARD)

    def play(self, seat, name, odds=None):
        self.lay(seat, name, odds)
        self.look()

    def plays(self, text):
        """As in `north red-1, east draws`."""
        for seat, deed in map(str.split, text.split(",")):
            self.draw(seat) if deed == "draws" else self.play(seat, deed)

    def draw(self, seat):
        self.reach(seat, STOCK)
        self.look()

    def take_back(self, seat):
        self.pile.pop()
        self.reach(seat, DISCARD)
        self.look()

    def square_up(self, seat):
        self.pile[-1] = replace(self.pile[-1], angle=self.pile[-1].angle + 20)
        self.reach(seat, DISCARD)
        self.look()

    def spread(self, seat, names):
        x, y = seats.edge_point(seats.bearing(seat), SIZE)
        middle = (x + (640 - x) * 0.25, y + (360 - y) * 0.25)
        names = names.split()
        self.loose += [card(name, (middle[0] + 40 * (i - len(names) / 2), middle[1])) for i, name in enumerate(names)]
        self.reach(seat, middle)

    def show(self, seat, names):
        self.spread(seat, names)
        self.look()

    def toss(self, seat):
        self.pile.append(Piece(DISCARD, HEIGHT, 80, face_down=True))
        self.reach(seat, DISCARD)
        self.look()

    def gather(self, seat):
        self.pile, self.loose = [], []
        self.reach(seat, DISCARD)
        self.look()

    @property
    def played(self):
        plays = (entry.action for entry in self.game.log if isinstance(entry.action, Play))
        return ", ".join(f"{play.player} {play.face or '?'}" for play in plays)

    @property
    def fouls(self):
        return [(call.foul.player, call.foul.kind) for call in self.game.calls]

    @property
    def sizes(self):
        return [len(hand) for hand in self.game.state.hands]
