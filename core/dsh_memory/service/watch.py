"""Hearing of files that are renamed into place in a folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from watchdog.events import FileMovedEvent, FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer


class _Handler(FileSystemEventHandler):
    def __init__(self, arrived: Callable[[], None]) -> None:
        self._arrived = arrived

    def on_moved(self, event: FileSystemEvent) -> None:
        self._arrived()


@contextmanager
def watching(folder: Path, arrived: Callable[[], None]) -> Iterator[None]:
    observer = Observer()
    try:
        observer.schedule(_Handler(arrived), str(folder), event_filter=[FileMovedEvent])
        observer.start()
    except OSError:
        # The system is out of watches. The caller's regular rescan has to do.
        yield
        return
    try:
        yield
    finally:
        observer.stop()
        observer.join()
