"""A game that is nothing but one `GameSpec` is checked, kept by taps, stored and replayed.

It brings a colour, symbols, a state and an action of its own: a player may call one eclipse a round, for an extra turn.
"""

from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

import unoref
from scorekeeper.actions import Draw, Play
from scorekeeper.faces import KNOWN_FACES, Face
from scorekeeper.games import SPECS, Colour, GameSpec, OwnAction, Prompt, Sign, Symbol, register
from scorekeeper.house_rules import SHARED_RULES, SWITCH, HouseRule
from scorekeeper.marks import BLUE, RED
from scorekeeper.rules import Foul, common
from tests.web.pointing import press, prompt, total

DOUBLE = HouseRule("double-moons", SWITCH, "Double moons", "A moon is worth 20.")
GOLD = Colour("gold", "#c9a227", "M-8-8h16v16h-16z", print_ink="#000")


@dataclass(frozen=True)
class Eclipse(OwnAction):
    player: str

    tag = "Eclipse"
    verbs = ("eclipses",)
    words = "calls an eclipse"
    label = "Eclipse"


def judge(state, action):
    if isinstance(action, Eclipse) and action.player in state.own:
        return Foul(action.player, "out-of-turn", f"{action.player} has had an eclipse.", "Play on.")
    if not isinstance(action, Play | Draw):
        return None
    if not state.may_begin(action.player):
        return common.out_of_turn(state, action.player, "went")
    return common.judge_match(state, action) if isinstance(action, Play) else None


def apply(state, action):
    if isinstance(action, Eclipse):
        return state._replace(turn=action.player, own=state.own | {action.player})
    if not isinstance(action, Play | Draw):
        return state
    player, plays = action.player, isinstance(action, Play)
    hand = state.hand(player)[1:] if plays else state.hand(player) + (None,) * action.count
    return state._replace(
        hands=common.with_hand(state, player, hand),
        line=(action.face,) if plays else state.line,
        turn=state.after(player) if hand else None,
        out=None if hand else player,
        opened=True,
    )


def legal_actions(state):
    for player in () if state.out else filter(state.may_begin, state.present):
        yield from (Play(player, None), Draw(player))
    if state.opened and not state.out:
        yield from (Eclipse(player) for player in state.present if player not in state.own)


SKY = GameSpec(
    name="sky",
    title="Sun and Moon",
    tagline="Two cards each",
    players=range(2, 4),
    target=15,
    house_rules=(*SHARED_RULES, DOUBLE),
    piece="card",
    most_pieces=12,
    colours=(RED, BLUE, GOLD),
    symbols=(Symbol(name="sun", title="Sun", spellings=("day star",), drawing="M-20 0h40M0-20v40"),),
    faces=tuple(Face(colour, symbol) for colour in ("red", "blue", "gold") for symbol in ("sun", "moon")),
    sample=("red-sun", "blue-moon"),
    points=lambda face, house: 1 if face.symbol == "sun" else 20 if DOUBLE.value(house) else 10,
    actions=frozenset({Eclipse}),
    deal=lambda state: state._replace(hands=((None, None),) * len(state.hands), own=frozenset()),
    judge=judge,
    apply=apply,
    legal_actions=legal_actions,
    prompt=lambda state: Prompt(state.turn or "Anybody", "Light the sky"),
    signs=lambda state: [Sign("Eclipsed", player) for player in state.own],
    rulebook=lambda house: [("A turn", "Match the sky, or draw.")],
)


@pytest.fixture(autouse=True)
def _registered():
    register(SKY)
    yield
    del SPECS[SKY.name]
    for face in SKY.faces:
        del KNOWN_FACES[str(face)]


def test_it_is_checked_from_a_record(tmp_path):
    lines = [
        "game: sky",
        "players: A, B",
        "A plays Gold Day Star",
        "B plays blue-moon",
        "B eclipses",
        "A eclipses",
        "A eclipses",
        "A plays red-moon",
        "B shows red-moon",
    ]
    (tmp_path / "sky.txt").write_text("\n".join(lines))
    report = unoref.check(tmp_path / "sky.txt")
    assert [(foul["kind"], foul["line"]) for foul in report["fouls"]] == [("no-match", 4), ("out-of-turn", 7)]
    assert (report["totals"], report["winner"]) == ({"A": 10, "B": 0}, None)


def test_no_camera_referees_it(table, client, tmp_path):
    (tmp_path / "any.mp4").write_bytes(b"a film")
    refusal = "The camera cannot follow Sun and Moon. Keep it by taps or on the score pad."
    assert refusal in client.post("/api/games", json={"game": "sky", "players": ["A", "B"]}).text
    with pytest.raises(unoref.UnorefError, match=refusal):
        unoref.score(tmp_path / "any.mp4", game="sky")
    imported = client.post("/api/games/import", data="game: sky\nplayers: A, B\nmode: camera\nround").json["id"]
    assert "mode: camera" not in client.get(f"/api/games/{imported}/export.txt").text


def test_it_is_kept_by_taps_stored_and_replayed(table, client, visit):
    page = visit("/new")
    page.get_by_role("radio", name="Sun and Moon").check()
    expect(page.get_by_role("radio", name="Camera")).to_be_disabled()
    expect(page.locator("#no-camera")).to_contain_text("The camera cannot follow Sun and Moon. It is played by taps")
    page.get_by_text("House rules").click()
    page.get_by_role("switch", name="Double moons").check()
    press(page, "Start")
    expect(prompt(page)).to_contain_text("AnybodyLight the sky")
    press(page, "Play", "Player 1", "Gold Sun")
    expect(page.locator(".match .body")).to_have_css("fill", "rgb(201, 162, 39)")
    press(page, "Eclipse", "Player 1")
    expect(page.locator(".player").first).to_contain_text("Eclipsed")
    press(page, "Play", "Blue Sun")
    table.restart()
    press(page, "Count Player 2’s hand", "Tap the cards in", "Red Moon", "That’s the hand")
    expect(prompt(page)).to_contain_text("Player 1Wins the game!")
    expect(total(page, "Player 1")).to_have_text("20")
    assert "double-moons: yes" in client.get(f"/api/games/{table.game.id}/export.txt").text
    press(visit(f"/history/{table.game.id}"), "Next")
    expect(page.locator("#step h2")).to_have_text("Player 1 calls an eclipse")
    press(page, "Next")
    expect(page.locator("#step h2")).to_contain_text("Player 1 plays")
    expect(page.locator("#step h2").get_by_role("img")).to_have_accessible_name("Blue Sun")
