"""`dsh-memory hook [--agent NAME] [--home FOLDER] [--wait-ms N]`: one event on stdin, context on stdout."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from dsh_memory.base.errors import InvalidInputError
lazy from dsh_memory.base.paths import Paths
lazy from dsh_memory.wire.client import Client
lazy from dsh_memory_app.hook.exchange import Exchange


def main(args: list[str]) -> NoReturn:
    """Always exits with 0: a 2 would block the person's prompt."""
    with suppress(Exception):  # with no key or no disk, even the report fails; `doctor` names the cause
        if {"--help", "-h"} & set(args):
            print(__doc__, flush=True)
        else:
            _run(dict(zip(args[::2], args[1::2], strict=False)))
    os._exit(0)  # the agent would otherwise wait for Python to take its modules apart


def _run(options: dict[str, str]) -> None:
    content = sys.stdin.buffer.read()
    paths = Paths(Path(options["--home"]) if "--home" in options else None)
    with Client(paths) as client:
        exchange = Exchange(client, options.get("--agent", ""))
        try:
            event = _parse(content)
            exchange.handle(event, wait_s=float(options.get("--wait-ms", 0)) / 1000)
        except Exception as error:
            exchange.note_problem(error)
        if exchange.context:
            output = {
                "hookEventName": event["hook_event_name"],
                "additionalContext": "\n".join(exchange.context),
            }
            print(json.dumps({"hookSpecificOutput": output}), flush=True)  # escaped, so safe in any locale
        exchange.post_all()


def _parse(content: bytes) -> dict[str, Any]:
    try:
        event = json.loads(content.decode("utf-8-sig", errors="replace"))
    except ValueError:
        event = None
    if not isinstance(event, dict) or not isinstance(event.get("hook_event_name"), str):
        raise InvalidInputError("The hook's input was not a JSON event; check what runs `dsh-memory hook`.")
    return event
