"""The work on a video that was dropped on the page. Each function runs in a process of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from calibration.camera.which_game import game_in_video
from calibration.eye import TableEye
from calibration.live import Calibration
from calibration.profiles.profile import Profile
from scorekeeper.actions import Entry
from scorekeeper.faces import GameKind
from scorekeeper.phrases import tr
from scorekeeper.session import Game
from scorekeeper.session.table_game import TableGame
from scorekeeper.setup import Setup
from scorekeeper.store import Picture
from unoref.editions import OtherEditionError, of_one_edition
from unoref.learning.apart import Progress
from unoref.learning.collector import Collector
from unoref.learning.footage import Disclosure, Footage
from unoref.learning.learner import Outcome, learnt_from_names
from unoref.learning.played import appointer
from unoref.learning.rereading import reread
from unoref.learning.rounds import Stored, latest_rounds
from unoref.live.pictures import Pictures
from unoref.recordings import referee
from unoref.scoring import is_too_quick
from vision.motion.grid import WHOLE_PICTURE
from vision.sources.recording import Recording
from vision.types import Frame
from vision.watch import Snapshot, Watcher

MOST_PICTURE_BYTES = 80_000_000  # of one video, so that it leaves the store room for other games' pictures
TIME_LAPSE = tr("This video is sped up, so plays were missed. Use a recording at normal speed.")


class Reading(NamedTuple):
    """What the referee made of a video."""

    setup: Setup
    log: tuple[Entry, ...]
    footage: Footage  # not yet sealed
    disclosure: Disclosure

    @classmethod
    def of(cls, game: Game, footage: Footage, disclosure: Disclosure) -> "Reading":
        report = game.report()
        doubts = sorted({it["t"] for it in (*report["questions"], *report["fouls"]) if "t" in it})
        footage = replace(footage, questions=len(report["questions"]), doubts=tuple(doubts))
        return cls(game.setup, game.log, footage, disclosure)


def first_reading(
    path: Path, kind: GameKind | None, profiles: Path, *, progress: Progress
) -> tuple[Reading, list[Picture], str]:
    """Also its pictures, and what was wrong with the video."""
    try:
        return _watched(path, kind or game_in_video(path) or "dice", profiles, progress, is_guess=not kind)
    except OtherEditionError as found:
        return _watched(path, found.game, profiles, progress, is_guess=False)


def _watched(
    path: Path, kind: GameKind, profiles: Path, progress: Progress, *, is_guess: bool
) -> tuple[Reading, list[Picture], str]:
    video, calibration = Recording([path]), Calibration(profiles, kind)
    profile, eye = calibration.profiles(kind).profile, calibration.photo_eye(kind)
    game = TableGame(Setup(kind), watched=True, appoint=appointer(profile.weights))
    watching = _Watching(game, eye, Pictures(calibration, lambda: game, is_demo=False))
    snapshots = watching.snapshots(video, progress)
    calls = referee(
        game, of_one_edition(snapshots, game.setup) if is_guess else snapshots, video, calibration.household.words
    )
    footage = replace(watching.collector.footage(), calls=tuple(calls), profile=profile.name)
    wanted = {entry.t for entry in game.log} | {one.t for one in footage.appearances.values()}
    trouble = TIME_LAPSE if video.is_time_lapse or is_too_quick(game.log) else str(video.damage or "")
    return Reading.of(game, footage, watching.disclosure), [it for it in watching.kept if it.t in wanted], trouble


def next_reading(
    footage: Footage, setup: Setup, profile: Profile, earlier: Sequence[Stored]
) -> tuple[Reading, Outcome]:
    """With what the faces that a person has named teach. Those hold for this video even if nothing may be kept."""
    outcome, trial = learnt_from_names(profile, footage, latest_rounds(earlier, profile.name))
    game, footage = Game(setup, watched=True, appoint=appointer(profile.weights)), reread(footage, trial)
    return Reading.of(game, footage, footage.replay(game)), outcome


class _Watching:
    def __init__(self, game: TableGame, eye: TableEye, pictures: Pictures) -> None:
        self._game, self._eye, self._pictures = game, eye, pictures
        self.collector, self.disclosure = Collector(Footage(game.setup.game)), Disclosure()
        self.kept: list[Picture] = []

    def snapshots(self, video: Recording, progress: Progress) -> Iterator[Snapshot]:
        """The game must be given each before the next is asked for."""
        watcher, room = Watcher(self._eye), MOST_PICTURE_BYTES

        def frames() -> Iterator[Frame]:
            for frame in video.frames(watcher.wants):
                watcher.open_hands = not self._pictures.has_cards()
                yield frame
                self._pictures.take_frame(frame, watcher.latest, WHOLE_PICTURE)

        for snapshot in watcher.follow(frames()):
            view, draw = self._pictures.take_snapshot(snapshot)
            shot = self.collector.add(view, self._eye)
            yield snapshot._replace(view=view)
            self.disclosure.note(shot, self._game)
            if draw and room > 0:
                self.kept.append(Picture(view.t, view.size, draw(self._game)))
                room -= len(self.kept[-1].jpeg)
            watcher.counting = self._game.may_be_counting
            progress(min(view.t / video.duration, 1) if video.duration else 0)
