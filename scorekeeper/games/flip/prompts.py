"""What the screen tells players of UNO Flip."""

from collections.abc import Iterator

from scorekeeper.games.cards import prompts as cards
from scorekeeper.games.flip.rules import awaits_top, side_up
from scorekeeper.house_rules import HouseRules
from scorekeeper.rules.state import State
from scorekeeper.spec import Prompt, Sign


def prompt(state: State) -> Prompt:
    if awaits_top(state) and state.drawer is None and not state.owed:
        return Prompt("Flip!", f"Turn the piles and hands to the {side_up(state)} side")
    return cards.prompt(state)


def signs(state: State) -> Iterator[Sign]:
    if state.top:
        side = side_up(state)
        yield Sign(f"{side.title()} side", tone=side)
    yield from cards.signs(state)


def rulebook(house: HouseRules) -> Iterator[tuple[str, str]]:
    yield "Set-up", f"{cards.set_up(house)} Play begins on the light side, and a Wild Draw Two goes back."
    yield "A turn", cards.a_turn(house)
    flip = "The discard pile is turned over as a whole, then the draw pile, then every hand."
    yield "Flip", f"{flip} The card now on top is the one to match, and takes no effect. A last card flips too."
    yield "Skip, Reverse", cards.SKIP_AND_REVERSE
    yield "Skip Everyone", "Its player goes again."
    yield "Draw One, Draw Five, Wild Draw Two", cards.drawing(house)
    yield "Wild Draw Color", f"The next player draws until the named colour comes, and {cards.then(house.draw_skips)}."
    yield from cards.family_rules(house)
    light = "Draw One 10, Skip 20, Wild Draw Two 50"
    dark = "Draw Five 20, Skip Everyone 30, Wild Draw Color 60"
    both = "Numbers as they read, Reverse and Flip 20, Wild 40"
    yield "Points", f"By the side that is up at the end. {both}. Light: {light}. Dark: {dark}."
