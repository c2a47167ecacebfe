"""The memory in each row of the index, and how memories stand to each other."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dsh_memory.model.memory import Memory

# Row 0 holds nothing, and stands for "no such neighbour".
NO_ROW = 0


class Rows:
    """A changed text takes a new row. A row is never used twice."""

    def __init__(self, memories: Sequence[Memory | None] = (None,)) -> None:
        self.memories = list(memories)
        self.by_id = {memory.id: row for row, memory in enumerate(memories) if memory}
        self.project_numbers: dict[str, int] = {"": 0}
        # Id of an older memory -> ids of the newer ones that may contradict it.
        self.challengers: defaultdict[str, set[str]] = defaultdict(set)
        self._last_turn: dict[str, int] = {}
        # One more than the count of words and pairs, and 0 for an empty row.
        self.lengths: NDArray[np.int32] = np.zeros(len(memories), np.int32)
        self.total_length = 0
        self.projects = np.array([self._project(memory) if memory else 0 for memory in memories], np.int32)
        self.before = np.zeros(len(memories), np.int32)
        self.after = np.zeros(len(memories), np.int32)

    def link_all(self, in_order: Sequence[Memory]) -> None:
        """Chain each conversation's turns afresh, and note conflicts."""
        before, last_turn = [NO_ROW] * len(self.before), self._last_turn
        last_turn.clear()
        for memory in in_order:
            if session := memory.source.session_id:
                row = self.by_id[memory.id]
                before[row], last_turn[session] = last_turn.get(session, NO_ROW), row
            if memory.conflicts_with:
                self._note_conflicts(memory)
        self.before[:] = before
        self.after[:] = NO_ROW
        self.after[self.before] = np.arange(len(before))
        self.after[NO_ROW] = NO_ROW

    def add(self, memory: Memory) -> int:
        """In a new row, which takes the place in its conversation of the memory's earlier row."""
        row = len(self.memories)
        if row == len(self.lengths):
            self.lengths, self.projects, self.before, self.after = (
                np.pad(column, (0, row // 2 + 64))
                for column in (self.lengths, self.projects, self.before, self.after)
            )
        session = memory.source.session_id
        before, after = self._last_turn.get(session, NO_ROW), NO_ROW
        if (earlier := self.get(memory.id)) is not None:
            if earlier.source.session_id == session:
                before, after = (
                    int(self.before[self.by_id[memory.id]]),
                    int(self.after[self.by_id[memory.id]]),
                )
            self.remove(earlier)
        self.memories.append(memory)
        self.by_id[memory.id] = row
        self.update(memory)
        self._join(session, before, row)
        self._join(session, row, after)
        return row

    def set_lengths(self, first_row: int, lengths: NDArray[np.integer]) -> None:
        self.lengths[first_row : first_row + len(lengths)] = lengths
        self.total_length += int(lengths.sum())

    def update(self, memory: Memory) -> None:
        row = self.by_id[memory.id]
        self.memories[row] = memory
        self.projects[row] = self._project(memory)
        self._note_conflicts(memory)

    def remove(self, memory: Memory) -> None:
        row = self.by_id.pop(memory.id)
        self.memories[row] = None
        self.total_length -= int(self.lengths[row])
        self.lengths[row] = 0
        self._join(memory.source.session_id, int(self.before[row]), int(self.after[row]))

    def get(self, memory_id: str) -> Memory | None:
        return self.memories[self.by_id.get(memory_id, NO_ROW)]

    def contradicting(self, memory: Memory) -> list[Memory]:
        """Newer memories that are marked as being in conflict with this one."""
        newer = map(self.get, sorted(self.challengers.get(memory.id, ())))
        return [other for other in newer if other and memory.id in other.conflicts_with]

    def _join(self, session: str, first: int, second: int) -> None:
        if not session:
            return
        if first:
            self.after[first] = second
        if second:
            self.before[second] = first
        else:
            self._last_turn[session] = first

    def count_in(self, project_key: str) -> int:
        """Earlier texts of its memories count too, until the next start."""
        number = self.project_numbers.get(project_key)
        return int(np.count_nonzero(self.projects == number)) if number else 0

    def _project(self, memory: Memory) -> int:
        return self.project_numbers.setdefault(memory.project_key, len(self.project_numbers))

    def _note_conflicts(self, memory: Memory) -> None:
        for older in memory.conflicts_with:
            self.challengers[older].add(memory.id)
