"""All that a pool stores, as keyed tables. A snapshot holds them whole, a journal entry what changed."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from dsh_memory.model.commands import Receipt
from dsh_memory.model.ledger import AgentHealth, Conversation, Injection, Notice, Project
from dsh_memory.model.memory import Memory

TableName = Literal[
    "memories", "projects", "conversations", "injections", "health", "receipts", "marks", "notices"
]


class Tables(msgspec.Struct, omit_defaults=True):
    memories: dict[str, Memory] = {}
    projects: dict[str, Project] = {}
    conversations: dict[str, Conversation] = {}
    injections: dict[str, Injection] = {}
    health: dict[str, AgentHealth] = {}
    receipts: dict[str, Receipt] = {}
    # Turns that were seen or muted, tombstones, and the engine's reminders to itself.
    marks: dict[str, str] = {}
    notices: dict[str, Notice] = {}

    def table(self, name: TableName) -> dict[str, Any]:
        rows: dict[str, Any] = getattr(self, name)
        return rows

    def each(self) -> Iterator[tuple[TableName, dict[str, Any]]]:
        return zip(Tables.__struct_fields__, msgspec.structs.astuple(self), strict=True)  # type: ignore[arg-type]

    def copy(self) -> Tables:
        return Tables(**{name: rows.copy() for name, rows in self.each()})


class Events(msgspec.Struct, omit_defaults=True):
    put: Tables = msgspec.field(default_factory=Tables)
    delete: dict[TableName, list[str]] = {}

    def note(self, name: TableName, key: str, row: object | None) -> None:
        if row is None:
            self.delete.setdefault(name, []).append(key)
        else:
            self.put.table(name)[key] = row

    def each(self) -> Iterator[tuple[TableName, str, Any]]:
        """Table, key and row; the row is None where it is deleted."""
        for name, rows in self.put.each():
            for key, row in rows.items():
                yield name, key, row
        for name, keys in self.delete.items():
            for key in keys:
                yield name, key, None
