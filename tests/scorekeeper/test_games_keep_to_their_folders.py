"""A game that no camera follows is named only in its folder and the registry. The models are named for the others."""

import re
import tomllib
from pathlib import Path

import pytest

from scorekeeper.games import SPECS

ROOT = Path(__file__).parents[2]
REGISTRY = ROOT / "scorekeeper" / "__init__.py"


def sources():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = project["tool"]["importlinter"]["root_packages"]
    files = (file for package in packages for file in (ROOT / package).rglob("*"))
    return [file for file in files if file.suffix in (".py", ".js", ".html", ".css") and file != REGISTRY]


@pytest.mark.parametrize("spec", [spec for spec in SPECS.values() if not spec.has_referee], ids=lambda spec: spec.name)
def test_its_name_is_nowhere_else(spec):
    module, title = spec.name.replace("-", "_"), spec.title.removeprefix("UNO ")
    naming = re.compile(rf"""["'`]{spec.name}["'`]|games\.{module}\b|games import .*\b{module}\b|UNO {title}""")
    folder = ROOT / "scorekeeper" / "games" / module
    named = [file for file in sources() if naming.search(file.read_text(encoding="utf-8"))]
    assert folder / "__init__.py" in named
    assert [file for file in named if folder not in file.parents] == []
