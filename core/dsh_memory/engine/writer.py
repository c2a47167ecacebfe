"""Applying commands: the rules change the tables, and the journal makes that durable."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from dsh_memory.base.clock import Clock, local_day, stamp
from dsh_memory.base.errors import InvalidInputError, UnavailableError
from dsh_memory.base.paths import Paths
from dsh_memory.changes import replacing, upkeep
from dsh_memory.changes.daily_note import write_daily_note
from dsh_memory.changes.rules import RULES
from dsh_memory.changes.transaction import Transaction
from dsh_memory.engine.change import Change
from dsh_memory.engine.contents import Contents
from dsh_memory.engine.history import History
from dsh_memory.engine.keeper import Keeper
from dsh_memory.model import commands
from dsh_memory.model.commands import Command, Receipt
from dsh_memory.model.ledger import Notice
from dsh_memory.model.memory import new_id
from dsh_memory.model.tables import Tables
from dsh_memory.store import aside
from dsh_memory.store.store import Loaded, Store
from dsh_memory.wire.envelope import Key
lazy from dsh_memory.sources.archive import remember_passphrase

# Set with an erase and cleared after its scrub, so that a crash between the two is made good.
_SCRUB_DUE = "scrub"
_USE_FILES = (commands.Erase, commands.Backup, commands.Restore, commands.Clear)


class Writer:
    """Exists while this process holds the pool's lock. Any thread may call it; writes raise OSError."""

    def __init__(
        self,
        paths: Paths,
        key: Key,
        store: Store,
        loaded: Loaded,
        contents: Contents,
        clock: Clock,
        publish: Callable[[Change], None],
    ) -> None:
        self.keeper = Keeper(paths, key, store, contents, clock)
        self.store = store
        self._paths = paths
        self._key = key
        self._contents = contents
        self._clock = clock
        self._publish = publish
        contents.pool.lookups()
        self._history = History()
        self._closed = False
        self._damage = loaded.damage
        self._needs_snapshot = loaded.is_new or bool(loaded.damage)
        self._rules: dict[type[Command], Callable[[Transaction, Any], None]] = RULES | {
            commands.Undo: self._history.undo,
            commands.Erase: self._erase,
            commands.Backup: self._back_up,
            commands.WriteNote: self._write_note,
            commands.SetArchivePassphrase: self._set_archive_passphrase,
        }

    def apply(self, command: Command, command_id: str, at: str) -> Receipt:
        """A command whose id has a receipt already is not applied again."""
        if not isinstance(command, commands.Restore):
            self.finish_unfinished()
        with (
            self.keeper.files_lock if isinstance(command, _USE_FILES) else nullcontext(),
            self.keeper.write_lock,
        ):
            if self._closed:
                raise UnavailableError("The pool has been closed; open it again.")
            if receipt := self._contents.pool.receipts.get(command_id):
                return receipt
            if isinstance(command, commands.Restore | commands.Clear):
                return self._replace(command, command_id)
            if type(command) not in self._rules:
                raise InvalidInputError(f"This writer takes no {commands.op_of(command)!r} command.")

            def run(tx: Transaction) -> None:
                self._rules[type(command)](tx, command)
                upkeep.evict(tx)
                tx.set("receipts", command_id, tx.receipt(commands.op_of(command)))
                upkeep.trim_logs(tx)

            self._history.remember(command, self._commit(run, command_id, at))
            receipt = self._contents.pool.receipts[command_id]
        self.finish_unfinished()
        return receipt

    def finish_unfinished(self) -> None:
        """Make a new or repaired snapshot, and complete an erase. No command goes before these."""
        if self._closed or (not self._needs_snapshot and _SCRUB_DUE not in self._contents.pool.marks):
            return
        with self.keeper.files_lock, self.keeper.write_lock:
            if self._needs_snapshot:
                self._install(self._contents.pool.tables.copy(), reload=False)
            if _SCRUB_DUE in self._contents.pool.marks:
                self.keeper.scrub()
                self._commit(lambda tx: tx.set("marks", _SCRUB_DUE, None))

    def close(self) -> None:
        """Wait for a command that is under way, and refuse any that follows."""
        with self.keeper.files_lock, self.keeper.write_lock:
            self._closed = True

    def tidy_if_due(self) -> None:
        if self._contents.pool.memories and not upkeep.is_tidy(
            self._contents.pool.marks, stamp(self._clock())
        ):
            self._commit(upkeep.tidy)

    def _commit(
        self, change: Callable[[Transaction], None], command_id: str = "", at: str = ""
    ) -> Transaction:
        contents = self._contents
        with self.keeper.write_lock:
            tx = Transaction(
                contents.pool,
                contents.index,
                contents.lock,
                contents.workspaces,
                self._key.fingerprint,
                command_id=command_id,
                now=at or stamp(self._clock()),
            )
            try:
                change(tx)
                events = tx.events()
                self.store.append(command_id, events)
            except BaseException:
                tx.roll_back()
                if any(table == "memories" for table, _ in tx.before):
                    self._publish(Change(reloaded=True))  # A reader may have seen what was rolled back.
                raise
            self._publish(Change.of(events))
        return tx

    def _replace(self, command: commands.Restore | commands.Clear, command_id: str) -> Receipt:
        present, now, op = self._contents.pool.tables, stamp(self._clock()), commands.op_of(command)
        if isinstance(command, commands.Restore):
            backup = self.keeper.backups.read(command.name)
            self.store.revision = max(self.store.revision, backup.header.revision)
            tables = replacing.restored(
                present, backup.tables, self._key.fingerprint, now, merge=command.merge
            )
        else:
            tables = replacing.cleared(present, now)
        safety_copy = self.keeper.back_up(f"pre-{op}") if present.memories else ""
        receipt = Receipt(command_id, op, counts=replacing.counts(present, tables), detail=safety_copy)
        tables.receipts[command_id] = receipt
        self._install(tables, reload=True)
        self._history.clear()
        return receipt

    def _install(self, tables: Tables, *, reload: bool) -> None:
        """Write `tables` as a new generation, after setting damaged files aside."""
        now = self._clock()
        notices = {new_id(): self._damage_notice(path, what) for path, what in self._damage.items()}
        for path in self._damage:
            aside.keep_copy(self._paths, path, now)
        tables.notices |= notices
        # Should this fail half-way, the tables in memory are written out again before any command.
        self._needs_snapshot = True
        self.store.replace(
            tables, stamp(now), sum(memory.state == "live" for memory in tables.memories.values())
        )
        self._needs_snapshot, self._damage = False, {}
        if reload:
            self._contents.load(tables, self._contents.saved_index(), self._key)
            self._contents.pool.lookups()
        with self._contents.lock:
            self._contents.pool.notices.update(notices)
        self._publish(Change(reloaded=reload))

    def _damage_notice(self, path: Path, what: str) -> Notice:
        at = stamp(self._clock())
        return Notice(
            at,
            f"On {local_day(at)} {path.name} was found damaged ({what}). "
            f"All that was intact was recovered and a copy is in {self._paths.damaged}; "
            "`dsh-memory restore --merge NAME` adds what a backup still has.",
        )

    def _erase(self, tx: Transaction, command: commands.Erase) -> None:
        RULES[commands.Erase](tx, command)
        tx.set("marks", _SCRUB_DUE, tx.now)
        self._history.clear()
        foreign = [path for path, header in self.keeper.backups.headers() if not header.at]
        places = ["the agents' own conversation logs", "daily notes", "exports and archives"]
        places += map(str, (*foreign, *aside.retired_pools(self._paths)))
        tx.detail = f"An erase does not reach: {', '.join(places)}."

    def _back_up(self, tx: Transaction, command: commands.Backup) -> None:
        tx.detail = self.keeper.back_up(command.reason)

    def _write_note(self, tx: Transaction, command: commands.WriteNote) -> None:
        path = write_daily_note(tx, command, self._paths.notes)
        self._contents.notes.refresh(path)

    def _set_archive_passphrase(self, _: Transaction, command: commands.SetArchivePassphrase) -> None:
        remember_passphrase(self._paths, self._key, command.passphrase)
