"""Long work that lets a read finish first: sharing the interpreter makes a recall several times slower."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import batched

# The lock that readers hold.
Lock = AbstractContextManager[object]
NO_READERS: Lock = nullcontext()


def giving_way[Item](items: Iterable[Item], lock: Lock, *, every: int = 100) -> Iterator[Item]:
    """The same items. Before each few of them it waits until `lock` is free."""
    for few in batched(items, every, strict=False):
        with lock:
            pass
        yield from few
