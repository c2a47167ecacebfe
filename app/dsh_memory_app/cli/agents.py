"""The commands that join dsh-memory to agents and to the desktop."""

import gc
import os
import subprocess
import sys
from collections.abc import Iterable

import click
lazy from PySide6.QtGui import QGuiApplication

from dsh_memory.base.paths import Paths
from dsh_memory.base.process import own_command
from dsh_memory_app.agents import connections
from dsh_memory_app.cli.session import emit, json_option
lazy from dsh_memory_app.agents import launcher as launchers
lazy from dsh_memory_app.agents.doctor import Finding, check_all
lazy from dsh_memory_app.agents.uninstall import uninstall as undo_everything
lazy from dsh_memory_app.graph_tab.opengl import opengl_problem, prepare_application

_OPENGL_WAIT_S = 30
_agents_argument = click.argument("agents", nargs=-1, required=True, type=click.Choice(connections.AGENTS))


def _say(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        click.echo(sentence)


@click.command()
@_agents_argument
def connect(agents: tuple[str, ...]) -> None:
    """Give an agent this memory."""
    for agent in agents:
        _say(connections.connect(agent, Paths()))


@click.command()
@_agents_argument
def disconnect(agents: tuple[str, ...]) -> None:
    """Take dsh-memory out of an agent's settings."""
    for agent in agents:
        _say(connections.disconnect(agent, Paths()))


@click.command()
@click.option("--remove", is_flag=True, help="Remove them instead.")
def launcher(remove: bool) -> None:
    """Add a menu entry, and a dsh-memory command on the PATH."""
    _say(launchers.remove() or ["There is no launcher."] if remove else launchers.install())


@click.command()
def uninstall() -> None:
    """Undo every connection and launcher, and keep the data."""
    _say(undo_everything(Paths()))


@click.command()
@click.option("--agent", default="mcp", help="The name under which its saves are recorded.")
def mcp(agent: str) -> None:
    """Serve the memory tools over MCP, on stdin and stdout."""
    gc.disable()  # The SDK is slow to load, and Codex waits only a second for a first turn's tools.
    from dsh_memory_app.mcp.server import serve_stdio

    gc.freeze()
    gc.enable()
    serve_stdio(agent)


@click.command()
@json_option
@click.option("--probe-opengl", is_flag=True, hidden=True)
def doctor(as_json: bool, probe_opengl: bool) -> None:
    """Check the pool, the engine and each connection, and say what to do. Exits 1 on a problem."""
    if probe_opengl:
        click.echo(_opengl_problem())
        return
    findings = [*check_all(Paths()), _check_opengl()]
    if as_json:
        emit([finding._asdict() for finding in findings])
    else:
        _say(f"{level:<8} {name:<12} {message}" for name, level, message in findings)
    sys.exit(any(finding.level == "problem" for finding in findings))


def _check_opengl() -> Finding:
    """Only the graph needs it, so it is never more than a warning."""
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        return Finding("opengl", "warning", "There is no display; run this on a desktop to check the window.")
    # In a process of its own: Qt aborts when a library is missing.
    command = [*own_command(), "doctor", "--probe-opengl"]
    try:
        probe = subprocess.run(command, capture_output=True, check=True, timeout=_OPENGL_WAIT_S)
    except subprocess.SubprocessError:
        remedy = "check the display, and install the system packages that docs/install.md lists"
        return Finding("opengl", "warning", f"Qt can't open a window; {remedy}.")
    problem = probe.stdout.decode(errors="replace").strip()
    return Finding("opengl", "warning" if problem else "ok", problem or "The graph can be drawn.")


def _opengl_problem() -> str:
    prepare_application()
    QGuiApplication([])
    return opengl_problem()
