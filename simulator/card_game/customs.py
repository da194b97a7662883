"""The ways in which one family's card table differs from another's, none of which the rules mention."""

from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

Ending = Literal[
    "in-turn",  # the losers spread their hands one after another
    "at-once",
    "counted",  # card by card, each onto a pile of their own
    "counted-on-discards",
    "tossed",  # face up onto the discards
    "handed",  # to the winner, who spreads them
]


@dataclass(frozen=True, slots=True)
class Customs:
    ending: Ending = "in-turn"
    shown_s: float = 4.0  # for which the last hand lies before the cards are gathered
    scatter: float = 9.0  # table units by which a discard misses the middle of the pile
    apart: float = 1.0  # scales the gap between the two piles
    open_hand: bool = False  # the last player keeps their cards face up on the table
    pile_moved: float = 0.0  # of the turns, as are the next two
    second_thoughts: float = 0.0  # a card that fits is laid, and taken back
    long_thought: float = 0.0
    early_reshuffle: bool = False  # the discards go back under the draw pile long before it is empty

    @classmethod
    def random(cls, seed: int) -> "Customs":
        random = Random(f"customs {seed}")

        def sometimes(chance: float, usual: float, low: float, high: float) -> float:
            return random.uniform(low, high) if random.random() < chance else usual

        return cls(
            ending=random.choices(get_args(Ending), (4, 3, 3, 1, 1, 1))[0],
            shown_s=sometimes(0.3, 4.0, 1.2, 2.0),
            scatter=sometimes(0.4, 9.0, 14, 45),
            apart=sometimes(0.3, 1.0, 1.2, 1.8),
            open_hand=random.random() < 0.15,
            pile_moved=sometimes(0.3, 0.0, 0.02, 0.06),
            second_thoughts=sometimes(0.3, 0.0, 0.02, 0.06),
            long_thought=sometimes(0.5, 0.0, 0.02, 0.08),
            early_reshuffle=random.random() < 0.2,
        )


USUAL = Customs()
