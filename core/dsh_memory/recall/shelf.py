"""The memories that may open a conversation, kept in order so that the newest are at hand."""

import heapq
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Literal

from dsh_memory.model.category import Category
from dsh_memory.model.memory import Memory
from dsh_memory.text.standing import makes_a_choice

Group = Category | Literal["pinned"]
# A project's key and a folder in it. Memories from one place are all within a caller's reach, or none is.
Place = tuple[str, str]

_age = attrgetter("updated_at", "id")


class Shelf:
    """Fed every live memory. The engine's lock guards it."""

    def __init__(self, memories: Iterable[Memory] = ()) -> None:
        self._memories: dict[str, Memory] = {}
        self._rows: dict[Group, dict[Place, list[Memory]]] = {}  # oldest first
        found: defaultdict[tuple[Group, str, str], list[Memory]] = defaultdict(list)
        for memory in memories:
            if group := _group_of(memory):
                self._memories[memory.id] = memory
                found[group, memory.project_key, memory.source.cwd].append(memory)
        for (group, _, _), row in found.items():
            # Two stable sorts by one string take a third of the time of one by both.
            row.sort(key=attrgetter("id"))
            row.sort(key=attrgetter("updated_at"))
            self._rows.setdefault(group, {})[_place_of(row[0])] = row

    def put(self, memory: Memory) -> None:
        self.remove(memory.id)
        if group := _group_of(memory):
            self._memories[memory.id] = memory
            insort(self._rows.setdefault(group, {}).setdefault(_place_of(memory), []), memory, key=_age)

    def remove(self, memory_id: str) -> None:
        memory = self._memories.pop(memory_id, None)
        if memory and (group := _group_of(memory)):
            row = self._rows[group][_place_of(memory)]
            del row[bisect_left(row, _age(memory), key=_age)]
            if not row:
                del self._rows[group][_place_of(memory)]

    def rows(self, group: Group) -> Mapping[Place, Sequence[Memory]]:
        """Each place's memories, oldest first."""
        return self._rows.get(group, {})


def newest_first(rows: Iterable[Sequence[Memory]]) -> Iterator[Memory]:
    return iter(heapq.merge(*map(reversed, rows), key=_age, reverse=True))


def _group_of(memory: Memory) -> Group | None:
    if memory.blocked or memory.suppressed or memory.done or memory.state != "live":
        return None
    if memory.pinned:
        return "pinned"
    if memory.kind == "activity":
        return "progress"
    if memory.kind == "note":
        return memory.category
    if memory.standing:
        is_decision = memory.category == "decision" or makes_a_choice(memory.standing)
        return "decision" if is_decision else "preference"
    return None


def _place_of(memory: Memory) -> Place:
    return memory.project_key, memory.source.cwd
