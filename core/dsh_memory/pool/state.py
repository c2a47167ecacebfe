"""The tables in memory, with the look-ups that the rules need."""

from collections import Counter
from typing import Any, Protocol

from dsh_memory.model.memory import Memory
from dsh_memory.model.tables import TableName, Tables
from dsh_memory.pool.lookups import Lookup, Lookups
from dsh_memory.text.mask import Masker


class Follower(Protocol):
    """Something that keeps its own arrangement of the live memories."""

    def put(self, memory: Memory, /) -> None: ...
    def remove(self, memory_id: str, /) -> None: ...


class Pool:
    """Guarded by the engine's lock. Only `set` changes it."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.memories = tables.memories
        self.projects = tables.projects
        self.conversations = tables.conversations
        self.injections = tables.injections
        self.health = tables.health
        self.receipts = tables.receipts
        self.marks = tables.marks
        self.notices = tables.notices
        self.followers: list[Follower] = []
        self.masker = Masker()  # the writer's alone
        self.projects_revision = 0
        self.text_changes = 0  # since the index was saved
        self.live_count = len(self.live())
        self._lookups: Lookups | None = None

    def lookups(self) -> Lookups:
        """Made at first use, since no read needs them. The writer calls this early, without the lock."""
        if self._lookups is None:
            self._lookups = Lookups(self.memories.values())
        return self._lookups

    @property
    def captured_count(self) -> int:
        return self.lookups().captured_count

    @property
    def live_by_agent(self) -> Counter[str]:
        return self.lookups().live_by_agent

    def live(self) -> list[Memory]:
        return [memory for memory in self.memories.values() if memory.state == "live"]

    def with_hash(self, text_hash: str) -> list[Memory]:
        """In any state, as are the two below."""
        return self._resolve(self.lookups().by_hash, text_hash)

    def of_turn(self, turn_key: str) -> list[Memory]:
        return self._resolve(self.lookups().by_turn, turn_key)

    def activities(self, project_key: str) -> list[Memory]:
        return self._resolve(self.lookups().activities, project_key)

    def set(self, name: TableName, key: str, row: Any) -> Any:
        """Put a row, or delete it when None. Returns the row that was there."""
        rows = self.tables.table(name)
        before = rows.get(key)
        if name == "memories":
            self._refile(before, row)
        if row is None:
            rows.pop(key, None)
        else:
            rows[key] = row
        if name == "memories":
            self._follow(before, row)
        elif name == "projects":
            self.projects_revision += 1
        return before

    def _refile(self, before: Memory | None, after: Memory | None) -> None:
        if before:
            self.lookups().unfile(before)
            self.live_count -= before.state == "live"
        if after:
            self.lookups().file(after)
            self.live_count += after.state == "live"

    def _follow(self, before: Memory | None, after: Memory | None) -> None:
        self.text_changes += not (before and after and before.text == after.text)
        for follower in self.followers:
            if after and after.state == "live":
                follower.put(after)
            elif before and before.state == "live":
                follower.remove(before.id)

    def _resolve(self, lookup: Lookup, key: str) -> list[Memory]:
        return [self.memories[memory_id] for memory_id in lookup.get(key, ())]
