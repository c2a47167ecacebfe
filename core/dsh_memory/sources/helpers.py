"""Processes that summarise and describe the next batches while the engine stores this one.

The engine stores the same with or without them, so one that fails only makes the work slower.
"""

import subprocess
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, islice

import msgspec

from dsh_memory.base.process import NO_WINDOW, own_command
from dsh_memory.model.commands import Admit, Capture

Batch = Admit | Capture


def prepared_ahead(batches: Iterable[Batch], is_wanted: Callable[[Batch], bool]) -> Generator[Batch]:
    """The same batches, in order. Close it to end the processes."""
    batches = iter(batches)
    # A small job starts no process, and a large one keeps the engine busy while they start.
    yield from islice(batches, 1)
    with closing(_Helper()) as first, closing(_Helper()) as second:  # Two keep up with the engine.
        waiting: deque[Future[Batch]] = deque()
        for batch, helper in zip(batches, cycle((first, second))):
            waiting.append(helper.submit(batch, is_wanted))
            if len(waiting) > 2:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


class _Helper:
    """`dsh-memory prepare`, started when it is first needed. It answers each line with a line."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "helper")
        self._process: subprocess.Popen[bytes] | None = None

    def submit(self, batch: Batch, is_wanted: Callable[[Batch], bool]) -> Future[Batch]:
        return self._thread.submit(lambda: self._prepared(batch) if is_wanted(batch) else batch)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        if self._process:
            self._process.kill()
            self._process.communicate()

    def _prepared(self, batch: Batch) -> Batch:
        try:
            process = self._process = self._process or _start()
            assert process.stdin and process.stdout
            process.stdin.write(msgspec.json.encode(batch) + b"\n")
            process.stdin.flush()
            return msgspec.json.decode(process.stdout.readline(), type=type(batch))
        except OSError, msgspec.DecodeError:
            return batch


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [*own_command(), "prepare"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=NO_WINDOW,
    )
