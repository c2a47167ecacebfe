"""The tools that a Claude Code turn used, from its transcript: a hook on each call would slow them all."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dsh_memory.base import jsontext
from dsh_memory.base.limits import MIB
from dsh_memory.sources.loose import as_object, as_text, blocks_of

_TAIL_BYTES = 2 * MIB


def last_turns_work(path: str) -> dict[str, list[str]]:
    """A Turn's `tools` and `files`. They are empty when the transcript can't be read."""
    calls = list(_calls_since_prompt(path))[::-1]
    files = (as_text(as_object(call.get("input")).get("file_path")) for call in calls)
    return {
        "tools": [as_text(call.get("name")) for call in calls],
        "files": list(dict.fromkeys(filter(None, files))),
    }


def _calls_since_prompt(path: str) -> Iterator[dict[str, Any]]:
    for line in reversed(_last_lines(path)):
        with suppress(ValueError):  # the first and the last line may be cut
            entry = as_object(jsontext.loads(line))
            content = as_object(entry.get("message")).get("content")
            if entry.get("isSidechain") or entry.get("isMeta") or entry.get("isCompactSummary"):
                continue
            if entry.get("type") == "user" and not blocks_of(content, "tool_result"):
                return
            if entry.get("type") == "assistant":  # other kinds of line repeat its calls
                yield from reversed(blocks_of(content, "tool_use"))


def _last_lines(path: str) -> list[bytes]:
    try:
        with open(path, "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            return file.read().splitlines()
    except OSError, ValueError:
        return []
