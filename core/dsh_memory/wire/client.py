"""A client of the engine: it asks over the socket, and proposes through the inbox."""

import time
from collections.abc import Callable
from typing import Any, Self

from dsh_memory.base import jsontext
from dsh_memory.base.channel import Channel, LineReader, connect
from dsh_memory.base.errors import PoolError, UnavailableError, error_from_code
from dsh_memory.base.paths import Paths
from dsh_memory.wire.writer import announced_writer, is_listening, start_engine, start_failure
lazy from dsh_memory.wire.inbox import post  # A client that only reads need not load the cipher.

CALL_TIMEOUT_S = 60.0
# A restore or an erase rewrites every file of a large pool.
RECEIPT_TIMEOUT_S = 300.0
TOOL_TIMEOUT_S = 15.0
_RETRY_S = 0.01


class Client:
    """Keeps one connection, and makes it again when the writer changes. For one thread."""

    def __init__(self, paths: Paths, loads: Callable[[bytes], Any] = jsontext.loads) -> None:
        self.paths = paths
        self._loads = loads
        self._link: tuple[Channel, LineReader] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._link:
            self._link[0].close()
            self._link = None

    def call(
        self,
        method: str,
        params: dict[str, Any] | None = None,
        timeout_s: float = CALL_TIMEOUT_S,
        start: bool = True,
        meanwhile: Callable[[], object] | None = None,
    ) -> Any:
        """Every method only reads, so a request that a dying writer dropped is simply sent again.

        `meanwhile` runs while the engine works on the answer.
        """
        request = jsontext.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}})
        deadline = time.monotonic() + timeout_s
        while (left_s := deadline - time.monotonic()) > 0:
            was_connected = self._link is not None
            try:
                reader = self._send(request + b"\n", left_s, start)
                if meanwhile:
                    meanwhile()
                return self._result(reader.read())
            except TimeoutError:
                self.close()
            except OSError:
                self.close()
                if not was_connected:
                    self._await_engine(start)
        raise UnavailableError(f"The engine did not answer within {timeout_s:g} s; run `dsh-memory doctor`.")

    def post(self, command: dict[str, Any], *, durable: bool = True) -> str:
        """Queue a command, and see that an engine will apply it. Does not wait."""
        command_id = self._post(command, durable)
        # Probing comes second: a writer that is just leaving looks into the inbox once more.
        if not is_listening(self.paths):
            self._start()
        return command_id

    def submit(self, command: dict[str, Any]) -> dict[str, Any]:
        """Returns the receipt once the change is durable."""
        receipt: dict[str, Any] = self.call("receipt", {"id": self._post(command)}, RECEIPT_TIMEOUT_S)
        return receipt

    def run_tool(self, name: str, arguments: dict[str, Any], caller: dict[str, str]) -> tuple[str, bool]:
        """What to show the model, and whether it is an error."""
        try:
            answer = self.call("tool", {"name": name, "arguments": arguments, **caller}, TOOL_TIMEOUT_S)
            if "command" in answer:
                answer = self.call(
                    "tool_result", {"id": self._post(answer["command"]), **caller}, TOOL_TIMEOUT_S
                )
        except PoolError as error:
            return str(error), True
        return answer["text"], answer["isError"]

    def _post(self, command: dict[str, Any], durable: bool = True) -> str:
        return post(Paths(self.paths.home), command, durable=durable)  # The pool may have been moved since.

    def _send(self, request: bytes, timeout_s: float, start: bool) -> LineReader:
        if self._link is None:
            channel: Channel = connect(self.paths.socket, timeout_s)
            self._link = channel, LineReader(channel)
            if start and (writer := announced_writer(self.paths)) and writer.outdated and not writer.window:
                self._start()
        channel, reader = self._link
        channel.settimeout(timeout_s)
        channel.sendall(request)
        return reader

    def _result(self, line: bytes | None) -> Any:
        if line is None:
            raise ConnectionResetError
        response = self._loads(line)
        if error := response.get("error"):
            raise error_from_code(error.get("data", {}).get("code", ""), error["message"])
        return response["result"]

    def _await_engine(self, start: bool) -> None:
        if not start:
            raise UnavailableError("No engine is running; open the window or run `dsh-memory serve`.")
        self._start()
        if failure := start_failure(self.paths):
            raise UnavailableError(failure)
        time.sleep(_RETRY_S)

    def _start(self) -> None:
        try:
            start_engine(self.paths)
        except OSError as error:
            raise UnavailableError(
                f"The engine could not be started ({error}); run `dsh-memory doctor`."
            ) from error
