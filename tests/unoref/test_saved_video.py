import numpy as np
import pytest

from tests.unoref.films import filmed, until_play
from tests.unoref.test_commands import objects, unoref
from tests.vision.sources.stand_ins import write_video
from vision.sources.video import Video


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("films") / "round.mp4", filmed(until_play(1)))


def test_the_saved_video_has_every_frame_with_captions_and_the_report_is_the_same(recording, tmp_path):
    saved = tmp_path / "seen.mp4"
    reports = [
        objects(unoref("score", "--game", "dice", "--json", *flags, recording))
        for flags in ([], ["--save-video", saved])
    ]
    assert reports[0] == reports[1]
    before, after = (list(Video(path).frames()) for path in (recording, saved))
    assert [frame.t for frame in after] == [frame.t for frame in before]
    drawn = np.abs(after[-1].image.astype(int) - before[-1].image).max(axis=2) > 40
    assert drawn[:80, :300].mean() > 0.1
    assert drawn.mean() < 0.1


@pytest.mark.parametrize("name", ["round.mp4", "no such folder/seen.mp4"])
def test_a_video_that_cannot_be_saved_is_named_and_the_recording_is_kept(recording, name):
    content = recording.read_bytes()
    result = unoref("score", "--game", "dice", "--save-video", recording.parent / name, recording)
    assert (result.exit_code, recording.read_bytes()) == (2, content)
    assert name in result.stderr


def test_read_lists_each_reach_with_its_side(recording):
    reaches = [reach for view in objects(unoref("read", "--json", recording)) for reach in view["reaches"]]
    sides = {"north" if gesture.origin[1] < 360 else "south" for gesture in until_play(1)}
    assert {reach["from"] for reach in reaches} == sides
    assert [reach["t"] for reach in reaches] == sorted(reach["t"] for reach in reaches)
