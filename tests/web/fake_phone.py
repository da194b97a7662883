"""Chromium as a phone, whose camera shows whatever it is told to."""

from contextlib import contextmanager

import cv2
import pytest
from playwright.sync_api import Error

SCREEN = {"width": 390, "height": 760}


class FakeCamera:
    """A Y4M file of one frame. Chromium reads it over and over, so writing into it changes the picture."""

    def __init__(self, path, image, fps=15):
        self.path, self._fps, self._shape = path, fps, None
        self.show(image)

    def show(self, image):
        """A picture of another shape is seen only once the camera has been opened again."""
        header = b"YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg\nFRAME\n" % (*image.shape[1::-1], self._fps)
        with self.path.open("r+b" if self._shape else "wb") as file:
            file.write(header + cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).tobytes())
        self._shape = image.shape


@contextmanager
def phone_browser(chromium, executable, camera, sound=None):
    """Its microphone plays the file `sound` over and over."""
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream", "--disable-gpu", "--disable-quic"]
    flags += [f"--use-file-for-fake-audio-capture={sound}"] if sound else []
    browser = chromium.launch(
        executable_path=executable, args=[*flags, f"--use-file-for-fake-video-capture={camera.path}"]
    )
    try:
        yield browser
    finally:
        browser.close()


def new_phone(browser):
    """It checks certificates, as a real one does."""
    return browser.new_context(viewport=SCREEN, is_mobile=True).new_page()


def open_link(phone, link):
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        phone.goto(link)
    go_past_the_warning(phone)


def go_past_the_warning(phone):
    """By the two taps that the host's screen shows."""
    phone.get_by_role("button", name="Advanced").click()
    phone.get_by_role("link", name="Proceed to").click()


def turn_screen(page, angle):
    orientation = {"type": "landscapePrimary" if angle else "portraitPrimary", "angle": angle}
    metrics = {**SCREEN, "deviceScaleFactor": 1, "mobile": True, "screenOrientation": orientation}
    page.context.new_cdp_session(page).send("Emulation.setDeviceMetricsOverride", metrics)
