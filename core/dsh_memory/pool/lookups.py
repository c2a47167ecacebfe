"""Finding memories, in any state, by what the rules for writing know of them."""

from collections import Counter
from collections.abc import Iterable

from dsh_memory.model.memory import Memory

Lookup = dict[str, tuple[str, ...]]


class Lookups:
    def __init__(self, memories: Iterable[Memory]) -> None:
        self.by_hash: Lookup = {}
        self.by_turn: Lookup = {}
        self.activities: Lookup = {}
        self.captured_count = 0  # live ones that the cap may evict
        self.live_by_agent: Counter[str] = Counter()
        for memory in memories:
            self.file(memory)

    def file(self, memory: Memory) -> None:
        self._count(memory, 1)
        for lookup, key in self._places(memory):
            lookup[key] = (*lookup.get(key, ()), memory.id)

    def unfile(self, memory: Memory) -> None:
        self._count(memory, -1)
        for lookup, key in self._places(memory):
            if others := tuple(other for other in lookup.pop(key) if other != memory.id):
                lookup[key] = others

    def _places(self, memory: Memory) -> list[tuple[Lookup, str]]:
        places = [(self.by_hash, memory.hash)]
        if memory.source.turn:
            places.append((self.by_turn, memory.source.turn))
        if memory.kind == "activity":
            places.append((self.activities, memory.project_key))
        return places

    def _count(self, memory: Memory, step: int) -> None:
        if memory.state == "live":
            self.live_by_agent[memory.source.agent] += step
            self.captured_count += step * memory.evictable
