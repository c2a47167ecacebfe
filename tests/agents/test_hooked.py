import json
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from dsh_memory.base.errors import PoolError
from dsh_memory.base.paths import Paths
from dsh_memory_app.agents import hooked
from dsh_memory_app.agents.connections import AGENTS, connect, connection, disconnect, is_connected
from tests.support.dsh import records, stop_engine
from tests.support.hooks import Conversation

HOOK_FILES = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}
SERVER_FILES = {"claude-code": ".claude.json", "codex": ".codex/config.toml"}
THEIR_HOOKS = {
    "model": "模型",
    "hooks": {
        "Stop": [{"hooks": [{"type": "command", "command": "notify-send done"}]}],
        "UserPromptSubmit": [
            {"matcher": "", "hooks": [{"type": "command", "command": "~/dsh-memory/lint hook"}]}
        ],
    },
}
THEIR_SERVERS = {
    "claude-code": '{"history": ["cut \\ud83d"], "mcpServers": {"docs": {"command": "docs-server"}}}',
    "codex": '# mine\nmodel = "m"\n\n[mcp_servers.docs]  # keep\ncommand = "docs-server"\n\n[tui]\nx = 1\n',
}
each_agent = pytest.mark.parametrize("agent", HOOK_FILES)


def write(name, content):
    path = Path.home() / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode())
    return path


def handlers(agent, event):
    groups = json.loads((Path.home() / HOOK_FILES[agent]).read_bytes())["hooks"][event]
    return [handler for group in groups for handler in group["hooks"]]


def servers(agent):
    text = (Path.home() / SERVER_FILES[agent]).read_text("utf-8")
    return tomllib.loads(text)["mcp_servers"] if agent == "codex" else json.loads(text)["mcpServers"]


def agent_files():
    found = [path for folder in (".claude", ".codex") for path in (Path.home() / folder).glob("*")]
    return {path: path.read_bytes() for path in [*found, *Path.home().glob(".claude.json*")]}


@each_agent
def test_connecting_twice_adds_ours_once_and_disconnecting_restores_every_byte(paths, agent):
    theirs = "\ufeff" + json.dumps(THEIR_HOOKS, indent="\t").replace("\n", "\r\n")
    write(HOOK_FILES[agent], theirs)
    write(SERVER_FILES[agent], THEIR_SERVERS[agent])
    before = agent_files()

    connect(agent, paths)
    connect(agent, paths)

    assert [len(handlers(agent, event)) for event in ("SessionStart", "UserPromptSubmit", "Stop")] == [
        1,
        2,
        2,
    ]
    assert handlers(agent, "Stop")[0]["command"] == "notify-send done"
    assert list(servers(agent)) == ["docs", "dsh-memory"]
    assert servers(agent)["dsh-memory"]["env"] == {"DSH_HOME": str(paths.home)}
    assert (Path.home() / f"{HOOK_FILES[agent]}.before-dsh-memory").read_bytes() == theirs.encode()
    assert connection(agent, paths).faults() == []
    disconnect(agent, paths)
    assert agent_files() == before
    assert not is_connected(agent, paths)


@each_agent
def test_files_that_we_made_go_away_again(paths, agent):
    connect(agent, paths)
    disconnect(agent, paths)

    assert agent_files() == {}


@each_agent
def test_changes_made_since_connecting_survive_disconnecting(paths, agent):
    write(SERVER_FILES[agent], THEIR_SERVERS[agent])
    connect(agent, paths)
    hooks_file, servers_file = Path.home() / HOOK_FILES[agent], Path.home() / SERVER_FILES[agent]
    settings = json.loads(hooks_file.read_bytes())
    settings["hooks"]["Stop"][0]["hooks"].append({"type": "command", "command": "say done"})
    hooks_file.write_text(json.dumps(settings))
    servers_file.write_text(servers_file.read_text().replace("docs-server", "docs-server-2"))

    disconnect(agent, paths)

    assert json.loads(hooks_file.read_bytes()) == {
        "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}
    }
    assert servers(agent) == {"docs": {"command": "docs-server-2"}}


@pytest.mark.parametrize(
    "config",
    [
        'mcp_servers = { docs = { command = "d" } }\n',
        'mcp_servers.docs.command = "d"\nmodel = "m"\n',
        '[mcp_servers]\ndocs = { command = "d" }',
        '[mcp_servers.docs]\ncommand = "d"\n[tui]\nx = 1\n[mcp_servers.docs.env]\nA = "b"\n',
    ],
)
def test_every_way_of_writing_codexs_servers_keeps_its_meaning(paths, config):
    path = write(SERVER_FILES["codex"], config)

    connect("codex", paths)

    after = tomllib.loads(path.read_text())
    assert after["mcp_servers"].pop("dsh-memory")["args"][-3:] == ["mcp", "--agent", "codex"]
    assert after == tomllib.loads(config)
    disconnect("codex", paths)
    assert path.read_text() == config


@each_agent
@pytest.mark.parametrize(
    ("names", "text"),
    [
        (HOOK_FILES, '{"hooks": {,}'),
        (HOOK_FILES, "[]"),
        (HOOK_FILES, '{"hooks": []}'),
        (HOOK_FILES, '{"hooks": {"Stop": "say done"}}'),
        (SERVER_FILES, "{ = nonsense"),
    ],
)
def test_a_malformed_file_is_named_and_nothing_is_touched(paths, agent, names, text):
    path = write(names[agent], text)

    for change in (connect, disconnect):
        with pytest.raises(PoolError, match=f"{path.name} can't be used"):
            change(agent, paths)

    assert agent_files() == {path: text.encode()}


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there, and files have no mode")
def test_a_linked_file_stays_a_link_with_its_permissions(paths, tmp_path):
    real = tmp_path / "dotfiles.json"
    real.write_text("{}")
    real.chmod(0o640)
    link = Path.home() / HOOK_FILES["claude-code"]
    link.parent.mkdir()
    link.symlink_to(real)

    connect("claude-code", paths)

    assert link.is_symlink()
    assert (real.stat().st_mode & 0o777, "hooks" in json.loads(real.read_bytes())) == (0o640, True)


@each_agent
def test_the_agents_own_folder_variable_is_honoured(paths, agent, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME" if agent == "codex" else "CLAUDE_CONFIG_DIR", str(tmp_path / "other"))

    connect(agent, paths)

    names = {Path(files[agent]).name for files in (HOOK_FILES, SERVER_FILES)}
    assert {path.name for path in (tmp_path / "other").iterdir()} == names
    assert agent_files() == {}


@each_agent
@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_moved_program_replaces_its_old_entries(paths, agent, platform, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(hooked, "console_command", lambda: [r"C:\Old Place\dsh-memory.exe"])
        earlier.setattr(hooked, "sys", SimpleNamespace(platform=platform))
        connection(agent, paths).connect()
    assert len(connection(agent, paths).faults()) == 2

    connect(agent, paths)

    assert "Old Place" not in json.dumps([handlers(agent, "Stop"), servers(agent)])
    assert len(handlers(agent, "Stop")) == 1


@each_agent
@pytest.mark.parametrize("folder", ["测试 用户 (2) it's $HOME", "long-" * 30])
def test_the_installed_command_works_in_a_shell_without_dsh_home(agent, folder, tmp_path, monkeypatch):
    paths = Paths(tmp_path / folder / ".dsh")
    connect(agent, paths)
    monkeypatch.delenv("DSH_HOME")
    (tmp_path / "json.py").write_text("raise SystemExit('a workspace must not shadow our imports')")
    event = Conversation(tmp_path, "s").event("UserPromptSubmit", prompt="The staging cluster has 9 nodes")

    try:
        (handler,) = handlers(agent, "UserPromptSubmit")
        shell = ["powershell", "-NoProfile", "-Command"] if sys.platform == "win32" else ["sh", "-c"]
        command = (
            [handler["command"], *handler["args"]] if "args" in handler else [*shell, handler["command"]]
        )
        subprocess.run(command, input=event, cwd=tmp_path, check=True, capture_output=True)
        stored = [one["source"]["agent"] for one in records(paths) if "9 nodes" in one["text"]]
    finally:
        stop_engine(paths)

    assert set(stored) == {agent}


@pytest.mark.skipif(sys.platform == "win32", reason="a virtual environment there has one name for it")
@pytest.mark.parametrize("agent", AGENTS)
def test_python_and_python3_of_one_environment_are_the_same_program(paths, agent, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "bin" / "python3"))
    connect(agent, paths)
    before = agent_files()

    monkeypatch.setattr(sys, "executable", str(tmp_path / "bin" / "python"))
    assert connection(agent, paths).faults() == []
    connect(agent, paths)
    assert agent_files() == before

    monkeypatch.setattr(sys, "executable", str(tmp_path / "other" / "bin" / "python"))
    assert connection(agent, paths).faults()
