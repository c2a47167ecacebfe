"""Moving the pool to another folder."""

import shutil
import time
from pathlib import Path

from dsh_memory.base.errors import InvalidInputError, UnavailableError
from dsh_memory.base.files import TEMP_SUFFIX, make_private_folder, remove_file, replace_file
from dsh_memory.base.paths import Paths
from dsh_memory.store.lock import PoolLock
from dsh_memory.wire.writer import ask_to_step_down, running_writer

_HANDOVER_S = 30.0
_POLL_S = 0.05


def move_pool(paths: Paths, target: Path) -> None:
    """Copy, point every client at the copy, and only then remove the original."""
    if target.is_relative_to(paths.pool.resolve()) or (target.exists() and any(target.iterdir())):
        raise InvalidInputError(f"{target} is not empty, or lies inside the pool; choose a new folder.")
    lock = PoolLock(paths)
    _take_over(paths, lock)
    try:
        _copy(paths, paths.pool, target)
        target.chmod(0o700)
        replace_file(paths.pointer, str(target).encode())
        _copy(paths, paths.inbox, target / paths.inbox.name)  # What was posted meanwhile.
        for path in set(paths.pool.iterdir()) - {paths.lock}:
            (shutil.rmtree if path.is_dir() else remove_file)(path)
    finally:
        lock.release()
    # On Windows an engine that is just starting may have the empty lock file open.
    shutil.rmtree(paths.pool, ignore_errors=True)
    remove_file(paths.start_marker)


def _take_over(paths: Paths, lock: PoolLock) -> None:
    deadline, asked = time.monotonic() + _HANDOVER_S, None
    while not lock.acquire():
        writer = running_writer(paths)
        if (writer and writer.window) or time.monotonic() > deadline:
            raise UnavailableError("The pool is in use; close the dsh-memory window and try again.")
        if writer and writer != asked:
            ask_to_step_down(paths, asked := writer)
        time.sleep(_POLL_S)


def _copy(paths: Paths, folder: Path, target: Path) -> None:
    make_private_folder(target)
    for path in folder.glob("*"):
        if path.is_dir():
            _copy(paths, path, target / path.name)
        elif path != paths.lock and not path.name.endswith(TEMP_SUFFIX):
            replace_file(target / path.name, path.read_bytes())
