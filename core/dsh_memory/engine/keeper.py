"""The slow work on the pool's files: snapshots, backups, the saved index and scrubbing."""

import threading
from datetime import timedelta

from dsh_memory.base.clock import Clock, seconds_between, stamp
from dsh_memory.base.errors import KeyProblemError, NewerFormatError
from dsh_memory.base.files import remove_file
from dsh_memory.base.paths import Paths
from dsh_memory.changes.erasing import drop_erased
from dsh_memory.engine.contents import Contents
from dsh_memory.model.tables import Tables
from dsh_memory.store.aside import empty_folder
from dsh_memory.store.backups import Backups
from dsh_memory.store.cache import write_cache
from dsh_memory.store.frames import Snapshot, rewrite_frames
from dsh_memory.store.store import Store
from dsh_memory.wire.envelope import Key

_BACKUP_EVERY = timedelta(hours=6)


class Keeper:
    """Take `files_lock` before `write_lock`. Commands go on while only the first is held.

    Methods raise OSError.
    """

    def __init__(self, paths: Paths, key: Key, store: Store, contents: Contents, clock: Clock) -> None:
        self.files_lock = threading.RLock()
        self.write_lock = threading.RLock()
        self.backups = Backups(paths.backups, key)
        self._paths = paths
        self._key = key
        self._store = store
        self._contents = contents
        self._clock = clock

    def snapshot(self) -> Snapshot:
        with self.write_lock:
            pool = self._contents.pool
            return self._store.snapshot_of(pool.tables.copy(), stamp(self._clock()), pool.live_count)

    def compact(self) -> None:
        with self.files_lock:
            with self.write_lock:
                snapshot, journal_bytes = self.snapshot(), self._store.journal.size_bytes
            self._store.write_snapshot(snapshot, self._contents.lock)
            with self.write_lock:
                self._store.journal.drop_before(journal_bytes)

    def save_index(self) -> None:
        with self.files_lock:
            write_cache(self._paths.index, self._key, self._contents.saved_index())

    def back_up(self, reason: str) -> str:
        with self.files_lock:
            snapshot = self.snapshot()
            # A restore keeps the present ones of these, and the log would be one more place to erase from.
            for rows in (snapshot.tables.injections, snapshot.tables.receipts, snapshot.tables.notices):
                rows.clear()
            return self.backups.write(snapshot, reason, self._contents.lock)

    def back_up_if_due(self) -> bool:
        if not self._contents.pool.live_count:
            return False
        for _, newest in self.backups.headers()[:1]:
            unchanged = newest.revision == self._store.revision
            age_s = abs(seconds_between(newest.at, stamp(self._clock()))) if newest.at else float("inf")
            if unchanged or (newest.count and age_s < _BACKUP_EVERY.total_seconds()):
                return False
        self.back_up("auto")
        return True

    def scrub(self) -> None:
        """Remove what has been erased from every file of the pool."""
        with self.files_lock, self.write_lock:
            pool = self._contents.pool

            def scrubbed(tables: Tables) -> bool:
                return drop_erased(tables, pool.marks, self._key.fingerprint, pool.memories)

            for path in self.backups.files():
                try:
                    rewrite_frames(path, self._key, scrubbed, self._contents.lock)
                except KeyProblemError, NewerFormatError:
                    continue  # Not ours to open; the receipt names it.
            # What was intact in a damaged file is in the pool, and the rest cannot be searched.
            empty_folder(self._paths.damaged)
            remove_file(self._paths.index)
            if self._contents.embeddings:
                self._contents.embeddings.purge()
            self.compact()
