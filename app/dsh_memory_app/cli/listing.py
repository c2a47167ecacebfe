"""Reading the whole pool, which can be a hundred megabytes of JSON."""

import gc
from operator import attrgetter
from typing import Any, TypedDict

import click
import msgspec

from dsh_memory.base.paths import Paths
from dsh_memory.model.category import required_category
from dsh_memory.model.memory import Memory
from dsh_memory.wire.client import Client
from dsh_memory_app.cli.session import json_option, show_records

_PAGE = 20_000
_PRINTED_AT_ONCE = 100


class _Record(Memory, frozen=True, omit_defaults=False):
    """Prints with every field."""


class _Response[Row: Memory](TypedDict, total=False):
    result: list[Row]
    error: dict[str, Any]


def all_memories[Row: Memory](state: str, row_type: type[Row]) -> list[Row]:
    """In the order of their ids."""
    loads = msgspec.json.Decoder(_Response[row_type]).decode  # type: ignore[valid-type]
    found: list[Row] = []
    with Client(Paths(), loads) as client:
        while True:
            after = found[-1].id if found else ""
            page = client.call("list", {"state": state, "after": after, "limit": _PAGE, "compact": True})
            found += page
            if len(page) < _PAGE:
                return found


@click.command("list")
@click.option("--state", type=click.Choice(["live", "superseded", "trashed", "all"]), default="live")
@click.option("--category", help="Only this category.")
@click.option("--project", help="Only the project of this name.")
@json_option
def list_(state: str, category: str | None, project: str | None, as_json: bool) -> None:
    """List memories, newest first."""
    gc.disable()  # A large pool is millions of objects, and none is garbage.
    wanted = category and required_category(category)
    records = [
        record
        for record in all_memories(state, _Record)
        if wanted in (None, record.category) and project in (None, record.project)
    ]
    records.sort(key=attrgetter("updated_at"), reverse=True)
    if as_json:
        _print_array(records)
    else:
        show_records(map(msgspec.structs.asdict, records), as_json=False)


def _print_array(records: list[_Record]) -> None:
    click.echo(b"[", nl=False)
    for start in range(0, len(records), _PRINTED_AT_ONCE):
        items = msgspec.json.encode(records[start : start + _PRINTED_AT_ONCE])[1:-1]
        click.echo(b"," + items if start else items, nl=False)
    click.echo(b"]")
