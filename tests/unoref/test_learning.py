"""Learning from records, on stills of one short round in a print that the shipped reader gets wrong."""

import re
import zipfile
from dataclasses import replace
from functools import cache

import pytest

from benchmarks import real
from calibration.eye import TableEye
from calibration.profiles.archive import load_profile, pack, unpack
from calibration.profiles.profile import Profile
from scorekeeper.actions import Entry, Play
from scorekeeper.faces import Face
from scorekeeper.records import read_record, write_record
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.session import Game
from scorekeeper.setup import Setup
from scorekeeper.store import codec
from scorekeeper.views import Piece, View
from simulator.demo import FELT, SCENERY
from simulator.render.prints import odd_print
from simulator.stage import Stage
from tests.calibration.sets import noise_example
from tests.scorekeeper.referee.cards.table import DISCARD, Table, card
from tests.unoref.films import SETUP, plays_in, plays_of, short_round
from tests.unoref.test_commands import objects, unoref
from unoref.learning import archive
from unoref.learning.collector import Collector
from unoref.learning.footage import Appearance, Disclosure, Footage, Picture, Shot
from unoref.learning.learner import learnt
from unoref.learning.played import Played
from unoref.learning.rereading import reread
from unoref.recordings import read_still

BLANK, UNSEATED = Profile.blank("dice"), replace(SETUP, seats=())


@cache
def odd_stills():
    stage = Stage("dice", SCENERY, look=odd_print(3), felt=FELT)
    return [stage.still(gesture.table) for gesture in short_round()]


@cache
def footage():
    collector, eye = Collector(Footage("dice")), TableEye("dice")
    for number, still in enumerate(odd_stills()):
        view = read_still(still, eye)
        for t in (4.0 * number, 4.0 * number + 2):
            collector.add(replace(view, t=t), eye)
    return collector.footage()


def record(times=False):
    actions = ((action, 4.0 * at) for at, gesture in enumerate(short_round()) for action in gesture.actions)
    return [Entry(action, t) if times else Entry(action, line=1) for action, t in actions]


@cache
def taught():
    return learnt(BLANK, [Played(footage(), ScoreSheet.of(SETUP, record()))]).profile


def kept(path, setup=UNSEATED):
    with zipfile.ZipFile(path, "w") as file:
        archive.write_footage(file, footage())
        file.writestr(archive.RECORD, write_record(setup, record()))
    return path


def test_a_kept_game_teaches_what_it_takes_to_follow_it(tmp_path):
    game, profile = kept(tmp_path / "friday.unoref-game"), tmp_path / "mine"
    (before,) = objects(unoref("grade", "--json", game))
    assert before["followed"] < before["plays"] * 0.7
    assert "was missed" in unoref("grade", tmp_path).stdout

    assert unoref("learn", "--profile", profile, game).exit_code == 0
    plays = len(plays_in(short_round()))
    figures = {"plays": plays, "followed": plays, "exact": True, "fouls": 0, "caught": 0, "false_fouls": 0}
    assert objects(unoref("grade", "--json", "--profile", profile, game)) == [
        {"source": str(game), **figures, "questions": 0}
    ]
    assert load_profile(profile).as_taught() == Profile("mine", "dice")


def test_score_replays_a_kept_game_as_it_was_read(tmp_path):
    footage().replay(game := Game(Setup("dice"), watched=True))
    (report,) = objects(unoref("score", "--json", kept(tmp_path / "game")))
    assert (plays_of(report), report["totals"]) == (plays_of(game.report()), game.state.totals)


def test_the_real_games_go_no_worse():
    assert real.worse() == []


def test_a_game_that_is_put_in_the_folder_joins_the_ratchet_and_the_fit(tmp_path):
    kept(tmp_path / "kitchen.unoref-game", SETUP)
    assert "is new" in real.worse(tmp_path)[0]
    real.write(tmp_path)
    assert real.worse(tmp_path) == []
    (tmp_path / real.HELD).write_text(re.sub(r'lost": \d+', 'lost": 0', (tmp_path / real.HELD).read_text()))
    assert "plays lost" in real.worse(tmp_path)[0]

    (recording,) = real.recordings(tmp_path)
    times = [[entry.t for entry in log if isinstance(entry.action, Play)] for log in (recording.truth, record(True))]
    assert times[0] == times[1]


def test_a_wrong_correction_is_outvoted():
    log = record(times=True)
    step = next(at for at, entry in enumerate(log) if isinstance(entry.action, Play) and not entry.action.face.is_wild)
    wrong = Face("red" if log[step].action.face.colour != "red" else "blue", "7")
    log[step] = log[step].corrected(replace(log[step].action, face=wrong))
    profile = learnt(taught(), [Played(reread(footage(), taught()), ScoreSheet.of(SETUP, log))]).profile
    assert profile.learnt
    assert wrong not in {example.face for example in profile.learnt}


def test_nothing_is_kept_that_makes_an_earlier_game_worse():
    """The later record calls red blue and blue red, as if another set had been played under the same profile."""
    swap = {"red": "blue", "blue": "red"}
    text = write_record(SETUP, record())
    swapped = re.sub("red|blue", lambda colour: swap[colour[0]], text)
    right, wrong = (Played(footage(), ScoreSheet.of(*read_record(it.encode()))) for it in (text, swapped))
    outcome = learnt(taught(), [wrong], earlier=[right])
    assert outcome.is_refused
    assert outcome.profile is taught()


def test_a_profile_keeps_what_was_learnt_apart_from_what_was_taught():
    shown, corrected = noise_example(1), replace(noise_example(2), corrected=True)
    profile = Profile("Ours", "dice", (shown, corrected), learnt=(noise_example(3),), weights={"draw": -0.25})
    opened = unpack(pack(profile), "file")
    assert pack(opened) == pack(profile)
    assert pack(opened.as_taught()) == pack(Profile("Ours", "dice", (shown,)))


def test_a_card_that_may_have_been_held_is_stored_with_no_face_and_no_picture():
    red = Face.named("red-5")
    cards = [Piece((x, 0), 100, odds={red: 1.0}, face=red) for x in (0, 500)]
    picture = Picture.of(noise_example(1).patch)
    appearances = {key: Appearance(card, 0.0, (picture,)) for key, card in enumerate(cards)}
    sealed = Footage("dare", (Shot(View(tuple(cards), (640, 480)), (0, 1)),), appearances).sealed(Disclosure({0}))
    assert [(one.piece.face, one.pictures) for one in sealed.appearances.values()] == [(red, (picture,)), (None, ())]
    assert [piece.odds for piece in sealed.shots[0].view.pieces] == [{red: 1.0}, {}]


@pytest.mark.parametrize("command", [("grade",), ("learn", "--profile", "new")])
def test_each_bad_input_is_named(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    for name in ("alone.mp4", "typo.mp4", "broken.mp4"):
        (tmp_path / name).write_bytes(b"no video")
    (tmp_path / "typo.txt").write_text("game: dice\nplayers: A, B\nA plays purple-12\n")
    (tmp_path / "broken.txt").write_text("game: dice\nplayers: A, B\n")
    (tmp_path / "cut").write_bytes(kept(tmp_path / "whole").read_bytes()[:-100])
    causes = {
        "empty": "no video and no kept game",
        "absent.mp4": "absent.mp4",
        "alone.mp4": "its record is missing",
        "typo.mp4": "typo.txt: Line 3",
        "typo.txt": "this is a record",
        "broken.mp4": "not a photo or a video",
        "cut": "cut off or damaged",
    }
    for name, cause in causes.items():
        result = unoref(*command, name)
        assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "new").exists()


def test_a_hand_that_is_dealt_after_the_cards_were_gathered_is_stored_with_no_face():
    table = Table(players=("north", "south"), hand_size=1)
    table.play("north", "red-1")
    table.show("south", "blue-7")
    table.gather("north")
    table.look()
    pieces = (card("green-2", DISCARD, covered=True), card("wild", (640, 680)))
    (disclosure := Disclosure()).note(Shot(View(pieces, (1280, 720), table.t), (0, 1)), table.game)
    assert table.game.state.out == "north"
    assert 1 not in disclosure.counted | disclosure.lying


def test_a_kept_game_cannot_choose_how_a_message_is_formatted():
    with pytest.raises(ValueError, match="not a message"):
        codec.loads('{"phrase":[null,"{a:>999999999}",null,[["a",1]]]}')
