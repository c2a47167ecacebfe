"""Tells which files of a folder changed, however an editor saves them."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

lazy from watchdog import events
lazy from watchdog.events import FileSystemEvent
lazy from watchdog.observers import Observer
lazy from watchdog.observers.api import BaseObserver

# A save is often several steps: truncate and write, or rename away and create.
_SETTLE_S = 0.05
# Only where the system refuses a watch, as Linux does past its inotify limits.
_POLL_S = 3.0
# With no folder there is nothing to find yet, so the engine's first answer goes before setting up the watch.
_HEAD_START_S = 0.25


class FolderWatch:
    """Calls `changed` on its own thread: with the paths, or with None first and after a folder's change.

    The folder itself may be missing, and may be created, deleted or replaced at any time.
    """

    def __init__(self, folder: Path, changed: Callable[[set[Path] | None], None]) -> None:
        self.scanned = threading.Event()
        self._folder = folder
        self._changed = changed
        self._stopping = threading.Event()
        self._woken = threading.Event()
        self._lock = threading.Lock()
        self._paths: set[Path] = set()
        self._rescan = True
        self._observer: BaseObserver | None = None
        self._thread = threading.Thread(target=self._run, name="notes", daemon=True)

    @property
    def stopping(self) -> bool:
        return self._stopping.is_set()

    def start(self) -> None:
        self._thread.start()
        if not self._folder.is_dir():
            self.scanned.set()

    def stop(self) -> None:
        self._stopping.set()
        self._woken.set()
        if self._thread.is_alive():
            self._thread.join()

    def dispatch(self, event: FileSystemEvent) -> None:
        """Called by watchdog."""
        paths = [Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path) if path]
        if inside := [path for path in paths if path.is_relative_to(self._folder)]:
            with self._lock:
                self._paths.update(inside)
                # Windows cannot tell whether what was deleted was a folder.
                self._rescan |= event.is_directory or any(not path.suffix for path in inside)
            self._woken.set()

    def _run(self) -> None:
        if not self._folder.is_dir():
            self._stopping.wait(_HEAD_START_S)
        try:
            while not self.stopping:
                self._woken.clear()
                with self._lock:
                    paths, self._paths = self._paths, set()
                    rescan, self._rescan = self._rescan or self._observer is None, False
                if rescan:
                    self._observe()
                    self._changed(None)
                self._changed(paths)
                self.scanned.set()
                if not self.stopping:
                    self._woken.wait(None if self._observer else _POLL_S)
                    self._stopping.wait(_SETTLE_S)
        finally:
            self._stop_observing()

    def _observe(self) -> None:
        """Watch afresh: a watch neither survives its folder being replaced nor follows one moved in."""
        folders = [events.DirCreatedEvent, events.DirDeletedEvent, events.DirMovedEvent]
        files = [
            events.FileCreatedEvent,
            events.FileDeletedEvent,
            events.FileMovedEvent,
            events.FileModifiedEvent,
        ]
        self._stop_observing()
        self._observer = Observer()
        self._observer.start()
        try:
            self._observer.schedule(self, str(self._folder.parent), event_filter=folders)  # type: ignore[arg-type]
            if self._folder.is_dir():
                self._observer.schedule(self, str(self._folder), recursive=True, event_filter=folders + files)  # type: ignore[arg-type]
        except OSError:
            self._stop_observing()

    def _stop_observing(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer.join()
            self._observer = None
