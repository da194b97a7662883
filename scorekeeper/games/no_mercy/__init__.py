"""UNO Show 'Em No Mercy: plain UNO with stacks, 7s and 0s, and an end for whoever holds 25 cards."""

from scorekeeper.actions import Deal, Gets, Join, Leave, Swap
from scorekeeper.games import cards
from scorekeeper.games.cards.house_rules import TABLE_RULES
from scorekeeper.games.no_mercy import deck, prompts, rules
from scorekeeper.house_rules import SHARED_RULES
from scorekeeper.phrases import tr
from scorekeeper.spec import GameSpec

SPEC = GameSpec(
    name="no-mercy",
    title="UNO No Mercy",
    tagline=tr("Two to six"),
    aliases=("show 'em no mercy", "nomercy"),
    players=range(2, 7),
    target=1000,
    is_one_round=True,
    house_rules=(*SHARED_RULES, *TABLE_RULES),
    fixed_rules={"stacking": True, "rising_stacks": True, "draw_until_playable": True, "seven_zero": True},
    piece="card",
    most_pieces=168,
    hand_limit=rules.MERCY,
    symbols=(*deck.COLOURED, *deck.WILDS),
    faces=deck.FACES,
    sample=("red-draw4", "wild-draw10", "green-discard"),
    has_referee=True,
    is_other_edition=True,
    actions=frozenset({Deal, Swap, Gets, Leave, Join, rules.Shed, rules.PutOut}),
    fouls=cards.SPEC.fouls,
    foul_rules={
        "wrong-draw": tr(
            "A turn with no match draws until a card fits. A stack is answered with a draw card that is worth "
            "at least the last one, or drawn in full."
        ),
        "bad-starter": tr("Cards are turned until one is a number."),
        "wrong-count": tr(
            "A hand holds the cards that were dealt and drawn, less those that were played and shed. It is out "
            "at {mercy}.",
            mercy=rules.MERCY,
        ),
    },
    deal=cards.SPEC.deal,
    may_start=lambda face, house: face.is_number,
    judge=rules.judge,
    apply=rules.apply,
    legal_actions=rules.legal_actions,
    begins_round=cards.SPEC.begins_round,
    prompt=prompts.prompt,
    signs=prompts.signs,
    rulebook=prompts.rulebook,
)
