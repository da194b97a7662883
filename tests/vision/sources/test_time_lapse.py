import numpy as np
import pytest

from scorekeeper.actions import Entry, Play
from scorekeeper.faces import Face
from tests.unoref.test_commands import unoref
from tests.vision.sources.stand_ins import write_video
from unoref.scoring import is_too_quick
from vision.sources.recording import Recording


def reaching(seconds):
    """An arm crosses the table and is back within 0.8 s, every 2.3 s, from one side and then the other."""
    image = np.full((72, 128, 3), (60, 110, 30), np.uint8)
    turn, since = divmod(seconds, 2.3)
    image[28:44, : max(round(90 * np.sin(min(since / 0.8, 1) * np.pi)), 0)] = (140, 170, 220)
    return image[:, ::-1].copy() if turn % 2 else image


def filmed(path, fps, speed):
    return write_video(path, (reaching(speed * number / fps) for number in range(60 * fps // speed)), fps)


@pytest.mark.parametrize(("fps", "speed"), [(30, 1), (15, 1), (2, 1), (30, 8), (15, 8), (120, 8)])
def test_a_time_lapse_is_told_from_real_time_at_any_frame_rate(tmp_path, fps, speed):
    recording = Recording([filmed(tmp_path / "a.mp4", fps, speed)])
    assert list(recording.frames(lambda t: False)) == []
    assert recording.is_time_lapse == (speed > 1)


def test_quick_arms_at_eight_frames_a_second_are_no_time_lapse(tmp_path):
    images = (reaching(0.4 if number % 8 == 3 else 1) for number in range(240))  # each is in a single frame
    recording = Recording([write_video(tmp_path / "a.mp4", images, 8)])
    assert (list(recording.frames(lambda t: False)), recording.is_time_lapse) == ([], False)


def test_cards_that_are_thrown_in_dim_light_are_no_time_lapse(tmp_path):
    def throwing(seconds):
        image, since = (0.18 * reaching(seconds)).astype(np.uint8), seconds % 2.3
        if 1 < since < 1.3:
            image[4:16, (left := round(240 * (since - 1))) : left + 8] = 90
        return image

    recording = Recording([write_video(tmp_path / "a.mp4", (throwing(n / 10) for n in range(300)), 10)])
    assert (list(recording.frames(lambda t: False)), recording.is_time_lapse) == ([], False)


@pytest.mark.parametrize(
    ("times", "is_sped_up"),
    [
        ([0.8 * play + 20 * (play > 5) for play in range(12)], True),
        ([1.5 * play for play in range(12)], False),
        ([3 * (play // 3) for play in range(36)], False),  # three cards of a number at a time
        ([0, 0.5, 1], False),
    ],
)
def test_a_slower_time_lapse_is_told_by_the_pace_of_its_plays(times, is_sped_up):
    assert is_too_quick(Entry(Play("north", Face.named("red-1")), t) for t in times) == is_sped_up


def test_score_names_the_speed(tmp_path):
    result = unoref("score", "--game", "dice", filmed(tmp_path / "a.mp4", 30, 8))
    assert result.exit_code == 2
    assert "a.mp4: this is a time-lapse" in result.stderr
