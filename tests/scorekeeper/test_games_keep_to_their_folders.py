"""An edition is named only in its folder and the registry. Dice and Dare are also the names of models."""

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


@pytest.mark.parametrize("name", [name for name in SPECS if name not in ("dice", "dare")])
def test_its_name_is_nowhere_else(name):
    spec = SPECS[name]
    module, title = spec.name.replace("-", "_"), spec.title.removeprefix("UNO ")
    naming = re.compile(rf"""["'`]{spec.name}["'`]|games\.{module}\b|games import .*\b{module}\b|UNO {title}""")
    folder = ROOT / "scorekeeper" / "games" / module
    named = [file for file in sources() if naming.search(file.read_text(encoding="utf-8"))]
    assert folder / "__init__.py" in named
    assert [file for file in named if folder not in file.parents] == []
