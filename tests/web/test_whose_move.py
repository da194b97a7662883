"""The buttons on offer book a move to the player whom the page names."""

import pytest

from scorekeeper.actions import CallUno, Entry, Heard
from scorekeeper.events import Logged
from tests.web.stand_in import CARDS, DEALT

BEGUN = "South deals / starter r3"
GENTLE = f"{CARDS} / gentle: yes / {BEGUN}"


@pytest.fixture
def press(tap, shown):
    def button(label, *faces):
        (move,) = (move for move in shown()["moves"] if move["label"] == label)
        assert tap("actions", line=" ".join([move["line"], *faces]), revision=shown()["revision"]).status_code == 200

    return button


def sizes(board):
    return [len(player["hand"]) for player in board["players"]]


def test_the_draws_for_a_wild_customizable_take_nobodys_turn(table, shown, press):
    table.deal(f"{CARDS} / {BEGUN} / North plays wild-custom red")
    for label in ("Draw", "South draws", "South draws", "North draws"):
        press(label)
        assert (shown()["turn"], shown()["prompt"]["headline"]) == ("East", "East")
    press("Play", "red-5")
    assert (sizes(shown()), shown()["turn"], shown()["fouls"]) == ([7, 7, 9], "South", [])


def test_after_a_wild_customizable_the_turn_still_passes_on(table, shown, press):
    table.deal(f"{CARDS} / {BEGUN} / North plays wild-custom red")
    for label in ("South draws", "Draw", "Pass", "Draw"):
        press(label)
    assert shown()["turn"] == "South"
    press("Play", "red-5")
    assert (sizes(shown()), shown()["fouls"]) == ([6, 8, 8], [])


@pytest.mark.parametrize("wrong", ["blue-5", "blue-skip", "blue-draw2", "blue-dare", "blue-reverse"])
def test_with_an_oops_open_the_childs_next_card_replaces_the_wrong_one(table, tap, shown, press, wrong):
    table.deal(GENTLE)
    press("Play", wrong)
    press("Play", "green-9")
    assert (shown()["tries_again"], shown()["turn"], shown()["dared"]) == ("North", "North", None)
    press("Play", "red-5")
    assert (sizes(shown()), shown()["line"], shown()["turn"]) == ([6, 7, 7], ["red-5"], "East")
    assert [foul["status"] for foul in shown()["fouls"]] == ["taken-back"]
    tap("undo")
    assert (shown()["line"], shown()["tries_again"]) == (["green-9"], "North")


def test_a_wrong_last_card_or_die_is_tried_again_too(table, shown, press):
    table.deal(f"{CARDS} / gentle: yes / table r3 | North holds ? | North next / North plays b5")
    press("Draw")
    assert (sizes(shown()), shown()["result"]) == ([2, 7, 7], None)
    table.deal(DEALT.replace("North starts", "gentle: yes / North starts") + " / North plays b2")
    press("Play Red 1")
    assert (shown()["line"], "blue-2" in shown()["players"][0]["hand"]) == (["red-3", "red-1"], True)


def test_an_oops_that_is_let_stand_passes_the_turn_on(table, tap, shown, press):
    seen = table.deal(f"{GENTLE} / North plays b5").revision
    tap("fouls/2", verdict="stands")
    assert tap("actions", line="North plays red-5", revision=seen).status_code == 409
    press("Play", "blue-1")
    assert sizes(shown()) == [6, 6, 7]


def test_another_try_counts_though_a_phone_has_just_tapped_taken_back(table, tap, shown):
    seen = table.deal(f"{GENTLE} / North plays b5").revision
    tap("fouls/2", verdict="taken-back")
    assert tap("actions", line="North plays red-5", revision=seen).status_code == 200
    assert (sizes(shown()), shown()["line"]) == ([6, 7, 7], ["red-5"])


@pytest.mark.parametrize("rule", ["draw-skips: yes", "draw-skips: no", "stacking: yes"])
def test_after_a_draw_two_the_oops_says_to_draw(table, shown, press, rule):
    table.deal(f"{CARDS} / gentle: yes / {rule} / {BEGUN} / North plays red-draw2 / East plays red-5")
    assert (shown()["fouls"][0]["oops"], shown()["prompt"]["detail"]) == ("Oops, first draw 2", "Draw 2")
    press("Draw 2")
    assert (sizes(shown()), shown()["line"]) == ([6, 9, 7], ["red-draw2"])


def test_after_a_dare_the_oops_offers_the_dare(table, tap, shown):
    table.deal(f"{GENTLE} / North plays red-dare / East plays red-5")
    assert shown()["fouls"][0]["oops"] == "Oops, first draw two, or do a dare"
    tap("dares", revision=shown()["revision"])
    assert ([dare["player"] for dare in shown()["dares"]], sizes(shown())) == (["East"], [6, 7, 7])


def test_one_player_is_treated_gently_from_mid_game_and_no_oops_ever_becomes_a_foul(table, client, tap, shown):
    game = table.deal(f"{CARDS} / {BEGUN} / North plays b5")
    tap("gentle", player="North", gentle=True)
    assert shown()["fouls"][0]["oops"] == "Oops, that needs red or a 3"
    tap("fouls/2", verdict="stands")
    tap("actions", line="East plays green-1")
    tap("names", player="North", name="Mia")
    table.restart()
    assert [player["gentle"] for player in shown()["players"]] == [True, False, False]
    assert (shown()["fouls"][0]["oops"], shown()["tries_again"]) == (None, None)
    tap("gentle", player="Mia", gentle=False)
    assert [foul["player"] for foul in client.get(f"/api/games/{game.id}").json["fouls"]] == ["East"]


def test_turning_gentle_on_keeps_the_referees_questions(table, tap, shown):
    table.deal(DEALT, watched=True)
    table.see("red-1", sure=False)
    tap("gentle", player="South", gentle=True)
    assert [question["text"] for question in shown()["questions"]] == ["Which face?"]


def test_a_player_whose_uno_was_only_heard_can_still_be_caught(table, shown, press):
    game = table.deal("game: dare / players: A, B / table r3 | A holds ? ? | A next / A plays r5")
    game.record(Logged(len(game.log), (Entry(CallUno("A"), heard=Heard(1.0, True)),)))
    press("Catch A")
    assert (shown()["players"][0]["owes"], shown()["fouls"]) == (2, [])
