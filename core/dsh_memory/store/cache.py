"""Large disposable data, such as the index. Binary, since base64 would double the time to start."""

import os
from collections.abc import Iterator
from pathlib import Path

from dsh_memory.base.errors import DamagedError
from dsh_memory.base.files import make_private_folder, replace_file
from dsh_memory.base.limits import MIB
from dsh_memory.wire.envelope import SEAL_OVERHEAD_BYTES, Key

_FILE_ID_BYTES = 8


def write_cache(path: Path, key: Key, data: bytes) -> None:
    def sealed() -> Iterator[bytes]:
        yield (file_id := os.urandom(_FILE_ID_BYTES))
        for start in range(0, len(data) + 1, MIB):
            yield key.encrypt(data[start : start + MIB], f":cache:{file_id.hex()}:{start}")

    make_private_folder(path.parent)
    replace_file(path, sealed())


def read_cache(path: Path, key: Key) -> bytearray | None:
    """None when it is absent or not whole."""
    data, part_bytes = bytearray(), MIB
    try:
        with path.open("rb") as file:
            file_id = file.read(_FILE_ID_BYTES).hex()
            while part_bytes == MIB:  # Only the last part is short.
                part = key.decrypt(file.read(MIB + SEAL_OVERHEAD_BYTES), f":cache:{file_id}:{len(data)}")
                data += part
                part_bytes = len(part)
    except OSError, DamagedError:
        return None
    return data
