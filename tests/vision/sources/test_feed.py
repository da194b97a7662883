from contextlib import closing

import numpy as np
import pytest

from scorekeeper.errors import UnorefError
from tests.vision.sources.stand_ins import Phone, Webcam, until
from vision.sources import feed as feeds
from vision.sources.feed import Feed
from vision.sources.stream import open_stream


@pytest.fixture
def webcam(monkeypatch):
    monkeypatch.setattr(feeds, "STALL_S", 0.3)
    monkeypatch.setattr(feeds, "RETRY_S", 0.02)
    webcam = Webcam()
    yield webcam
    webcam.unhang.set()


@pytest.fixture
def feed(webcam):
    with closing(Feed("Desk camera", webcam.connect, frozen_after=0.1)) as feed:
        until(lambda: feed.read(0))
        yield feed


def trouble_of(feed):
    return until(lambda: not feed.read(0) and feed.state == "lost" and feed.trouble)


def test_a_slow_reader_gets_the_newest_frame_and_the_rest_are_not_converted(webcam, feed):
    until(lambda: webcam.grabbed > 30)
    assert until(lambda: feed.read(0)).image[0, 0, 0] > 30
    assert webcam.converted < 5


def test_frames_come_no_faster_than_asked(feed):
    first, second = (until(lambda: feed.read(0.05)) for _ in range(2))
    assert second.t - first.t >= 0.0499


@pytest.mark.parametrize(("fault", "words"), [("hang", "stopped sending"), ("freeze", "frozen"), ("unplug", "lost")])
def test_a_failing_camera_is_named_and_connected_again(webcam, feed, fault, words):
    webcam.fault = fault
    trouble = trouble_of(feed)
    assert words in trouble
    assert "Desk camera" in trouble
    webcam.fault = None
    until(lambda: feed.read(0))
    assert (feed.state, feed.trouble) == ("running", "")
    assert webcam.opened > 1


def test_closing_releases_the_camera(webcam, feed):
    feed.close()
    until(lambda: webcam.released == webcam.opened)
    assert feed.read(0) is None


def test_a_real_stream_stalls_drops_and_returns(monkeypatch):
    monkeypatch.setattr(feeds, "STALL_S", 0.5)
    monkeypatch.setattr("vision.sources.stream.STALL_S", 0.5)

    def shows(level):
        frame = stream.read(0)
        return frame and abs(frame.image.mean() - level) < 3

    with Phone(np.full((72, 128, 3), 50, np.uint8)) as phone, closing(open_stream(phone.url)) as stream:
        until(lambda: shows(50))
        for fault, level in (("stall", 100), ("drop", 150)):
            phone.fault = fault
            assert phone.url in trouble_of(stream)
            phone.show(np.full((72, 128, 3), level, np.uint8))
            phone.fault = None
            until(lambda level=level: shows(level))


def test_a_streams_password_is_never_shown():
    with Phone(np.zeros((72, 128, 3), np.uint8)) as phone:
        phone.fault = "drop"
        with closing(open_stream(phone.url.replace("http://", "Http://ada:secret@") + "?token=secret")) as stream:
            assert stream.name == phone.url
            assert "secret" not in trouble_of(stream)


@pytest.mark.parametrize("url", ["file:///video.mp4", "http://", "http://127.0.0.1:port/", "http://[/"])
def test_what_is_no_stream_address_is_refused(url):
    with pytest.raises(UnorefError, match="not a stream's address"):
        open_stream(url)
