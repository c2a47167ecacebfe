"""Edges: each memory's most similar ones, by the cosine of their tf-idf vectors.

Comparing all pairs is quadratic. Instead a memory meets a bounded number of others through its most
telling terms, and the best of those are then scored exactly. So a neighbour can be missed, but a
strength is always the true cosine.
"""

from typing import NamedTuple

import numpy as np

from dsh_memory.graph.arrays import Floats, Ints, Mask, places_in_runs, run_starts
from dsh_memory.index.postings import spans
from dsh_memory.index.term_rows import TermRows

NEIGHBOURS = 4
MIN_STRENGTH = 0.05

_MEETINGS = 192  # others that a memory meets, over all its terms
_MEETINGS_PER_TERM = 64
_FINALISTS = 6
# Rows are worked in batches that fit the processor's cache. A meeting is packed into one integer as
# (row in batch, other row, score), because sorting plain integers is several times faster than argsort.
_BATCH = 128
_SCORE_BITS = 16
_ROW_BITS = 24
_TOP_SCORE = (1 << _SCORE_BITS) - 1
_ROW_MASK = (1 << _ROW_BITS) - 1


class Edges(NamedTuple):
    first: Ints
    second: Ints
    strength: Floats

    def where(self, chosen: Mask | Ints) -> Edges:
        return Edges(self.first[chosen], self.second[chosen], self.strength[chosen])


def both_ways(edges: Edges) -> Edges:
    first, second, strength = edges
    return Edges(np.concatenate([first, second]), np.concatenate([second, first]), np.tile(strength, 2))


def join_edges(parts: list[Edges]) -> Edges:
    """One set of undirected edges from parts that may name a pair twice, either way round."""
    none = Edges(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32))
    one, other, strength = (np.concatenate(column) for column in zip(none, *parts, strict=True))
    first, second = np.minimum(one, other), np.maximum(one, other)
    _, unique = np.unique(first << _ROW_BITS | second, return_index=True)
    return Edges(first, second, strength).where(unique)


def similar_pairs(term_rows: TermRows, categories: Ints) -> Edges:
    vectors = _Vectors(term_rows)
    postings = _Postings(vectors, categories)
    parts = []
    for start in range(0, vectors.count, _BATCH):
        stop = min(start + _BATCH, vectors.count)
        rows, others = postings.finalists(start, stop)
        finalists = Edges(rows + start, others, vectors.cosines(start, stop, rows, others))
        parts.append(_best(finalists, categories))
    return join_edges(parts)


def most_similar_to_first(term_rows: TermRows, categories: Ints) -> Edges:
    """The edges from row 0 to the other rows, strongest first."""
    vectors = _Vectors(term_rows)
    others = np.arange(1, vectors.count)
    rows = np.zeros_like(others)
    return _best(Edges(rows, others, vectors.cosines(0, 1, rows, others)), categories)


def _best(pairs: Edges, categories: Ints) -> Edges:
    """Each row's strongest pairs, and its strongest within its own category, which holds it in place."""
    pairs = pairs.where(pairs.strength >= MIN_STRENGTH)
    pairs = pairs.where(np.argsort(pairs.first - pairs.strength.astype(np.float64) / 2, kind="stable"))
    chosen = places_in_runs(pairs.first) < NEIGHBOURS
    kin = np.flatnonzero(categories[pairs.first] == categories[pairs.second])
    chosen[kin[run_starts(pairs.first[kin])]] = True
    return pairs.where(chosen)


class _Vectors:
    """Unit rows, without the terms that only one row has: those add to no cosine."""

    def __init__(self, term_rows: TermRows) -> None:
        offsets, terms, weights = term_rows
        self.count = len(offsets) - 1
        rows = np.repeat(np.arange(self.count, dtype=np.int32), np.diff(offsets))
        norms = np.sqrt(np.bincount(rows, weights * weights, self.count)).astype(np.float32)
        is_shared = np.bincount(terms) > 1
        shared = np.flatnonzero(is_shared[terms] & (weights > 0))
        # Numbered afresh, so that tables over the terms are small.
        self.rows, self.terms = rows[shared], (is_shared.cumsum(dtype=np.int32) - 1)[terms[shared]]
        self.weights = weights[shared].astype(np.float32) / norms[self.rows]
        self.offsets = np.searchsorted(self.rows, np.arange(self.count + 1, dtype=np.int32))
        self._columns = np.zeros(np.count_nonzero(is_shared), np.int32)

    def cosines(self, start: int, stop: int, rows: Ints, others: Ints) -> Floats:
        """Of pairs whose `rows` count from `start` and lie before `stop`."""
        own = slice(self.offsets[start], self.offsets[stop])
        terms = self.terms[own]
        # A dense table of the batch, over only the terms that it has. Column 0 stands for all others.
        present = np.sort(terms)
        present = present[run_starts(present)]
        width = len(present) + 1
        self._columns[present] = np.arange(1, width)
        table = np.zeros((stop - start) * width, np.float32)
        table[(self.rows[own] - start) * width + self._columns[terms]] = self.weights[own]
        sizes = self.offsets[others + 1] - self.offsets[others]
        entries = spans(self.offsets[others], sizes)
        cells = np.repeat(rows * width, sizes) + self._columns.take(self.terms.take(entries))
        self._columns[present] = 0
        products = table.take(cells) * self.weights.take(entries)
        sums = np.zeros(len(others), np.float32)
        sums[sizes > 0] = np.add.reduceat(products, (np.cumsum(sizes) - sizes)[sizes > 0])
        return np.minimum(sums, 1)


class _Postings:
    """For each term its rows, heaviest first."""

    def __init__(self, vectors: _Vectors, categories: Ints) -> None:
        self._vectors, self._categories = vectors, categories
        entries = _heaviest_first(vectors.terms, vectors.weights)
        self._keys = vectors.rows.take(entries).astype(np.int64) << _SCORE_BITS
        self._weights = vectors.weights.take(entries) * _TOP_SCORE
        self._sizes = np.bincount(vectors.terms)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._places = np.empty(len(entries), np.int32)
        self._places[entries] = np.arange(len(entries), dtype=np.int32)

    def finalists(self, start: int, stop: int) -> tuple[Ints, Ints]:
        """Pairs worth an exact score: rows counted from `start`, in order, and the other rows."""
        vectors = self._vectors
        entries, sizes = self._telling_entries(start, stop)
        terms = vectors.terms[entries]
        # Of a common term, a row meets those just ahead of it: they weigh the term as much or more, and
        # texts of one mould stand side by side there.
        first = np.maximum(self._places[entries] - sizes + 2, self._starts[terms])
        first = np.minimum(first, self._starts[terms] + self._sizes[terms] - sizes)
        met = spans(first, sizes)
        rows = (vectors.rows[entries] - start).astype(np.int64)
        packed = np.repeat(rows << (_ROW_BITS + _SCORE_BITS), sizes) | self._keys.take(met)
        packed |= (np.repeat(vectors.weights[entries], sizes) * self._weights.take(met)).astype(np.int64)
        packed.sort()
        starts = run_starts(packed >> _SCORE_BITS)
        scores = np.minimum(np.add.reduceat(packed & _TOP_SCORE, starts), _TOP_SCORE)
        pairs = packed.take(starts) >> _SCORE_BITS
        ranked = ((pairs >> _ROW_BITS) << _SCORE_BITS | _TOP_SCORE - scores) << _ROW_BITS | pairs & _ROW_MASK
        ranked.sort()
        row_keys = np.arange(stop - start + 1) << (_ROW_BITS + _SCORE_BITS)
        bounds = np.searchsorted(ranked, row_keys)
        own = np.repeat(self._categories[start:stop], np.diff(bounds))
        kin = ranked[self._categories.take(ranked & _ROW_MASK) == own]
        # Each count has one more, because a row also meets itself.
        ranked = np.sort(
            np.concatenate([_leading(ranked, row_keys, _FINALISTS + 1), _leading(kin, row_keys, 3)])
        )
        ranked = ranked[run_starts(ranked)]
        rows, others = ranked >> (_ROW_BITS + _SCORE_BITS), ranked & _ROW_MASK
        distinct = rows + start != others
        return rows[distinct], others[distinct]

    def _telling_entries(self, start: int, stop: int) -> tuple[Ints, Ints]:
        """Each row's heaviest terms as far as its meetings last, and how many it meets through each."""
        vectors = self._vectors
        low, high = vectors.offsets[start], vectors.offsets[stop]
        rows = vectors.rows[low:high]
        entries = low + _heaviest_first(rows - start, vectors.weights[low:high])
        sizes = np.minimum(self._sizes[vectors.terms[entries]], _MEETINGS_PER_TERM)
        before = np.cumsum(sizes) - sizes
        affordable = before - before[vectors.offsets[rows] - low] < _MEETINGS
        return entries[affordable], sizes[affordable]


def _heaviest_first(groups: Ints, weights: Floats) -> Ints:
    """The order by group and then by falling weight, which is from 0 to 1 and counts to eight bits."""
    lightness = ((1 - weights) * 255).astype(np.int64)
    packed = (groups.astype(np.int64) << 8 | lightness) << 32 | np.arange(len(weights))
    packed.sort()
    order: Ints = packed & 0xFFFFFFFF
    return order


def _leading(keys: Ints, run_keys: Ints, most: int) -> Ints:
    """The first few sorted `keys` at or after each of `run_keys`, but for the last, which ends them."""
    bounds = np.searchsorted(keys, run_keys)
    return keys[spans(bounds[:-1], np.minimum(np.diff(bounds), most))]
