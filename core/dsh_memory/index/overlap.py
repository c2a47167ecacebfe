"""What other memories have in common with one that the index holds."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dsh_memory.index.index import Index
from dsh_memory.index.postings import LIVE
from dsh_memory.index.vocabulary import FIRST_WORD, runs_of
from dsh_memory.model.memory import Memory

_MOST_TERMS = 48
_MOST_TRIED = 16


class Overlap(NamedTuple):
    """A term counts 1 if no third memory holds it, a half if one does, and so on."""

    terms: float
    stems: dict[str, float]


class Overlaps:
    def __init__(self, index: Index, text: str) -> None:
        self._index = index
        terms = index.terms_of(text)
        lists = index.postings.lists(terms)
        read, sizes, rows = index.rarest_rows(lists, _MOST_TERMS, least_holders=2)
        self._terms: list[int] = terms.take(read).tolist()
        self._rarities = 1 / (lists[:, LIVE].take(read) - 1)
        order = rows.argsort()
        self._rows, self._places = rows.take(order), np.arange(len(read)).repeat(sizes).take(order)

    def closest(self, limit: int, accept: Callable[[Memory], bool]) -> list[Memory]:
        """Of the few that share the rarest terms, the first that are accepted."""
        starts, _ = runs_of(self._rows)
        closeness = np.add.reduceat(self._rarities.take(self._places), starts)
        rows = self._rows.take(starts.take(closeness.argsort()[: -_MOST_TRIED - 1 : -1]))
        return self._index.accepted(rows.tolist(), accept, limit)

    def of(self, memory: Memory) -> Overlap:
        row, stems = self._index.rows.by_id[memory.id], self._index.vocabulary.stems
        start = bisect_left(self._rows.data, row)
        places = self._places.data[start : bisect_right(self._rows.data, row, start)]
        words = [(term - FIRST_WORD, at) for at in places if (term := self._terms[at]) >= FIRST_WORD]
        rarity = self._rarities.item
        return Overlap(sum(map(rarity, places)), {stems[word]: rarity(at) for word, at in words})
