"""Our entry among an agent's MCP servers."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from dsh_memory_app.agents.foreign_file import ForeignFile
from dsh_memory_app.agents.json_settings import JsonSettings
from dsh_memory_app.agents.program import same_entry

SERVER_NAME = "dsh-memory"
_TOML_TABLE = "mcp_servers"


class JsonServers:
    """Claude Code's `mcpServers`."""

    def __init__(self, path: Path, entry: dict[str, Any]) -> None:
        self._settings = JsonSettings(path)
        self._servers = self._settings.section("mcpServers")
        self._entry = {"type": "stdio", **entry}

    def has_ours(self) -> bool:
        return SERVER_NAME in self._servers

    def is_current(self) -> bool:
        return _includes(self._servers.get(SERVER_NAME), self._entry)

    def install(self) -> None:
        if not self.is_current():
            had_ours = self.has_ours()
            self._servers[SERVER_NAME] = self._servers.get(SERVER_NAME, {}) | self._entry
            self._settings.save_with_ours(had_ours=had_ours)

    def uninstall(self) -> None:
        if self.has_ours():
            del self._servers[SERVER_NAME]
            self._settings.save_without_ours("mcpServers")


class TomlServers:
    """Codex's `mcp_servers`."""

    def __init__(self, path: Path, entry: dict[str, Any]) -> None:
        self._file = ForeignFile(path)
        self._entry = entry
        try:
            self._data = _parse_toml(self._file.text)
        except ValueError as error:
            raise self._file.unusable(f"it is not valid TOML: {error}") from error
        self._servers = self._data[_TOML_TABLE]
        if not isinstance(self._servers, dict):
            raise self._file.unusable(f"its {_TOML_TABLE} is not a table")

    def has_ours(self) -> bool:
        return SERVER_NAME in self._servers

    def is_current(self) -> bool:
        return _includes(self._servers.get(SERVER_NAME), self._entry)

    def install(self) -> None:
        if self.is_current():
            return
        ours = {SERVER_NAME: self._servers.get(SERVER_NAME, {}) | self._entry}
        foreign = self._without_ours()
        appended = f"{foreign}\n{tomlkit.dumps({_TOML_TABLE: ours})}".lstrip("\n")
        # An inline table can't be added to from further down.
        document = tomlkit.parse(foreign)
        document.setdefault(_TOML_TABLE, {}).update(ours)
        text = self._first_that_holds(self._servers | ours, appended, document.as_string())
        self._file.add_ours(text, had_ours=self.has_ours())

    def uninstall(self) -> None:
        if self.has_ours():
            self._file.remove_ours(self._without_ours(), lambda text: (_parse_toml(text), text.split()))

    def _without_ours(self) -> str:
        document = tomlkit.parse(self._file.text)
        document.get(_TOML_TABLE, {}).pop(SERVER_NAME, None)
        others = {name: server for name, server in self._servers.items() if name != SERVER_NAME}
        return self._first_that_holds(others, document.as_string())

    def _first_that_holds(self, servers: dict[str, Any], *texts: str) -> str:
        """An edit is checked by a second parser: tomlkit can move a key that follows a dotted one."""
        for text in texts:
            with suppress(ValueError):
                if _parse_toml(text) == self._data | {_TOML_TABLE: servers}:
                    return text
        raise self._file.unusable(
            f"its layout can't be edited safely; write each server as [{_TOML_TABLE}.NAME]"
        )


def _parse_toml(text: str) -> dict[str, Any]:
    return {_TOML_TABLE: {}} | tomllib.loads(text)


def _includes(found: object, entry: dict[str, Any]) -> bool:
    """The person may have added keys of their own, such as a timeout."""
    return isinstance(found, dict) and same_entry({key: found.get(key) for key in entry}, entry)
