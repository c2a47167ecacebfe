"""One service and model: a thread that gives the memories their vectors, and the search among them."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from dsh_memory.base.errors import InvalidInputError, PoolError
from dsh_memory.embed.client import embed
from dsh_memory.embed.vectors import Vectors
from dsh_memory.model.memory import Memory
from dsh_memory.text.injected import strip_injected
from dsh_memory.text.mask import mask

# Small, because a search's request queues behind the batch that the service is working on.
_BATCH = 8
_LOOKED_UP_AT_ONCE = 256
_MAX_TEXT_CHARS = 2000
# Far more than is sent, so that no secret is cut in half before it is masked.
_MASKED_QUERY_CHARS = 10_000
_NEAREST = 100
_QUERIES_AT_ONCE = 4
# Long enough for a service to load its model.
_TIMEOUT_S = 120.0
_FIRST_RETRY_S = 1.0
_LAST_RETRY_S = 60.0
_PROBE = "hello"


class Space:
    def __init__(
        self, base_url: str, model: str, vectors: Vectors, allowed: Callable[[Memory], bool]
    ) -> None:
        self.base_url = base_url
        self.model = model
        self.vectors = vectors
        self._allowed = allowed
        self._changed = threading.Condition()
        self._has_work = True
        self._idle = False
        self._closed = False
        self._problem = ""
        self._late = False
        self._query_slots = threading.Semaphore(_QUERIES_AT_ONCE)
        threading.Thread(target=self._run, name="embeddings", daemon=True).start()

    def close(self) -> None:
        """A request under way is left to end by itself."""
        self._closed = True
        self.vectors.close()
        self.wake()

    def wake(self) -> None:
        with self._changed:
            self._has_work, self._idle = True, False
            self._changed.notify_all()

    def retry(self) -> None:
        """Try again at once, also with the memories that were held back."""
        self._problem = ""
        self.vectors.release()
        self.wake()

    def notice_work(self) -> None:
        """Like `wake`, but a service that is failing keeps its pause between tries."""
        if self.vectors.pending and not self._has_work:
            self.wake()

    def wait_until_idle(self, timeout_s: float) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._idle or self._problem, timeout_s)
            return self._idle

    def state(self) -> str:
        done = self.vectors.done
        if self._problem:
            return f"{self._problem} Until then, search uses words alone."
        if not self._idle:
            return f"Computing vectors with {self.model}: {done:,} of {done + self.vectors.pending:,}."
        state = f"{done:,} memories have vectors from {self.model}."
        return f"{state} The service was too slow for the last search." if self._late else state

    def nearest(self, text: str, deadline_s: float) -> list[tuple[str, float]]:
        if not self.vectors.done or not self._query_slots.acquire(blocking=False):
            return []
        answer: Future[list[tuple[str, float]]] = Future()
        # On a thread, since neither a name look-up nor a trickling answer obeys a socket's timeout.
        threading.Thread(
            target=self._search, args=(text, answer), name="embeddings-query", daemon=True
        ).start()
        with suppress(TimeoutError):
            answer.result(deadline_s)
        self._late = not answer.done()
        return [] if self._late else answer.result()

    def _search(self, text: str, answer: Future[list[tuple[str, float]]]) -> None:
        found: list[tuple[str, float]] = []
        try:
            if query := mask(strip_injected(text)[:_MASKED_QUERY_CHARS]).strip():
                found = self.vectors.nearest(self._embed([query])[0], _NEAREST)
        except PoolError as error:
            self._problem = str(error)
        finally:
            self._query_slots.release()
            answer.set_result(found)

    def _run(self) -> None:
        self.vectors.load()
        pause_s = _FIRST_RETRY_S
        while not self._closed:
            self._has_work = False
            try:
                while not self._closed and (self.vectors.save_some() or self._work()):
                    pause_s = _FIRST_RETRY_S
            except PoolError as error:
                with self._changed:
                    self._problem, self._has_work = str(error), True
                    self._changed.notify_all()
                    self._changed.wait(0 if self._closed else pause_s)
                pause_s = min(pause_s * 2, _LAST_RETRY_S)
            with self._changed:
                self._idle = not self._has_work
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._has_work or self._closed)

    def _work(self) -> bool:
        """Whether there was any."""
        if not self.vectors.pending:
            return False
        self._compute(self.vectors.lacking(_LOOKED_UP_AT_ONCE))
        return True

    def _compute(self, memories: list[Memory]) -> None:
        batch: list[Memory] = []
        for memory in memories:
            if not self._allowed(memory):
                self.vectors.hold_back(memory)
            elif self.vectors.is_waiting(memory) and len(batch := [*batch, memory]) == _BATCH:
                break
        if not batch or self._closed:
            return
        try:
            self.vectors.add(batch, self._embed([memory.text for memory in batch]))
        except InvalidInputError:
            # Some models fail on one odd text. If the service is well, only that text goes without.
            self._embed([_PROBE])
            if len(batch) == 1:
                self.vectors.hold_back(batch[0])
            else:
                for memory in batch:
                    self._compute([memory])

    def _embed(self, texts: list[str]) -> NDArray[np.float32]:
        clipped = [text[:_MAX_TEXT_CHARS] for text in texts]
        vectors = embed(self.base_url, self.model, clipped, timeout_s=_TIMEOUT_S)
        self._problem = ""
        if not self.vectors.fits(vectors.shape[1]):
            self.vectors.start_over()  # Another model has taken the name.
            self.wake()
        return vectors
