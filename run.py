"""Installs unoref into `.venv` beside this file, and starts it. `run.py test` runs the tests instead."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Only the first time and after the requirements change, so that later starts need no internet."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    receipt = ENVIRONMENT / f"installed{extras}"
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    print("Installing unoref. This takes a minute, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("unoref could not be installed; the lines above say why. Installing needs the internet.")
    receipt.write_bytes(wanted)


def main(words: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("unoref needs Python 3.11 or later.")
    testing = words[:1] == ["test"]
    install("[dev]" if testing else "")
    command = ["pytest", *words[1:]] if testing else ["unoref", *words]
    program = subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT if testing else None)
    while True:
        try:
            return program.wait()
        except KeyboardInterrupt:
            continue  # the program got Ctrl-C too, and is closing its files


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
