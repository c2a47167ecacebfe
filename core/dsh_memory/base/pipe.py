"""Windows named pipes with a socket's methods. asyncio's and multiprocessing's let everyone read."""

import sys

assert sys.platform == "win32"

import _winapi  # noqa: E402
import time  # noqa: E402

from dsh_memory.base.pipe_owner import only_this_user, require_own_pipe  # noqa: E402

_BUFFER_BYTES = 256 * 1024
_PIPE_REJECT_REMOTE_CLIENTS = 0x8
# SECURITY_SQOS_PRESENT at the anonymous level: the other end cannot act in our name.
_NO_IMPERSONATION = 0x100000
_BUSY_S = 1.0
_BUSY_PAUSE_S = 0.001


class PipeChannel:
    def __init__(self, handle: int) -> None:
        self._handle = handle
        self._timeout_ms = _winapi.INFINITE
        self._reading: _winapi.Overlapped | None = None
        self._shut = False

    def settimeout(self, timeout_s: float | None, /) -> None:
        self._timeout_ms = _winapi.INFINITE if timeout_s is None else max(1, round(timeout_s * 1000))

    def recv(self, size: int, /) -> bytes:
        try:
            self._reading = reading = _winapi.ReadFile(self._handle, size, overlapped=True)[0]
            if self._shut:
                reading.cancel()
            self._await(reading)
        except BrokenPipeError:
            return b""
        return reading.getbuffer() or b""

    def sendall(self, data: bytes, /) -> None:
        self._await(_winapi.WriteFile(self._handle, data, overlapped=True)[0])

    def shutdown(self, how: int, /) -> None:
        """Ends the reading. Any thread may call it."""
        self._shut = True
        if self._reading:
            self._reading.cancel()

    def close(self) -> None:
        _winapi.CloseHandle(self._handle)

    def _await(self, operation: _winapi.Overlapped) -> None:
        try:
            # Unlike the wait for a single object, this one can be ended by Ctrl-C.
            if _winapi.WaitForMultipleObjects([operation.event], False, self._timeout_ms):
                raise TimeoutError
        finally:
            operation.cancel()
            operation.GetOverlappedResult(True)


def connect(address: str, timeout_s: float) -> PipeChannel:
    channel = PipeChannel(_own(_open(address, time.monotonic() + min(timeout_s, _BUSY_S))))
    channel.settimeout(timeout_s)
    return channel


def _open(address: str, deadline: float) -> int:
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    flags = _winapi.FILE_FLAG_OVERLAPPED | _NO_IMPERSONATION
    while time.monotonic() <= deadline:
        try:
            return _winapi.CreateFile(address, access, 0, _winapi.NULL, _winapi.OPEN_EXISTING, flags, 0)
        except OSError as error:
            if error.winerror != _winapi.ERROR_PIPE_BUSY:
                raise
        time.sleep(_BUSY_PAUSE_S)  # A pipe has no queue, and another client has just taken its turn.
    # Not a timeout: the name can outlive its engine, and then the caller must start another.
    raise ConnectionRefusedError


def _own(handle: int) -> int:
    try:
        require_own_pipe(handle)
    except OSError:
        _winapi.CloseHandle(handle)
        raise
    return handle


class Listener:
    """Only the holder of the pool's lock may make one.

    It does not insist on being the pipe's first instance: a client of the last writer keeps the name alive.
    """

    def __init__(self, address: str) -> None:
        self._address = address
        self._waiting = _own(self._new_instance())

    def _new_instance(self) -> int:
        return _winapi.CreateNamedPipe(
            self._address,
            _winapi.PIPE_ACCESS_DUPLEX | _winapi.FILE_FLAG_OVERLAPPED,
            _PIPE_REJECT_REMOTE_CLIENTS,
            _winapi.PIPE_UNLIMITED_INSTANCES,
            _BUFFER_BYTES,
            _BUFFER_BYTES,
            _winapi.NMPWAIT_WAIT_FOREVER,
            only_this_user(),
        )

    def accept(self) -> PipeChannel:
        try:
            _winapi.ConnectNamedPipe(self._waiting, overlapped=True).GetOverlappedResult(True)
        except OSError as error:
            # The client has been and gone; its channel reads as closed.
            if error.winerror != _winapi.ERROR_NO_DATA:
                raise
        # The next instance comes first, so that the name never vanishes between clients.
        connected, self._waiting = self._waiting, self._new_instance()
        return PipeChannel(connected)

    def close(self) -> None:
        _winapi.CloseHandle(self._waiting)
