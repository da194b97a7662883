"""UNO Flip: plain UNO with a light side and a dark side."""

from scorekeeper.actions import Challenge, Deal, Gets, Join, Leave, Swap
from scorekeeper.games import cards
from scorekeeper.games.cards.house_rules import PLAY_RULES, TABLE_RULES
from scorekeeper.games.flip import deck, prompts, rules
from scorekeeper.house_rules import SHARED_RULES
from scorekeeper.marks import USUAL_COLOURS
from scorekeeper.phrases import tr
from scorekeeper.spec import GameSpec

SPEC = GameSpec(
    name="flip",
    title="UNO Flip",
    tagline=tr("Two to ten"),
    players=range(2, 11),
    target=500,
    house_rules=(*SHARED_RULES, *PLAY_RULES, *TABLE_RULES),
    fixed_rules={"may_keep_drawn": True},
    piece="card",
    most_pieces=112,
    colours=(*USUAL_COLOURS, *deck.DARK_COLOURS),
    symbols=deck.SYMBOLS,
    faces=tuple(dict.fromkeys((*deck.FACES["light"], *deck.FACES["dark"]))),
    faces_up=rules.faces_up,
    sample=("blue-flip", "pink-draw5", "teal-flip"),
    has_referee=True,
    is_other_edition=True,
    actions=frozenset({Deal, Challenge, Swap, Gets, Leave, Join, rules.Top}),
    fouls=cards.SPEC.fouls,
    foul_rules={
        "no-match": tr("A play is of the side that is up, and matches the colour or the symbol before it, or is wild."),
        "wrong-count": tr(
            "A hand holds the cards that were dealt and drawn, less those that were played, and is scored by "
            "the side that is up."
        ),
    },
    deal=rules.deal,
    may_start=rules.may_start,
    judge=rules.judge,
    apply=rules.apply,
    legal_actions=rules.legal_actions,
    begins_round=cards.SPEC.begins_round,
    prompt=prompts.prompt,
    signs=prompts.signs,
    rulebook=prompts.rulebook,
)
