"""Our entries in the `hooks` object that Claude Code and Codex both use."""

import re
from pathlib import Path
from typing import Any

from dsh_memory_app.agents.json_settings import JsonSettings
from dsh_memory_app.agents.program import same_entry

EVENTS = ("SessionStart", "UserPromptSubmit", "Stop")
_TIMEOUT_S = 10
_OUR_COMMAND = re.compile(r"""dsh[-_]memory(_app|\.exe)?['"]? ['"]?hook['"]?( |$)""")


class HookSettings:
    def __init__(self, path: Path, handler: dict[str, Any]) -> None:
        self._settings = JsonSettings(path)
        self._events = self._settings.section("hooks")
        self._handler = {"type": "command", **handler, "timeout": _TIMEOUT_S}
        for event in EVENTS:
            groups = self._events.get(event, [])
            if not isinstance(groups, list) or not all(_is_group(group) for group in groups):
                raise self._settings.file.unusable(f'its "{event}" hooks are not a list of hook groups')

    def has_ours(self) -> bool:
        return any(self._ours(event) for event in EVENTS)

    def is_current(self) -> bool:
        return all(map(self._is_current, EVENTS))

    def install(self) -> None:
        had_ours = self.has_ours()
        for event in EVENTS:
            # Codex asks the person to trust a hook again when it changes or moves.
            if not self._is_current(event):
                self._remove(event)
                self._events.setdefault(event, []).append({"hooks": [self._handler]})
        self._settings.save_with_ours(had_ours=had_ours)

    def uninstall(self) -> None:
        if self.has_ours():
            for event in EVENTS:
                self._remove(event)
            self._settings.save_without_ours("hooks")

    def _is_current(self, event: str) -> bool:
        return same_entry(self._ours(event), [self._handler])

    def _ours(self, event: str) -> list[Any]:
        groups = self._events.get(event, [])
        return [handler for group in groups for handler in group.get("hooks", []) if _is_ours(handler)]

    def _remove(self, event: str) -> None:
        for group in list(self._events.get(event, [])):
            if any(map(_is_ours, group.get("hooks", []))):
                group["hooks"] = [handler for handler in group["hooks"] if not _is_ours(handler)]
                if not group["hooks"]:
                    self._events[event].remove(group)
                if not self._events[event]:
                    del self._events[event]


def _is_group(group: object) -> bool:
    return isinstance(group, dict) and isinstance(group.get("hooks", []), list)


def _is_ours(handler: object) -> bool:
    if not isinstance(handler, dict):
        return False
    words = [handler.get("command"), *(handler.get("args") or [])]
    return bool(_OUR_COMMAND.search(" ".join(map(str, words))))
