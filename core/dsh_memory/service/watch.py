"""Hearing of files that are renamed into place in a folder."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

lazy from watchdog.events import FileMovedEvent, FileSystemEvent, FileSystemEventHandler
lazy from watchdog.observers import Observer

from dsh_memory.base.inotify import hearing_renames


@contextmanager
def watching(folder: Path, arrived: Callable[[], None]) -> Iterator[None]:
    # On Linux watchdog passes each event through four threads, which is an eighth of the cost of a save.
    watch = hearing_renames if sys.platform == "linux" else through_watchdog
    with ExitStack() as stack:
        with suppress(OSError):  # The system is out of watches. The caller's regular rescan has to do.
            stack.enter_context(watch(folder, arrived))
        yield


@contextmanager
def through_watchdog(folder: Path, arrived: Callable[[], None]) -> Iterator[None]:
    class Handler(FileSystemEventHandler):
        def on_moved(self, event: FileSystemEvent) -> None:
            arrived()

    observer = Observer()
    observer.schedule(Handler(), str(folder), event_filter=[FileMovedEvent])
    observer.start()
    try:
        yield
    finally:
        observer.stop()
        observer.join()
