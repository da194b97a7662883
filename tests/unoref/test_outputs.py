"""No output harms an input."""

import numpy as np
import pytest

from tests.unoref.test_commands import unoref
from tests.vision.sources.stand_ins import write_video
from vision.types import Frame
from vision.video_writer import VideoWriter

BLACK = np.zeros((48, 64, 3), np.uint8)


@pytest.mark.parametrize("flag", ["--save-video", "--save-record"])
@pytest.mark.parametrize("read", ["GX01.MP4", "mine.unoref-profile"])
def test_an_output_that_is_an_input_under_another_name_is_refused(tmp_path, flag, read):
    video, profile = write_video(tmp_path / "GX01.MP4", [BLACK] * 3), tmp_path / "mine.unoref-profile"
    profile.write_bytes(b"taught")
    (other_name := tmp_path / "seen.mp4").hardlink_to(tmp_path / read)
    before = other_name.read_bytes()
    result = unoref("score", "--profile", profile, flag, other_name, video)
    assert (result.exit_code, (tmp_path / read).read_bytes()) == (2, before)
    assert "seen.mp4: that is the file being read" in result.stderr


def test_a_video_that_is_interrupted_leaves_the_last_one_as_it_was(tmp_path):
    (saved := tmp_path / "seen.mp4").write_bytes(b"last week")
    with pytest.raises(KeyboardInterrupt), VideoWriter(saved) as writer:
        writer.write(Frame(BLACK, 0))
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"last week"]
