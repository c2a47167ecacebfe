"""The one way for slow work to leave the GUI thread."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from dsh_memory.base.errors import PoolError
from dsh_memory_app.qt.phrases import explain

_log = logging.getLogger(__name__)


class Runner(QObject):
    """Call it on the GUI thread. Callbacks come back there; `work` must not touch a widget."""

    failed = Signal(str)  # a failure that had no `failed` callback of its own
    _delivered = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self.closed = False
        self.pending = 0
        self._delivered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run[T](
        self,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        *,
        failed: Callable[[str], object] | None = None,
        lane: str = "read",
        owner: QObject | None = None,
    ) -> None:
        """Work in one lane runs in order. Callbacks are dropped if `owner` has been deleted."""
        if self.closed:
            return
        if lane not in self._lanes:
            self._lanes[lane] = ThreadPoolExecutor(1, thread_name_prefix=f"window-{lane}")

        def attempt() -> None:
            try:
                outcome: tuple[Any, Any] = (done, work())
            except Exception as error:
                outcome = (failed or self.failed.emit, self._explain(error))
            self._delivered.emit((*outcome, owner))

        self.pending += 1
        self._lanes[lane].submit(attempt)

    def close(self) -> None:
        """Waits for what was started, so that no asked-for write is dropped."""
        self.closed = True
        for executor in self._lanes.values():
            executor.shutdown()

    def _deliver(self, delivery: tuple[Callable[[Any], object] | None, Any, QObject | None]) -> None:
        callback, value, owner = delivery
        self.pending -= 1
        if callback and not self.closed and (owner is None or shiboken6.isValid(owner)):
            callback(value)

    def _explain(self, error: Exception) -> str:
        if isinstance(error, PoolError):
            return explain(str(error))
        if isinstance(error, OSError):
            sentence = self.tr("Could not use {path} ({cause}); check it and try again.")
            return sentence.format(path=error.filename or self.tr("a file"), cause=error.strerror or error)
        _log.error("Background work failed", exc_info=error)
        return self.tr(
            "Something unexpected went wrong ({cause}); try again, and report it if it stays."
        ).format(cause=repr(error))
