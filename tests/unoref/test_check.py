import json

import pytest
from click.testing import CliRunner

from unoref.cli import main

START = "game: dice\nplayers: Ann, Bo\nstarter red-3\n"
RECORDS = {"clean": f"{START}Ann plays red-1", "foul": f"{START}Ann plays blue-1", "typo": f"{START}Ann plys red-1"}


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in RECORDS.items():
        (tmp_path / name).write_text(text)
    return lambda *words, **options: CliRunner().invoke(main, ["check", *words], catch_exceptions=False, **options)


@pytest.mark.parametrize(
    ("names", "status"), [("clean", 0), ("foul clean", 1), ("typo foul", 2), ("missing", 2), (".", 2)]
)
def test_the_exit_status_is_the_worst_of_the_records(check, names, status):
    assert check(*names.split()).exit_code == status


def test_json_is_a_report_for_each_record(check):
    clean, foul = map(json.loads, check("--json", "clean", "-", input=RECORDS["foul"]).stdout.splitlines())
    assert (clean["source"], clean["plays"]) == ("clean", [{"player": "Ann", "face": "red-1", "line": 4}])
    assert foul["fouls"][0].items() >= {"player": "Ann", "kind": "no-match", "line": 4}.items()


def test_an_unreadable_record_is_named_and_the_others_are_still_checked(check):
    output = check("typo", "foul").output
    assert "typo: Line 4: 'plys' is not something that a player does. Did you mean 'plays'?" in output
    assert "Line 4: no-match by Ann. Blue 1 matches neither red nor 3." in output
