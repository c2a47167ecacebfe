"""Filtering, counting and sorting the whole pool for a person, who may see all of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from dsh_memory.model.category import CATEGORIES, Category
from dsh_memory.model.memory import Memory
from dsh_memory.view.literal import LiteralSearch

Scope = Literal["all", "pinned", "blocked", "suppressed", "unsettled", "notes", "superseded", "trash"]
SCOPES: tuple[Scope, ...] = get_args(Scope)
Order = Literal["newest", "oldest", "recalled", "important"]

_SCOPE_BITS = {scope: 1 << place for place, scope in enumerate(SCOPES)}
_CATEGORY_CODES = {category: code for code, category in enumerate(CATEGORIES)}
# Each numpy call over Python objects holds the GIL, so none may be long.
_CHUNK = 2000
_COLUMNS = {
    "scopes": "u1",
    "category": "u1",
    "project": "i4",
    "session": "i4",
    "at": "M8[ms]",
    "importance": "f4",
    # Floats, since an import may bring any number.
    "hits": "f8",
    "useful": "f8",
    "useless": "f8",
    "merged": "f8",
}


@dataclass(frozen=True)
class Filter:
    query: str = ""
    categories: frozenset[Category] = frozenset()  # empty means all
    project: str | None = None  # a key; "" is "no project" and None is "any"
    session: str = ""
    scope: Scope = "all"
    order: Order = "newest"


@dataclass(frozen=True)
class Totals:
    """Over the live pool, whatever the filter."""

    memories: int = 0
    recalls: int = 0
    useful: int = 0
    useless: int = 0
    merged: int = 0
    suppressed: int = 0
    evicted: int = 0  # in the trash because the pool was full


@dataclass(frozen=True, eq=False)
class Listing:
    """The rows that pass a filter, in order. Immutable, so any thread may read it."""

    filter: Filter = Filter()
    category_counts: dict[Category, int] = field(default_factory=dict)  # with the category filter lifted
    scope_counts: dict[Scope, int] = field(default_factory=dict)  # with the scope lifted
    totals: Totals = Totals()
    approximate: bool = False  # nothing holds the query as typed, so these are the nearest
    # Rows are numbers into the catalog's records, since touching every record takes as long as a search.
    records: NDArray[np.object_] = field(default_factory=lambda: np.empty(0, object))
    slots: dict[str, int] = field(default_factory=dict)
    slot_of_row: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))
    row_of_slot: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))
    unsearched_slots: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))

    @cached_property
    def memories(self) -> NDArray[np.object_]:
        return self._in_slots(self.slot_of_row)

    @cached_property
    def unsearched(self) -> NDArray[np.object_]:
        """What passes every filter but the query, in no order."""
        return self._in_slots(self.unsearched_slots)

    def _in_slots(self, slots: NDArray[np.intp]) -> NDArray[np.object_]:
        found: NDArray[np.object_] = self.records[slots]
        return found

    def __len__(self) -> int:
        return len(self.slot_of_row)

    def __getitem__(self, row: int) -> Memory:
        return self.records[self.slot_of_row[row]]  # type: ignore[no-any-return]

    def row(self, memory_id: str) -> int:
        """-1 when it is not listed."""
        slot = self.slots.get(memory_id, -1)
        return int(self.row_of_slot[slot]) if 0 <= slot < len(self.row_of_slot) else -1

    def rows(self, ids: Iterable[str]) -> NDArray[np.int64]:
        """Ascending, without those that are not listed."""
        slots = np.array([self.slots.get(memory_id, -1) for memory_id in ids], np.int64)
        rows = self.row_of_slot[slots[(slots >= 0) & (slots < len(self.row_of_slot))]]
        return np.sort(rows[rows >= 0])

    def ids(self, start: int = 0, end: int | None = None) -> list[str]:
        return [memory.id for memory in self.records[self.slot_of_row[start:end]]]


class Catalog:
    """Columns over every record. One thread changes and lists it; `get` is safe from any."""

    def __init__(self) -> None:
        self._slots: dict[str, int] = {}
        self._records = np.empty(0, object)
        self._columns = {name: np.zeros(0, kind) for name, kind in _COLUMNS.items()}
        self._project_codes: dict[str, int] = {}
        self._session_codes: dict[str, int] = {}
        self._evicted: set[str] = set()
        self._orders: dict[Order, NDArray[np.intp]] = {}
        self.text = LiteralSearch()

    def get(self, memory_id: str) -> Memory | None:
        slot = self._slots.get(memory_id)
        return self._records[slot] if slot is not None and slot < len(self._records) else None

    def put(self, memories: Sequence[Memory]) -> None:
        slots = [self._slots.setdefault(memory.id, len(self._slots)) for memory in memories]
        self._records = self._records.copy()  # Earlier listings keep the array that they have.
        self._reserve(len(self._slots))
        for start in range(0, len(memories), _CHUNK):
            self._fill(slots[start : start + _CHUNK], memories[start : start + _CHUNK])
        self._orders.clear()

    def remove(self, ids: Sequence[str]) -> None:
        self._records = self._records.copy() if ids else self._records
        for memory_id in ids:
            if (slot := self._slots.get(memory_id)) is not None:
                self._records[slot] = None
                self._columns["scopes"][slot] = 0
                self._evicted.discard(memory_id)
                self.text.remove(slot)

    def conflicts(self, memory: Memory) -> list[Memory]:
        """The live, older memories that `memory` may contradict."""
        olders = [self.get(memory_id) for memory_id in memory.conflicts_with]
        return [older for older in olders if older and older.state == memory.state == "live"]

    def listing(self, wanted: Filter, nearest: Sequence[str] = ()) -> Listing:
        """With `nearest`, those ids in that order stand in for the query's literal matches."""
        size = len(self._slots)
        columns = {name: column[:size] for name, column in self._columns.items()}
        scopes = self._settled_scopes(size)
        passing = scopes != 0
        if wanted.project is not None:
            passing &= columns["project"] == self._project_codes.get(wanted.project, -1)
        if wanted.session:
            passing &= columns["session"] == self._session_codes.get(wanted.session, -1)
        if nearest:
            order = np.array([self._slots[each] for each in nearest if each in self._slots], np.intp)
            found = np.isin(np.arange(size), order)
        else:
            order = self._order(wanted.order, columns)
            found = self.text.matches(wanted.query, size)
        in_scope = scopes & _SCOPE_BITS[wanted.scope] != 0
        per_category = np.bincount(columns["category"][passing & found & in_scope], minlength=len(CATEGORIES))
        if wanted.categories:
            passing &= np.array([each in wanted.categories for each in CATEGORIES])[columns["category"]]
        passing_scopes = scopes[passing & found]
        slots = order[(passing & found & in_scope)[order]]
        row_of_slot = np.full(size, -1, np.int64)
        row_of_slot[slots] = np.arange(len(slots))
        return Listing(
            filter=wanted,
            category_counts=dict(zip(CATEGORIES, per_category.tolist(), strict=True)),
            scope_counts={s: int(np.count_nonzero(passing_scopes & bit)) for s, bit in _SCOPE_BITS.items()},
            totals=self._totals(columns),
            approximate=bool(nearest),
            records=self._records,
            slots=self._slots,
            slot_of_row=slots,
            unsearched_slots=np.flatnonzero(passing & in_scope),
            row_of_slot=row_of_slot,
        )

    def _reserve(self, size: int) -> None:
        if size > len(self._records):
            more = size + size // 4 - len(self._records)
            self._records = np.concatenate([self._records, np.empty(more, object)])
            self._columns = {
                n: np.concatenate([c, np.zeros(more, c.dtype)]) for n, c in self._columns.items()
            }

    def _fill(self, slots: list[int], memories: Sequence[Memory]) -> None:
        rows = []
        for slot, memory in zip(slots, memories, strict=True):
            self._records[slot] = memory
            self.text.put(slot, memory)
            if memory.state == "trashed" and memory.state_reason == "evicted":
                self._evicted.add(memory.id)
            else:
                self._evicted.discard(memory.id)
            rows.append(
                (
                    _scopes_of(memory),
                    _CATEGORY_CODES[memory.category],
                    self._project_codes.setdefault(memory.project_key, len(self._project_codes)),
                    self._session_codes.setdefault(memory.source.session_id, len(self._session_codes)),
                    shown_time(memory).removesuffix("Z"),
                    memory.importance + memory.pinned,
                    memory.hits,
                    memory.feedback_useful,
                    memory.feedback_useless,
                    memory.merged_count,
                )
            )
        places = np.array(slots)
        for column, values in zip(self._columns.values(), zip(*rows, strict=True), strict=True):
            column[places] = np.array(values, column.dtype)

    def _settled_scopes(self, size: int) -> NDArray[np.uint8]:
        """A pair needs no settling while its older half is gone."""
        scopes = self._columns["scopes"][:size].copy()
        for slot in np.flatnonzero(scopes & _SCOPE_BITS["unsettled"]):
            if not self.conflicts(self._records[slot]):
                scopes[slot] ^= _SCOPE_BITS["unsettled"]
        return scopes

    def _order(self, order: Order, columns: dict[str, NDArray[np.generic]]) -> NDArray[np.intp]:
        if order not in self._orders:
            if order == "oldest":
                slots = np.argsort(columns["at"].view("i8"), kind="stable")
            elif order == "newest":
                slots = self._order("oldest", columns)[::-1]
            else:
                newest = self._order("newest", columns)
                weights = columns["hits" if order == "recalled" else "importance"].astype(float)
                slots = newest[np.argsort(-weights[newest], kind="stable")]
            self._orders[order] = slots
        return self._orders[order]

    def _totals(self, columns: dict[str, NDArray[np.generic]]) -> Totals:
        scopes = columns["scopes"].view(np.uint8)
        live = scopes & _SCOPE_BITS["all"] != 0
        recalls, useful, useless, merged = [
            int((columns[name].view(np.float64) * live).sum())
            for name in ("hits", "useful", "useless", "merged")
        ]
        return Totals(
            int(np.count_nonzero(live)),
            recalls,
            useful,
            useless,
            merged,
            suppressed=int(np.count_nonzero(scopes & _SCOPE_BITS["suppressed"])),
            evicted=len(self._evicted),
        )


def shown_time(memory: Memory) -> str:
    """When it was last stated, or when it left the live pool."""
    return (memory.state != "live" and memory.state_at) or memory.updated_at or memory.created_at


def _scopes_of(memory: Memory) -> int:
    if memory.state != "live":
        return _SCOPE_BITS["trash" if memory.state == "trashed" else "superseded"]
    return (
        _SCOPE_BITS["all"]
        | _SCOPE_BITS["pinned"] * memory.pinned
        | _SCOPE_BITS["blocked"] * memory.blocked
        | _SCOPE_BITS["suppressed"] * memory.suppressed
        | _SCOPE_BITS["unsettled"] * bool(memory.conflicts_with)
        | _SCOPE_BITS["notes"] * (memory.kind == "block")
    )
