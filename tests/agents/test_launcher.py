import configparser
import os
import subprocess
import sys
from pathlib import Path

import pytest

from dsh_memory import __version__
from dsh_memory.wire.writer import running_writer
from dsh_memory_app.agents import launcher
from dsh_memory_app.agents.connections import AGENTS, is_connected
from tests.support.dsh import records
from tests.support.engines import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at the Linux menu")


def command_file():
    return Path.home() / ".local/bin/dsh-memory"


def test_the_command_runs_and_the_menu_entry_knows_the_home_and_icon(paths):
    launcher.install()

    entry = configparser.ConfigParser(interpolation=None)
    entry.read(Path.home() / ".local/share/applications/dsh-memory.desktop", encoding="utf-8")
    assert f'"DSH_HOME={paths.home}" "{sys.executable}"' in entry["Desktop Entry"]["Exec"]
    assert b"<svg" in Path(entry["Desktop Entry"]["Icon"]).read_bytes()
    assert __version__ in subprocess.check_output([command_file(), "--version"], text=True)


def test_odd_characters_are_escaped_as_the_desktop_specification_asks():
    entry = launcher.desktop_entry(['/测试 (2)/100%/$a"b\\c'], "icon")

    assert 'Exec="/测试 (2)/100%%/\\\\$a\\\\"b\\\\\\\\c"\n' in entry


def test_a_command_that_pip_installed_is_neither_replaced_nor_removed():
    command_file().parent.mkdir(parents=True)
    command_file().write_text("#!/usr/bin/python3\n")

    launcher.install()
    launcher.remove()

    assert command_file().read_text() == "#!/usr/bin/python3\n"
    assert launcher.remove() == []


def test_uninstall_undoes_everything_and_keeps_the_data(cli, paths):
    cli("add", "Deploys happen on Tuesdays")
    cli("connect", *AGENTS)
    cli("launcher")
    assert all(is_connected(agent, paths) for agent in AGENTS)

    assert cli("uninstall").returncode == 0

    eventually(lambda: running_writer(paths) is None)
    left = [Path(folder, name) for folder, _, names in os.walk(Path.home()) for name in names]
    assert [path for path in left if not path.is_relative_to(paths.home / "storages")] == []
    assert len(records(paths)) == 1


def test_one_malformed_file_does_not_stop_the_rest_of_an_uninstall(cli, paths):
    cli("connect", *AGENTS)
    (Path.home() / ".claude.json").write_text("{")

    done = cli("uninstall")

    assert done.returncode != 0
    assert ".claude.json can't be used" in done.stderr
    assert not is_connected("dsh", paths)
    assert not is_connected("codex", paths)
