"""Where everything lives under one dsh home."""

import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

lazy from dsh_memory.base.digests import sha256  # Slow to load, and most homes need no digest.

# sun_path holds 104 bytes on macOS and 108 on Linux.
_MAX_SOCKET_PATH_BYTES = 100
_MAC_PATH_BYTES = 1024


class Paths:
    """Resolves locations once; make a new one after the pool has been moved."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = Path(os.path.abspath(home or Path(os.environ.get("DSH_HOME") or "~/.dsh").expanduser()))
        self.notes = self.home / "dsh-memory"
        storages = self.home / "storages"
        # Holds the absolute path of a pool that was moved.
        self.pointer = storages / "dsh-memory-pool.location"
        self.default_pool = storages / "dsh-memory-pool"
        # State of running processes. It stays put when the pool moves.
        self.run = storages / "dsh-memory-run"
        moved = self.pointer.exists()
        self.pool = Path(self.pointer.read_text("utf-8-sig").strip()) if moved else self.default_pool
        self.key = self.pool / "key.bin"
        self.snapshot = self.pool / "memories.json"
        self.journal = self.pool / "memories.json.journal.jsonl"
        self.lock = self.pool / "memories.json.lock"
        self.config = self.pool / "config.json"
        self.last_good_config = self.pool / "config.last-good.json"
        self.pauses = self.pool / "pauses.txt"
        self.archive_key = self.pool / "archive.key"
        self.inbox = self.pool / "inbox"
        self.backups = self.pool / "backups"
        # Sealed and disposable. An erase empties it.
        self.cache = self.pool / "cache"
        self.index = self.cache / "index.bin"
        self.damaged = self.pool / "damaged"
        self.writer = self.run / "writer.json"
        self.start_marker = self.run / "starting"

    @property
    def socket(self) -> str:
        if sys.platform == "win32":
            return rf"\\.\pipe\dsh-memory-{self._digest()}"
        path = str(self.run / "engine.sock")
        if len(os.fsencode(os.path.realpath(path))) <= _MAX_SOCKET_PATH_BYTES:
            return path
        # Not TMPDIR: agents start their hooks and servers with differing environments.
        return f"/tmp/dsh-memory-{os.getuid()}/{self._digest()}.sock"

    def _digest(self) -> str:
        return sha256(os.fsencode(canonical(str(self.home))))[:20]


def canonical(folder: str) -> str:
    """One spelling for a folder, for comparing."""
    folder = os.path.expanduser(folder)
    if not os.path.isabs(folder) or "\0" in folder:
        return folder  # An imported path of another operating system names nothing here.
    if sys.platform == "win32":
        # Programs written in Rust report the long form of a path, and realpath would keep it.
        folder = folder.replace("\\\\?\\UNC\\", "\\\\").removeprefix("\\\\?\\")
    elif sys.platform == "darwin":
        import fcntl

        # The disk ignores case and how accents are composed, so it is asked for its own spelling.
        with suppress(OSError), ExitStack() as opened:  # A folder that is gone keeps the given one.
            opened.callback(os.close, descriptor := os.open(folder, os.O_RDONLY | os.O_DIRECTORY))
            spelled = fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(_MAC_PATH_BYTES))
            return os.fsdecode(spelled.partition(b"\0")[0])
    return os.path.normcase(os.path.realpath(folder))


def is_within(folder: str, parent: str) -> bool:
    """Both must be canonical."""
    return folder == parent or folder.startswith(parent.rstrip(os.sep) + os.sep)
