import json

import cv2
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from calibration.profiles.archive import load_profile
from calibration.teaching.labels import MAX_BYTES, Label, Photo, read_labels
from scorekeeper.errors import UnorefError
from scorekeeper.faces import Face
from tests.calibration.sets import ODD, laid_out
from unoref.cli import main

ROW = {"image": "é.jpg", "dice": [{"face": "red-5", "center": [412, 230]}, {"face": "green-draw2", "center": [9, 8]}]}
LINE = json.dumps(ROW, ensure_ascii=False)
TWO_LINES = f"{LINE}\n{LINE}\n"

AS_SAVED = {
    "plain": TWO_LINES.encode(),
    "Notepad": TWO_LINES.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": TWO_LINES.encode("utf-16"),
    "Windows-1252": TWO_LINES.encode("cp1252"),
    "gaps and commas": f"\r\r{LINE},\r  \r{LINE}".encode(),
    "an indented list": json.dumps([ROW, ROW], indent=2).encode(),
    "typed faces": TWO_LINES.replace("red-5", "Red 5").replace("green-draw2", "G+2").encode(),
    "other keys": TWO_LINES.replace("center", "Centre").replace("dice", "pieces").replace("412", '"412"').encode(),
    "an unread piece": TWO_LINES.replace("[{", '[{"face": null, "center": [1, 1]}, {').encode(),
}
REFUSED = {
    "": "empty",
    "image,face\na.jpg,red-5": "line 1: this is not JSON",
    f"{LINE}\n{LINE[:-9]}": "line 2: this is not JSON",
    f"{LINE}\n# my dice": "line 2: this is not JSON",
    LINE.replace("}]}", "},]}"): "line 1: this is not JSON",
    f"{LINE}\n\n" + LINE.replace("red-5", "rde-5"): "line 3: .*rde",
    LINE.replace("red-5", "red-skip"): "--game dare",
    LINE.replace("[9, 8]", "[9, NaN]"): "two numbers",
    LINE.replace(', "center": [9, 8]', ""): 'each needs a "center"',
    LINE.replace('"face"', '"fase"'): 'needs a "face"',
    '{"image": "a.jpg"}': 'a list of "dice"',
    '{"image": "a.jpg", "dice": []}': "no face is labelled",
}


def unoref(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize("form", AS_SAVED)
def test_labels_read_the_same_however_they_were_saved(tmp_path, form):
    (tmp_path / "labels").write_bytes(AS_SAVED[form])
    labels = Label(Face.named("red-5"), (412, 230)), Label(Face.named("green-draw2"), (9, 8))
    assert read_labels(tmp_path / "labels", "dice") == [Photo(tmp_path / "é.jpg", labels)] * 2


@pytest.mark.parametrize("text", REFUSED)
def test_bad_labels_are_refused_with_the_line_and_the_cause(tmp_path, text):
    (tmp_path / "labels").write_text(text, encoding="utf-8")
    with pytest.raises(UnorefError, match=f"labels: .*{REFUSED[text]}"):
        read_labels(tmp_path / "labels", "dice")


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "labels").write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(UnorefError, match="over the limit"):
        read_labels(tmp_path / "labels", "dice")


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.just("red-5"),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(image=ANY_JSON, face=ANY_JSON, center=ANY_JSON)
def test_any_values_give_labels_or_a_message(tmp_path, image, face, center):
    (tmp_path / "labels").write_text(json.dumps({"image": image, "dice": [{"face": face, "center": center}]}))
    try:
        assert read_labels(tmp_path / "labels", "dice")[0].labels
    except UnorefError as error:
        assert str(error).startswith(str(tmp_path))


def labelled(folder, name, faces, **options):
    image, labels = laid_out(faces, **options)
    cv2.imwrite(str(folder / f"{name}.jpg"), image)
    pieces = [{"face": str(label.face), "center": label.center} for label in labels]
    (folder / f"{name}.jsonl").write_text(json.dumps({"image": f"{name}.jpg", "pieces": pieces}))
    return folder / f"{name}.jsonl"


def test_what_is_taught_is_read_and_a_second_lesson_adds_to_it(tmp_path):
    profile = tmp_path / "mine"
    first = labelled(tmp_path, "first", "red-draw1 blue-draw1 green-draw1 wild wild wild", look=ODD)
    second = labelled(tmp_path, "second", "yellow-draw2 red-draw2 blue-draw2", look=ODD)
    assert "Yet to see: 1, 2, 3, 4, 5, draw2, yellow." in unoref("teach", "--profile", profile, first).stdout
    for _ in range(2):
        assert "Learnt from 3 labelled dice" in unoref("teach", "--profile", profile, second).stdout
    assert len(load_profile(profile).examples) == 9

    labelled(tmp_path, "new", "blue-draw1 wild red-draw2", look=ODD, turned=80)
    view = json.loads(unoref("read", "--json", "--profile", profile, tmp_path / "new.jpg").stdout)
    assert sorted(piece["face"] for piece in view["pieces"]) == ["blue-draw1", "red-draw2", "wild"]


def test_a_photo_of_one_card_needs_no_centre(tmp_path):
    labels = labelled(tmp_path, "card", "red-dare", game="dare")
    labels.write_text('{"image": "card.jpg", "faces": ["red dare"]}')
    assert unoref("teach", "--game", "dare", "--profile", tmp_path / "mine", labels).exit_code == 0
    assert {str(example.face) for example in load_profile(tmp_path / "mine", "dare").examples} == {"red-dare"}


def test_a_file_that_is_no_profile_is_not_overwritten(tmp_path):
    labels = labelled(tmp_path, "dice", "red-2")
    before = labels.read_bytes()
    result = unoref("teach", "--profile", labels, labels)
    assert (result.exit_code, labels.read_bytes()) == (2, before)
    assert "dice.jsonl: this is not an unoref profile" in result.stderr


@pytest.mark.parametrize(("image", "cause"), [("dice.jpg", "no dice were found"), ("gone.jpg", "gone.jpg: no such")])
def test_labels_that_fit_no_photo_write_no_profile(tmp_path, image, cause):
    labels = labelled(tmp_path, "dice", "red-2")
    labels.write_text(json.dumps({"image": image, "dice": [{"face": "red-2", "center": [900, 600]}]}))
    result = unoref("teach", "--profile", tmp_path / "mine", labels)
    assert (result.exit_code, (tmp_path / "mine").exists()) == (2, False)
    assert cause in result.stderr
