"""Decides which marks are dice."""

import math
from collections.abc import Sequence

from models.specs import NOTHING, SPECS, Mark
from scorekeeper.views import Piece
from vision.reader import Readings
from vision.sightings import Sighting, verdict

SPEC = SPECS["dice"]
BELIEF = 0.35  # the least product of the finder's score and the reader's belief that something is there
SIDE_REACH = 0.85  # a side face lies within this many edges of its top
SURE = 0.7  # a mark that good is a die even in a side's place, as in a line seen end on


def assemble(marks: Sequence[Mark], readings: Readings) -> list[Sighting]:
    presence = 1 - readings.symbols[:, SPEC.symbol_classes.index(NOTHING)]
    weighed = [mark._replace(score=mark.score * float(there)) for mark, there in zip(marks, presence, strict=True)]
    dice: list[Sighting] = []
    for index in sorted(range(len(marks)), key=lambda index: -weighed[index].score):
        mark = weighed[index]
        if mark.score >= BELIEF and not any(_is_part_of(mark, die.marks[0]) for die in dice):
            shown = verdict(SPEC, readings.symbols[index] / presence[index], readings.colours[index])
            dice.append(Sighting(Piece(mark.center, mark.size, mark.angle % 90, *shown), (mark,)))
    return dice


def _is_part_of(mark: Mark, better: Mark) -> bool:
    small, large = sorted((mark.size, better.size))
    doubtful = mark.score < SURE or large > 1.6 * small
    return doubtful and math.dist(mark.center, better.center) < SIDE_REACH * large
