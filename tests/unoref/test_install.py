"""run.py and the launchers, with local files in place of what they download."""

import hashlib
import io
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run
from tests.unoref.test_commands import unoref
from unoref import cli

ROOT = Path(__file__).parents[2]
ON_LINUX = pytest.mark.skipif(sys.platform != "linux" or not shutil.which("curl"), reason="It needs Linux and curl.")
# It makes an environment whose Python only says how it was started.
FAKE_UV = b"""#!/bin/sh
echo "$@" >>"$HOME/asked of uv"
[ "$1" = venv ] || exit 0
for venv; do :; done
mkdir -p "$venv/bin" && printf '#!/bin/sh\\necho python "$@" in "$PYTHONPATH"\\n' >"$venv/bin/python"
chmod +x "$venv/bin/python"
"""


def test_it_starts_in_a_folder_that_holds_files_named_like_its_packages(tmp_path):
    for name in ("models.py", "web.py", "vision.py"):
        (tmp_path / name).write_text("raise SystemExit('not ours')")
    started = "import run, sys; run.installed_python = lambda _: sys.executable; sys.exit(run.main(sys.argv[1:]))"
    for command in (["-P", "-c", f"import sys; sys.path.append({str(ROOT)!r}); {started}"], ["-m", "unoref"]):
        result = subprocess.run([sys.executable, *command, "serve", "--help"], cwd=tmp_path, capture_output=True)
        assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("system", "bits", "python", "macos", "machine", "words"),
    [
        ("linux", 32, (3, 11), "", "armv7l", "64-bit"),
        ("darwin", 64, (3, 14), "15.1", "x86_64", "Python 3.13 or earlier"),
        ("darwin", 64, (3, 14), "13.6", "arm64", "Python 3.13 or earlier"),
        ("darwin", 64, (3, 12), "12.7", "arm64", "macOS 13"),
        ("darwin", 64, (3, 14), "15.1", "arm64", "internet"),
    ],
)
def test_a_failed_install_names_its_true_cause(monkeypatch, system, bits, python, macos, machine, words):
    monkeypatch.setattr(run, "sys", SimpleNamespace(platform=system, maxsize=2 ** (bits - 1) - 1, version_info=python))
    monkeypatch.setattr(run, "platform", SimpleNamespace(mac_ver=lambda: (macos,), machine=lambda: machine))
    assert words in run.likely_cause()


def test_windows_without_the_visual_c_runtime_is_told_what_to_install(monkeypatch):
    def fail(name):
        raise ImportError("DLL load failed while importing onnxruntime_pybind11_state")

    monkeypatch.setattr(cli, "import_module", fail)
    assert "Visual C++" in unoref("serve").stderr


def test_the_launchers_pin_every_dependency():
    """If this fails, make packages.txt again: see docs/install.md."""
    pins = re.findall(r"(?m)^([\w.-]+)==(\S+)", (ROOT / "launchers/pins/packages.txt").read_text())
    for needed in map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]):
        assert any(name == canonicalize_name(needed.name) and pin in needed.specifier for name, pin in pins), needed


@pytest.fixture
def launcher(tmp_path):
    """A copy of the launchers, and a release of uv that is not yet among their pins."""
    root = tmp_path / "Zoë's games"
    shutil.copytree(ROOT / "launchers", root / "launchers")
    shutil.copy(ROOT / "pyproject.toml", root)
    (pins,) = root.glob("launchers/pins/uv-*.sha256")
    archive = tmp_path / pins.stem.removeprefix("uv-") / f"uv-{platform.machine()}-unknown-linux-gnu.tar.gz"
    archive.parent.mkdir()
    with tarfile.open(archive, "w:gz") as tar:
        member = tarfile.TarInfo("uv/uv")
        member.size, member.mode = len(FAKE_UV), 0o755
        tar.addfile(member, io.BytesIO(FAKE_UV))

    def start(root=root):
        environment = {"PATH": os.defpath, "HOME": str(tmp_path), "UNOREF_UV_RELEASES": tmp_path.as_uri()}
        command = [root / "launchers/Linux.sh", "doctor"]
        return subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)

    return SimpleNamespace(root=root, pins=pins, archive=archive, start=start)


@ON_LINUX
def test_the_launcher_runs_no_download_whose_hash_differs(launcher, tmp_path):
    result = launcher.start()
    assert (result.returncode, "not the file that was expected" in result.stderr) == (1, True)
    assert not (tmp_path / "asked of uv").exists()


@ON_LINUX
def test_the_launcher_installs_once_leaves_a_shortcut_and_then_needs_no_download(launcher, tmp_path):
    launcher.pins.write_text(f"{hashlib.sha256(launcher.archive.read_bytes()).hexdigest()}  {launcher.archive.name}\n")
    assert "3 of 3" in launcher.start().stdout
    assert f"Path={launcher.root}\n" in (tmp_path / ".local/share/applications/unoref.desktop").read_text()
    launcher.archive.unlink()
    assert "--editable" not in (tmp_path / "asked of uv").read_text()
    assert {path.name for path in launcher.root.iterdir()} == {"launchers", "pyproject.toml"}
    moved = launcher.root.rename(tmp_path / "Documents")
    assert launcher.start(moved).stdout == f"python -P -m unoref doctor in {moved}\n"
    assert f"Path={moved}\n" in (tmp_path / ".local/share/applications/unoref.desktop").read_text()


@ON_LINUX
def test_run_py_installs_once_outside_its_folder_and_runs_that_folders_code(tmp_path):
    """The environment is a real one. Only pip is left out."""
    root = tmp_path / "Documents/José"
    shutil.copytree(
        ROOT / "unoref", root / "unoref", ignore=lambda _, names: set(names) - {"__init__.py", "__main__.py"}
    )
    (root / "unoref/cli.py").write_text(
        "import sys, web; main = lambda **_: print(web.__file__, sys.prefix, sep='\\n')"
    )
    (root / "web.py").touch()
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, root)
    code = """import sys, run
create = run.venv.create
run.venv.create = lambda folder, **options: create(folder, symlinks=True)
run.subprocess.call = lambda pip, **_: print(*pip[4:], file=sys.stderr)
run.main([])"""
    environment = {"HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    first, second = (
        subprocess.run([sys.executable, "-c", code], cwd=root, env=environment, capture_output=True, text=True)
        for _ in range(2)
    )
    assert (first.stderr.splitlines()[-1], second.stderr) == ("install --quiet --only-binary :all: .", "")
    module, prefix = second.stdout.splitlines()
    assert (Path(module).parent, Path(prefix).parent) == (root, tmp_path / ".local/share/unoref-program")


def as_cmd_runs_it(*, unpacked, status):
    """What Windows.cmd does, in order. This knows the few statements that it uses, as cmd.exe's help gives them."""
    lines = iter((ROOT / "launchers/Windows.cmd").read_bytes().decode("ascii").split("\r\n"))
    values, done = {"errorlevel": "0", "PSModulePath": "PowerShell 7"}, []
    for line in lines:
        line = re.sub(r"%(\w+)%", lambda name: values.get(name[1], ""), line)
        if test := re.fullmatch(r'if (not )?(?:(exist) ".+?"|errorlevel (\d+)|"(.*?)"=="(.*?)") (.+)', line):
            holds = (
                unpacked if test[2] else int(values["errorlevel"]) >= int(test[3]) if test[3] else test[4] == test[5]
            )
            line = test[6] if holds != bool(test[1]) else ""
        match line.split():
            case ["set", setting]:
                values.update([setting.strip('"').split("=")])
            case ["goto", label]:
                next(later for later in lines if later == f":{label}")
            case ["powershell", *_]:
                done.append(f"powershell with modules from '{values['PSModulePath']}'")
                values["errorlevel"] = str(status)
            case ["echo" | "pause", *_]:
                done.append(line)
            case ["exit", *_]:
                return [*done, line]
    return done


@pytest.mark.parametrize("status", [0, 1, -1073741819])
def test_the_windows_launcher_stays_open_after_any_failure(status):
    pauses = ["pause"] if status else []
    assert as_cmd_runs_it(unpacked=True, status=status) == [
        "powershell with modules from ''",
        *pauses,
        f"exit /b {status}",
    ]


def test_the_windows_launcher_says_to_unpack_when_it_is_started_inside_the_zip():
    done = as_cmd_runs_it(unpacked=False, status=-196608)
    assert ("Unpack the zip file first" in done[0], done[-2]) == (True, "pause")
