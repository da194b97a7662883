"""Keeps the faces in the log in step with the evidence, as dice are seen for the first time or read again."""

from dataclasses import replace

from scorekeeper.actions import Entry, Play, Roll, Turn
from scorekeeper.faces import Face
from scorekeeper.referee.dice.belief import Dice, Table, faces
from scorekeeper.referee.tale import Tale


def with_line_face(tale: Tale, table: Table, index: int, face: Face) -> tuple[Tale, Table]:
    die = table.line[index]
    line = (*table.line[:index], die._replace(face=face), *table.line[index + 1 :])
    return tale.refaced(die.entry, face, die.face), table._replace(line=line)


def with_hand_reread(tale: Tale, player: str, dice: Dice) -> tuple[Tale, Dice]:
    reread = []
    for die in dice:
        face = die.evidence.face
        if face is None or face == die.face or (die.unrolled and tale.state.debt(player)):
            reread.append(die)
            continue
        if die.unrolled:  # the roll that would have named it never came
            tale = tale.then(Entry(Turn(player, die.face, face), die.lain_since, excused=True))
        else:
            tale = tale.rehanded(player, die.face, face)
        reread.append(die._replace(face=face))
    return tale, tuple(reread)


def with_roll_named(tale: Tale, index: int, player: str, dice: Dice) -> tuple[Tale, Dice]:
    """The roll at `index` gave the dice that were played since, and then `dice`. Any beyond those were drawn."""
    entry, *later = tale.since(index)
    count = tale.until(index).state.size(player)
    plays = (other.action for other in later if isinstance(other.action, Play))
    played = [play.face for play in plays if play.player == player]
    roll = Roll(player, (*played, *faces(dice), *(None,) * count)[:count])
    named = count - len(played)
    dice = (*dice[:named], *(die._replace(unrolled=True) for die in dice[named:]))
    return tale.rewritten(index, replace(entry, action=roll)), dice
