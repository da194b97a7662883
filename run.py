"""Installs what unoref needs, once, and starts the code in this folder. `run.py test` runs the tests instead."""

import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def program_folder() -> Path:
    """Not beside this file: iCloud and OneDrive sync Desktop and Documents, and spoil an environment there."""
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"], "unoref-program")
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/unoref-program"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "unoref-program")


def installed_python(extras: str) -> Path:
    """It installs only the first time and after the requirements change, so that later starts need no internet."""
    environment = program_folder() / f"python{sys.version_info[0]}.{sys.version_info[1]}{'-dev' if extras else ''}"
    environment.mkdir(parents=True, exist_ok=True)
    environment = environment.resolve()  # the Microsoft Store's Python makes the folder somewhere else
    python, receipt = (
        environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python"),
        environment / "installed",
    )
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if python.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return python
    print(f"Installing unoref into {environment}. This takes a minute, once.", file=sys.stderr)
    venv.create(environment, clear=not python.exists(), with_pip=True, symlinks=os.name != "nt")
    pip = [python, "-P", "-m", "pip", "install", "--quiet", "--only-binary", ":all:", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"unoref could not be installed. {likely_cause()}")
    receipt.write_bytes(wanted)
    return python


def likely_cause() -> str:
    """pip says only that it found no version of onnxruntime."""
    if sys.maxsize < 2**32:
        return "onnxruntime needs a 64-bit system and a 64-bit Python. On a Raspberry Pi, use the 64-bit Pi OS."
    if sys.platform == "darwin":
        macos = int(platform.mac_ver()[0].split(".")[0])
        if macos < 13:
            return "onnxruntime needs macOS 13 or later."
        if sys.version_info >= (3, 14) and (macos == 13 or platform.machine() == "x86_64"):
            return "On this Mac onnxruntime needs Python 3.13 or earlier. launchers/macOS.command brings one."
    return "The lines above say why. Installing needs the internet."


def main(words: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("unoref needs Python 3.11 or later.")
    testing = words[:1] == ["test"]
    try:
        python = installed_python("[dev]" if testing else "")
    except OSError as error:
        sys.exit(f"unoref could not be installed. {error}")
    # -P keeps a file such as models.py in the current folder from being taken for one of unoref's packages.
    command = [str(python), "-P", "-m", *(["pytest", *words[1:]] if testing else ["unoref", *words])]
    # An editable install would do this with a .pth file, which Python skips if it is hidden, and misreads on Windows.
    os.environ["PYTHONPATH"] = str(ROOT)
    if testing:
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(python, command)  # so that a signal to this process reaches the program
    program = subprocess.Popen(command)
    while True:
        try:
            return program.wait()
        except KeyboardInterrupt:
            continue  # the program got Ctrl-C too, and is closing its files


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
