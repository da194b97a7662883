import re
from pathlib import Path

from scorekeeper.records import read_record
from scorekeeper.records.header import rule_names
from scorekeeper.reports.report import for_people, report
from scorekeeper.rules import RULES
from scorekeeper.rules.score_sheet import ScoreSheet

DOCS = Path(__file__).parents[3] / "docs"


def test_the_examples_in_the_manual_give_what_it_says():
    manual = (DOCS / "records.md").read_text(encoding="utf-8")
    game, pad = (
        ScoreSheet.of(*read_record(text.encode())) for text in re.findall(r"```text\n(game:.*?)```", manual, re.S)
    )
    assert for_people(report(game, "game.txt")) in manual
    assert pad.state.totals == {"Ann": 46, "Bo": 0, "Cy": 0}


def test_the_manual_has_every_house_rule_and_foul():
    rows = re.findall(r"^\| `(?!wild)([a-z-]+)` \|", (DOCS / "rules.md").read_text(encoding="utf-8"), re.M)
    assert sorted(rows) == sorted([*rule_names(), *RULES])
