"""The index as bytes. The engine seals them; they can always be made again from the memories."""

from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from dsh_memory.index.postings import Postings
from dsh_memory.index.vocabulary import FIRST_WORD

# Raise this whenever a text's terms change, so that saved indexes are rebuilt.
_VERSION = 6


class Saved(NamedTuple):
    """`ids`, `checksums` and `lengths` go by row, from row 0."""

    ids: list[str]
    checksums: list[int]
    lengths: list[int]
    stems: list[str]
    postings: Postings


class _Stored(msgspec.Struct, array_like=True):
    version: int
    ids: list[str]
    checksums: list[int]
    lengths: list[int]
    stems: list[str]
    terms: memoryview
    sizes: memoryview
    entries: memoryview


def _raw(numbers: NDArray[np.integer]) -> memoryview:
    return np.ascontiguousarray(numbers, "<i4").view(np.uint8).data


def encode(saved: Saved) -> bytes:
    """The postings must be freshly packed. Words that no row holds are left out."""
    postings = saved.postings
    terms = postings.held_terms()
    sizes = postings.holders(terms)
    words = terms[terms >= FIRST_WORD] - FIRST_WORD
    terms[len(terms) - len(words) :] = FIRST_WORD + np.arange(len(words))
    stems = [saved.stems[word] for word in words.tolist()]
    arrays = _raw(terms), _raw(sizes), _raw(postings.entries[: postings.end])
    return msgspec.msgpack.encode(
        _Stored(_VERSION, saved.ids, saved.checksums, saved.lengths, stems, *arrays)
    )


def decode(data: bytes | bytearray) -> Saved | None:
    """None for bytes that this version did not write."""
    try:
        stored = msgspec.msgpack.decode(data, type=_Stored)
    except msgspec.DecodeError:
        return None
    if stored.version != _VERSION:
        return None
    terms, sizes, entries = (
        np.frombuffer(raw, "<i4") for raw in (stored.terms, stored.sizes, stored.entries)
    )
    postings = Postings(terms, sizes, FIRST_WORD + len(stored.stems))
    postings.entries[: postings.end] = entries
    return Saved(stored.ids, stored.checksums, stored.lengths, stored.stems, postings)
