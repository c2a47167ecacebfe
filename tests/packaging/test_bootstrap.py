"""bootstrap.py's own decisions. A stand-in package manager notes what it is asked, and installs nothing."""

import importlib
import io
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")


@pytest.fixture
def asked(tmp_path, monkeypatch):
    """On a PATH with nothing else but sh, so that every program is missing."""
    log = tmp_path / "asked"
    for name, script in {"apt-get": f'echo "$@" >> "{log}"', "sudo": 'exec "$@"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "sh").symlink_to("/bin/sh")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.syspath_prepend(PACKAGING)
    return lambda: log.read_text().split() if log.exists() else []


class Terminal(io.StringIO):
    def isatty(self):
        return True


@on_linux
@pytest.mark.parametrize(
    ("user", "stdin", "installs"),
    [
        (0, io.StringIO(), True),
        (1000, Terminal("\n"), True),
        (1000, Terminal("n\n"), False),
        (1000, Terminal(""), False),
        (1000, io.StringIO("y\n"), False),
    ],
    ids=["root", "agrees", "declines", "ends the input", "no terminal"],
)
def test_missing_packages_are_shown_and_installed_only_with_leave(
    asked, user, stdin, installs, monkeypatch, capfd
):
    monkeypatch.setattr("os.geteuid", lambda: user)
    monkeypatch.setattr("sys.stdin", stdin)

    importlib.import_module("system_packages").ensure_system_packages(["test"])

    said = capfd.readouterr().err
    assert "git openbox xauth xdotool xvfb" in said
    assert ("sudo" in said) == bool(user)
    assert ("xvfb" in asked()) == installs


def test_no_command_prints_the_usage():
    done = subprocess.run([sys.executable, PACKAGING / "bootstrap.py"], capture_output=True, text=True)

    assert done.returncode == 1
    assert "bootstrap.py run" in done.stderr


@pytest.mark.parametrize(("version", "is_kept"), [("3.11.2", False), ("3.15.0", True), ("3.16.1", True)])
def test_an_environment_of_an_older_python_is_made_anew(tmp_path, monkeypatch, version, is_kept):
    monkeypatch.syspath_prepend(PACKAGING)
    bootstrap = importlib.import_module("bootstrap")
    (tmp_path / "pip").touch(0o755)
    (tmp_path / "pyvenv.cfg").write_text(f"version = {version}\ncommand = python3 -m venv {tmp_path}\n")
    for name, value in {"ENVIRONMENT": tmp_path, "SCRIPTS": tmp_path, "PYTHON": sys.executable}.items():
        monkeypatch.setattr(bootstrap, name, value)

    assert bootstrap.has_environment() == is_kept


def test_every_dependency_has_a_plain_pin():
    def name(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    pins = (PACKAGING / "constraints.txt").read_text("utf-8").splitlines()[1:]

    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", pin) for pin in pins)
    assert set(map(name, [*project["dependencies"], *extras["test"], *extras["bundle"]])) <= set(
        map(name, pins)
    )
