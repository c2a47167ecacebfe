"""The engine: one open pool, for the window and the socket alike."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from dsh_memory.base.clock import Clock, stamp, utc_now
from dsh_memory.base.errors import (
    DamagedError,
    KeyProblemError,
    PoolError,
    UnavailableError,
    WriteFailedError,
)
from dsh_memory.base.files import signature
from dsh_memory.base.paths import Paths
from dsh_memory.engine.change import Change, Status
from dsh_memory.engine.contents import Contents
from dsh_memory.model.commands import Command, Receipt, Restore
from dsh_memory.model.ledger import BackupInfo, RestorePreview
from dsh_memory.model.settings import Settings
from dsh_memory.model.tables import Tables
from dsh_memory.model.turn import Caller
from dsh_memory.store import aside
from dsh_memory.store.backups import Backups
from dsh_memory.store.cache import read_cache
from dsh_memory.store.config import Config
from dsh_memory.store.lock import PoolLock
from dsh_memory.store.store import Loaded, Store
from dsh_memory.view.view import View
from dsh_memory.wire.envelope import Key, load_key
from dsh_memory.wire.inbox import new_command_id

# The rules for writing take a third of the time to start, so they load after reads are answered.
lazy from dsh_memory.changes import replacing
lazy from dsh_memory.engine.chores import Chores
lazy from dsh_memory.engine.writer import Writer

# Within the time that a client waits for recall.
EMBEDDING_WAIT_S = 0.2
_NOBODY = Caller()


class Engine:
    """Any thread may read and submit. One thread opens, refreshes and closes it."""

    def __init__(self, paths: Paths, clock: Clock = utc_now) -> None:
        self.paths = paths
        self.lock = PoolLock(paths)
        self.key: Key | None = None
        # Why the pool cannot be used. Reads then find nothing, and only a restore is taken.
        self.problem: PoolError | None = None
        self.loaded = threading.Event()
        self._clock = clock
        self._config = Config(paths)
        self._contents = Contents(paths, self._config.current, self._publish)
        self._subscribers: list[Callable[[Change], None]] = []
        self._store: Store | None = None
        self._writer: Writer | None = None
        self._chores: Chores | None = None
        self._write_error = ""
        self._files_seen: object = None

    def open(self, writable: bool = True, on_readable: Callable[[], None] = lambda: None) -> None:
        """Load the pool, or load it again. A pool that cannot be used sets `problem`, and raises nothing."""
        if writable and not self.lock.acquire():
            raise UnavailableError("Another process is writing to the pool; close it, or use its socket.")
        self._stop_writing()
        self._files_seen = self._file_signatures()
        loaded, self.problem = self._load(writable)
        saved_index = read_cache(self.paths.index, self.key) if self.key else None
        self._contents.load(loaded.tables, saved_index, self.key if writable else None)
        self._contents.follow_notes()
        on_readable()
        if writable and self.key and self._store:
            self._writer = Writer(
                self.paths, self.key, self._store, loaded, self._contents, self._clock, self._publish
            )
            self._start_writing()
        self.loaded.set()
        self._publish(Change(reloaded=True))

    def refresh(self) -> None:
        """Notice what others did: edited settings, another writer's commands, a key that was put back."""
        if self._contents.catch_up():
            self._publish(Change())
        if (self._writer and not self.problem) or (signatures := self._file_signatures()) == self._files_seen:
            return
        self._files_seen = signatures
        news = self._store.read_news() if self._store and not self.problem else None
        if news is None:
            self.open(self.lock.is_held)
        for events in news or ():
            for table, key, row in events.each():
                with self._contents.lock:
                    self._contents.pool.set(table, key, row)
            self._publish(Change.of(events))

    def close(self) -> None:
        self._stop_writing()
        self._contents.close()
        self.lock.release()

    def submit(self, command: Command, command_id: str = "", at: str = "") -> Receipt:
        """Returns once the command is durable. `at` is when it was made, if that is not now."""
        writer = self._writer
        if self.problem and not (writer and isinstance(command, Restore)):
            raise type(self.problem)(str(self.problem))
        if writer is None:
            raise UnavailableError(
                "Another process is writing to the pool, so it is read-only here; close that one."
            )
        with self._writing():
            receipt = writer.apply(command, command_id or new_command_id(), at)
        if self.problem:
            self.problem = None
            self._start_writing()
            self._publish(Change())
        if self._chores:
            self._chores.notice_write(command)
        return receipt

    @contextmanager
    def read(
        self, about: str = "", caller: Caller = _NOBODY, *, wait_s: float = EMBEDDING_WAIT_S
    ) -> Iterator[View]:
        """Holds the pool still, so be brief. Name the text of a recall or search for embeddings to count."""
        self._contents.catch_up()
        embedded = self._contents.nearest(about, caller, wait_s)
        with self._contents.lock:
            yield self._contents.view(self._clock(), embedded)

    def subscribe(self, callback: Callable[[Change], None]) -> Callable[[], None]:
        """`callback` runs on the thread that made the change, and must not submit."""
        self._subscribers.append(callback)
        return lambda: self._subscribers.remove(callback)

    @property
    def settings(self) -> Settings:
        return self._config.current()

    def configure(self, changes: dict[str, Any]) -> Settings:
        settings = self._config.update(changes)
        self._publish(Change())
        return settings

    def status(self) -> Status:
        self._config.current()
        contents = self._contents
        notices = [notice.text for notice in contents.pool.notices.copy().values()]
        return Status(
            loaded=self.loaded.is_set(),
            writable=self._writer is not None,
            problem=str(self.problem or ""),
            last_write_error=self._write_error or (self._chores.error if self._chores else ""),
            notices=(*notices, *contents.notes.problems()),
            settings_error=self._config.error,
            embeddings=contents.embeddings.state() if contents.embeddings else "",
        )

    def wait_for_notes(self, timeout_s: float) -> bool:
        """Whether the daily notes were all indexed in time. Thousands of them take seconds after a start."""
        return self._contents.notes.wait_until_loaded(timeout_s)

    def wait_for_embeddings(self, timeout_s: float) -> bool:
        """Whether every memory that may have a vector got one in time. True when no service is set."""
        self._contents.catch_up()
        embeddings = self._contents.embeddings
        return embeddings is None or embeddings.wait_until_idle(timeout_s)

    def backups(self) -> list[BackupInfo]:
        return Backups(self.paths.backups, self.key).infos() if self.key else []

    def preview_restore(self, name: str, *, merge: bool = False) -> RestorePreview:
        """Reads the whole backup, and raises if any of it is damaged."""
        key = self.key or load_key(self.paths)
        backups = Backups(self.paths.backups, key)
        backup = backups.read(name)
        with self._contents.lock:
            present = self._contents.pool.tables.copy()
        after = replacing.restored(present, backup.tables, key.fingerprint, stamp(self._clock()), merge=merge)
        return replacing.preview(backups.info(name, backup.header), present, after)

    def run_chores(self) -> None:
        """Do now what the background thread does each minute."""
        if self._chores:
            self._chores.run_round()

    def _load(self, writable: bool) -> tuple[Loaded, PoolError | None]:
        self.key = self._store = None
        try:
            self.key = load_key(self.paths, create=writable)
            self._store = Store(self.paths, self.key)
            loaded = self._store.load()
        except KeyProblemError as error:
            # The backups may still be this key's.
            return Loaded(
                Tables(), dict.fromkeys((self.paths.snapshot, self.paths.journal), "another key")
            ), error
        except (PoolError, OSError) as error:
            self._store = None
            unreadable = UnavailableError(
                f"The pool cannot be opened ({error}); check its folder's permissions."
            )
            return Loaded(Tables()), error if isinstance(error, PoolError) else unreadable
        if loaded.is_ruined:
            damage = "; ".join(f"{path.name}: {what}" for path, what in loaded.damage.items())
            remedy = "restore one of `dsh-memory backups`, or run `dsh-memory reset` to start anew"
            return loaded, DamagedError(
                f"The pool is damaged and no memory in it can be read ({damage}); {remedy}."
            )
        return loaded, None

    def _start_writing(self) -> None:
        if self._writer and self.key and not self.problem:
            # The status shows a failure, and every command tries again first.
            with suppress(WriteFailedError), self._writing():
                aside.sweep(self.paths)
                self._writer.finish_unfinished()
            self._chores = Chores(
                self._writer,
                self._contents,
                self.paths,
                self.key,
                self._clock,
                lambda: self._publish(Change()),
            )

    def _stop_writing(self) -> None:
        writer, chores, self._writer, self._chores = self._writer, self._chores, None, None
        if chores:
            chores.stop()
        if writer:
            writer.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            failure = WriteFailedError.from_os_error(error, self.paths.pool)
            self._write_error = str(failure)
            self._publish(Change())
            raise failure from error
        if self._write_error:
            self._write_error = ""
            self._publish(Change())

    def _file_signatures(self) -> object:
        return [signature(path) for path in (self.paths.key, self.paths.snapshot, self.paths.journal)]

    def _publish(self, change: Change) -> None:
        for callback in self._subscribers.copy():
            callback(change)
