"""The engine as the GUI thread sees it: signals and callbacks, and never a wait for its lock."""

from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from dsh_memory.engine.change import Change, Status
from dsh_memory.engine.engine import Engine
from dsh_memory.model.commands import Command, Receipt, Undo
from dsh_memory.model.ledger import AgentHealth, Project
from dsh_memory.model.memory import Memory
from dsh_memory.view.view import View
from dsh_memory_app.qt.runner import Runner

# A burst of changes, as in an import, reaches the views at this pace.
_GATHER_MS = 40
_UNDO_DEPTH = 20
# The embedding service's progress comes with no Change, so it is asked for while one is set.
_SERVICE_POLL_MS = 1500


class Bridge(QObject):
    """GUI thread only. `status`, `settings`, `projects` and `health` are copies, free to read."""

    changed = Signal(object)  # a Change with memories in it, or `reloaded`
    refreshed = Signal()  # the copies were renewed; the log or the backups may have changed too
    settings_changed = Signal()
    announced = Signal(str, bool)  # a sentence for the person, and whether it can be undone
    failed = Signal(str)
    history_changed = Signal()
    writing_changed = Signal()
    _woken = Signal()

    def __init__(self, engine: Engine, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.engine = engine
        self.runner = Runner(self)
        self.runner.failed.connect(self.failed)
        self.status = Status()
        self.settings = engine.settings
        self.projects: dict[str, Project] = {}
        self.health: dict[str, AgentHealth] = {}
        self.undoable: deque[str] = deque(maxlen=_UNDO_DEPTH)
        self.redoable: deque[str] = deque(maxlen=_UNDO_DEPTH)
        self.writing = 0  # commands on their way to the disk
        self._changes: deque[Change] = deque()
        self._gather = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gather.timeout.connect(self._publish)
        self._poll = QTimer(self, interval=_SERVICE_POLL_MS)
        self._poll.timeout.connect(self._poll_status)
        self._woken.connect(self._wake, Qt.ConnectionType.QueuedConnection)
        self._unsubscribe = engine.subscribe(self._collect)
        self._refresh()

    @property
    def is_idle(self) -> bool:
        """Whether all that the engine has done so far has been shown."""
        return not (self.runner.pending or self._changes)

    def read[T](
        self,
        look: Callable[[View], T],
        done: Callable[[T], object],
        *,
        owner: QObject | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """`look` runs on a worker under the pool's lock: keep it to milliseconds."""

        def work() -> T:
            with self.engine.read() as view:
                return look(view)

        self.runner.run(work, done, owner=owner, failed=failed)

    def submit(
        self,
        command: Command,
        done: Callable[[Receipt], object] | None = None,
        *,
        announce: str = "",
        undoable: bool = False,
        owner: QObject | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """If `owner` is deleted meanwhile, the change can still be undone, and a failure is still told."""

        def is_awaited() -> bool:
            return owner is None or isValid(owner)

        def fail(sentence: str) -> None:
            (failed if failed and is_awaited() else self.failed.emit)(sentence)

        def finish(receipt: Receipt) -> None:
            if undoable:
                self.undoable.append(receipt.id)
                self.redoable.clear()
                self.history_changed.emit()
            self._publish()
            if announce:
                self.announced.emit(announce, undoable)
            if done and is_awaited():
                done(receipt)

        self._count_writes(1)
        self.runner.run(lambda: self.engine.submit(command), finish, lane="write", failed=fail)
        self.runner.run(lambda: -1, self._count_writes, lane="write")

    def configure(
        self,
        values: dict[str, Any],
        failed: Callable[[str], object] | None = None,
        owner: QObject | None = None,
    ) -> None:
        """Keys are as in config.json."""
        self.runner.run(
            lambda: self.engine.configure(values),
            lambda _: self._publish(),
            lane="write",
            failed=failed,
            owner=owner,
        )

    def undo(self) -> None:
        self._take_back(self.undoable, self.redoable, self.tr("Undone"))

    def redo(self) -> None:
        self._take_back(self.redoable, self.undoable, self.tr("Redone"))

    def forget_history(self) -> None:
        """The engine takes nothing back past an erase, a clear or a restore."""
        self.undoable.clear()
        self.redoable.clear()
        self.history_changed.emit()

    def close(self) -> None:
        self._unsubscribe()
        self._gather.stop()
        self._poll.stop()
        self.runner.close()

    def _take_back(self, source: deque[str], target: deque[str], announce: str) -> None:
        def finish(receipt: Receipt) -> None:
            target.append(receipt.id)
            self.history_changed.emit()

        if source:
            self.submit(Undo(source.pop()), finish, announce=announce)
            self.history_changed.emit()

    def _collect(self, change: Change) -> None:
        """On the writer's thread."""
        self._changes.append(change)
        self._woken.emit()

    def _wake(self) -> None:
        if self._changes and not self._gather.isActive():
            self._gather.start()

    def _publish(self) -> None:
        self._gather.stop()
        latest: dict[str, Memory | None] = {}
        reloaded = False
        for _ in range(len(self._changes)):
            change = self._changes.popleft()
            reloaded |= change.reloaded
            latest.update({memory.id: memory for memory in change.put})
            latest.update(dict.fromkeys(change.removed))
        if reloaded:
            self.forget_history()
            self.changed.emit(Change(reloaded=True))
        elif latest:
            put = tuple([memory for memory in latest.values() if memory])
            removed = tuple([memory_id for memory_id, memory in latest.items() if not memory])
            self.changed.emit(Change(put=put, removed=removed))
        self._refresh()

    def _count_writes(self, step: int) -> None:
        self.writing += step
        self.writing_changed.emit()

    def _poll_status(self) -> None:
        self.runner.run(self.engine.status, lambda status: None if status == self.status else self._refresh())

    def _refresh(self) -> None:
        def copy() -> tuple[Status, dict[str, Project], dict[str, AgentHealth]]:
            status = self.engine.status()
            with self.engine.read() as view:
                projects = {key: each for key, each in view.pool.projects.items() if not each.merged_into}
                return status, projects, dict(view.pool.health)

        def keep(copies: tuple[Status, dict[str, Project], dict[str, AgentHealth]]) -> None:
            self.status, self.projects, self.health = copies
            before, self.settings = self.settings, self.engine.settings
            if self.settings.embedding_base_url:
                self._poll.start()
            else:
                self._poll.stop()
            if before != self.settings:
                self.settings_changed.emit()
            self.refreshed.emit()

        self.runner.run(copy, keep)
