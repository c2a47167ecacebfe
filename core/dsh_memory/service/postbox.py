"""Draining the inbox, and telling a waiting client how its command ended."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Union

import msgspec
from msgspec.structs import replace

from dsh_memory.base import jsontext
from dsh_memory.base.clock import stamp
from dsh_memory.base.errors import (
    DamagedError,
    InvalidInputError,
    KeyProblemError,
    NewerFormatError,
    PoolError,
    UnavailableError,
    WriteFailedError,
)
from dsh_memory.base.files import make_private_folder, remove_file
from dsh_memory.engine.engine import Engine
from dsh_memory.model.commands import Admit, Capture, Command, Problem, Receipt, Restore, StepDown
from dsh_memory.store.aside import keep_rejected
from dsh_memory.text.mask import mask
from dsh_memory.wire.envelope import Key
from dsh_memory.wire.inbox import INBOX_CONTEXT, pending, require_inbox_size
lazy from dsh_memory.service.watch import watching  # Loading it would delay the first answer.

_ANY_COMMAND: Any = Union[tuple(Command.__subclasses__())]  # noqa: UP007 (built at run time)
# Also the pause before a command that the disk refused is tried again.
_RESCAN_S = 2.0
_KEPT_OUTCOMES = 200
# The first commands load their word lists, so reads wait longer for them, within recall's deadline.
_COLD_S = 5.0
_COLD_SETTLE_S = 0.15


class _Letter(msgspec.Struct):
    id: str
    at: str
    command: _ANY_COMMAND


class Postbox:
    """One thread applies the commands in order. A file goes only after its receipt is durable."""

    def __init__(self, engine: Engine, step_down: Callable[[int], None]) -> None:
        self._engine = engine
        self._paths = engine.paths
        self._step_down = step_down
        self._wake = threading.Event()
        self._progress = threading.Condition()
        self._passes = 0
        self._warm_from = time.monotonic() + _COLD_S
        self._busy_since: float | None = None
        self._taking: str | None = None  # the command that the running pass has come to
        # Why commands stay queued: as the running pass finds it, and as the last whole pass did.
        self._held_up_by: PoolError | None = None
        self._stuck_on: PoolError | None = None
        self._outcomes: dict[str, Receipt | PoolError] = {}  # of the last commands
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="inbox", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Drains once more."""
        self._stopping = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join()

    @property
    def has_work(self) -> bool:
        return not self._stuck_on and not self._engine.problem and bool(pending(self._paths))

    def settle(self, timeout_s: float) -> None:
        """Let what was posted a moment ago land, so that a read sees it. Bulk work is not waited for."""
        if time.monotonic() < self._warm_from:
            timeout_s = max(timeout_s, _COLD_SETTLE_S)
        busy_since = self._busy_since
        if (busy_since is None or time.monotonic() - busy_since < timeout_s) and self.has_work:
            with self._progress:
                wanted = self._ask_for_pass()
                self._progress.wait_for(lambda: self._passes >= wanted, timeout_s)

    def outcome(self, command_id: str, timeout_s: float) -> Receipt:
        """Wait for a posted command. Raises its error, or says why it is still queued."""
        with self._progress:
            if command_id not in self._outcomes:
                wanted = self._passes + 1 if command_id == self._taking else self._ask_for_pass()
                self._progress.wait_for(
                    lambda: command_id in self._outcomes or self._passes >= wanted, timeout_s
                )
            outcome = self._outcomes.get(command_id)
        if isinstance(outcome, PoolError):
            raise outcome.with_traceback(None)
        if outcome:
            return outcome
        if any(command_id in name for name in pending(self._paths)):
            cause = self._stuck_on or UnavailableError("The engine is busy.")
            raise type(cause)(f"{str(cause).rstrip('.')} (the change is not saved yet, and stays queued).")
        with self._engine.read() as view:
            if receipt := view.pool.receipts.get(command_id):
                return receipt
        raise UnavailableError("The engine has no receipt for that command; look whether it took effect.")

    def _ask_for_pass(self) -> int:
        """The count at which a pass that began after this call has ended."""
        self._wake.set()
        return self._passes + (1 if self._busy_since is None else 2)

    def _run(self) -> None:
        self._drain()
        with suppress(OSError):  # The rescan finds the folder when a client has made it.
            make_private_folder(self._paths.inbox)
        with watching(self._paths.inbox, self._wake.set):
            while not self._stopping:
                self._drain()
                if not self._stopping:  # The pass may have cleared the call to stop.
                    self._wake.wait(_RESCAN_S)
        self._drain()

    def _drain(self) -> None:
        with self._progress:
            self._wake.clear()
            self._busy_since = time.monotonic()
        self._held_up_by = self._engine.problem
        try:
            for name in pending(self._paths):
                if key := self._engine.key:
                    self._take(self._paths.inbox / name, key)
        except OSError as error:
            self._held_up_by = WriteFailedError.from_os_error(error, self._paths.pool)
        with self._progress:
            self._busy_since, self._stuck_on, self._taking = None, self._held_up_by, None
            self._passes += 1
            self._progress.notify_all()

    def _take(self, path: Path, key: Key) -> None:
        plain, command_id = b"", path.stem.partition("-")[2]
        self._taking = command_id
        letter: _Letter | None = None
        outcome: Receipt | PoolError | None = None
        try:
            plain = self._open(path, key)
            letter = _parse(plain)
            command_id = letter.id
            if isinstance(letter.command, StepDown):
                self._step_down(letter.command.pid)
            elif (outcome := self._apply(letter)) is None:
                return
        except FileNotFoundError:
            return  # The folder was reset under us.
        except NewerFormatError as error:
            self._held_up_by = error
            return
        except PoolError as error:
            if self._engine.problem and not plain:
                return  # With the right key it may open.
            self._reject(path, _without_drafts(letter) if letter else plain, key, outcome := error)
        remove_file(path)
        if outcome:
            self._tell(command_id, outcome)

    def _open(self, path: Path, key: Key) -> bytes:
        with path.open("rb", buffering=0) as file:
            require_inbox_size(os.fstat(file.fileno()).st_size)
            return key.open(file.readall(), INBOX_CONTEXT)

    def _apply(self, letter: _Letter) -> Receipt | PoolError | None:
        """None when the command has to stay queued."""
        is_rescue = isinstance(letter.command, Restore) and self._engine.problem
        if self._held_up_by and not is_rescue:
            return None
        try:
            receipt = self._engine.submit(letter.command, letter.id, letter.at)
        except (WriteFailedError, UnavailableError) as error:
            self._held_up_by = error
            return None
        except PoolError as error:
            return None if self._engine.problem and not is_rescue else error
        except Exception as error:
            # A bug in one command must not stop all that follow it.
            raise InvalidInputError(
                f"A command failed inside the engine ({type(error).__name__})."
            ) from error
        if is_rescue:
            self._wake.set()  # Earlier commands were waiting for this.
        return receipt

    def _reject(self, path: Path, plain: bytes, key: Key, error: PoolError) -> None:
        masked = key.seal(mask(plain.decode(errors="replace")).encode()) if plain else path.read_bytes()
        keep_rejected(self._paths, path.name, masked)
        cause = "It could not be opened." if isinstance(error, DamagedError | KeyProblemError) else error
        with suppress(PoolError):  # The pool cannot take the report either.
            self._engine.submit(
                Problem("inbox", f"A command was set aside in {self._paths.damaged}. {cause}")
            )

    def _tell(self, command_id: str, outcome: Receipt | PoolError) -> None:
        with self._progress:
            self._outcomes[command_id] = outcome
            if len(self._outcomes) > _KEPT_OUTCOMES:
                del self._outcomes[next(iter(self._outcomes))]
            self._progress.notify_all()


def _without_drafts(letter: _Letter) -> bytes:
    """What was derived ahead from unmasked text may hold a piece of a secret, which masking cannot know."""
    command = letter.command
    if isinstance(command, Admit):
        command = replace(command, descriptions=())
    elif isinstance(command, Capture):
        command = replace(command, turns=tuple(replace(turn, episode=None) for turn in command.turns))
    return msgspec.json.encode(replace(letter, command=command))


def _parse(plain: bytes) -> _Letter:
    try:
        letter = msgspec.json.decode(jsontext.well_formed(plain), type=_Letter)
        letter.at = stamp(datetime.fromisoformat(letter.at))
    except (msgspec.DecodeError, ValueError, OverflowError, RecursionError) as error:
        raise InvalidInputError(
            f"The command is malformed ({error}); upgrade the client that sent it."
        ) from error
    return letter
