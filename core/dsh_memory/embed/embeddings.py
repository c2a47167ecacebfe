"""The engine's view of the embedding service: never in the way, whatever the service does."""

import threading
from collections.abc import Callable, Iterable

from dsh_memory.base.paths import Paths
from dsh_memory.embed.address import is_this_machine
from dsh_memory.embed.cache import VectorCache, delete_vectors
from dsh_memory.model.memory import Memory
from dsh_memory.model.settings import Settings
from dsh_memory.wire.envelope import Key
lazy from dsh_memory.embed.space import Space  # Most pools never set a service.
lazy from dsh_memory.embed.vectors import Vectors


class Embeddings:
    """Any thread may call any method, and none waits for the service but `nearest`.

    `allowed` is asked just before a memory's text is sent, with none of this object's locks held.
    """

    def __init__(
        self,
        paths: Paths,
        key: Key,
        settings: Callable[[], Settings],
        allowed: Callable[[Memory], bool],
        memories: Iterable[Memory] = (),
    ) -> None:
        self._paths = paths
        self._key = key
        self._settings = settings
        self._allowed = allowed
        self._lock = threading.Lock()
        self._memories = {memory.id: memory for memory in memories}
        self._space: Space | None = None
        self._started = False

    def start(self) -> None:
        self._started = True
        self.reconsider()

    def stop(self) -> None:
        self._started = False
        self.reconsider()

    def reconsider(self) -> None:
        """Call after the settings have changed."""
        if space := self._current():
            space.retry()

    def put(self, memory: Memory) -> None:
        with self._lock:
            self._memories[memory.id] = memory
            if self._space:
                self._space.vectors.put(memory)
                self._space.notice_work()

    def remove(self, memory_id: str) -> None:
        with self._lock:
            self._memories.pop(memory_id, None)
            if self._space:
                self._space.vectors.remove(memory_id)

    def nearest(self, text: str, deadline_s: float) -> list[tuple[str, float]]:
        """Ids with their cosines, closest first; nothing if the service takes over `deadline_s` seconds.

        The text is sent, masked. The caller decides whether its workspace permits that.
        """
        space = self._current()
        return space.nearest(text, deadline_s) if space and not self._settings().paused else []

    def wait_until_idle(self, timeout_s: float) -> bool:
        """Whether every memory that may have a vector got one in time."""
        space = self._current()
        return space is None or space.wait_until_idle(timeout_s)

    def purge(self) -> None:
        """When this returns, no file holds the vector of a text that has been removed."""
        with self._lock:
            if self._space:
                self._space.vectors.purge()
                self._space.wake()
            else:
                delete_vectors(self._paths.cache)

    def state(self) -> str:
        """A sentence for the person. Empty when no service is set."""
        space = self._current()
        if space is None:
            return ""
        state = "Paused." if self._settings().paused else space.state()
        if is_this_machine(space.base_url):
            return state
        return f"{state} The address is not this machine: memories and prompts are sent there."

    def _current(self) -> Space | None:
        settings = self._settings()
        wanted = (
            settings.embedding_base_url.strip() if self._started else "",
            settings.embedding_model.strip(),
        )
        with self._lock:
            if self._space and (self._space.base_url, self._space.model) != wanted:
                self._space.close()
                self._space = None
            if self._space is None and wanted[0]:
                cache = VectorCache(self._paths.cache, self._key, wanted[1])
                vectors = Vectors(cache, self._memories)
                self._space = Space(*wanted, vectors, lambda memory: self._may_send(memory, wanted[0]))
            return self._space

    def _may_send(self, memory: Memory, base_url: str) -> bool:
        settings = self._settings()
        in_force = settings.embedding_base_url.strip() == base_url
        return in_force and not settings.paused and not memory.blocked and self._allowed(memory)
