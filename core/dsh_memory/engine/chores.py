"""The writer's background thread."""

import threading
import time
from collections.abc import Callable

from dsh_memory.base.clock import Clock
from dsh_memory.base.errors import PoolError, WriteFailedError
from dsh_memory.base.paths import Paths
from dsh_memory.base.process import release_memory
from dsh_memory.engine.contents import Contents
from dsh_memory.engine.writer import Writer
from dsh_memory.model.commands import Admit, Capture, Command
from dsh_memory.model.ledger import Project
from dsh_memory.model.memory import Memory
from dsh_memory.wire.envelope import Key
lazy from dsh_memory.sources.archive import write_if_due

_ROUND_S = 60.0
# Below this many unsaved changes, indexing them at the next start is quicker than saving.
_INDEX_WORTH_SAVING = 200
# From this many, as after an import, the index is saved in the first lull.
_INDEX_URGENT = 2000
_LULL_S = 1.0


class Chores:
    """Compacts when asked, and once a minute sees to backups, the trash, the index and the archive."""

    def __init__(
        self,
        writer: Writer,
        contents: Contents,
        paths: Paths,
        key: Key,
        clock: Clock,
        changed: Callable[[], None],
    ) -> None:
        self.error = ""
        self._writer = writer
        self._contents = contents
        self._paths = paths
        self._key = key
        self._clock = clock
        self._changed = changed
        self._wake = threading.Event()
        self._stopping = False
        self._is_in_bulk = False
        self._thread = threading.Thread(target=self._run, name="chores", daemon=True)
        self._thread.start()

    def notice_write(self, command: Command) -> None:
        self._is_in_bulk = isinstance(command, Admit) or (isinstance(command, Capture) and command.backfill)
        if self._writer.store.wants_compaction or self._contents.pool.text_changes >= _INDEX_URGENT:
            self._wake.set()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
        self._thread.join()
        if self._paths.key.exists():  # Otherwise the folder was deleted, and must not come back.
            self._attempt(self._compact, self._back_up, self._save_index)

    def run_round(self) -> None:
        self._attempt(self._compact, self._back_up, self._writer.tidy_if_due, self._save_index, self._archive)

    @property
    def _unsaved(self) -> int:
        """How many memories a start would have to index."""
        pool = self._contents.pool
        return pool.text_changes if self._paths.index.exists() else pool.live_count

    def _run(self) -> None:
        round_due = time.monotonic() + _ROUND_S
        while True:
            wait_s = max(0.0, round_due - time.monotonic())
            is_urgent = self._unsaved >= _INDEX_URGENT and not self.error
            woken = self._wake.wait(min(wait_s, _LULL_S) if is_urgent else wait_s)
            self._wake.clear()
            if self._stopping:
                return
            if time.monotonic() >= round_due:
                self.run_round()
                round_due = time.monotonic() + _ROUND_S
            elif not woken:
                self._attempt(self._compact, self._save_index)
            # In bulk work the next batches would soon outdate a snapshot.
            elif not self._is_in_bulk or self._writer.store.compaction_is_overdue:
                self._attempt(self._compact)
            release_memory()

    def _attempt(self, *jobs: Callable[[], object]) -> None:
        error = ""
        for job in jobs:
            try:
                self._writer.finish_unfinished()
                job()
            except OSError as failure:
                error = str(WriteFailedError.from_os_error(failure, self._paths.pool))
            except PoolError as failure:
                error = str(failure)
        if error != self.error:
            self.error = error
            self._changed()

    def _compact(self) -> None:
        store = self._writer.store
        if store.wants_compaction or (self._stopping and store.would_start_slowly):
            self._writer.keeper.compact()

    def _back_up(self) -> None:
        if self._writer.keeper.back_up_if_due():
            self._changed()

    def _save_index(self) -> None:
        pool = self._contents.pool
        if self._unsaved >= _INDEX_WORTH_SAVING:
            saved = pool.text_changes
            self._writer.keeper.save_index()
            pool.text_changes -= saved

    def _archive(self) -> None:
        settings = self._contents.workspaces().settings
        if settings.archive_folder:
            # An erase must not finish while an archive with its text is still being written.
            with self._writer.keeper.files_lock:
                write_if_due(self._paths, self._key, settings, self._clock(), self._everything)

    def _everything(self) -> tuple[list[Memory], list[Project]]:
        tables = self._writer.keeper.snapshot().tables
        return list(tables.memories.values()), list(tables.projects.values())
