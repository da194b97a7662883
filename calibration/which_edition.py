"""Tells from the cards on the table which edition is being played."""

import math
from collections.abc import Collection
from dataclasses import replace

from calibration.eye import TableEye
from models.specs import EDITIONS, OTHER_EDITIONS, PLAIN_CARDS
from scorekeeper import seats
from scorekeeper.faces import COLOURS, Face, GameKind
from scorekeeper.spec import SPECS, GameSpec
from scorekeeper.views import Piece, View
from vision.types import Image

PLAIN = SPECS[PLAIN_CARDS.game]
SURE = 0.97  # the reader's odds from which a face counts

# Evidence is counted in points. Each face counts once, as a single card may be misread again and again.
TELLING = 2  # for a new colour or a new sum to draw, and against for a face that the edition lacks
MOST_FOR_PICTOGRAMS = 2  # at 1 each, because those of a themed deck could pass for them
PROOF = 4
ENOUGH_FACES = 24  # among so many different faces, an edition has all but surely shown its own
LEAST_BACKS = 4  # views with a back, for the cards to have only one side
MOST_LOOKS = 80  # each further look is a chance of a false alarm

SAME_PLACE, SAME_ANGLE = 0.15, 15  # card heights, and degrees


class EditionDetector:
    """For one round. Until it is sure, it reads each new card a second time, with the models of every edition."""

    def __init__(self, usual: GameKind = PLAIN.name) -> None:
        self._usual = SPECS[usual]
        self._eye: TableEye | None = None
        self._faces: set[Face] = set()
        self._read: list[Piece] = []  # in the last look
        self._looks = self._views = self._backs = 0

    def see(self, image: Image, view: View) -> View:
        """`view` is of `image`, and is given back with the second readings. Only uncovered cards count."""
        clear = [piece for piece in view.pieces if not piece.covered]
        if clear and not self.is_done:
            if not all(map(_is_sure, (_same(piece, self._read) for piece in clear))):
                self._eye = self._eye or TableEye(EDITIONS)
                self._read, self._looks = self._eye.glance(image), self._looks + 1
            cards = [card for card in self._read if not card.covered and _lies(card, view)]
            self._faces |= {card.face for card in cards if card.face and _is_sure(card)}
            self._views, self._backs = self._views + 1, self._backs + any(card.face_down for card in cards)
        return self.reread(view)

    def reread(self, view: View) -> View:
        """With the second reading of each card that lay there at the last look."""
        pieces = ((piece, _same(piece, self._read) or piece) for piece in view.pieces)
        return replace(view, pieces=tuple(replace(card, center=it.center, covered=it.covered) for it, card in pieces))

    @property
    def game(self) -> GameSpec:
        """The usual one, until the cards prove another or rule it out."""
        if found := edition_of(self._faces, has_backs=self._has_backs):
            return found
        return PLAIN if self._usual is PLAIN or self._evidence(self._usual) <= -PROOF else self._usual

    @property
    def likeliest(self) -> GameSpec:
        """For when no more cards will come: among only a few, one telling face is enough."""
        found = not self.is_done and edition_of(self._faces, has_backs=self._has_backs, needed=TELLING)
        return found or self.game

    @property
    def is_done(self) -> bool:
        """Whether no further card would change `game`."""
        if self.game is not PLAIN and self._evidence(self.game) >= PROOF:
            return True
        is_plain = all(self._evidence(game) <= -PROOF for game in OTHER_EDITIONS)
        return is_plain or len(self._faces) >= ENOUGH_FACES or self._looks >= MOST_LOOKS

    @property
    def has_signs_of_another(self) -> bool:
        """Whether some card speaks for another game than `game`, and the matter is still open."""
        game = self.game
        if game is not PLAIN and self._evidence(game) < 0:
            return not self.is_done
        return not self.is_done and any(self._evidence(other) > 0 for other in OTHER_EDITIONS if other is not game)

    @property
    def is_confirmed(self) -> bool:
        """Whether some card has spoken for `game`, against every other."""
        if self.game is not PLAIN:
            return self.is_done or self._evidence(self.game) > 0
        return self.is_done or all(self._evidence(game) < 0 for game in OTHER_EDITIONS)

    @property
    def _has_backs(self) -> bool:
        return self._backs >= LEAST_BACKS and 2 * self._backs > self._views

    def _evidence(self, game: GameSpec) -> int:
        return evidence(game, self._faces, has_backs=self._has_backs)


def evidence(game: GameSpec, faces: Collection[Face], *, has_backs: bool = False) -> int:
    """For `game`, and against plain UNO."""
    plain = PLAIN.readable_faces
    own = [face for face in faces if face in game.faces and face not in plain]
    lacking = sum(face in plain and face not in game.faces for face in faces)
    telling = sum(_tells(game, face) for face in own)
    points = TELLING * (telling - lacking) + min(len(own) - telling, MOST_FOR_PICTOGRAMS)
    return points - PROOF * (has_backs and game.is_two_sided)


def edition_of(faces: Collection[Face], *, has_backs: bool = False, needed: int = PROOF) -> GameSpec | None:
    """Some card must have one of UNO's colours, or else this may be plain UNO in other inks."""
    if not any(face.colour in COLOURS for face in faces):
        return None
    possible = (game for game in OTHER_EDITIONS if not (has_backs and game.is_two_sided))
    told = [game for game in possible if any(_tells(game, face) for face in faces)]
    best = max(told, key=lambda game: evidence(game, faces), default=None)
    return best if best and evidence(best, faces) >= needed else None


def as_cards_of(game: GameSpec, view: View) -> View:
    """With no face that `game` lacks."""

    def own(card: Piece) -> Piece:
        odds = {face: chance for face, chance in card.odds.items() if face in game.faces}
        return replace(
            card,
            odds=odds,
            face=card.face if card.face in odds else None,
            symbol=card.symbol if card.symbol in game.symbol_named else None,
            colour=card.colour if card.colour in game.colour_names else None,
        )

    return replace(view, pieces=tuple(map(own, view.pieces)), gripped=tuple(map(own, view.gripped)))


def _tells(game: GameSpec, face: Face) -> bool:
    if face not in game.faces or face in PLAIN.readable_faces:
        return False
    return face.colour not in (None, *COLOURS) or game.symbol_named[face.symbol].draws > 0


def _lies(card: Piece, view: View) -> bool:
    """The first reading may have missed it: plain UNO's models know no card with a dark rim."""
    return bool(_same(card, view.pieces)) or not any(box.holds(card.center) for box in view.hidden)


def _is_sure(card: Piece | None) -> bool:
    return card is not None and not card.covered and (card.face_down or card.confidence >= SURE)


def _same(piece: Piece, cards: Collection[Piece]) -> Piece | None:
    alike = (card for card in cards if seats.apart(card.angle, piece.angle, 180) < SAME_ANGLE)
    nearest = min(alike, key=lambda card: math.dist(card.center, piece.center), default=None)
    return nearest if nearest and math.dist(nearest.center, piece.center) < SAME_PLACE * piece.size else None
