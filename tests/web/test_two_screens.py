"""A tap is made on what its page showed, while another screen changes the game."""

import pytest

from tests.web.stand_in import CARDS, DARED, DICE

WILD = f"{CARDS} / table r3 | North holds ? ? | North next / North plays wild"


@pytest.fixture
def story(shown):
    return lambda: [" ".join([step["text"], *filter(None, step["faces"])]) for step in shown()["steps"]]


@pytest.fixture
def both(table, tap):
    """Sends taps that were all made on the same board, and gives their statuses."""

    def send(*taps):
        seen = table.game.revision
        bodies = [("actions", {"line": one}) if isinstance(one, str) else one for one in taps]
        return [tap(path, revision=seen, **body).status_code for path, body in bodies]

    return send


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("phone", "words"),
    [
        ("North calls uno", "North calls UNO"),
        (("colour", {"colour": "blue"}), "North names blue and plays wild"),
        ("South catches North", "South catches North"),
        ("South adjusts 5", "South gets +5"),
        ("Di joins after South", "Di joins after South"),
        ("South leaves", "South leaves"),
        (("face", {"step": 0, "position": 0, "face": "red-4"}), "The table is taken as it lies red-4"),
    ],
)
def test_a_play_and_a_tap_that_does_not_conflict_both_count_in_either_order(
    table, shown, story, both, phone, words, order
):
    table.deal(WILD)
    assert both(*[phone, "East plays blue-5"][::order]) == [200, 200]
    assert {words, "East plays blue-5"} <= set(story())
    assert shown()["fouls"] == []


def test_a_play_that_misses_the_colour_named_meanwhile_is_booked_with_its_foul(table, shown, both):
    table.deal(WILD)
    assert both(("colour", {"colour": "red"}), "East plays blue-5") == [200, 200]
    assert [(foul["player"], foul["kind"]) for foul in shown()["fouls"]] == [("East", "no-match")]


def test_a_late_colour_goes_to_its_own_wild(table, shown, story, both):
    table.deal(WILD)
    assert both("East plays wild", ("colour", {"colour": "red"})) == [200, 200]
    assert (story()[-2:], shown()["needs_colour"]) == (["North names red and plays wild", "East plays wild"], True)


def test_two_players_tap_their_first_rolls_in_at_once(table, shown, both):
    table.deal(DICE)
    assert both("North rolls r1 r1 r1 r1 r1", "South rolls b2 b2 b2 b2 b2", "starter r3") == [200] * 3
    assert [player["hand"][0] for player in shown()["players"]] == ["red-1", "blue-2"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("East plays blue-5", "East plays blue-6"),
        ("East plays blue-5", "East draws 1"),
        (("undo", {}), "East plays blue-5"),
        ("North calls uno", ("undo", {})),
        ("round", "East plays blue-5"),
        ("round", "South catches North"),
        ("North calls uno", "South catches North"),
        ("East catches North", "South catches North"),
        (("colour", {"colour": "red"}), ("colour", {"colour": "blue"})),
        (("names", {"player": "East", "name": "South"}), "East plays blue-5"),
        (("face", {"position": 0, "face": "red-skip"}), "East plays red-5"),
    ],
)
def test_of_two_taps_that_conflict_the_second_is_refused(table, tap, shown, first, second):
    seen = table.deal(WILD).revision
    boards = []
    for one, status in ((first, 200), (second, 409)):
        path, body = ("actions", {"line": one}) if isinstance(one, str) else one
        assert tap(path, revision=seen, **body).status_code == status
        boards.append(shown())
    assert boards[0] == boards[1]


@pytest.mark.parametrize("line", ["East plays blue-5", "South adjusts 5", "Di joins after South", "South leaves"])
def test_the_same_tap_from_two_screens_counts_once_with_another_between_them(table, both, line):
    game = table.deal(WILD)
    assert (both(line, "North calls uno", line), len(game.log)) == ([200] * 3, 4)


def test_a_new_name_for_another_player_loses_no_play(table, story, both):
    table.deal(WILD)
    assert both(("names", {"player": "North", "name": "Ann"}), "East plays blue-5") == [200, 200]
    assert story()[-2:] == ["Ann plays wild", "East plays blue-5"]


def test_a_correction_goes_to_the_card_that_was_on_top_when_it_was_tapped(table, story, both):
    table.deal(f"{CARDS} / South deals / starter r3 / North plays r5")
    assert both("East plays red-5", ("face", {"position": 0, "was": "red-5", "face": "red-6"})) == [200, 200]
    assert story()[-2:] == ["North plays red-6", "East plays red-5"]


def test_a_verdict_never_lands_on_another_foul(table, tap, shown):
    seen = table.deal(f"{CARDS} / South deals / starter r3 / North plays b5").revision
    tap("undo")
    tap("actions", line="East plays red-5")
    assert tap("fouls/2", verdict="no-foul", revision=seen).status_code == 409
    assert [(foul["player"], foul["status"]) for foul in shown()["fouls"]] == [("East", "open")]


def test_a_dare_is_taken_though_somebody_has_just_called_uno(table, shown, both):
    table.deal(f"{CARDS} / table r3 | North holds ? ? | North next / North plays red-dare")
    assert both("North calls uno", ("dares", {})) == [200, 200]
    assert [dare["player"] for dare in shown()["dares"]] == ["East"]


def test_a_play_and_a_failed_dare_both_count(table, tap, shown, both):
    table.deal(DARED)
    tap("dares")
    assert both(("dares/0/outcome", {"outcome": "failed"}), "South plays red-5") == [200, 200]
    assert (shown()["line"], shown()["players"][1]["owes"], shown()["fouls"]) == (["red-5"], 2, [])


@pytest.mark.parametrize("names_round", [False, True])
def test_a_late_count_goes_to_its_own_round(table, tap, shown, names_round):
    seen = table.deal(f"{CARDS} / table | North holds / South counts 5").revision
    for line in ("round", "table | South holds", "East counts 7"):
        tap("actions", line=line)
    assert (
        tap("hand", player="East", points=30, **({"round": 1} if names_round else {"revision": seen})).status_code
        == 200
    )
    assert [played["gains"] for played in shown()["rounds"]] == [[35, 0, 0], [0, 0, 7]]


def test_a_move_that_names_a_past_round_is_refused(table, tap):
    table.deal(f"{CARDS} / East counts 1 / South counts 1 / round")
    assert "another round" in tap("actions", line="East draws 1", round=1).json["error"]
