"""What the screen tells players of No Mercy."""

from collections.abc import Iterator

from scorekeeper.games.cards import prompts as cards
from scorekeeper.games.no_mercy.rules import MERCY, POINTS_FOR_OUT, is_counted, shedder
from scorekeeper.house_rules import HouseRules
from scorekeeper.rules.state import State
from scorekeeper.spec import Prompt, Sign

NEAR = 5  # cards short of the mercy rule, from which a gauge warns


def prompt(state: State) -> Prompt:
    headline, detail = cards.prompt(state)
    if (player := shedder(state)) and state.drawer is None and not state.owed:
        return Prompt(headline, f"Your turn, once {player} has shed any {state.colour_to_match or 'more'} cards")
    return Prompt(headline, detail)


def signs(state: State) -> Iterator[Sign]:
    yield from cards.signs(state)
    for player in state.playing if is_counted(state) and not state.out else ():
        held = state.size(player)
        short = max(MERCY - held, 0)
        yield Sign(f"{short} short of {MERCY}", player, min(held / MERCY, 1), "alarm" if short <= NEAR else "plain")


def rulebook(house: HouseRules) -> Iterator[tuple[str, str]]:
    yield "Set-up", f"{cards.set_up(house)} Cards are turned until one is a number."
    yield "A turn", cards.a_turn(house)
    stack = "or answers with a draw card of any colour that is worth at least the last one"
    yield "Draw cards", f"The next player draws and misses the turn, {stack}. Who can’t answer draws the sum."
    two = "With two players still in, that is its own player."
    yield "Wild Reverse Draw Four", f"The direction turns, and then the next player owes four. {two}"
    yield "Color Roulette", "The next player names a colour, draws until it comes, and misses the turn."
    yield "Skip, Reverse", cards.SKIP_AND_REVERSE
    yield "Skip Everyone", "Its player goes again."
    yield "Discard All", "Its player also sheds every card of its colour, beneath it."
    yield "Mercy", f"Who holds {MERCY} cards is out of the round. The last player in wins it."
    yield from cards.family_rules(house)
    points = "numbers as they read, coloured actions 20, wilds 50"
    yield "Points", f"Only with a target: {points}, and {POINTS_FOR_OUT} for each player who is out."
