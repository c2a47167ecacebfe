"""Sets up a checkout with nothing but Python, then runs or tests it.

python3 packaging/bootstrap.py run [ARGUMENTS]     the window, or any dsh-memory command
python3 packaging/bootstrap.py test [ARGUMENTS]    lint, types, import contracts, then pytest
python3 packaging/bootstrap.py bundle              a PyInstaller bundle in dist/
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from system_packages import ensure_system_packages

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON = (3, 15)
CHECKS = (
    ("ruff", "check"),
    ("ruff", "format", "--check"),
    *(
        ("mypy", f"--platform={name}", f"--cache-dir=.mypy_cache/{name}")
        for name in ("linux", "win32", "darwin")
    ),
    ("lint-imports",),
)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)  # stdout belongs to the command that is run


def succeeds(*command: str) -> bool:
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def has_environment() -> bool:
    """A whole one, of a Python new enough, and made in this place: after a move, its scripts are broken."""
    file = ENVIRONMENT / "pyvenv.cfg"
    if not (file.exists() and os.path.exists(PYTHON) and shutil.which("pip", path=SCRIPTS)):
        return False
    about = file.read_bytes()
    version = re.search(rb"^version = (\d+)\.(\d+)", about, re.MULTILINE)
    is_new_enough = version is not None and tuple(map(int, version.groups())) >= OLDEST_PYTHON
    return is_new_enough and os.fsencode(ENVIRONMENT) in about


def prepare(extra: str) -> None:
    """Install the project with `extra`, unless the same has been installed here before."""
    inputs = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    wanted = hashlib.sha256(inputs).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'run'}"
    if has_environment() and stamp.exists() and stamp.read_text() == wanted:
        return
    if not has_environment():
        say(f"Making a virtual environment in {ENVIRONMENT}")
        if not succeeds(sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)):
            sys.exit("The virtual environment could not be made; see the message above.")
    say("Installing the Python packages. The first time takes a few minutes.")
    install = (PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else ".")
    if not succeeds(*install, "--constraint", str(CONSTRAINTS.relative_to(ROOT))):
        say("The tested versions can't be installed here, so others will be tried.")
        if not succeeds(*install):
            sys.exit(
                "pip could not install the packages; check your network or your pip index, and try again."
            )
    # pip compiles the packages that it copies, but not a checkout, and the hook can't afford to.
    succeeds(PYTHON, "-m", "compileall", "-q", "core", "app", "resources")
    for done in {stamp, ENVIRONMENT / "installed-run"}:
        done.write_text(wanted)


def run(arguments: list[str]) -> int:
    opens_window = not arguments or arguments[0].partition("=")[0] in ("--tab", "--demo")
    ensure_system_packages(["window"] if opens_window else [])
    prepare("")
    command = [PYTHON, "-P", "-m", "dsh_memory_app", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)  # on Windows, exec hands the console back while the program runs


def test(arguments: list[str]) -> int:
    ensure_system_packages(["window", "test"])
    prepare("test")
    failed = []
    for program, *options in (*CHECKS, ("pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments)):
        name = " ".join([program, *options])
        say(f"== {name}")
        if subprocess.call([str(SCRIPTS / program), *options], cwd=ROOT):
            failed.append(name)
    say("Failed: " + "; ".join(failed) if failed else "Everything passed.")
    return 1 if failed else 0


def bundle(arguments: list[str]) -> int:
    ensure_system_packages(["window"])
    prepare("bundle")
    spec = str(ROOT / "packaging" / "dsh-memory.spec")
    return subprocess.call([PYTHON, "-m", "PyInstaller", "--noconfirm", *arguments, spec], cwd=ROOT)


def main() -> int:
    actions = {action.__name__: action for action in (run, test, bundle)}
    if len(sys.argv) < 2 or sys.argv[1] not in actions:
        sys.exit(__doc__)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"dsh-memory needs Python 3.15 or newer, and this is {sys.version.split()[0]}; use a newer one."
        )
    return actions[sys.argv[1]](sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
