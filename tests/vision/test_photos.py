import contextlib
import io
import struct

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from vision.photos import UnreadableError, decode_photo, load_photo

PICTURE = np.full((40, 60, 3), 60, np.uint8)
PICTURE[:20, :30] = (30, 30, 220)  # the top left is red
KINDS = [".jpg", ".png", ".webp", ".tiff", ".bmp", ".avif", ".gif"]


def encoded(kind, image=PICTURE, orientation=1):
    file, exif = io.BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    Image.fromarray(image[..., ::-1]).save(file, Image.registered_extensions()[kind], exif=exif)
    return file.getvalue()


def looks_like(image, expected=PICTURE):
    return image.dtype == np.uint8 and image.shape == expected.shape and cv2.absdiff(image, expected).mean() < 6


@pytest.mark.parametrize("kind", KINDS)
def test_each_format_is_read_whatever_its_name(tmp_path, kind):
    path = tmp_path / "würfel 骰子.txt"
    path.write_bytes(encoded(kind))
    assert looks_like(load_photo(path))


@pytest.mark.parametrize(("orientation", "turns"), [(1, 0), (3, 2), (6, 1), (8, 3)])
@pytest.mark.parametrize("kind", [".jpg", ".png", ".webp", ".tiff", ".avif"])
def test_the_rotation_tag_is_honoured(kind, orientation, turns):
    assert looks_like(decode_photo(encoded(kind, np.rot90(PICTURE, turns), orientation)))


def test_avif_needs_no_support_from_opencv(monkeypatch):
    monkeypatch.setattr(cv2, "imdecode", lambda *_: None)  # as in its wheels for Windows and Apple silicon
    assert looks_like(decode_photo(encoded(".avif")))


def test_alpha_sixteen_bits_and_grey_become_plain_colour():
    grey = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY)
    greyed = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    for kind, image, expected in [
        (".png", cv2.cvtColor(PICTURE, cv2.COLOR_BGR2BGRA), PICTURE),
        (".png", PICTURE.astype(np.uint16) * 257, PICTURE),
        (".tiff", PICTURE.astype(np.uint16) * 257, PICTURE),
        (".png", grey.astype(np.uint16) * 257, greyed),
        (".tiff", grey.astype(np.uint16) * 257, greyed),
        (".jpg", grey, greyed),
    ]:
        assert looks_like(decode_photo(cv2.imencode(kind, image)[1].tobytes()), expected)


def test_a_motion_photo_with_a_film_after_the_picture_is_read():
    assert looks_like(decode_photo(encoded(".jpg") + b"\0\0\0\x18ftypmp42" + bytes(500)))


def test_an_iphones_heic_is_read_and_one_that_is_cut_off_is_named():
    file = io.BytesIO()
    pillow_heif.encode("BGR", (60, 40), PICTURE.tobytes(), file, quality=95)
    assert looks_like(decode_photo(file.getvalue()))
    heic = file.getvalue()[:-50]
    with pytest.raises(UnreadableError, match=r"IMG\.HEIC.*cut off"):
        decode_photo(heic, "IMG.HEIC")


@pytest.mark.parametrize(("side", "words"), [(12_000, "12000×12000 is over"), (20_000, "is over")])
def test_a_picture_past_the_limit_is_refused_on_its_header_alone(side, words):
    header = encoded(".bmp")[:18] + struct.pack("<II", side, side) + encoded(".bmp")[26:60]
    with pytest.raises(UnreadableError, match=f"{words} the limit of 110 megapixels"):
        decode_photo(header)


@pytest.mark.parametrize("kind", KINDS)
def test_a_cut_off_picture_is_refused_in_one_line(kind, capfd):
    data = encoded(kind, np.random.default_rng(0).integers(0, 255, (80, 80, 3), np.uint8))
    with pytest.raises(UnreadableError, match=r"^half: .* cut off"):
        decode_photo(data[: len(data) // 2], "half")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("content", "cause"), [(None, "no such file"), (b"", "empty"), (b"game: dice", "not a photo")])
def test_a_file_that_is_no_photo_is_named(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(UnreadableError, match=rf"a\.jpg: .*{cause}"):
        load_photo(tmp_path / "a.jpg")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(KINDS), st.integers(0, 80), st.binary(max_size=8))
def test_a_spoilt_header_gives_a_picture_or_a_refusal(kind, at, junk):
    data = encoded(kind)
    with contextlib.suppress(UnreadableError):
        assert decode_photo(data[:at] + junk + data[at + 4 :]).shape[2] == 3


def test_a_name_that_the_system_cannot_spell_is_named():
    with pytest.raises(UnreadableError, match="cannot use"):
        load_photo("half a character \ud800.jpg")
