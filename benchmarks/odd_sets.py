"""Filmed rounds with their records, in prints that the shipped models read badly, for `benchmarks/learning.py`."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from scorekeeper import seats
from scorekeeper.actions import Entry
from scorekeeper.faces import Face
from scorekeeper.house_rules import HouseRules
from scorekeeper.records import write_record
from scorekeeper.setup import Setup
from scorekeeper.views import Point
from simulator import card_game, dice_game
from simulator.film import CARRY_S, REACH_S, film, timetable
from simulator.life import Life
from simulator.render.camera import Camera
from simulator.render.cards import Deck
from simulator.render.cards.odd import OddDeck
from simulator.render.paint import Sprite, stamp
from simulator.render.prints import odd_print, uno_print
from simulator.script import DIE_EDGE, Gesture
from simulator.stage import Stage
from vision.types import Frame, Image
from vision.video_writer import VideoWriter

FPS, SIZE = 10, (960, 540)
NAMES = ("Ann", "Ben", "Cy", "Di")
FOULS = 0.02  # of the turns
MESS = dice_game.Mess.only(fidget=0.3, tidy=0.08, slide=0.03, hurry=0.1, lift=0.25, caught=0.2)
SAME_PLACE = 14  # pixels
FULL, SHORT = range(50, 85), range(24, 42)  # gestures in a round


class Set(NamedTuple):
    """One family's dice or cards. Unless they are `odd`, the shipped models read them well."""

    game: str
    seed: int
    odd: bool = True

    @property
    def name(self) -> str:
        return f"{self.game}-{'odd' if self.odd else 'usual'}-{self.seed}"


class Round(NamedTuple):
    seed: int
    setup: Setup
    script: list[Gesture]


def rounds(pieces: Set, lengths: range) -> Iterator[Round]:
    """Each has other seats. Short rounds of cards come from small hands."""
    for seed in count(1000 * pieces.seed + (0 if lengths == FULL else 500)):
        random = Random(seed)
        if pieces.game == "dice":
            setup = Setup("dice", NAMES[:2], random.choice(dice_game.SEATINGS[:2]))
            script = list(dice_game.play(setup, seed, rounds=1, fouls=FOULS, mess=MESS))
        else:
            players = random.randint(2, 4)
            house = HouseRules(hand_size=7 if lengths == FULL else 4)
            setup = Setup("dare", NAMES[:players], random.choice((seats.SIDES, seats.SIDES[::-1]))[:players], house)
            setup = replace(setup, seats=tuple(sorted(setup.seats, key=seats.bearing)))
            script = list(card_game.play(setup, seed, rounds=1, fouls=FOULS, mess=0.5))
        if len(script) in lengths:
            yield Round(seed, setup, script)


def life_of(played: Round) -> Life:
    """At every other table the players sit in view, and hold their cards over it."""
    in_view = played.setup.seats if played.seed % 2 else ()
    return Life(in_view, holding=bool(in_view), tilt=Random(played.seed).uniform(0, 30))


def truth_of(played: Round) -> list[Entry]:
    """Each action at the time when the hand that did it let go."""
    timed = timetable(played.script, life_of(played))
    return [Entry(action, start + REACH_S + CARRY_S) for gesture, start, _ in timed for action in gesture.actions]


def filmed(pieces: Set, played: Round, folder: Path) -> Path:
    """The video, which is filmed only if it is not there. Its record lies beside it, with no seats and no times."""
    path = folder / pieces.name / f"{played.seed}.mp4"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".txt").write_text(write_record(replace(played.setup, seats=()), truth_of(played)))
        with VideoWriter(path, hasty=True) as writer:
            for shot in _film(pieces, played):
                writer.write(Frame(*shot))
    return path


def people_masks(pieces: Set, played: Round) -> Iterator[Image]:
    """For each frame, the pixels that show a person or a card that one holds."""

    def shoot(_: Stage, table: Image, people: Sequence[Sprite], t: float) -> Image:
        image = np.zeros_like(table)
        for sprite in people:
            stamp(image, (255, 255, 255), *sprite[1:])
        return image[..., 0] > 200

    with patch.object(Stage, "shoot", shoot):
        yield from (mask for mask, _ in _film(pieces, played))


def face_at(pieces: Set, played: Round, t: float, where: Point) -> Face | None:
    """Of the piece that lies there in the picture, if one does. Of cards that lie on each other, the top one."""
    camera, life = _camera(pieces.game, played.seed, life_of(played)), life_of(played)
    done = [gesture for gesture, start, _ in timetable(played.script, life) if start + REACH_S + CARRY_S / 2 < t]
    for prop in reversed(done[-1].table if done else ()):
        (centre,) = camera.project(np.array([[*prop.at, DIE_EDGE * (pieces.game == "dice")]]))
        if math.dist(centre, where) < SAME_PLACE:
            return prop.face
    return None


@cache
def _camera(game: str, seed: int, life: Life) -> Camera:
    return Stage(game, seed, SIZE, life=life).camera


def _film(pieces: Set, played: Round) -> Iterator[tuple[Image, float]]:
    look = odd_print(pieces.seed) if pieces.odd else uno_print(np.random.default_rng(pieces.seed))
    deck = OddDeck(pieces.seed) if pieces.odd else Deck(pieces.seed)
    scene = {"seed": played.seed, "look": look, "deck": deck, "life": life_of(played)}
    return film(pieces.game, played.script, fps=FPS, size=SIZE, **scene)


def videos(pieces: Set, lengths: range, how_many: int, folder: Path) -> list[Path]:
    return [filmed(pieces, played, folder) for played in islice(rounds(pieces, lengths), how_many)]
