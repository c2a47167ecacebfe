"""An inverted index of live memories, in which a change is searchable at once. Not thread-safe."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from dsh_memory.base.giving_way import NO_READERS, Lock, giving_way
from dsh_memory.index import saved
from dsh_memory.index.postings import LIVE, START, USED, Entries, Postings, spans
from dsh_memory.index.rows import NO_ROW, Rows
from dsh_memory.index.term_rows import TermRows, by_row, keys_of_rows, weighted
from dsh_memory.index.vocabulary import COUNT_BITS, TERM_SHIFT, Ints, Vocabulary, runs_of, without_characters
from dsh_memory.model.memory import ASSISTANT_LABEL, USER_LABEL, Memory

# A small pool says little about which terms are common, so it counts as this much larger.
_UNSEEN_MEMORIES = 20
_BATCH = 250
_BUILD_BATCH = 2000
_NEAR_TERMS = 32
_NEAR_ENTRIES = 1200
_NEAR_SHARE = 0.2
# Past this share of changed memories, building afresh is quicker than mending a saved index.
_MENDABLE_SHARE = 0.3


def unlabelled(text: str) -> str:
    return text.removeprefix(USER_LABEL).replace(ASSISTANT_LABEL, "", 1)


def idf_ceiling(memories: int) -> float:
    """A term's idf is this, less the logarithm of a half more than its holders."""
    return math.log(memories + _UNSEEN_MEMORIES + 1)


def idf(holders: Entries, memories: int) -> NDArray[np.float64]:
    return np.asarray(idf_ceiling(memories) - np.log(holders + 0.5))


def _indexed_text(memory: Memory | None) -> str:
    """Tags mostly repeat the text. Leaving those out lets `put` reuse what `near` has just counted."""
    if memory is None or not memory.tags:
        return unlabelled(memory.text) if memory else ""
    text = unlabelled(memory.text)
    lower = text.lower()
    return "\n".join([text, *(tag for tag in memory.tags if tag.lower() not in lower)])


def _checksum(memory: Memory) -> int:
    text = "\n".join((memory.text, *memory.tags)) if memory.tags else memory.text
    return crc32(text.encode("utf-16", "replace"))  # the quickest codec


class Index:
    def __init__(self) -> None:
        self.indexed_at_load = 0  # the memories that the saved form lacked
        self.vocabulary = Vocabulary()
        self.rows = Rows()
        self.postings = Postings(np.zeros(0, np.int64), np.zeros(0, np.int64), self.vocabulary.size)
        self._settled = 1  # rows from this one on are not in the postings yet
        self._last_keys = "", np.zeros(0, np.int64)
        self._expected: dict[str, Ints] = {}

    def __len__(self) -> int:
        return len(self.rows.by_id)

    def get(self, memory_id: str) -> Memory | None:
        return self.rows.get(memory_id)

    def put(self, memory: Memory) -> None:
        """Add or replace."""
        if (earlier := self.rows.get(memory.id)) is not None:
            if (earlier.text, earlier.tags, earlier.source) == (memory.text, memory.tags, memory.source):
                self.rows.update(memory)
                return
            self._retire(earlier)
        waiting = self.rows.add(memory) - self._settled + 1
        # Texts that come in bulk are indexed together, at a third of the cost.
        if waiting >= _BATCH or (waiting == 1 and unlabelled(memory.text) == self._last_keys[0]):
            self.settle()

    def remove(self, memory_id: str) -> None:
        if (memory := self.rows.get(memory_id)) is not None:
            self._retire(memory)
            self.rows.remove(memory)

    def settle(self) -> None:
        """Call this before reading `vocabulary`, `postings` or the rows' lengths."""
        if self._settled == len(self.rows.memories):
            return
        is_one_row = self._settled == len(self.rows.memories) - 1
        append = self.postings.append_row if is_one_row else self.postings.append
        append(self._next_keys(len(self.rows.memories)))
        if self.postings.is_wasteful:
            in_use = self.rows.lengths > 0
            self.postings = self.postings.packed(np.where(in_use, np.arange(len(in_use), dtype=np.int32), -1))

    def expect(self, texts: list[str]) -> None:
        """Count together the terms of texts that `near` and `put` will get one by one."""
        texts = list(map(unlabelled, texts))
        keys = self.vocabulary.keys(texts)
        rows = (keys & 0xFFFFFFFF) >> COUNT_BITS
        order = rows.argsort(kind="stable")
        ends = rows[order].searchsorted(np.arange(len(texts)), "right")
        self._expected = dict(zip(texts, np.split((keys - (rows << COUNT_BITS))[order], ends), strict=False))
        self.postings.cover(self.vocabulary.size)

    def near(self, text: str, limit: int, accept: Callable[[Memory], bool]) -> list[Memory]:
        """Memories that share much of the text's rarest wording, most alike first."""
        terms = self.terms_of(text)
        read, _, rows = self.rarest_rows(self.postings.lists(terms), _NEAR_TERMS, least_holders=1)
        rows.sort()
        starts, shared = runs_of(rows)
        enough = (shared >= round(len(read) * _NEAR_SHARE)).nonzero()[0]
        if not len(enough):
            return []
        rows = rows[starts[enough]]
        likeness = shared[enough] / (1 + 0.1 * np.abs(np.log((self.rows.lengths[rows] + 1) / len(terms))))
        return self.accepted(rows[likeness.argsort(kind="stable")[::-1]].tolist(), accept, limit)

    def terms_of(self, text: str) -> Ints:
        """Its words and pairs, in order of their numbers."""
        self.settle()
        return without_characters(self._keys([unlabelled(text)])) >> TERM_SHIFT

    def rarest_rows(self, lists: Entries, limit: int, least_holders: int) -> tuple[Ints, Entries, Entries]:
        """Reads the shortest of these lists: their places, how many rows each gave, and those rows."""
        holders = lists[:, LIVE]
        read = holders.argsort()[np.count_nonzero(holders < least_holders) :][:limit]
        lists = lists.take(read, axis=0)
        lists = lists[: max(3, int(lists[:, USED].cumsum().searchsorted(_NEAR_ENTRIES)))]
        sizes = np.minimum(lists[:, USED], _NEAR_ENTRIES)  # of a longer list, the newest
        entries = self.postings.entries.take(spans(lists[:, START] + lists[:, USED] - sizes, sizes))
        return read[: len(lists)], sizes, entries >> COUNT_BITS

    def accepted(self, rows: Iterable[int], accept: Callable[[Memory], bool], limit: int) -> list[Memory]:
        return list(islice(filter(accept, filter(None, map(self.rows.memories.__getitem__, rows))), limit))

    def term_rows(self, ids: Sequence[str]) -> Callable[[], TermRows]:
        """Call this under the lock and its result outside. An unknown id has an empty row."""
        self.settle()
        size = len(self)
        if len(ids) <= _BATCH:
            offsets, terms, counts = by_row(
                self._keys([_indexed_text(self.get(each)) for each in ids]), len(ids)
            )
            idfs = idf(self.postings.holders(terms), size)
            return lambda: weighted(offsets, terms, counts, idfs)
        postings, places = self.postings.snapshot(), np.full(len(self.rows.memories), -1)
        places[[self.rows.by_id.get(each, NO_ROW) for each in ids]] = np.arange(len(ids))

        def compute() -> TermRows:
            offsets, terms, counts = by_row(keys_of_rows(postings, places), len(ids))
            return weighted(
                offsets, terms, counts, idf(postings.table[:, LIVE], size).take(postings.slots).take(terms)
            )

        return compute

    def dump(self, readers: Lock = NO_READERS) -> Callable[[], bytes]:
        """Call this under the lock and its result outside. The bytes hold nothing of removed texts."""
        self.settle()
        postings, memories, stems = self.postings.snapshot(), self.rows.memories[:], self.vocabulary.stems[:]
        lengths = self.rows.lengths[: len(memories)].copy()

        def serialise() -> bytes:
            live = [memory for memory in memories if memory]
            in_use = np.array([memory is not None for memory in memories])
            packed = postings.packed(np.where(in_use, in_use.cumsum(dtype=np.int32), -1), readers)
            ids = ["", *(memory.id for memory in live)]
            checksums = [0, *map(_checksum, giving_way(live, readers))]
            return saved.encode(saved.Saved(ids, checksums, [0, *lengths[in_use].tolist()], stems, packed))

        return serialise

    @classmethod
    def load(cls, data: bytes | bytearray | None, memories: Iterable[Memory]) -> Index:
        """Index these memories, given oldest first, reusing what still holds of a `dump`."""
        index, wanted = cls(), list(memories)
        stored = saved.decode(data) if data else None
        if stored is None or not index._mend(stored, wanted):
            index._build(wanted)
            index.indexed_at_load = len(wanted)
        index.rows.link_all(wanted)
        return index

    def _mend(self, stored: saved.Saved, wanted: list[Memory]) -> bool:
        missing = {memory.id: memory for memory in wanted}
        kept = [
            missing.pop(each) if each in missing and _checksum(missing[each]) == checksum else None
            for each, checksum in zip(stored.ids, stored.checksums, strict=True)
        ]
        if len(missing) > len(wanted) * _MENDABLE_SHARE:
            return False
        in_use = np.array([memory is not None for memory in kept])
        self.vocabulary, self.postings = Vocabulary(stored.stems), stored.postings
        self.rows, self._settled = Rows(kept), len(kept)
        self.rows.set_lengths(0, in_use * stored.lengths)
        if not in_use[1:].all():
            self.postings.retire_rows(~in_use)
        for memory in missing.values():
            self.put(memory)
        self.indexed_at_load = len(missing)
        return True

    def _build(self, memories: list[Memory]) -> None:
        self.rows = Rows([None, *memories])
        batches = [self._next_keys(_BUILD_BATCH) for _ in range(0, len(memories), _BUILD_BATCH)]
        self.postings = Postings.of_keys(batches, self.vocabulary.size)

    def _next_keys(self, limit: int) -> Ints:
        """The keys of rows that are waiting. The caller adds them to the postings."""
        first = self._settled
        memories = self.rows.memories[first : first + limit]
        keys = self._keys([_indexed_text(memory) for memory in memories])
        lengths = np.bincount((without_characters(keys) & 0xFFFFFFFF) >> COUNT_BITS, minlength=len(memories))
        self.rows.set_lengths(first, lengths + [memory is not None for memory in memories])
        self._settled += len(memories)
        return keys + (first << COUNT_BITS)

    def _retire(self, memory: Memory) -> None:
        if self.rows.by_id[memory.id] < self._settled:
            self.postings.retire(self._keys([_indexed_text(memory)]) >> TERM_SHIFT)

    def _keys(self, texts: list[str]) -> Ints:
        if texts == [self._last_keys[0]]:
            return self._last_keys[1]
        keys = self._expected.pop(texts[0], None) if len(texts) == 1 else None
        if keys is None:
            keys = self.vocabulary.keys(texts)
        self.postings.cover(self.vocabulary.size)
        if len(texts) == 1:
            self._last_keys = texts[0], keys
        return keys
