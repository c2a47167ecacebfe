"""For each term, the rows that hold it: growing lists that share one array.

A full list moves to the array's end, and nothing written is ever overwritten. So a copy of the table of
lists is a snapshot, which another thread may read while appends go on. Most terms are in no memory, so the
table has a slot only for those that are. Slot 0 is the empty list of all the others.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from dsh_memory.base.giving_way import NO_READERS, Lock, giving_way
from dsh_memory.index.vocabulary import COUNT_BITS, MAX_COUNT, TERM_SHIFT, Ints, runs_of

# An entry is the lower half of a key: a row, and the term's count in it.
Entries = NDArray[np.int32]
Numbers = NDArray[np.integer]

# The columns of the table. USED counts the entries of removed rows too, and LIVE does not.
START, USED, ROOM, LIVE = range(4)
_WHOLE_LIST = np.dtype("V16")
_SPARE_TERMS = 1 << 15
_SPARE_ENTRIES = 1 << 20
_CHUNK_ENTRIES = 1 << 18


def spans(starts: Numbers, sizes: Numbers) -> Ints:
    """Every position of each span, one span after another."""
    ends = sizes.cumsum(dtype=np.int64)
    positions: Ints = (starts - ends + sizes).astype(np.int64, copy=False).repeat(sizes)
    positions += np.arange(len(positions))
    return positions


def chunks(sizes: Numbers) -> Iterator[slice]:
    """Runs of lists that are small enough for their temporary arrays not to matter."""
    ends = sizes.cumsum()
    cuts = np.searchsorted(ends, np.arange(_CHUNK_ENTRIES, ends[-1] if len(ends) else 0, _CHUNK_ENTRIES))
    return map(slice, [0, *cuts], [*cuts, len(sizes)], strict=True)


class Postings:
    def __init__(self, terms: Numbers, sizes: Numbers, term_limit: int) -> None:
        """Lay out lists of these sizes, for the caller to fill."""
        room = sizes + (sizes >> 3)
        self._slots_taken = len(terms) + 1
        self.slots = np.zeros(term_limit + _SPARE_TERMS, np.int32)
        self.slots[terms] = np.arange(1, self._slots_taken)
        self.table = np.zeros((self._slots_taken + _SPARE_TERMS, 4), np.int32)
        self.table[1 : self._slots_taken] = np.column_stack((room.cumsum() - room, sizes, room, sizes))
        self.end = int(room.sum())
        # Pages that are never written take no memory.
        self.entries: Entries = np.zeros(self.end * 2 + _SPARE_ENTRIES, np.int32)

    @classmethod
    def of_keys(cls, batches: list[Ints], term_limit: int) -> Postings:
        """From batches of sorted keys, each for later rows than the last. Empties `batches`."""
        sizes = np.zeros(term_limit, np.int64)
        for keys in batches:
            starts, added = runs_of(keys >> TERM_SHIFT)
            sizes[keys[starts] >> TERM_SHIFT] += added
        terms = sizes.nonzero()[0]
        postings = cls(terms, sizes[terms], term_limit)
        postings.table[:, USED::2] = 0
        while batches:
            postings.append(batches.pop(0))
        return postings

    def snapshot(self) -> Postings:
        copy = object.__new__(Postings)
        vars(copy).update(vars(self), slots=self.slots.copy(), table=self.table.copy())
        return copy

    def packed(self, new_rows: Numbers, readers: Lock = NO_READERS) -> Postings:
        """A copy without gaps, its rows renumbered. Every removed row must map to -1."""
        terms = self.held_terms()
        lists = self.lists(terms)
        packed = Postings(terms, lists[:, LIVE], len(self.slots) - _SPARE_TERMS)
        for chunk in giving_way(chunks(lists[:, USED]), readers, every=1):
            entries = self.entries.take(spans(lists[chunk, START], lists[chunk, USED]))
            rows = new_rows.take(entries >> COUNT_BITS)
            kept = ((rows << COUNT_BITS) | (entries & MAX_COUNT))[rows >= 0]
            packed.entries[spans(packed.lists(terms[chunk])[:, START], lists[chunk, LIVE])] = kept
        return packed

    @property
    def is_wasteful(self) -> bool:
        return self.end > len(self.entries) * 0.9

    def cover(self, term_limit: int) -> None:
        if term_limit > len(self.slots):
            self.slots = np.pad(self.slots, (0, term_limit - len(self.slots) + 4 * _SPARE_TERMS))

    def append(self, keys: Ints) -> None:
        """Sorted keys, for rows above all earlier ones."""
        terms = keys >> TERM_SHIFT
        starts, added = runs_of(terms)
        ends = self._extend(terms.take(starts), added)
        self.entries.put(spans(ends, added), keys.astype(np.int32))

    def append_row(self, keys: Ints) -> None:
        """`append` for the keys of one row, whose terms all differ."""
        ends = self._extend(keys >> TERM_SHIFT, 1)
        self.entries.put(ends, keys.astype(np.int32))

    def retire(self, terms: Ints) -> None:
        """A row with these terms is gone. Its entries stay until the next packing."""
        self.table[self.slots.take(terms), LIVE] -= 1

    def retire_rows(self, gone: NDArray[np.bool_]) -> None:
        """`retire` for rows whose terms are not known. The lists must be as they were laid out."""
        starts = self.table[1 : self._slots_taken, START].copy()
        for start in range(0, self.end, _CHUNK_ENTRIES):
            chunk = self.entries[start : min(self.end, start + _CHUNK_ENTRIES)]
            positions = np.flatnonzero(gone.take(chunk >> COUNT_BITS) & (chunk != 0)) + start
            np.subtract.at(self.table[:, LIVE], starts.searchsorted(positions, "right"), 1)

    def holders(self, terms: Numbers | Sequence[int]) -> Entries:
        """How many memories hold each term."""
        return self.lists(terms)[:, LIVE]

    def holders_of(self, term: int) -> int:
        return int(self.table.item(self.slots.item(term), LIVE))

    def held_terms(self) -> Ints:
        """In order, the terms that some memory holds."""
        return np.flatnonzero(self.table[:, LIVE].take(self.slots))

    def lists(self, terms: Numbers | Sequence[int]) -> Entries:
        """Each term's row of the table."""
        return self.table.take(self.slots.take(terms), axis=0)

    def each(self, lists: Entries) -> list[Entries]:
        """The entries of these rows of the table."""
        entries = self.entries
        return [entries[start : start + used] for start, used, _, _ in lists.tolist()]

    def joined(self, lists: Entries) -> Entries:
        """`each`, one after another."""
        view = self.entries.data  # sliced and joined at a third of an array's cost
        pieces = [view[start : start + used] for start, used, _, _ in lists.tolist()]
        return np.frombuffer(b"".join(pieces), np.int32)

    def _slots_for(self, terms: Ints) -> Entries:
        """Of distinct terms. A new one takes the next free slot."""
        slots = self.slots.take(terms)
        if len(new := (slots == 0).nonzero()[0]):
            first, self._slots_taken = self._slots_taken, self._slots_taken + len(new)
            slots[new] = self.slots[terms.take(new)] = np.arange(first, self._slots_taken)
            if self._slots_taken > len(self.table):
                self.table = np.pad(self.table, ((0, len(new) + len(self.table) // 4), (0, 0)))
        return slots

    def _extend(self, terms: Ints, added: Ints | int) -> Entries:
        """Count that many more entries into each list. Returns where the caller is to write them."""
        slots = self._slots_for(terms)
        lists = self.table.take(slots, axis=0)
        starts, used, room, live = lists.T
        needed = used + added
        if len(full := (needed > room).nonzero()[0]):
            room[full] = wanted = needed[full] * 3 // 2 + 1
            starts[full] = self._move(starts[full], used[full], wanted)
        ends: Entries = starts + used
        used[:] = needed
        live += added
        # As one item, a list's four columns are stored several times faster.
        self.table.view(_WHOLE_LIST).put(slots, lists.view(_WHOLE_LIST))
        return ends

    def _move(self, starts: Entries, used: Entries, room: Ints) -> Ints:
        ends = room.cumsum() + self.end
        self.end = int(ends[-1])
        if self.end > len(self.entries):
            self.entries = np.pad(self.entries, (0, self.end - len(self.entries)))
        new_starts: Ints = ends - room
        sources = spans(starts, used)
        self.entries[sources + (new_starts - starts).repeat(used)] = self.entries.take(sources)
        return new_starts
