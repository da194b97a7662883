"""Taught words and play areas stay, whatever becomes of the profiles."""

import pytest

from calibration.live import Calibration
from calibration.profiles.archive import pack, unpack
from calibration.profiles.folder import ProfileFolder
from calibration.profiles.household import FILE
from calibration.profiles.profile import Profile, ProfileError
from hearing.taught import STEPS, Example
from models.words import FEATURES
from scorekeeper.views import Box

RED, BLUE = (Example(word, bytes([number]) * STEPS * FEATURES) for number, word in enumerate(("red", "blue")))
AREA = Box(0.1, 0.2, 0.8, 0.9)


def test_a_taught_word_outlasts_importing_and_deleting_profiles(tmp_path):
    calibration = Calibration(tmp_path, "dice")
    calibration.household.learn_words([RED])
    for _ in range(2):
        calibration.import_profile("dice", pack(Profile("Gran’s", "dice", words=(BLUE,))), "gift")
    for name in calibration.profiles("dice").progress().names:
        calibration.switching("dice").delete(name)
    assert Calibration(tmp_path, "dare").household.words == (RED, BLUE)


def test_words_and_the_area_that_were_kept_in_profiles_are_taken_over(tmp_path):
    ProfileFolder(tmp_path, "dice").save(Profile("Old", "dice", area=AREA, words=(RED,)))
    ProfileFolder(tmp_path, "dare").save(Profile("Old", "dare", words=(RED, BLUE)))
    calibration = Calibration(tmp_path, "dare")
    for game in ("dice", "dare"):
        calibration.switching(game).delete("Old")
    restarted = Calibration(tmp_path, "dare")
    restarted.use_camera("Desk")
    assert (restarted.household.words, restarted.profiles("dare").eye.area) == ((RED, BLUE), AREA)


def test_words_that_were_forgotten_do_not_come_back_from_an_old_profile(tmp_path):
    ProfileFolder(tmp_path, "dice").save(Profile("Old", "dice", words=(RED,)))
    Calibration(tmp_path, "dice").household.forget_words()
    assert Calibration(tmp_path, "dice").household.words == ()


def test_an_exported_profile_carries_the_words_and_the_area_for_the_commands(tmp_path):
    calibration = Calibration(tmp_path, "dice")
    calibration.use_camera("Desk")
    calibration.set_area(AREA)
    calibration.household.learn_words([RED])
    exported = unpack(calibration.export_profile("dare"), "")
    assert (exported.area, exported.words) == (AREA, (RED,))


@pytest.mark.parametrize(("content", "cause"), [(b'{"version": 1, "wor', "is damaged"), (b'{"version": 9}', "newer")])
def test_a_file_that_cannot_be_read_is_named_and_left_as_it_is(tmp_path, content, cause):
    (tmp_path / FILE).write_bytes(content)
    with pytest.raises(ProfileError, match=f"{FILE}.*{cause}"):
        Calibration(tmp_path, "dice").household.learn_words([RED])
    assert (tmp_path / FILE).read_bytes() == content
