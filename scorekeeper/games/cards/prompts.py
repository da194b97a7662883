"""What the screen tells players of cards."""

from collections.abc import Iterator

from scorekeeper.games.cards.rules import HAND, hand_size, may_stack, symbol_of
from scorekeeper.house_rules import HouseRules
from scorekeeper.rules.common import needs_starter
from scorekeeper.rules.state import Debt, State
from scorekeeper.spec import Prompt, Sign

SKIP_AND_REVERSE = "The next player misses a turn; the direction turns. With two players, both skip."


def prompt(state: State) -> Prompt:
    player, house = state.next_to_act, state.setup.house
    if player and state.owed:
        return Prompt(player, _paying(state, state.owed))
    if needs_starter(state):
        if state.line:
            return Prompt("Again", "Turn up another starter")
        return Prompt("Deal the cards", f"{hand_size(state)} each, and turn one up")
    if player is None:
        return Prompt("Play on", "Whoever is next may go")
    if state.may_begin(player):
        return Prompt(player, "Play a match, or draw")
    return Prompt(player, "Draw until a card fits" if house.draw_until_playable else "Play the new card if it fits")


def _paying(state: State, debt: Debt) -> str:
    if state.dared:
        return "Draw two, or do a dare"
    top = symbol_of(state, state.top)
    if debt.to_colour:
        if state.colour is None and top.next_names_colour:
            return "Name a colour, and draw until it comes"
        return f"Draw until {state.colour or 'the colour'} comes" + ", and two more" * (debt.draws > 1)
    may_answer = state.setup.house.rising_stacks and may_stack(state, debt.player, None) and not state.out
    return f"Draw {state.draws_owed(debt.player)}" + f", or stack +{top.draws} or more" * may_answer


def signs(state: State) -> Iterator[Sign]:
    if (debt := state.owed) and may_stack(state, debt.player, None) and not state.out:
        yield Sign(f"Stack +{debt.draws}", tone="alarm")


def rulebook(house: HouseRules) -> Iterator[tuple[str, str]]:
    boxed = house.rules == "boxed"
    yield "Set-up", set_up(house)
    yield "A turn", a_turn(house)
    yield "Skip, Reverse", SKIP_AND_REVERSE
    if not boxed:
        yield "Draw Two, Wild Draw Four", drawing(house)
    dare = f"The next player draws two or does a dare, and {then(house.dare_skips)}."
    dare += " The number on the card picks the dare." * boxed
    yield "Dare, Wild Dare", f"{dare} A failed dare draws two, even turns later."
    yield "Shuffle Hands", "All hands are gathered, and dealt out again from its player’s left."
    yield "Swap Hands", "Its player swaps hands with another."
    yield "Customizable", "Your own rule: whatever is drawn before the next play is fair."
    yield from family_rules(house)
    points = f"Numbers as they read, Skip, Reverse and Draw Two 20, Dare {20 if boxed else 50}"
    yield "Points", f"{points}, Shuffle, Swap and Customizable 40, other wilds 50."


def set_up(house: HouseRules) -> str:
    return f"Deal {house.hand_size or HAND} cards each, and turn one up. The dealer’s left begins."


def a_turn(house: HouseRules) -> str:
    draw = "draw until one fits" if house.draw_until_playable else "draw one"
    is_optional = house.rules == "boxed" or house.may_keep_drawn
    drawn = f"A drawn card that fits {'may be' if is_optional else 'is'} played at once."
    return f"Play a card that matches in colour or symbol, or {draw}. {drawn}"


def drawing(house: HouseRules) -> str:
    text = f"The next player draws, and {then(house.draw_skips)}."
    if house.stacking:
        text += " They may pass it on, added up, with another."
    if house.challenge:
        text += " A wild draw card played while holding the colour can be challenged:"
        text += " its player draws instead, or a wrong challenger draws two more."
    return text


def family_rules(house: HouseRules) -> Iterator[tuple[str, str]]:
    """Those that the table has chosen, and the call that every table has."""
    if house.jump_in:
        yield "Jump in", "Anybody may at once play the very same card, wilds aside. Only the second takes effect."
    if house.seven_zero:
        yield "Seven-zero", "Who plays a 7 swaps hands with another. On a 0, every hand passes on."
    if house.multiples:
        yield "Multiples", "Who has played a number may add more cards of that number."
    if house.play_on:
        yield "Playing on", "Who goes out drops out of the turn order, and the others play on until one is left."
    if house.partners:
        yield (
            "Partners",
            "Those who sit opposite have one score. When either goes out, the other’s hand is not counted.",
        )
    in_time = "the next player begins" if house.rules == "boxed" else "your next turn"
    yield "“UNO”", f"Call it as you go down to one card. Caught before {in_time}, you draw two."


def then(skips: bool) -> str:
    return "misses the turn" if skips else "may then play"
