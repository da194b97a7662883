"""Refereeing a video, a kept game or a problem report."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from calibration.camera.which_game import game_in_video
from calibration.eye import TableEye
from calibration.profiles.archive import load_profile
from calibration.profiles.profile import Profile
from scorekeeper import seats as seating
from scorekeeper.actions import Entry, Play
from scorekeeper.errors import UnorefError
from scorekeeper.faces import GameKind
from scorekeeper.history import as_record
from scorekeeper.reports.report import Json
from scorekeeper.saving import check_outputs, save
from scorekeeper.session import Game
from scorekeeper.setup import Setup, camera_game
from unoref.editions import OtherEditionError, of_one_edition
from unoref.learning.archive import is_kept_game, load_footage
from unoref.learning.played import appointer, table_of
from unoref.learning.rereading import reread
from unoref.problem_report import is_report, load_replay
from unoref.recorded_games import recorded_game
from unoref.recordings import progress, referee, sound_of, watch_and_draw, watch_video
from vision.sources.recording import Recording
from vision.video_writer import VideoWriter
from vision.watch import Snapshot

File = str | os.PathLike[str]
Names = str | Iterable[str]  # as one string, with commas between them
Rules = Mapping[str, object] | Iterable[str] | str  # as strings, each is NAME=VALUE

TIME_LAPSE = (
    "this is a time-lapse, or has been sped up, so plays were missed and its score can't be trusted. "
    "Use a recording at normal speed."
)
QUICKEST_PLAY_S, ENOUGH_PLAYS = 1.0, 10  # a hurried table takes well over this from one play to the next


class PartlyScoredError(UnorefError):
    """The video is damaged or too fast, or a file could not be saved. `report` is what was found all the same."""

    def __init__(self, cause: UnorefError, report: Json) -> None:
        super().__init__(*cause.args)
        self.report = report


def score(
    path: File | Iterable[File],
    *,
    game: str | None = None,
    seats: Names | None = None,
    players: Names | None = None,
    rule: Rules = (),
    profile: File | None = None,
    save_record: File | None = None,
    save_video: File | None = None,
    show_progress: bool = False,
) -> Json:
    """The report that `unoref score --json` prints. The keywords are its flags. Several paths are one recording."""
    names = [os.fspath(path)] if isinstance(path, str | os.PathLike) else [os.fspath(part) for part in path]
    if not names:
        raise UnorefError("No video was named.")
    files, taught, damage = list(map(Path, names)), Path(profile) if profile else None, None
    check_outputs(map(Path, filter(None, (save_record, save_video))), filter(None, (*files, taught)))
    if kept := next(filter(is_kept_game, files), None):
        if len(files) > 1:
            raise UnorefError(f"{kept}: a kept game is whole, and cannot be joined to another file.")
        setup = seated(with_rules(table_of(recorded_game(kept, game).truth.setup), rule), seats, players)
        scored, damage = refereed(files, setup, _loaded(taught, setup), save_video, show_progress=show_progress)
    elif file := next(filter(is_report, files), None):
        if save_video or len(files) > 1:
            raise UnorefError(f"{file}: a problem report holds no video to {'save' if save_video else 'join'}.")
        scored = Game.replayed(load_replay(file))
    else:
        kind = camera_game(game) if game else load_profile(taught).game if taught else _game_in(files)
        setup = with_rules(seated(Setup(kind), seats, players), rule)
        watched = partial(refereed, files, save_video=save_video, show_progress=show_progress)
        try:
            scored, damage = watched(setup, _loaded(taught, setup), is_guess=not (game or taught))
        except OtherEditionError as found:
            scored, damage = watched(setup.as_edition(found.game), None)
    report = scored.report(", ".join(names))
    try:
        if save_record:
            save_as_record(scored, Path(save_record))
        if damage:
            raise damage
    except UnorefError as error:
        raise PartlyScoredError(error, report) from None
    return report


def refereed(
    files: list[Path],
    setup: Setup,
    profile: Profile | None,
    save_video: File | None,
    *,
    show_progress: bool,
    is_guess: bool = False,
) -> tuple[Game, UnorefError | None]:
    """One recording, and what was wrong with it. If its game `is_guess`, it may raise `OtherEditionError`."""
    taught = profile or Profile.blank(setup.game)
    game = Game(setup, watched=True, appoint=appointer(taught.weights))
    if is_kept_game(files[0]):
        if save_video:
            raise UnorefError(f"{files[0]}: a kept game is replayed from its views, so there is no video to save.")
        footage = load_footage(files[0])
        (reread(footage, taught) if profile else footage).replay(game)
        return game, None
    video, eye = Recording(files), TableEye(setup.game, taught)

    def checked(snapshots: Iterator[Snapshot]) -> Iterator[Snapshot]:
        return of_one_edition(snapshots, setup) if is_guess else snapshots

    with progress(round(video.duration), files[0].name, shown=show_progress) as bar:
        if save_video:
            with VideoWriter(Path(save_video), sound_of(video)) as writer:
                referee(game, checked(watch_and_draw(video, eye, game, writer, bar)), video, taught.words)
        else:
            referee(game, checked(watch_video(video, eye, bar, game)), video, taught.words)
    is_sped_up = video.is_time_lapse or is_too_quick(game.log)
    return game, UnorefError(f"{', '.join(map(str, files))}: {TIME_LAPSE}") if is_sped_up else video.damage


def is_too_quick(log: Iterable[Entry]) -> bool:
    """Whether most plays follow the last sooner than people can manage. Cards that are laid together count once."""
    times = sorted({entry.t for entry in log if isinstance(entry.action, Play) and entry.t is not None})
    return len(times) >= ENOUGH_PLAYS and median(later - t for t, later in pairwise(times)) < QUICKEST_PLAY_S


def _loaded(profile: Path | None, setup: Setup) -> Profile | None:
    return load_profile(profile, setup.game) if profile else None


def _game_in(files: list[Path]) -> GameKind:
    return next(filter(None, map(game_in_video, files)), "dice")


def seated(setup: Setup, seats: Names | None, players: Names | None) -> Setup:
    """With the players of --seats and --players, if either is given."""
    if isinstance(seats, str) and "," not in seats:
        seats = seats.split()
    places = [seating.named(seat) for seat in _listed(seats)]
    if shared := [place for place, count in Counter(places).items() if count > 1]:
        raise UnorefError(f"--seats names {shared[0]} twice. For two players on one side, use clock hours: 5,7.")
    if seats is None and players is None:
        return setup
    return replace(Setup.checked(setup.game, _listed(players) or places, places), house=setup.house)


def with_rules(setup: Setup, rules: Rules) -> Setup:
    if isinstance(rules, Mapping):
        rules = [f"{name}={value}" for name, value in rules.items()]
    for written in [rules] if isinstance(rules, str) else rules:
        name, sign, value = written.partition("=")
        if not sign:
            raise UnorefError(f"--rule {written} has no value. Write it as in --rule stacking=yes.")
        setup = setup.with_rule(name.strip().casefold().replace("_", "-"), value)
    return setup


def _listed(names: Names | None) -> list[str]:
    listed = names.split(",") if isinstance(names, str) else map(str, names or ())
    return [name for name in listed if name.strip()]


def save_as_record(game: Game, path: Path) -> None:
    if not game.setup.players:
        raise UnorefError(f"{path}: no record was saved, because no players were found. Name them with --seats.")
    save(path, as_record(game))
