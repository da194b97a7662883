"""Calibration during play: the eye to read with, the set-up pages' visits, and corrections that teach."""

import logging
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from calibration.camera.advice import Advice, advise
from calibration.camera.area import find_area
from calibration.eye import TableEye
from calibration.profile_manager import ProfileManager
from calibration.profiles.archive import pack, unpack
from calibration.profiles.household import Household
from calibration.profiles.profile import MAX_EXAMPLES, Example, clean_area
from scorekeeper.errors import UnorefError
from scorekeeper.faces import Face, GameKind
from scorekeeper.phrases import tr
from scorekeeper.spec import SPECS, camera_games
from scorekeeper.views import Box, Piece, Point, View
from vision.motion.grid import WHOLE_PICTURE
from vision.photos import decode_photo, encode_jpeg, shrunk
from vision.types import Image

VIEWS_KEPT = 60
KEPT_SIDE = 1920
KEPT_QUALITY = 90

log = logging.getLogger(__name__)


class Check(NamedTuple):
    """What the camera shows at this moment, and what would make it better."""

    view: View
    advice: list[Advice]


class Picture(NamedTuple):
    """The table at this moment."""

    image: Image
    public: Callable[[View], View]  # less the pieces that somebody may be holding
    covered: Callable[[], Image]  # makes the image with those pieces hidden


class _Kept(NamedTuple):
    t: float
    width: int  # of the picture before it was shrunk
    jpeg: bytes


class Calibration:
    """Any thread may call any of it."""

    def __init__(self, folder: Path, game: GameKind, visit_s: float = 4.0) -> None:
        self.game = game  # the one being played
        self.visit_s = visit_s  # an open page asks more often than this
        self.game_in_view: GameKind | None = None  # whose pieces were last made out on the table
        self.household = Household(folder, sorted(camera_games(), key=lambda kind: kind != game))
        self._camera = ""
        self._folder = folder
        self._managers: dict[GameKind, ProfileManager] = {}
        self._opening = Lock()
        self._kept: deque[_Kept] = deque(maxlen=VIEWS_KEPT)
        self._corrections: deque[tuple[float, str]] = deque(maxlen=MAX_EXAMPLES)  # each example's time and id
        self._look: Callable[[], Picture] | None = None
        self._visited, self._visit_ends, self._teaching = game, -math.inf, False
        self._requests: list[object] = []  # those of a visit that are still being answered

    def profiles(self, game: GameKind) -> ProfileManager:
        with self._opening:
            if game not in self._managers:
                self._managers[game] = ProfileManager(self._folder, game, self.area)
            return self._managers[game]

    @property
    def area(self) -> Box:
        """The play area of the camera in use."""
        return self.household.area(self._camera)

    def set_area(self, edges: object) -> None:
        self.household.set_area(self._camera, clean_area(edges))
        self._pass_on_the_area()

    def export_profile(self, game: GameKind) -> bytes:
        """With the play area and the words, so that the commands can use them."""
        return pack(replace(self.profiles(game).profile, area=self.area, words=self.household.words))

    def import_profile(self, game: GameKind, data: bytes, source: str) -> None:
        """Its words join the family's. Its play area was drawn for some other camera, and is not used."""
        profile = unpack(data, source, game)
        if profile.words:
            self.household.learn_words(profile.words)
        self.switching(game).add(profile)

    def switching(self, game: GameKind) -> ProfileManager:
        """The profiles, when one is to be added, chosen or deleted."""
        self.household.keep()
        return self.profiles(game)

    def use(self, game: GameKind) -> None:
        if game != self.game:
            self._kept.clear()
        self.game = game

    def read(self, image: Image) -> tuple[Piece, ...]:
        return self.profiles(self.game_being_read).eye.read(image)

    def photo_eye(self, game: GameKind) -> TableEye:
        """For a picture from another camera, of which only the taught faces hold."""
        return TableEye(game, taught=self.profiles(game).eye.taught)

    def set_frame(self, look: Callable[[], Picture]) -> None:
        """`look` gives the newest frame, settled or not."""
        self._look = look

    def see(self, view: View, image: Image) -> None:
        """The table has come to rest."""
        if not self.busy:
            self._kept.append(_Kept(view.t, image.shape[1], encode_jpeg(shrunk(image, KEPT_SIDE), KEPT_QUALITY)))

    def offer_roll(self, picture: Picture, hidden: Sequence[Box] = ()) -> None:
        """The table at rest. It joins the lesson, if one is under way."""
        if self.is_teaching:
            self._take_roll(self._visited, picture, hidden)

    def use_camera(self, name: str) -> None:
        """The source has changed."""
        self._camera, self._look, self.game_in_view = name, None, None
        self._pass_on_the_area()
        for profiles in list(self._managers.values()):
            profiles.eye.forget()

    def correct(self, where: Point, face: Face, t: float | None = None) -> str | None:
        """Learn that the piece at `where`, in the view of time `t` or else the latest, shows `face`.

        Gives the id of the new example, for `forget_correction`.
        The game has been corrected already, so a view that is no longer kept, or a full disk, is no error.
        """
        kept = next((kept for kept in reversed(self._kept.copy()) if t is None or math.isclose(kept.t, t)), None)
        if kept is None or face not in SPECS[self.game].readable_faces:
            return None
        profiles, image = self.profiles(self.game), decode_photo(kept.jpeg)
        point = [along * image.shape[1] / kept.width for along in where]
        meant = min(profiles.eye.specimens(image), key=lambda it: math.dist(it.piece.center, point), default=None)
        if meant and math.dist(meant.piece.center, point) < meant.piece.size / 2:
            try:
                # One patch, so that one wrong correction never counts as two examples.
                profiles.learn([Example(face, meant.patches[0], corrected=True)])
                self._corrections.append((kept.t, meant.patches[0].id))
                return meant.patches[0].id
            except UnorefError as error:
                log.warning("The correction was not learnt: %s", error)
        return None

    def corrections_between(self, start: float, end: float) -> set[str]:
        """The ids of the examples that `correct` has made from the views of that time."""
        return {example for t, example in self._corrections.copy() if start <= t <= end}

    def forget_correction(self, game: GameKind, example: str) -> None:
        try:
            self.profiles(game).unlearn([example])
        except UnorefError as error:
            log.warning("The correction was not unlearnt: %s", error)

    def close(self) -> None:
        try:
            for profiles in list(self._managers.values()):
                profiles.remember_mirror()
        except UnorefError as error:
            log.warning("%s", error)

    @property
    def busy(self) -> bool:
        """Somebody is setting up or teaching, so what happens on the table is no part of the game."""
        return bool(self._requests) or time.monotonic() < self._visit_ends

    @property
    def is_teaching(self) -> bool:
        return self.busy and self._teaching

    @property
    def game_being_read(self) -> GameKind:
        return self._visited if self.busy else self.game

    def visit(self, game: GameKind, *, teaching: bool) -> ProfileManager:
        """A page is open. While `teaching`, each roll joins the lesson."""
        profiles = self.profiles(game)
        self._visited, self._teaching, self._visit_ends = game, teaching, time.monotonic() + self.visit_s
        return profiles

    @contextmanager
    def prolonging_visit(self) -> Iterator[None]:
        """A visit that is under way lasts as long as the block does, and the usual time beyond."""
        requests, request = self._requests, object()
        if self.busy:
            requests.append(request)
        try:
            yield
        finally:
            if request in self._requests:
                self._visit_ends = time.monotonic() + self.visit_s
                requests.remove(request)

    def leave(self) -> None:
        self._visit_ends, self._requests = -math.inf, []

    def check(self, game: GameKind) -> Check | None:
        """None while no camera gives a picture."""
        if (look := self._look) is None:
            return None
        eye, (image, public, _) = self.profiles(game).eye, look()
        pieces = eye.read(image)
        advice = advise(image, pieces, game, area=eye.area, mirrored=eye.mirror.mirrored)
        return Check(public(View(pieces, (image.shape[1], image.shape[0]))), advice)

    def find_area(self, game: GameKind) -> None:
        """Make the surface that the pieces lie on the play area."""
        profiles, image = self.profiles(game), self._picture().image
        eye = TableEye(game, profiles.profile, profiles.eye.taught)
        eye.area = WHOLE_PICTURE
        if not (pieces := eye.read(image)):
            raise UnorefError(
                tr("Spread a few pieces over the table first, so that unoref can tell which surface it is.")
            )
        self.set_area(find_area(image, pieces))

    def take_roll(self, game: GameKind) -> None:
        """Add the table to the lesson as it lies."""
        self._take_roll(game, self._picture())

    def _take_roll(self, game: GameKind, picture: Picture, hidden: Sequence[Box] = ()) -> None:
        image, public, covered = picture

        def is_hidden(piece: Piece) -> bool:
            is_under_an_arm = any(box.holds(piece.center) for box in hidden)
            return is_under_an_arm or not public(View((piece,), (image.shape[1], image.shape[0]))).pieces

        self.profiles(game).take_roll(covered(), is_hidden)

    def _picture(self) -> Picture:
        if (look := self._look) is None:
            raise UnorefError(tr("There is no picture. Choose a camera first."))
        return look()

    def _pass_on_the_area(self) -> None:
        for profiles in list(self._managers.values()):
            profiles.watch(self.area)
