"""The snapshot and the journal together."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dsh_memory.base.errors import PoolError
from dsh_memory.base.giving_way import NO_READERS, Lock
from dsh_memory.base.paths import Paths
from dsh_memory.model.tables import Events, Tables
from dsh_memory.store.encoding import for_encoding
from dsh_memory.store.frames import Header, Snapshot, read_frames, read_header, write_frames
from dsh_memory.store.journal import Entry, Journal
from dsh_memory.wire.envelope import Key, load_key, sealed_files

_COMPACT_FROM_ENTRIES = 200
_COMPACT_FROM_BYTES = 512 * 1024
_OVERDUE_FROM_SNAPSHOTS = 3
_SLOW_START_DIVISOR = 4


@dataclass
class Loaded:
    tables: Tables
    # Each damaged file, with what is wrong with it.
    damage: dict[Path, str] = field(default_factory=dict)
    is_new: bool = False
    only_torn: bool = False  # the damage is a last line that was never acknowledged

    @property
    def is_ruined(self) -> bool:
        """Opening it would pass a damaged pool off as an empty one."""
        return bool(self.damage) and not self.only_torn and not self.tables.memories


class Store:
    """Only the holder of the pool's lock may write. Writes raise OSError."""

    def __init__(self, paths: Paths, key: Key) -> None:
        self._paths = paths
        self._key = key
        self.journal = Journal(paths.journal, key)
        self.revision = 0
        self.generation = ""
        self._snapshot_bytes = 0

    def load(self) -> Loaded:
        """Recover all that is intact. Changes no file."""
        # The journal comes first: another process's compaction then only makes the snapshot newer.
        entries, unreadable = self.journal.read()
        loaded = self._load_snapshot()
        if not self.generation:
            self.generation = entries[-1].generation if entries else os.urandom(8).hex()
        missing = 0
        for entry in entries:
            if entry.revision > self.revision and entry.generation == self.generation:
                missing += entry.revision - self.revision - 1
                self.revision = entry.revision
                _replay(loaded.tables, entry.events)
        if unreadable == 1 and self.journal.ends_torn and not missing:
            loaded.only_torn = not loaded.damage
            loaded.damage[self._paths.journal] = "its last entry was cut short"
        elif unreadable or (missing and not loaded.damage):
            loaded.damage[self._paths.journal] = f"{max(missing, 1)} of its entries could not be read"
        return loaded

    def read_news(self) -> list[Events] | None:
        """For a reader: what the writer has appended since. None when only a new `load` can tell."""
        entries = [entry for entry in self.journal.read()[0] if entry.revision > self.revision]
        header = read_header(self._paths.snapshot, self._key) if self._paths.snapshot.exists() else None
        if not header or header.generation != self.generation or header.revision > self.revision:
            return None
        self.revision += len(entries)
        return [entry.events for entry in entries]

    def _load_snapshot(self) -> Loaded:
        path = self._paths.snapshot
        if not path.exists():
            if self._paths.journal.exists():
                return Loaded(Tables(), {path: "it is missing"})
            return Loaded(Tables(), is_new=True)
        snapshot = read_frames(path, self._key)
        self.revision, self.generation = snapshot.header.revision, snapshot.header.generation
        self._snapshot_bytes = path.stat().st_size
        lost = snapshot.lost_frames
        return Loaded(snapshot.tables, {path: f"{lost} of its frames could not be read"} if lost else {})

    def append(self, command_id: str, events: Events) -> None:
        events = Events(for_encoding(events.put), events.delete)
        self.journal.append(Entry(command_id, self.revision + 1, self.generation, events))
        self.revision += 1

    @property
    def wants_compaction(self) -> bool:
        """A big snapshot waits for a journal of its own size, so that a save's share stays flat."""
        return self._has_journal_of(self._snapshot_bytes)

    @property
    def would_start_slowly(self) -> bool:
        """A journal takes longer to read than the same memories in a snapshot."""
        return self._has_journal_of(self._snapshot_bytes // _SLOW_START_DIVISOR)

    def _has_journal_of(self, size_bytes: int) -> bool:
        if self.journal.size_bytes < size_bytes:
            return False
        return self.journal.length >= _COMPACT_FROM_ENTRIES or self.journal.size_bytes >= _COMPACT_FROM_BYTES

    @property
    def compaction_is_overdue(self) -> bool:
        return self.journal.size_bytes >= _OVERDUE_FROM_SNAPSHOTS * self._snapshot_bytes

    def snapshot_of(self, tables: Tables, at: str, count: int) -> Snapshot:
        return Snapshot(Header(self.revision, self.generation, at, count), tables)

    def write_snapshot(self, snapshot: Snapshot, readers: Lock = NO_READERS) -> None:
        """May run beside `append`. Until the journal is cut, replay skips what the snapshot holds."""
        write_frames(self._paths.snapshot, self._key, snapshot, readers)
        self._snapshot_bytes = self._paths.snapshot.stat().st_size

    def replace(self, tables: Tables, at: str, count: int) -> None:
        """Make `tables` the pool, as a new generation. After an OSError, replace before appending."""
        header = Header(self.revision + 1, os.urandom(8).hex(), at, count)
        self.write_snapshot(Snapshot(header, tables))
        self.revision, self.generation = header.revision, header.generation
        self.journal.drop_before(self.journal.size_bytes)


def inspect_store(paths: Paths) -> list[str]:
    """What is wrong with the files as they are on disk. Changes nothing."""
    if not sealed_files(paths):
        return []
    try:
        return [f"{path.name}: {what}" for path, what in Store(paths, load_key(paths)).load().damage.items()]
    except PoolError as error:
        return [str(error)]


def _replay(tables: Tables, events: Events) -> None:
    for name, rows in events.put.each():
        tables.table(name).update(rows)
    for name, keys in events.delete.items():
        for key in keys:
            tables.table(name).pop(key, None)
