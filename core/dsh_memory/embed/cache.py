"""One model's vectors on disk: a sealed, disposable file of appended batches."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from dsh_memory.base.errors import PoolError
from dsh_memory.base.files import make_private_folder, open_private, write_all
from dsh_memory.embed.table import VectorTable
from dsh_memory.wire.envelope import Key

_PREFIX = "vectors-"
_CONTEXT = ":vectors"
_ROWS_A_LINE = 500


class VectorCache:
    """A failure costs only the time to compute the vectors again, so none is raised."""

    def __init__(self, folder: Path, key: Key, model: str) -> None:
        self.folder = folder
        self._path = folder / f"{_PREFIX}{key.fingerprint(model)[:16]}.jsonl"
        self._key = key
        self._saved = 0

    def load(self) -> VectorTable:
        table = VectorTable(0)
        damaged = False
        with suppress(OSError), self._path.open("rb") as lines:
            for line in lines:
                try:
                    keys, data = msgspec.msgpack.decode(
                        self._key.open(line, _CONTEXT), type=tuple[list[bytes], bytes]
                    )
                except PoolError, ValueError:
                    damaged = True
                    continue
                codes = np.frombuffer(data, dtype=np.int8).reshape(len(keys), -1)
                if table.dimensions != codes.shape[1]:
                    table = VectorTable(codes.shape[1])
                table.extend(keys, codes)
        self._saved = len(table)
        if damaged:
            self.restart()
        return table

    def exists(self) -> bool:
        return self._path.exists()

    def is_behind(self, table: VectorTable) -> bool:
        return self._saved < len(table)

    def append_batch(self, table: VectorTable) -> None:
        """Write some of the rows that the file lacks."""
        if not self.exists():
            self._saved = 0  # The cache folder was emptied.
        keys, codes = table.rows(self._saved, self._saved + _ROWS_A_LINE)
        line = self._key.seal(msgspec.msgpack.encode((keys, codes.tobytes())), _CONTEXT)
        try:
            make_private_folder(self.folder)
            descriptor = open_private(self._path, os.O_WRONLY | os.O_APPEND)
            try:
                write_all(descriptor, line)
            finally:
                os.close(descriptor)
            self._saved += len(keys)
        except OSError:
            self._saved = len(table)

    def restart(self) -> None:
        self._saved = 0
        with suppress(OSError):
            self._path.unlink()


def delete_vectors(folder: Path) -> None:
    """Of every model."""
    for path in folder.glob(f"{_PREFIX}*"):
        path.unlink(missing_ok=True)
