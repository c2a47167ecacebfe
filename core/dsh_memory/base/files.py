"""Writes that survive a crash."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

TEMP_SUFFIX = ".tmp"
_BINARY = getattr(os, "O_BINARY", 0)
_IN_USE_TRIES = 200 if sys.platform == "win32" else 0
_IN_USE_PAUSE_S = 0.01


def make_private_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        sync_folder(folder.parent)


def signature(path: Path) -> tuple[int, ...]:
    """Differs whenever the file has changed. Empty when it is not there."""
    try:
        stat = os.stat(path)
    except OSError:
        return ()
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def sync_file(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # Plain fsync leaves the data in the drive's cache on macOS, but is all that a network share has.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    if sys.platform == "win32":
        return  # A folder cannot be opened there; NTFS journals its renames.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Shared folders often cannot sync one.
            raise
    finally:
        os.close(descriptor)


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def open_private(path: Path, flags: int, mode: int = 0o600) -> int:
    return os.open(path, flags | os.O_CREAT | _BINARY, mode)


def _write_beside(path: Path, content: bytes | Iterable[bytes], mode: int, durable: bool) -> Path:
    """Write a temporary file next to `path`. A failure leaves nothing behind."""
    temporary = path.with_name(f".{path.name[:32]}.{os.urandom(8).hex()}{TEMP_SUFFIX}")
    descriptor = open_private(temporary, os.O_WRONLY | os.O_EXCL, mode)
    try:
        try:
            for chunk in [content] if isinstance(content, bytes) else content:
                write_all(descriptor, chunk)
            if durable:
                sync_file(descriptor)
        finally:
            os.close(descriptor)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    return temporary


def replace_file(
    path: Path, content: bytes | Iterable[bytes], *, mode: int = 0o600, durable: bool = True
) -> None:
    """`path` holds all of the old content or all of the new: after a power cut too, if `durable`."""
    temporary = _write_beside(path, content, mode, durable)
    try:
        _once_closed(lambda: os.replace(temporary, path))
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    if durable:
        sync_folder(path.parent)


def create_file(path: Path, content: bytes) -> None:
    """Of several processes that try at once, the first one's content stays."""
    temporary = _write_beside(path, content, 0o600, durable=True)
    put_in_place = os.rename if sys.platform == "win32" else os.link  # Neither replaces a file.
    try:
        with suppress(FileExistsError):
            _once_closed(lambda: put_in_place(temporary, path))
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(path.parent)


def remove_file(path: Path) -> None:
    """For a file that another process may be reading. It need not exist."""
    _once_closed(lambda: path.unlink(missing_ok=True))


def _once_closed(change: Callable[[], None]) -> None:
    # Windows refuses to rename or remove a file while a reader or a virus scanner has it open.
    for _ in range(_IN_USE_TRIES):
        try:
            return change()
        except PermissionError:
            time.sleep(_IN_USE_PAUSE_S)
    return change()
