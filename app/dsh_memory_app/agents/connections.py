"""Connecting agents and disconnecting them. Each function raises PoolError for a file that it can't use."""

from typing import Protocol

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.base.paths import Paths
lazy from dsh_memory.wire.envelope import load_key
lazy from dsh_memory_app.agents.dsh import Dsh
lazy from dsh_memory_app.agents.hooked import ClaudeCode, Codex

AGENTS = ("dsh", "claude-code", "codex")


class Connection(Protocol):
    """An agent's settings as they were read. Make a new one after a change."""

    title: str
    next_step: str  # for the person, after connecting

    def is_connected(self) -> bool: ...

    def connect(self) -> list[str]: ...

    def disconnect(self) -> list[str]: ...

    def faults(self) -> list[str]:
        """What is wrong with a connection, each mended by connecting again."""


def connection(agent: str, paths: Paths) -> Connection:
    if agent not in AGENTS:
        raise InvalidInputError(f"{agent!r} is not an agent that can be connected; use {', '.join(AGENTS)}.")
    return (Dsh, ClaudeCode, Codex)[AGENTS.index(agent)](paths)


def connect(agent: str, paths: Paths) -> list[str]:
    """Returns what happened, as sentences. Connecting again changes only what is out of date."""
    found = connection(agent, paths)
    load_key(paths, create=True)  # so that the first turn can be queued before any engine has run
    return found.connect()


def disconnect(agent: str, paths: Paths) -> list[str]:
    found = connection(agent, paths)
    outcome = (
        "is disconnected. Its memories stay in the pool" if found.is_connected() else "was not connected"
    )
    return [*found.disconnect(), f"{found.title} {outcome}."]


def is_connected(agent: str, paths: Paths) -> bool:
    return connection(agent, paths).is_connected()
