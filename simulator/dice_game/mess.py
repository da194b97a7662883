"""How untidy the players are."""

from dataclasses import dataclass, fields


@dataclass(frozen=True, slots=True)
class Mess:
    """The chance of each habit, whenever it could show."""

    # Before a turn
    fidget: float = 0.3
    tidy: float = 0.08  # a hand is laid in a row, like the line
    slide: float = 0.03
    bend: float = 0.02
    turn_round: float = 0.015
    knock: float = 0.03  # a die is knocked over and set right
    rest: float = 0.05  # a hand stays in view, perhaps on top of dice
    palm: float = 0.03  # a die is held in a fist for a while
    bump: float = 0.01
    # In an action
    hurry: float = 0.1  # the next action follows with no pause
    linger: float = 0.04  # the other player moves before this arm has left
    lift: float = 0.25  # the table rests while the dice are shaken
    outside: float = 0.08  # dice are rolled outside the picture and brought back
    cocked: float = 0.04
    caught: float = 0.2  # "UNO" is not called, and the opponent notices
    # In a round
    roll_off: float = 0.4
    midway: float = 0.08  # the camera starts in mid-round
    scoop: float = 0.2  # the dice are gathered right after the last play

    @classmethod
    def only(cls, **chances: float) -> "Mess":
        """A tidy table, but for these habits."""
        return cls(**{field.name: 0.0 for field in fields(cls)} | chances)
