"""With no game named, the edition is known from its cards, and the round is judged by its rules."""

import json
from contextlib import closing
from itertools import takewhile

import pytest

from calibration.eye import TableEye
from calibration.live import Calibration
from calibration.which_edition import EditionDetector, edition_of
from scorekeeper.actions import CallUno, Play
from scorekeeper.faces import Face
from scorekeeper.games import SPECS
from scorekeeper.house_rules import HouseRules
from scorekeeper.session import Game, corrections, verdicts
from scorekeeper.session.follower import Follower
from scorekeeper.session.table_game import Seen, TableGame
from scorekeeper.setup import Setup
from scorekeeper.views import View
from simulator import demo
from tests.calibration.sets import laid_out
from tests.scorekeeper.referee.cards.table import FOUR, Table
from tests.unoref.test_commands import unoref
from tests.vision.sources.stand_ins import Phone, until, write_video
from unoref.live import sources
from unoref.live.table import LiveTable
from unoref.recordings import read_still
from vision.types import Frame
from vision.watch import Watcher

TWO_SIDES = "red-3 pink-4 teal-7"


@pytest.mark.parametrize(
    ("faces", "edition"),
    [
        (TWO_SIDES, "flip"),
        ("red-3 blue-draw4 wild-draw10", "no-mercy"),
        ("red-3 blue-draw4 red-discard blue-skipall", "no-mercy"),
        ("red-3 orange-4", None),  # one card may be misread
        ("pink-4 teal-7 orange-1", None),  # plain UNO in other inks
        ("red-discard blue-discard green-discard blue-skipall wild-roulette", None),  # a themed deck's pictograms
        ("red-3 wild blue-draw4 wild-draw10", None),  # No Mercy has no plain Wild
        ("red-draw2 wild-draw4 wild blue-dare wild-swap", None),
    ],
)
def test_an_edition_is_known_by_its_new_colours_and_sums(faces, edition):
    found = edition_of(set(map(Face.named, faces.split())))
    assert (found and found.name) == edition


def test_cards_with_backs_are_never_flip():
    assert edition_of(set(map(Face.named, TWO_SIDES.split())), has_backs=True) is None


@pytest.mark.parametrize(
    ("usual", "cards", "faces", "game", "is_confirmed", "has_signs"),
    [
        ("dare", "dare", "red-0 blue-5", "dare", False, False),
        ("dare", "dare", "red-0 wild-draw4", "dare", True, False),
        ("dare", "no-mercy", "red-0 blue-draw4", "dare", False, True),
        ("no-mercy", "dare", "red-0 blue-5", "no-mercy", False, False),
        ("no-mercy", "dare", "red-0 wild wild-draw4", "dare", True, False),
        ("no-mercy", "flip", TWO_SIDES, "flip", True, False),
    ],
)
def test_the_last_games_edition_holds_until_the_cards_say_otherwise(usual, cards, faces, game, is_confirmed, has_signs):
    detector, image = EditionDetector(usual), laid_out(faces, game=cards)[0]
    detector.see(image, read_still(image, TableEye(usual)))
    assert (detector.game.name, detector.is_confirmed, detector.has_signs_of_another) == (game, is_confirmed, has_signs)


@pytest.mark.parametrize(
    ("cards", "faces", "flags", "game"),
    [
        ("flip", TWO_SIDES, (), "flip"),
        ("flip", TWO_SIDES, ("--game", "uno"), "dare"),
        ("no-mercy", "red-3 blue-draw4", (), "no-mercy"),  # the video ends before a second sign
    ],
)
def test_a_video_is_scored_as_the_edition_that_it_shows_unless_the_game_is_named(tmp_path, cards, faces, flags, game):
    video = write_video(tmp_path / "evening.mp4", [laid_out(faces, game=cards)[0]] * 12)
    assert json.loads(unoref("score", "--json", *flags, video).stdout)["game"] == game


def test_a_table_with_no_game_named_changes_to_the_edition_and_says_so(tmp_path):
    with (
        Phone(laid_out(TWO_SIDES, game="flip")[0], fps=10) as phone,
        closing(LiveTable(tmp_path, sources.parse(phone.url, files=False))) as table,
    ):
        until(lambda: table.games.shown.notices)
        with table.hold() as game:
            assert (game.setup.game, table.calibration.game, game.paused) == ("flip", "flip", False)
            assert "These cards are UNO Flip" in game.notices[-1].text
        assert (table.camera().message, table.camera().other_game) == ("", None)


def test_a_game_that_was_named_is_paused_once_and_says_why(tmp_path):
    with (
        Phone(laid_out(TWO_SIDES, game="flip")[0], fps=10) as phone,
        closing(LiveTable(tmp_path, sources.parse(phone.url, files=False), "dare")) as table,
    ):
        table.start(Setup("dare", ("Ann", "Bo")), watched=True)
        until(lambda: table.camera().state == "paused")
        assert "look like UNO Flip" in table.camera().message
        with table.hold() as game:
            game.pause(False)
        phone.show(laid_out(f"{TWO_SIDES} orange-2", game="flip")[0])
        seen_at = game.clock
        until(lambda: game.clock > seen_at)
        assert not game.paused


class Followed:
    """Stands where `Table` expects a game."""

    def __init__(self, doubt, **house):
        def new_game(setup, log):
            return TableGame(setup, log, watched=True, live=True)

        self.follower, self.seen = Follower(new_game(Setup("dare", FOUR, FOUR, HouseRules(**house)), ()), new_game), []
        self.follower.game.doubt_edition(doubt)

    def see(self, view):
        self.seen.append(Seen(view))
        self.follower.see(self.seen[-1])

    def __getattr__(self, name):
        return getattr(self.follower.game, name)


STACK = "north red-1, east red-2, south red-draw2, west blue-draw2, north draws, east blue-1, south blue-2"
MISMATCH = "north red-1, east blue-2, south blue-3, west blue-4"


@pytest.mark.parametrize(
    ("doubt", "plays", "is_called"),
    [("none", STACK, True), ("draws", STACK, False), ("draws", MISMATCH, True), ("all", MISMATCH, False)],
)
def test_nobody_is_accused_of_what_another_edition_may_allow(doubt, plays, is_called):
    table = Table(game=Followed(doubt))
    table.plays(plays)
    assert bool(table.fouls) == is_called


def test_a_round_is_judged_again_and_the_rounds_before_it_stay_with_their_game():
    table = Table(game=Followed("none", hand_size=3, challenge=True))
    table.plays("north red-skip, south red-reverse, east red-1, north red-skip, south red-reverse, west red-2")
    table.play("north", "red-3")
    for seat, hand in (("east", "blue-1 blue-2"), ("south", "blue-3"), ("west", "blue-4 blue-5")):
        table.show(seat, hand)
    table.gather("west")
    table.look()
    table.play("west", "red-5")
    table.plays(STACK)
    plain = table.game.follower.game
    table.game.follower.judge_again(SPECS["no-mercy"], table.game.seen)
    assert (plain.state.totals["north"], plain.state.ledger.played, plain.calls) == (15, 0, ())
    assert (table.game.setup.players, table.game.setup.written_rules) == (FOUR, {"hand-size": "3"})
    assert (table.game.setup.game, table.sizes, table.fouls) == ("no-mercy", [6, 1, 1, 2], [])


def judged_again_as_flip(table):
    table.game.follower.judge_again(SPECS["flip"], table.game.seen)
    assert table.game.setup.game == "flip"
    return [entry.action for entry in table.game.log]


def test_a_corrected_face_and_a_named_colour_are_kept_when_the_round_is_judged_again():
    table = Table(game=Followed("none"))
    table.plays("north red-1, east red-6")
    table.game.correct_face(len(table.game.log) - 1, 0, Face.named("red-9"))
    table.plays("south blue-9, west wild")
    table.game.change(corrections.colour_named, table.game.sheet, "green")
    table.plays("north green-2")
    plays = [action for action in judged_again_as_flip(table) if isinstance(action, Play)]
    assert [(str(play.face), play.colour) for play in plays] == [
        ("red-1", None),
        ("red-9", None),
        ("blue-9", None),
        ("wild", "green"),
        ("green-2", None),
    ]
    assert table.fouls == []


def test_a_tapped_call_and_a_pardon_are_kept_when_the_round_is_judged_again():
    table = Table(game=Followed("none", hand_size=3))
    table.plays("north red-4, east red-3, south red-6, west red-7, north red-1")
    table.game.tap(CallUno("north"))
    table.plays("east blue-2, south blue-3")
    table.game.change(verdicts.no_foul, table.game.sheet.fouls[0][0])
    actions = judged_again_as_flip(table)
    assert actions[actions.index(CallUno("north")) - 1] == Play("north", Face.named("red-1"))
    assert table.fouls == []


def test_a_face_that_a_person_names_is_learnt_for_that_edition(tmp_path):
    image, (label, *_) = laid_out("red-skipall blue-3", game="no-mercy")
    calibration, named = Calibration(tmp_path, "no-mercy"), Face.named("red-discard")
    calibration.see(View((), image.shape[1::-1], 1.0), image)
    assert calibration.correct(label.center, named, 1.0)
    assert [example.face for example in Calibration(tmp_path, "dice").profiles("no-mercy").profile.examples] == [named]


@pytest.mark.parametrize("edition", ["flip", "no-mercy"])
def test_the_demo_is_followed_from_its_pixels(edition):
    setup = sources.demo_setup(edition)
    game, watcher = Game(setup, watched=True, live=True), Watcher(TableEye(edition))
    for view, _ in watcher.follow(Frame(*it) for it in takewhile(lambda it: it[1] < 60, demo.frames(setup, 1))):
        game.see(view)
        if sum(isinstance(entry.action, Play) for entry in game.log) == 2:
            break
    first = (action for gesture in demo.script(setup, 1) for action in gesture.actions if isinstance(action, Play))
    followed = [(entry.action.player, entry.action.face) for entry in game.log if isinstance(entry.action, Play)]
    assert followed == [(play.player, play.face) for play in (next(first), next(first))]
