import shutil
import struct
import subprocess
import threading
import time
from fractions import Fraction

import av
import numpy as np
import pytest

from tests.vision.sources.stand_ins import until, write_video
from vision.photos import UnreadableError
from vision.sources import Timing
from vision.sources.playback import Playback
from vision.sources.video import Video
from vision.types import Frame

PICTURE = np.zeros((48, 64, 3), np.uint8)
PICTURE[:24, :32] = 255


def test_frames_carry_their_times_and_only_those_wanted_are_given(tmp_path):
    video = Video(write_video(tmp_path / "a.mp4", [PICTURE] * 20).rename(tmp_path / "jeu été 100%d.mp4"))
    assert video.duration == pytest.approx(2)
    assert [t for _, t in video.frames(lambda t: t > 1.65)] == [1.7, 1.8, 1.9]
    assert video.damage is None


def test_frames_that_are_decoded_ahead_come_in_order_and_may_be_left_unread(tmp_path):
    path = write_video(tmp_path / "a.mp4", [PICTURE] * 40)
    assert [t for _, t in Video(path).every(0.45)] == [0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5]
    threads = threading.active_count()
    assert next(Video(path).every(0.45)).t == 0
    assert threading.active_count() <= threads


def test_a_picture_that_is_stored_squeezed_gets_its_shape_back(tmp_path):
    with av.open(tmp_path / "camcorder.mp4", "w") as container:
        stream = container.add_stream("libx264", 10, width=64, height=48)
        stream.codec_context.sample_aspect_ratio = Fraction(3, 2)
        container.mux([*stream.encode(av.VideoFrame.from_ndarray(PICTURE, "bgr24")), *stream.encode()])
    image = next(Video(tmp_path / "camcorder.mp4").frames()).image
    assert image.shape == (48, 96, 3)
    assert image[:22, :44].mean() > 240


def test_the_rotation_tag_is_honoured(tmp_path):
    path = write_video(tmp_path / "phone.mp4", [PICTURE] * 3)
    data = bytearray(path.read_bytes())
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, 0, 0x10000, 0, -0x10000, 0)  # a quarter turn clockwise
    path.write_bytes(data)
    image = next(Video(path).frames()).image
    assert image.shape == (64, 48, 3)
    assert image[:30, 26:].mean() > 240


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the video")
def test_a_variable_frame_rate_keeps_real_time(tmp_path):
    steady, varying = write_video(tmp_path / "steady.mp4", [PICTURE] * 40), tmp_path / "varying.mp4"
    thinned = ["-vf", "select='lt(n,10)+not(mod(n,10))'", "-fps_mode", "vfr", "-c:v", "mpeg4"]
    subprocess.run(["ffmpeg", "-v", "error", "-i", steady, *thinned, varying], check=True)
    video = Video(varying)
    assert [t for _, t in video.frames()][-4:] == [0.9, 1.0, 2.0, 3.0]
    assert video.damage is None


def test_a_cut_off_video_gives_what_it_has_and_says_so(tmp_path):
    path = write_video(tmp_path / "half.avi", [PICTURE] * 100)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    video = Video(path)
    assert 30 < len(list(video.frames())) < 60
    assert "half.avi: the video is cut off after" in str(video.damage)


def test_an_mp4_that_lost_its_index_is_refused_in_one_line(tmp_path, capfd):
    path = write_video(tmp_path / "half.mp4", [PICTURE] * 100)
    path.write_bytes(path.read_bytes()[:600])
    with pytest.raises(UnreadableError, match=r"half\.mp4: the file is cut off"):
        Video(path)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["game.txt", "game.mp4", "game.bin"])
def test_text_is_no_video(tmp_path, name):
    (tmp_path / name).write_text("North plays red-5\n" * 400)
    with pytest.raises(UnreadableError, match="not a photo or a video"):
        Video(tmp_path / name)


def test_playback_takes_as_long_as_the_film_and_then_ends():
    playback = Playback("film", lambda wanted: (Frame(PICTURE, t) for t in (0, 0.02, 0.1, 0.4)), Timing())
    began = time.monotonic()
    assert [until(lambda: playback.read(0.05)).t for _ in range(3)] == [0, 0.1, 0.4]
    assert time.monotonic() - began >= 0.35
    assert (playback.read(0), playback.state) == (None, "ended")


def encode(path, stamps, *, size=(64, 48), codec="libx264", sound_s=0):
    """A video whose frames carry these times, in milliseconds."""
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate=10)
        stream.width, stream.height = size
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        sound = container.add_stream("aac", rate=8000) if sound_s else None
        packets = []
        for number in range(len(stamps)):
            frame = av.VideoFrame.from_ndarray(np.full((*size[::-1], 3), 90, np.uint8), "bgr24")
            frame.pts = number
            packets += stream.encode(frame)
        for packet in (*packets, *stream.encode()):
            if codec == "mjpeg":
                packet.pts = packet.dts = stamps[packet.pts]
                packet.time_base = Fraction(1, 1000)
            container.mux(packet)
        if sound:
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound_s), np.float32), "fltp", "mono")
            silence.rate, silence.pts = 8000, 0
            container.mux([*sound.encode(silence), *sound.encode()])
    return path


def test_repeated_timestamps_do_not_stretch_the_clock(tmp_path):
    stamps = [100 * (number // 3) for number in range(60)]
    times = [t for _, t in Video(encode(tmp_path / "a.mkv", stamps, codec="mjpeg")).frames()]
    assert times == sorted(set(times))
    assert times == pytest.approx([stamp / 1000 for stamp in stamps], abs=0.005)


@pytest.mark.parametrize("name", ["a.mp4", "a.avi", "a.mkv", "a.ts", "a.h264"])
def test_frames_that_are_stored_out_of_order_are_timed_in_order(tmp_path, name):
    video = Video(encode(tmp_path / name, range(20)))
    assert [t for _, t in video.frames()] == [number / 10 for number in range(20)]
    assert video.damage is None


def test_a_video_that_changes_shape_and_restarts_its_clock_is_followed(tmp_path):
    parts = [encode(tmp_path / "part.ts", range(30), size=size).read_bytes() for size in ((64, 48), (48, 64))]
    (tmp_path / "turned.ts").write_bytes(b"".join(parts))
    frames = list(Video(tmp_path / "turned.ts").frames())
    assert [frame.image.shape for frame in frames] == [(48, 64, 3)] * 30 + [(64, 48, 3)] * 30
    assert frames[-1].t == pytest.approx(5.9)


def test_sound_that_outlasts_the_picture_is_no_damage(tmp_path):
    video = Video(encode(tmp_path / "a.mkv", range(10), sound_s=5))
    assert (len(list(video.frames())), video.damage) == (10, None)


def test_a_tag_that_is_not_utf8_does_not_stop_a_video(tmp_path):
    path = encode(tmp_path / "a.mkv", range(5))
    path.write_bytes(path.read_bytes().replace(b"Lavf", b"\xe9t\xe9 "))
    assert len(list(Video(path).frames())) == 5


def test_a_frame_can_be_had_small_and_whole_after_its_file_is_closed(tmp_path):
    frame, *_ = Video(write_video(tmp_path / "a.mp4", [PICTURE] * 3)).frames()
    assert frame.size == (64, 48)
    assert [frame.at_least(size).shape for size in ((16, 12), (640, 480))] == [(12, 16, 3), (48, 64, 3)]
    assert frame.at_least((16, 12))[:5, :7].mean() > 240
