"""What the commands share: reaching the engine, asking, and printing."""

import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import click

from dsh_memory.base.errors import InvalidInputError, NotFoundError
from dsh_memory.base.paths import Paths
from dsh_memory.wire.client import Client
lazy from dsh_memory.model.commands import Command, Receipt, submit_through

_LINE_CHARS = 160
_SHORT_ID_CHARS = range(6, 16)
# Stored text must not drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
cwd_option = click.option(
    "--cwd",
    type=click.Path(file_okay=False, resolve_path=True),
    default=os.getcwd,
    help="The workspace to act from, if not the current folder.",
)


def call(method: str, **params: Any) -> Any:
    with Client(Paths()) as client:
        return client.call(method, params)


def submit(command: Command) -> Receipt:
    with Client(Paths()) as client:
        return submit_through(client.submit)(command)


def whole_id(given: str) -> str:
    """The id that begins with `given`. Anything else is passed on, for the engine to take or refuse."""
    if len(given) not in _SHORT_ID_CHARS:
        return given
    with suppress(NotFoundError):  # An imported memory can have an id this short.
        return str(call("get", id=given)["id"])
    following = call("list", state="all", after=given, limit=2)
    ids: list[str] = [record["id"] for record in following if record["id"].startswith(given)]
    if len(ids) > 1:
        raise InvalidInputError(f"More than one id begins with {given!r}; give more of it.")
    return ids[0] if ids else given


def given_text(argument: str) -> str:
    """`-` reads UTF-8 from standard input."""
    try:
        data = sys.stdin.buffer.read() if argument == "-" else argument.encode(errors="surrogateescape")
        return data.decode("utf-8-sig")
    except UnicodeError as error:
        raise InvalidInputError("The text is not UTF-8; save it as UTF-8 and try again.") from error


def confirm(question: str, yes: bool) -> None:
    try:
        agreed = yes or click.confirm(question, err=True)
    except click.Abort:
        agreed = False
    if not agreed:
        raise InvalidInputError("Nothing was changed; answer y, or pass --yes.")


def emit(data: object) -> None:
    click.echo(json.dumps(data, ensure_ascii=False))


def say(text: str) -> None:
    click.echo(_CONTROL.sub("\ufffd", text))


def show_records(records: Iterable[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        emit(list(records))
    elif lines := [record_line(record) for record in records]:
        say("\n".join(lines))
    else:
        click.echo("No memories.", err=True)


def record_line(record: dict[str, Any]) -> str:
    marks = [flag for flag in ("pinned", "blocked", "done") if record[flag]]
    about = " · ".join(filter(None, (record["category"], record["project"], *marks)))
    text = " ".join(record["text"].split())
    return f"{record['id']}  [{about}]  {text if len(text) <= _LINE_CHARS else text[: _LINE_CHARS - 1] + '…'}"
