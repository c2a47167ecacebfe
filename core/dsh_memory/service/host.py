"""A process's life as the writer: getting the lock, serving, and handing over."""

import gc
import os
import threading
import time
from contextlib import suppress
from typing import Any

from dsh_memory import __version__
from dsh_memory.base import jsontext
from dsh_memory.base.errors import PoolError, UnavailableError
from dsh_memory.base.files import make_private_folder, remove_file
from dsh_memory.base.limits import IDLE_EXIT_S
from dsh_memory.base.paths import Paths
from dsh_memory.base.process import release_memory, switch_threads_quickly
from dsh_memory.engine.engine import Engine
from dsh_memory.model.turn import Caller
from dsh_memory.service.methods import Methods
from dsh_memory.service.postbox import Postbox
from dsh_memory.service.server import Method, Server
from dsh_memory.wire.inbox import pending
from dsh_memory.wire.writer import Writer, ask_to_step_down, running_writer, start_engine

_TICK_S = 1.0
_LOCK_POLL_S = 0.02
# How long a writer that is leaving may take before we stop waiting for its lock.
_HANDOVER_S = 10.0
_FIRST_DRAIN_S = 1.0


class Host:
    """The window's host stays until it is stopped. A headless one also leaves when idle, or when asked."""

    def __init__(self, paths: Paths, window: bool = False, *, idle_exit_s: float = IDLE_EXIT_S) -> None:
        self.engine = Engine(paths)
        # Set once requests are answered, or the pool is open read-only.
        self.ready = threading.Event()
        self.failure = ""
        self._paths = paths
        self._window = window
        self._idle_exit_s = idle_exit_s
        self._leave = threading.Event()
        self._serving = threading.Event()
        self._asked_to_leave = 0
        self._thread = threading.Thread(target=self._run_reporting, name="host", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._leave.set()
        if self._thread.is_alive():
            self._thread.join()

    def leave(self) -> None:
        """Makes `run` return. A signal handler may call it."""
        self._leave.set()

    def run(self) -> bool:
        """Serve until it is time to leave. False when another writer stayed."""
        switch_threads_quickly()
        postbox = Postbox(self.engine, self._step_down)
        try:
            if not self._get_lock():
                return False
            self._serve(postbox)
        finally:
            self.engine.close()
        # A client that posted just now saw our socket still open, and started nobody.
        if postbox.has_work and not self._window:
            start_engine(self._paths)
        return True

    def _run_reporting(self) -> None:
        try:
            self.run()
        except PoolError as error:
            self.failure = str(error)
            self.engine.open(writable=False)
        except Exception as error:
            # As when an upgrade replaces the files under a window, which would else wait for ever.
            self.failure = f"The engine failed ({error!r}); close the window and open it again."
            raise
        finally:
            self.ready.set()

    def _get_lock(self) -> bool:
        deadline = time.monotonic() + _HANDOVER_S
        while not self.engine.lock.acquire():
            if Paths(self._paths.home).pool != self._paths.pool:
                return False  # It is being moved.
            writer = running_writer(self._paths)
            yields = writer and not writer.window and (self._window or writer.outdated)
            if writer and yields and writer.pid != self._asked_to_leave:
                self._asked_to_leave = writer.pid
                ask_to_step_down(self._paths, writer)
            stays = (writer and not yields) or time.monotonic() > deadline
            if stays and not self._window:
                return False
            if stays:
                self._follow_other_writer()
            if self._leave.wait(_TICK_S if stays else _LOCK_POLL_S):
                return False
        return True

    def _follow_other_writer(self) -> None:
        if self.ready.is_set():
            self.engine.refresh()
        else:
            self.engine.open(writable=False)
            self.ready.set()

    def _serve(self, postbox: Postbox) -> None:
        server = self._bind(Methods(self.engine, postbox).table())
        try:
            self.engine.open(on_readable=self._become_readable)
            # Collections would otherwise walk the whole pool, and stall every thread.
            gc.freeze()
            gc.enable()
            postbox.start()
            postbox.settle(_FIRST_DRAIN_S)
            self._serving.set()
            self.ready.set()
            release_memory()
            while not self._leave.wait(min(_TICK_S, self._idle_exit_s)):
                if not self._window and (server.idle_s >= self._idle_exit_s or not self._paths.lock.exists()):
                    break
                self.engine.refresh()
        finally:
            server.stop()
            remove_file(self._paths.writer)
            postbox.stop()

    def _become_readable(self) -> None:
        # With commands queued, the first answer waits for them: they may hold what it is asked.
        if not pending(self._paths):
            self._serving.set()
        # Load the word lists now, rather than within a later prompt's deadline.
        with self.engine.read() as view:
            view.recall("预热 warming", Caller())

    def _bind(self, methods: dict[str, Method]) -> Server:
        def when_loaded(method: Method) -> Method:
            def answer(params: dict[str, Any]) -> object:
                self._serving.wait()
                return method(params)

            return answer

        try:
            make_private_folder(self._paths.run)
            with suppress(OSError):  # A full disk must not stop recall.
                self._paths.writer.write_bytes(
                    jsontext.dumps(Writer(os.getpid(), __version__, self._window)._asdict())
                )
            server = Server(
                self._paths.socket, {name: when_loaded(method) for name, method in methods.items()}
            )
        except OSError as error:
            raise UnavailableError(
                f"The socket {self._paths.socket} cannot be opened ({error}); fix its folder."
            ) from error
        remove_file(self._paths.start_marker)
        return server

    def _step_down(self, pid: int) -> None:
        if pid == os.getpid() and not self._window:
            self._leave.set()
