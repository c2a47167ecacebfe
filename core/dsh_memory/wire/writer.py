"""Finding and starting the process that holds the pool."""

import time
from contextlib import suppress
from typing import NamedTuple

from dsh_memory import __version__
from dsh_memory.base import jsontext
from dsh_memory.base.channel import connect
from dsh_memory.base.errors import PoolError
from dsh_memory.base.files import make_private_folder
from dsh_memory.base.paths import Paths
from dsh_memory.base.process import own_command, start_detached
lazy from dsh_memory.wire.inbox import post  # A client that only reads need not load the cipher.

# A start that has not bound the socket yet is not repeated for this long.
_BACK_OFF_S = 4.0
_PROBE_S = 0.2


class Writer(NamedTuple):
    pid: int
    version: str
    window: bool

    @property
    def outdated(self) -> bool:
        return _numbers(self.version) < _numbers(__version__)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdecimal()]


def announced_writer(paths: Paths) -> Writer | None:
    """The last process that said it was the writer. It may have died since."""
    try:
        return Writer(**jsontext.loads(paths.writer.read_bytes()))
    except OSError, ValueError, TypeError:
        return None


def is_listening(paths: Paths) -> bool:
    try:
        connect(paths.socket, _PROBE_S).close()
    except OSError:
        return False
    return True


def running_writer(paths: Paths) -> Writer | None:
    """The writer whose socket is open now. Starts nothing."""
    return announced_writer(paths) if is_listening(paths) else None


def ask_to_step_down(paths: Paths, writer: Writer) -> None:
    with suppress(PoolError):  # With no key it cannot be asked, and whoever opens the pool says why.
        post(paths, {"op": "step-down", "pid": writer.pid})


def start_engine(paths: Paths) -> None:
    """Start `serve`, unless a start is under way or has just failed."""
    make_private_folder(paths.run)
    try:
        if abs(time.time() - paths.start_marker.stat().st_mtime) < _BACK_OFF_S:
            return
    except FileNotFoundError:
        pass
    paths.start_marker.write_bytes(b"")
    start_detached([*own_command(), "serve"], {"DSH_HOME": str(paths.home)})


def start_failure(paths: Paths) -> str:
    """Why the latest `serve` could not start, if it could not."""
    try:
        return paths.start_marker.read_text("utf-8")
    except OSError:
        return ""
