"""An owner-only byte stream between local processes: a Unix socket, or a named pipe on Windows."""

import os
import sys
from pathlib import Path
from typing import Protocol

from dsh_memory.base.errors import InvalidInputError

_READ_BYTES = 256 * 1024


class Channel(Protocol):
    def settimeout(self, timeout_s: float | None, /) -> None: ...
    def recv(self, size: int, /) -> bytes: ...
    def sendall(self, data: bytes, /) -> None: ...
    def shutdown(self, how: int, /) -> None: ...
    def close(self) -> None: ...


class LineReader:
    def __init__(self, channel: Channel, limit_bytes: int = sys.maxsize) -> None:
        self._channel = channel
        self._limit_bytes = limit_bytes
        self._buffer = bytearray()

    def read(self) -> bytes | None:
        """The next whole line, or None once the other side has closed."""
        searched = 0
        while (end := self._buffer.find(b"\n", searched)) < 0 and len(self._buffer) <= self._limit_bytes:
            searched = len(self._buffer)
            chunk = self._channel.recv(_READ_BYTES)
            if not chunk:
                return None
            self._buffer += chunk
        if not 0 <= end <= self._limit_bytes:
            raise InvalidInputError(f"A request may hold {self._limit_bytes:,} bytes at most; send less.")
        line = bytes(self._buffer[:end])
        del self._buffer[: end + 1]
        return line


if sys.platform == "win32":
    from dsh_memory.base.pipe import Listener as Listener
    from dsh_memory.base.pipe import connect as connect
else:
    import _socket  # `socket` wraps it in enums, which take a client longer to build than a recall takes.

    def _require_own_folder(address: str) -> None:
        # The short path is under /tmp, where another user could have made the folder first.
        if os.lstat(os.path.dirname(address)).st_uid != os.getuid():
            raise PermissionError(f"{os.path.dirname(address)} belongs to another user")

    def connect(address: str, timeout_s: float) -> Channel:
        _require_own_folder(address)
        channel = _socket.socket(_socket.AF_UNIX)
        try:
            channel.settimeout(timeout_s)
            channel.connect(address)
        except BaseException:
            channel.close()
            raise
        return channel

    class Listener:
        """Only the holder of the pool's lock may make one: it replaces a socket that was left behind."""

        def __init__(self, address: str) -> None:
            import socket

            self._path = Path(address)
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _require_own_folder(address)
            self._path.parent.chmod(0o700)
            self._path.unlink(missing_ok=True)
            self._socket = socket.socket(socket.AF_UNIX)
            self._socket.bind(address)
            self._path.chmod(0o600)
            self._socket.listen(socket.SOMAXCONN)

        def accept(self) -> Channel:
            return self._socket.accept()[0]

        def close(self) -> None:
            self._path.unlink(missing_ok=True)
            self._socket.close()
