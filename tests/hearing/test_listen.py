"""`unoref listen`, on files as people have them."""

import json
import random

import numpy as np
import pytest
from click.testing import CliRunner

from calibration.profiles.archive import pack, save_profile, unpack
from calibration.profiles.profile import MAX_SAYINGS, Profile
from hearing.ear import calls_in
from hearing.taught import Example, example_of
from scorekeeper.calls import LIKELY
from scorekeeper.errors import UnorefError
from tests.hearing.sounds import CLIPS, saying, write, write_video
from unoref.cli import main

SAID = [("red", 0.0), ("uno", 1.6), ("talk", 3.0), ("blue", 8.1), ("green", 9.4), ("yellow", 10.9), ("red", 12.2)]
CALLS = [(word, t) for word, t in SAID if word != "talk"]
GREY = np.full((64, 64, 3), 128, np.uint8)


def listen(*arguments):
    return CliRunner().invoke(main, ["listen", *map(str, arguments)])


def heard(*arguments):
    return [(call["word"], call["t"]) for call in json.loads(listen("--json", *arguments).stdout)["calls"]]


def assert_as_said(calls):
    assert [word for word, _ in calls] == [word for word, _ in CALLS]
    assert all(-0.2 < t - began < 0.8 for (_, t), (_, began) in zip(calls, CALLS, strict=True))


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("a.wav", "pcm_s16le", 8_000, "mono"),
        ("a.wav", "pcm_s24le", 96_000, "stereo"),
        ("a.wav", "pcm_f32le", 48_000, "5.1"),
        ("a.flac", "flac", 22_050, "mono"),
        ("a: é.mp3", "libmp3lame", 44_100, "stereo"),
        ("a.m4a", "aac", 48_000, "stereo"),
    ],
)
def test_every_usual_kind_of_file_gives_the_same_calls(tmp_path, name, codec, rate, layout):
    assert_as_said(heard(write(tmp_path / name, saying(13, *SAID), codec, rate, layout)))


def test_so_does_a_videos_track(tmp_path):
    assert_as_said(heard(write_video(tmp_path / "a.mp4", [GREY] * 13, 1, saying(13, *SAID))))


def test_so_does_a_faint_recording(tmp_path):
    assert_as_said(heard(write(tmp_path / "a.wav", saying(13, *SAID) / 50)))


def test_the_calls_do_not_depend_on_how_the_sound_is_cut_up():
    sound, cuts = saying(13, *SAID), sorted(random.Random(0).sample(range(13 * 16_000), 40))
    assert calls_in(np.split(sound, cuts)) == calls_in([sound])


def test_a_file_with_no_sound_says_so_and_the_others_are_still_heard(tmp_path):
    video, text = write_video(tmp_path / "mute.mp4", [GREY] * 3, 1), tmp_path / "notes.wav"
    text.write_text("no sound here")
    result = listen(video, text, tmp_path / "gone.wav", write(tmp_path / "quiet.wav", np.zeros(16_000)))
    assert result.exit_code == 2
    assert "mute.mp4: this file has no sound" in result.stderr
    assert "notes.wav: not a sound or a video" in result.stderr
    assert "gone.wav" in result.stderr
    assert result.stdout.endswith("quiet.wav: no calls\n")


def test_a_title_that_is_not_utf_8_is_no_obstacle(tmp_path):
    path = write(tmp_path / "a.wav", saying(2, ("uno", 0.5)))
    path.write_bytes(path.read_bytes().replace(b"Lavf", b"L\xe9vf"))
    assert [word for word, _ in heard(path)] == ["uno"]


def french():
    profile = Profile.blank("dare")
    for take in range(3):
        profile = profile.adding_word(example_of("red", saying(2.5, (f"rouge-{take}", 0.4 + 0.3 * take))))
    return profile


def test_a_word_that_was_taught_three_times_is_heard_in_any_language(tmp_path):
    sound = write(tmp_path / "a.wav", saying(10, ("rouge-3", 0.7), ("talk", 2.5), ("blue", 8.5)))
    save_profile(french(), profile := tmp_path / "ours.unoref-profile")
    assert [word for word, _ in heard(sound)] == ["blue"]
    assert [word for word, _ in heard("--profile", profile, sound)] == ["red", "blue"]


def test_words_that_an_earlier_spotter_stored_are_still_heard():
    numbers = np.fromfile(CLIPS / "rouge-taught.int8", np.int8).reshape(3, -1)
    examples = [Example("red", row.tobytes()) for row in numbers]
    calls = calls_in([saying(8, ("rouge-3", 0.7), ("talk", 2.5))], examples)
    assert [(call.word, call.odds >= LIKELY) for call in calls] == [("red", True)]


def test_the_dark_colours_are_listed_only_for_flip(tmp_path):
    said = ["pink", "teal", "orange", "purple", "blue"]
    sound = write(tmp_path / "a.wav", saying(8, *((word, 0.3 + 1.5 * at) for at, word in enumerate(said))))
    assert [word for word, _ in heard("--game", "flip", sound)] == said
    assert [word for word, _ in heard(sound)] == ["blue"]


def test_a_profile_keeps_the_words_as_a_few_numbers_and_only_so_many():
    profile = french()
    assert unpack(pack(profile), "").words == profile.words
    for _ in range(2 * MAX_SAYINGS):
        profile = profile.adding_word(profile.words[0])
    assert len(profile.words) == MAX_SAYINGS


def test_a_lesson_needs_one_word():
    with pytest.raises(UnorefError, match="No word was heard"):
        example_of("red", saying(2.5))
    babble = np.pad(np.random.default_rng(0).normal(0, 0.2, 26_000), 7000).astype(np.float32)
    with pytest.raises(UnorefError, match="too short or too long"):
        example_of("red", babble)


def test_noise_is_no_call():
    noise = np.random.default_rng(1).normal(0, 0.2, 160_000).astype(np.float32)
    assert [call for call in calls_in([noise]) if call.odds >= LIKELY] == []
