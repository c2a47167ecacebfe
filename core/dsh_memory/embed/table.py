"""Vectors in memory, at a byte for each dimension."""

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int8]

# Above this many rows, the vectors' signs pick the ones that are compared exactly.
_SHORTLIST = 4096


def quantize(vectors: NDArray[np.float32]) -> Codes:
    return np.asarray(np.rint(vectors * (127 / np.abs(vectors).max(axis=1, keepdims=True))), dtype=np.int8)


class VectorTable:
    """Rows are only ever appended, so a slice that has been handed out never changes."""

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self.keys: list[bytes] = []
        self._rows: dict[bytes, int] = {}
        self._codes: Codes = np.empty((0, dimensions), dtype=np.int8)
        self._signs = _signs(self._codes)

    def __contains__(self, key: bytes) -> bool:
        return key in self._rows

    def __len__(self) -> int:
        return len(self.keys)

    def extend(self, keys: list[bytes], codes: Codes) -> None:
        start, end = len(self), len(self) + len(keys)
        if end > len(self._codes):
            room = ((0, end + end // 4 - len(self._codes)), (0, 0))
            self._codes, self._signs = np.pad(self._codes, room), np.pad(self._signs, room)
        self._codes[start:end] = codes
        self._signs[start:end] = _signs(codes)
        self._rows.update(zip(keys, range(start, end), strict=True))
        self.keys += keys

    def rows(self, start: int, end: int) -> tuple[list[bytes], Codes]:
        return self.keys[start:end], self._codes[start : min(end, len(self))]

    def only(self, keys: list[bytes]) -> VectorTable:
        """A new table of those among `keys` that this one holds."""
        kept = [key for key in keys if key in self]
        table = VectorTable(self.dimensions)
        table.extend(kept, self._codes[[self._rows[key] for key in kept]])
        return table

    def nearest(self, query: NDArray[np.float32], limit: int) -> list[tuple[bytes, float]]:
        """Keys with their cosines to a unit vector, closest first. Safe beside one thread that extends."""
        rows = np.arange(len(self))
        if len(rows) > _SHORTLIST:
            differing = np.bitwise_count(self._signs[: len(rows)] ^ _signs(quantize(query[None])))
            rows = np.sort(np.argpartition(differing.sum(axis=1, dtype=np.int32), _SHORTLIST)[:_SHORTLIST])
        vectors = self._codes[rows].astype(np.float32)
        cosines = np.einsum("ij,j->i", vectors, query) / np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
        return [(self.keys[rows[i]], float(cosines[i])) for i in np.argsort(-cosines, kind="stable")[:limit]]


def _signs(codes: Codes) -> NDArray[np.uint64]:
    return np.packbits(np.pad(codes > 0, ((0, 0), (0, -codes.shape[1] % 64))), axis=1).view(np.uint64)
