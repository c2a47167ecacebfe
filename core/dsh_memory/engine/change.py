"""What the engine tells those who watch it."""

from dataclasses import dataclass

from dsh_memory.model.memory import Memory
from dsh_memory.model.tables import Events


@dataclass(frozen=True, slots=True)
class Change:
    """An empty one means that the settings, the recall log, an agent's health or the status changed."""

    put: tuple[Memory, ...] = ()
    removed: tuple[str, ...] = ()
    reloaded: bool = False  # read everything again

    @classmethod
    def of(cls, events: Events) -> Change:
        return cls(tuple(events.put.memories.values()), tuple(events.delete.get("memories", ())))


@dataclass(frozen=True, slots=True)
class Status:
    loaded: bool = False
    writable: bool = False
    problem: str = ""  # why the pool cannot be used
    last_write_error: str = ""
    notices: tuple[str, ...] = ()
    settings_error: str = ""
    embeddings: str = ""
