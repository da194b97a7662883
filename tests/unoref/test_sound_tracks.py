"""The calls are found wherever a camera put them, and a saved video keeps them."""

import av
import numpy as np
import pytest

from hearing.sound import Soundtrack
from models.words import RATE
from tests.hearing.sounds import saying
from tests.unoref.test_commands import objects, unoref
from tests.vision.sources.stand_ins import write_video

VOICES = saying(3, ("uno", 0.4), ("blue", 1.9))
SILENCE = 0 * VOICES
ROAR = np.random.default_rng(0).normal(0, 0.3, len(VOICES))


def filmed(path, *tracks):
    """Three seconds of a grey table. Each track is a list of its channels."""
    with av.open(path, "w") as container:
        video = container.add_stream("libx264", 5, width=64, height=48)
        sounds = [container.add_stream("aac", RATE, layout=f"{len(channels)}c") for channels in tracks]
        for _ in range(15):
            container.mux(video.encode(av.VideoFrame.from_ndarray(np.full((48, 64, 3), 90, np.uint8), "bgr24")))
        container.mux(video.encode())
        for sound, channels in zip(sounds, tracks, strict=True):
            frame = av.AudioFrame.from_ndarray(np.array(channels, np.float32), "fltp", f"{len(channels)}c")
            frame.sample_rate, frame.pts = RATE, 0
            container.mux([*sound.encode(frame), *sound.encode()])
    return path


def with_an_unknown_first_track(path):
    """As an iPhone's spatial sound is to FFmpeg."""
    data = path.read_bytes()
    at = data.index(b"mp4a", data.rindex(b"moov"))
    path.write_bytes(data[:at] + data[at:].replace(b"mp4a", b"zzzz", 1).replace(b"esds", b"free", 1))
    return path


def heard(path):
    return [(call["word"], int(call["t"])) for call in objects(unoref("listen", "--json", path))[0]["calls"]]


@pytest.mark.parametrize(
    "tracks",
    [
        [[SILENCE], [VOICES]],
        [[ROAR, ROAR], [VOICES / 10]],
        [[VOICES], [VOICES, VOICES]],
        [[VOICES, -VOICES]],
        [[-VOICES / 2, VOICES]],
        [[SILENCE, VOICES]],
    ],
    ids=["second track", "beside a loud track", "both tracks", "inverted", "inverted and uneven", "one channel"],
)
def test_each_call_is_heard_once(tmp_path, tracks):
    assert heard(filmed(tmp_path / "a.mp4", *tracks)) == [("uno", 0), ("blue", 2)]


def test_a_track_that_cannot_be_decoded_is_passed_over_and_the_saved_video_has_the_other(tmp_path):
    video = with_an_unknown_first_track(filmed(tmp_path / "a.mp4", [ROAR, ROAR], [VOICES]))
    assert objects(unoref("score", "--game", "dice", "--json", "--save-video", tmp_path / "seen.mp4", video))
    assert heard(video) == heard(tmp_path / "seen.mp4") == [("uno", 0), ("blue", 2)]


def test_with_no_other_track_the_cause_is_named_and_the_video_is_still_scored(tmp_path):
    video = with_an_unknown_first_track(filmed(tmp_path / "a.mp4", [VOICES]))
    assert "format that cannot be played" in unoref("listen", video).stderr
    assert unoref("score", "--game", "dice", "--save-video", tmp_path / "seen.mp4", video).exit_code == 0


def test_a_video_that_is_served_has_the_sound_of_its_second_track(tmp_path):
    samples = Soundtrack(filmed(tmp_path / "a.mp4", [SILENCE], [VOICES])).until(2.9, longest=3)
    assert samples[:RATE].std() > VOICES[:RATE].std() / 3


def test_the_sound_of_several_files_keeps_time_in_the_saved_video(tmp_path):
    mute = write_video(tmp_path / "a.mp4", [np.full((48, 64, 3), 90, np.uint8)] * 20)
    parts = [mute, filmed(tmp_path / "b.mp4", [VOICES]), filmed(tmp_path / "c.mp4", [VOICES])]
    assert unoref("score", "--game", "dice", "--save-video", tmp_path / "seen.mp4", *parts).exit_code == 0
    assert heard(tmp_path / "seen.mp4") == [("uno", 2), ("blue", 4), ("uno", 5), ("blue", 7)]
