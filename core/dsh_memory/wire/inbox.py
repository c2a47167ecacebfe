"""Proposing a command: one sealed file, which waits until a writer applies it."""

import os
import time
from typing import Any

from dsh_memory.base import jsontext
from dsh_memory.base.clock import stamp, utc_now
from dsh_memory.base.errors import InvalidInputError, WriteFailedError
from dsh_memory.base.files import make_private_folder, replace_file
from dsh_memory.base.limits import MAX_INBOX_FILE_BYTES, MIB
from dsh_memory.base.paths import Paths
from dsh_memory.wire.envelope import load_key

INBOX_CONTEXT = ":inbox"


def new_command_id() -> str:
    return os.urandom(16).hex()


def post(paths: Paths, command: dict[str, Any], command_id: str = "", *, durable: bool = True) -> str:
    """Returns once the command is queued. A retry passes the same id, and is applied once."""
    command_id = command_id or new_command_id()
    letter = jsontext.dumps({"id": command_id, "at": stamp(utc_now()), "command": command})
    try:
        sealed = load_key(paths, create=True).seal(letter, INBOX_CONTEXT)
        require_inbox_size(len(sealed))
        make_private_folder(paths.inbox)
        replace_file(paths.inbox / f"{_next_position(paths):020d}-{command_id}.json", sealed, durable=durable)
    except OSError as error:
        raise WriteFailedError.from_os_error(error, paths.pool) from error
    return command_id


def require_inbox_size(size_bytes: int) -> None:
    if size_bytes > MAX_INBOX_FILE_BYTES:
        raise InvalidInputError(f"A command may take {MAX_INBOX_FILE_BYTES // MIB} MiB at most; send less.")


def pending(paths: Paths) -> list[str]:
    """File names, in the order in which the commands were made."""
    try:
        return sorted(name for name in os.listdir(paths.inbox) if name.endswith(".json"))
    except FileNotFoundError:
        return []


def _next_position(paths: Paths) -> int:
    # The clock alone would misorder commands after it is set back, or when it ticks coarsely.
    taken = (int(name[:20]) for name in pending(paths) if name[:20].isdecimal())
    return max(time.time_ns(), max(taken, default=0) + 1)
