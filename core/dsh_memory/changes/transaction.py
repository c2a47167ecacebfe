"""One command at work on the pool."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from dsh_memory.base.errors import NotFoundError
from dsh_memory.base.giving_way import Lock, giving_way
from dsh_memory.index.index import Index
from dsh_memory.model.commands import Receipt
from dsh_memory.model.ledger import Project
from dsh_memory.model.memory import Memory
from dsh_memory.model.tables import Events, TableName
from dsh_memory.pool.state import Pool
from dsh_memory.pool.workspaces import Workspaces


class Transaction:
    """Changes apply at once, so each step sees the one before, and are rolled back if the journal fails.

    Only the writer makes one. It reads `pool` freely, and takes the readers' lock for one change at a time.
    """

    def __init__(
        self,
        pool: Pool,
        index: Index,
        lock: Lock,
        workspaces: Callable[[], Workspaces],
        fingerprint: Callable[[str], str],
        *,
        command_id: str,
        now: str,
    ) -> None:
        self.pool = pool
        self.id = command_id
        self.now = now
        self.fingerprint = fingerprint
        # Fixed for the command: thousands of records may each bring a project.
        self.workspaces = workspaces()
        self.settings = self.workspaces.settings
        self._current_workspaces = workspaces
        self._index = index
        self._lock = lock
        self.before: dict[tuple[TableName, str], Any] = {}
        self._located: dict[str, Project] = {}

        # What the receipt will say.
        self.ids: list[str] = []
        self.counts: Counter[str] = Counter()
        self.superseded: list[str] = []
        self.similar: list[str] = []
        self.detail = ""

    def set(self, table: TableName, key: str, row: object | None) -> None:
        with self._lock:
            self.before.setdefault((table, key), self.pool.set(table, key, row))

    def put(self, memory: Memory) -> Memory:
        self.set("memories", memory.id, memory)
        return memory

    def remove(self, memory: Memory) -> None:
        self.set("memories", memory.id, None)

    def get(self, memory_id: str) -> Memory:
        if memory := self.pool.memories.get(memory_id):
            return memory
        raise NotFoundError(f"No memory has the id {memory_id[:40]!r}; give a whole id, as search shows it.")

    def expect(self, texts: list[str]) -> None:
        """These are about to be compared and stored."""
        with self._lock:
            self._index.expect(texts)

    def every_memory(self) -> Iterator[Memory]:
        """In any state. Change nothing until the last is taken."""
        return self.giving_way(self.pool.memories.values())

    def giving_way[Item](self, items: Iterable[Item]) -> Iterator[Item]:
        """For work on thousands of items, which would slow every read meanwhile."""
        return giving_way(items, self._lock)

    def near(self, text: str, limit: int, accept: Callable[[Memory], bool]) -> list[Memory]:
        """Live memories that resemble `text`, most alike first. Daily notes are left out."""
        with self._lock:
            return self._index.near(text, limit, lambda memory: memory.kind != "block" and accept(memory))

    def near_blocks(self, text: str, limit: int) -> list[Memory]:
        with self._lock:
            return self._index.near(text, limit, lambda memory: memory.kind == "block")

    def project_at(self, folder: str) -> Project:
        """The folder's project, recorded if it is new or has a new checkout."""
        if folder not in self._located:
            self._located[folder] = self._record(self._current_workspaces().projects.locate(folder))
        return self._located[folder]

    def project_named(self, wanted: str) -> Project:
        return self._record(self._current_workspaces().projects.find(wanted))

    def review_workspaces(self) -> None:
        """Let the rest of the command see the projects that it has recorded so far."""
        self.workspaces = self._current_workspaces()

    def _record(self, project: Project) -> Project:
        if self.pool.projects.get(project.key) != project:
            self.set("projects", project.key, project)
        return project

    def skip(self, why: str) -> None:
        self.counts[f"skipped: {why}"] += 1

    def receipt(self, op: str) -> Receipt:
        return Receipt(
            self.id,
            op,
            ids=tuple(dict.fromkeys(self.ids)),
            counts=dict(self.counts),
            superseded=tuple(self.superseded),
            similar=tuple(self.similar),
            detail=self.detail,
        )

    def events(self) -> Events:
        events = Events()
        for table, key in self.before:
            events.note(table, key, self.pool.tables.table(table).get(key))
        return events

    def roll_back(self) -> None:
        for (table, key), row in reversed(self.before.items()):
            with self._lock:
                self.pool.set(table, key, row)
