"""Memories as unit tf-idf vectors, in the three arrays of a CSR matrix. Single characters are left out."""

import numpy as np
from numpy.typing import NDArray

from dsh_memory.index.postings import START, USED, Numbers, Postings, chunks, spans
from dsh_memory.index.vocabulary import (
    COUNT_BITS,
    FIRST_PAIR,
    MAX_COUNT,
    TERM_SHIFT,
    Ints,
    without_characters,
)

TermRows = tuple[Ints, Ints, NDArray[np.float32]]
_TERM_WEIGHTS = np.log(np.maximum(np.arange(MAX_COUNT + 1), 1), dtype=np.float32) + 1


def keys_of_rows(postings: Postings, places: Numbers) -> Ints:
    """The keys of the rows that have a place (not -1), with that place as their row."""
    terms = postings.held_terms()
    terms = terms[terms.searchsorted(FIRST_PAIR) :]
    lists = postings.lists(terms)
    found = []
    for chunk in chunks(lists[:, USED]):
        entries = postings.entries.take(spans(lists[chunk, START], lists[chunk, USED]))
        owners = places.take(entries >> COUNT_BITS)
        keys = (
            (terms[chunk] << TERM_SHIFT).repeat(lists[chunk, USED])
            | (owners << COUNT_BITS)
            | (entries & MAX_COUNT)
        )
        found.append(keys[owners >= 0])
    return np.concatenate(found)


def by_row(keys: Ints, size: int) -> tuple[Ints, Ints, Ints]:
    """Row offsets, terms and counts."""
    keys = without_characters(keys)
    owners = (keys & 0xFFFFFFFF) >> COUNT_BITS
    turned = (owners << TERM_SHIFT) | (keys >> TERM_SHIFT << COUNT_BITS) | (keys & MAX_COUNT)
    turned.sort()
    offsets = turned.searchsorted(np.arange(size + 1) << TERM_SHIFT)
    return offsets, (turned & 0xFFFFFFFF) >> COUNT_BITS, turned & MAX_COUNT


def weighted(offsets: Ints, terms: Ints, counts: Ints, idfs: NDArray[np.float64]) -> TermRows:
    """`idfs` goes by the places of `terms`."""
    weights = _TERM_WEIGHTS.take(counts) * idfs.astype(np.float32)
    sizes = np.diff(offsets)
    filled = sizes > 0
    weights /= np.sqrt(np.add.reduceat(weights * weights, offsets[:-1][filled])).repeat(sizes[filled])
    return offsets, terms, weights
