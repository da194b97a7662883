"""Every picture and view that leaves the capture loop, after the rule of privacy has been applied to it."""

import math
from collections.abc import Callable
from typing import NamedTuple

from calibration.camera.area import in_pixels
from calibration.live import Calibration, Picture
from scorekeeper.actions import Play
from scorekeeper.games import SPECS
from scorekeeper.session import Game
from scorekeeper.session.table_game import Seen
from scorekeeper.views import Box, View
from unoref.live.privacy import Inspection, Inspector, Leave, People
from vision.motion.grid import WHOLE_PICTURE
from vision.photos import decode_photo, encode_jpeg, shrunk
from vision.types import Frame, Image
from vision.watch import Sight, Snapshot

PREVIEW_SIDE = 800
PREVIEW_QUALITY = 72
EVIDENCE_SIDE = 1280
KEPT_SIDE = 960
LAID_WITH = 1.5  # card heights from the middle of a hand, or from the last card played


class _Live(NamedTuple):
    frame: Frame
    sight: Sight | None
    area: Box


class _Still(NamedTuple):
    view: View
    found: Inspection


class _Preview(NamedTuple):
    live: _Live
    leave: Leave
    jpeg: bytes
    part: Box


class Pictures:
    """Any thread may ask for a picture. `referee` gives the game whose referee knows the table as it lies, if any."""

    def __init__(self, calibration: Calibration, referee: Callable[[], Game | None], *, is_demo: bool) -> None:
        self._calibration, self._referee, self._is_demo = calibration, referee, is_demo
        self._inspector = Inspector()
        self._live: _Live | None = None
        self._t = 0.0  # of the newest frame, for which an earlier one may stand
        self._still: _Still | None = None
        self._inspected: tuple[_Live, Image, Inspection] | None = None
        self._previews: dict[bool, _Preview] = {}

    def has_cards(self) -> bool:
        return self._expects_cards() or (self._live is not None and self._inspector.sees_cards(self._t))

    def take_frame(self, frame: Frame, sight: Sight | None, area: Box) -> None:
        """`sight` has the people who were found in the `area` of this frame.

        The same `sight` again means that the picture has not changed, so all that was made from the last one stands.
        """
        self._t = frame.t
        if sight and self._live and sight is self._live.sight:
            return
        self._live = live = _Live(frame, sight, area)
        self._inspected, self._previews = None, {}  # they hold on to their frames
        self._inspector.look_for(self._calibration.game_being_read)
        if self._inspector.wants(frame.t):
            self._inspector.remember(_steadied(live), frame.t)

    def take_snapshot(self, snapshot: Snapshot) -> Seen:
        """For the game. Only the referee sees the view, and the picture is covered when it is drawn."""
        view, image = snapshot
        people = People(view.hidden, area=self._live.area if self._live else WHOLE_PICTURE)
        found = self._inspector.inspect(image, view.t, people, expects_cards=self._expects_cards(), is_view=True)
        if SPECS[self._calibration.game_being_read].open_hands:
            view = found.without_cards(view)
        self._still, jpeg = _Still(view, found), encode_jpeg(shrunk(image, EVIDENCE_SIDE))

        def draw(game: Game) -> bytes:
            leave = leave_of(game, view)
            return encode_jpeg(found.picture(decode_photo(jpeg), leave)) if found.hidden(leave).any() else jpeg

        return Seen(view, draw)

    def view(self) -> View | None:
        """The latest, with only what every player may see."""
        still = self._still
        return still and still.found.view(still.view, self._leave())

    def still(self, image: Image) -> Picture:
        """The latest snapshot, whose `image` this is. There must have been one."""
        assert self._still is not None
        return self._picture(image, self._still.found)

    def look(self) -> Picture:
        """The newest frame. There must have been one."""
        return self._picture(*self._inspect()[1:])

    def latest(self, side: int) -> tuple[float, Image] | None:
        if self._live is None:
            return None
        t, (_, image, found) = self._t, self._inspect()
        return t, found.picture(shrunk(image, side), self._leave())

    def blanked(self) -> Frame | None:
        """The newest frame, for a kept game."""
        if self._live is None or (view := self.view()) is None:
            return None
        t, (live, image, found) = self._t, self._inspect()
        changed = self._inspector.changed(image)
        return Frame(found.table_alone(shrunk(image, KEPT_SIDE), self._leave(), view, _people(live), changed), t)

    def preview(self, box: Box | None) -> tuple[bytes, Box] | None:
        """A JPEG of that part of the picture. Made only when a page asks, and once for all that do."""
        live, made = self._live, self._previews.get(box is None)
        if live is None:
            return None
        part, leave = box or WHOLE_PICTURE, self._leave()
        if made is None or made.live is not live or (made.part, made.leave) != (part, leave):
            live, image, found = self._inspect()
            side = min(round(PREVIEW_SIDE / (part.right - part.left)), EVIDENCE_SIDE)
            picture = found.picture(shrunk(image, side), leave)
            left, top, right, bottom = map(round, in_pixels(part, picture))
            jpeg = encode_jpeg(picture[top:bottom, left:right], PREVIEW_QUALITY)
            made = self._previews[box is None] = _Preview(live, leave, jpeg, part)
        return made.jpeg, made.part

    def _picture(self, image: Image, found: Inspection) -> Picture:
        leave = self._leave()
        return Picture(image, lambda view: found.view(view, leave), lambda: found.picture(image, leave))

    def _inspect(self) -> tuple[_Live, Image, Inspection]:
        live, inspected = self._live, self._inspected
        assert live is not None
        if inspected is None or inspected[0] is not live:
            image, people = _steadied(live), _people(live)
            found = self._inspector.inspect(image, live.frame.t, people, expects_cards=self._expects_cards())
            inspected = self._inspected = live, image, found
        return inspected

    def _expects_cards(self) -> bool:
        games = (self._calibration.game, self._calibration.game_being_read)
        return not all(SPECS[game].open_hands for game in games)

    def _leave(self) -> Leave:
        if self._calibration.busy and not self._is_demo:  # what is laid out is there to be seen
            return Leave(if_lying=None)
        game, still = self._referee(), self._still
        return leave_of(game, still.view) if game and still else Leave()


def leave_of(game: Game, view: View) -> Leave:
    """Once a round is over, somebody may already hold the next deal. So only where the log has cards is trusted."""
    if game.setup.spec.open_hands:  # no card is part of this game
        return Leave()
    public = game.public(view).pieces
    if game.state.out is None:
        return Leave(public, public)
    places = []
    for entry in reversed(game.log):
        places += [entry.where] if entry.where else []
        if isinstance(entry.action, Play):
            break
    laid = [piece for piece in public if any(math.dist(piece.center, at) < LAID_WITH * piece.size for at in places)]
    return Leave(laid, public)


def _people(live: _Live) -> People:
    if (sight := live.sight) is None:
        return People(area=live.area)
    return People(sight.grid.boxes(sight.people.bodies), sight.grid.boxes(sight.people.held), live.area)


def _steadied(live: _Live) -> Image:
    """As the views are, so that their labels fit it."""
    return live.sight.frame.image() if live.sight else live.frame.image
