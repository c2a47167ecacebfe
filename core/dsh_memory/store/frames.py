"""Snapshots and backups: the tables cut into frames, each compressed and sealed by itself."""

import os
from collections.abc import Callable, Iterator
from compression import zstd
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import Any

import msgspec

from dsh_memory.base.files import replace_file
from dsh_memory.base.giving_way import NO_READERS, Lock, giving_way
from dsh_memory.model.tables import Tables
from dsh_memory.store.encoding import for_encoding
from dsh_memory.store.sealed import Salvage
from dsh_memory.wire.envelope import Key

_MAX_FRAME_ROWS = 500
_MARK_FRAME_ROWS = 5000
# A small pool gets small frames, so that one flipped byte never costs most of it.
_MIN_FRAMES = 64


class Header(msgspec.Struct, frozen=True):
    """Every frame repeats it, so no frame depends on another."""

    revision: int = 0
    generation: str = ""
    at: str = ""
    count: int = 0  # live memories


class _Frame(msgspec.Struct):
    header: Header
    tables: Tables


@dataclass
class Snapshot:
    header: Header
    tables: Tables
    lost_frames: int = 0


_DECODER = msgspec.json.Decoder(_Frame)


def write_frames(path: Path, key: Key, snapshot: Snapshot, readers: Lock = NO_READERS) -> None:
    # The first frame is the header alone, which makes listing backups cheap.
    parts = [Tables(), *_cut(snapshot.tables)]
    file_id = os.urandom(8).hex()
    frames = enumerate(_Frame(snapshot.header, part) for part in giving_way(parts, readers, every=1))
    replace_file(path, (_seal(key, f":{file_id}:{number}:{len(parts)}", frame) for number, frame in frames))


def read_frames(path: Path, key: Key) -> Snapshot:
    """All that is intact. `lost_frames` is above zero if anything else was, or should be, in the file."""
    snapshot = Snapshot(Header(), Tables())
    file_id, total, numbers = "", 1, set[str]()
    with path.open("rb") as file:
        frames = Salvage(file, key, _decode)
        for label, frame in frames:
            _, frame_file, number, frame_total = label.split(":")
            file_id = file_id or frame_file
            if frame_file == file_id:
                snapshot.header, total = frame.header, int(frame_total)
                numbers.add(number)
                for name, rows in frame.tables.each():
                    snapshot.tables.table(name).update(rows)
    snapshot.lost_frames = total - len(numbers)
    return snapshot


def read_header(path: Path, key: Key) -> Header | None:
    with path.open("rb") as file:
        return next((frame.header for _, frame in Salvage(file, key, _decode)), None)


def rewrite_frames(path: Path, key: Key, change: Callable[[Tables], bool], readers: Lock) -> None:
    """`change` says whether it changed a frame. Unreadable ones are dropped, and still count as lost."""

    def changed() -> Iterator[bytes]:
        with path.open("rb") as file:
            frames = Salvage(file, key, lambda sealed, data: (*_decode(sealed, data), data))
            for label, frame, data in giving_way(frames, readers, every=1):
                yield _seal(key, label, frame) if change(frame.tables) else key.seal(data, frame=label)

    replace_file(path, changed())


def _cut(tables: Tables) -> Iterator[Tables]:
    for name, rows in tables.each():
        size = _MARK_FRAME_ROWS if name == "marks" else _MAX_FRAME_ROWS
        if name == "memories":
            size = min(size, 1 + len(rows) // _MIN_FRAMES)
        for part in batched(rows.items(), size, strict=False):
            yield Tables(**{name: dict(part)})


def _seal(key: Key, label: str, frame: _Frame) -> bytes:
    encoded = msgspec.json.encode(_Frame(frame.header, for_encoding(frame.tables)))
    return key.seal(zstd.compress(encoded, 1), frame=label)


def _decode(envelope: dict[str, Any], data: bytes) -> tuple[str, _Frame]:
    return envelope.get("frame", ""), _DECODER.decode(zstd.decompress(data))
