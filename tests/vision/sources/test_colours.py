"""A video's colours are the table's, however they were encoded. The ffmpeg program encodes them."""

import shutil
import subprocess

import cv2
import numpy as np
import pytest

from vision.sources.video import Video
from vision.types import Frame
from vision.video_writer import VideoWriter

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the video")

INKS = np.array([[(30, 30, 220), (60, 170, 40), (190, 90, 30), (40, 200, 220), (128, 128, 128), (235, 235, 235)]])
PICTURE = cv2.resize(INKS.astype(np.uint8), (192, 32), interpolation=cv2.INTER_NEAREST)


def inks_in(path):
    return next(Video(path).frames()).image[16, 16::32].astype(int)


@pytest.mark.parametrize(
    ("transfer", "primaries", "matrix", "levels", "pixels"),
    [
        ("bt709", "bt709", "bt709", "tv", "yuv420p"),
        ("bt709", "bt709", "bt709", "pc", "yuv420p10"),
        ("bt709", "bt709", "smpte170m", "tv", "yuv420p"),
        ("bt709", "bt709", "bt470bg", "pc", "yuv420p"),
        ("smpte2084", "bt2020", "bt2020nc", "tv", "yuv420p10"),
        ("arib-std-b67", "bt2020", "bt2020nc", "tv", "yuv420p10"),
    ],
)
def test_the_inks_come_back_and_are_saved_as_they_are(tmp_path, transfer, primaries, matrix, levels, pixels):
    cv2.imwrite(str(tmp_path / "inks.png"), PICTURE)
    encoding = f"zscale=tin=bt709:pin=bt709:t={transfer}:p={primaries}:m={matrix}:r={levels}:npl=203,format={pixels}"
    tags = ["-color_trc", transfer, "-color_primaries", primaries, "-colorspace", matrix, "-color_range", levels]
    command = ["ffmpeg", "-v", "error", "-i", "inks.png", "-vf", f"format=gbrp,{encoding}", *tags, "-crf", "4", "a.mp4"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert np.abs(inks_in(tmp_path / "a.mp4") - INKS).max() <= (5 if transfer == "bt709" else 10)
    with VideoWriter(tmp_path / "seen.mp4") as writer:
        writer.write(Frame(next(Video(tmp_path / "a.mp4").frames()).image, 0))
    assert np.abs(inks_in(tmp_path / "seen.mp4") - INKS).max() <= 14
