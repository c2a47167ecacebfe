"""Linux's own report of files that are renamed into a folder."""

import ctypes
import os
import selectors
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

_IN_MOVED_TO = 0x80
_READ_BYTES = 16 * 1024


@contextmanager
def hearing_renames(folder: Path, arrived: Callable[[], None]) -> Iterator[None]:
    """Calls `arrived` on a thread of its own. Raises OSError when the system refuses a watch."""
    libc = ctypes.CDLL(None, use_errno=True)
    with ExitStack() as undo:
        undo.callback(os.close, events := _checked(libc.inotify_init()))
        os.set_inheritable(events, False)
        _checked(libc.inotify_add_watch(events, os.fsencode(folder), _IN_MOVED_TO))
        stopped, stop = os.pipe()
        undo.callback(os.close, stopped)
        undo.callback(os.close, stop)
        selector = undo.enter_context(selectors.DefaultSelector())
        for descriptor in (events, stopped):
            selector.register(descriptor, selectors.EVENT_READ)

        def listen() -> None:
            while stopped not in [ready.fd for ready, _ in selector.select()]:
                os.read(events, _READ_BYTES)
                arrived()

        thread = threading.Thread(target=listen, name="inotify", daemon=True)
        thread.start()
        undo.callback(thread.join)
        undo.callback(os.write, stop, b"\0")
        yield


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(number := ctypes.get_errno(), os.strerror(number))
    return result
