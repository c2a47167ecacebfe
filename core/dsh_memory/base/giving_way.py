"""Long work that lets a read finish first: sharing the interpreter makes a recall several times slower."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")
# The lock that readers hold.
Lock = AbstractContextManager[object]
NO_READERS: Lock = nullcontext()


def giving_way(items: Iterable[_Item], lock: Lock, *, every: int = 100) -> Iterator[_Item]:
    """The same items. Before each few of them it waits until `lock` is free."""
    items = iter(items)
    while few := list(islice(items, every)):
        with lock:
            pass
        yield from few
