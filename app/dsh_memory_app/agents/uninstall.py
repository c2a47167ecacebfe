"""Undoing every connection and launcher. The pool and the daily notes stay."""

from collections.abc import Iterator

from dsh_memory.base.errors import PoolError
from dsh_memory.base.paths import Paths
from dsh_memory.wire.writer import ask_to_step_down, running_writer
from dsh_memory_app.agents import launcher
from dsh_memory_app.agents.connections import AGENTS, disconnect


def uninstall(paths: Paths) -> Iterator[str]:
    """Yields what happened. A file that can't be changed is reported last, after all the rest is undone."""
    failures = []
    for agent in AGENTS:
        try:
            yield from disconnect(agent, paths)
        except PoolError as error:
            failures.append(str(error))
    yield from launcher.remove()
    if (writer := running_writer(paths)) and not writer.window:
        ask_to_step_down(paths, writer)
    yield f"Your memories stay in {paths.pool}, and your daily notes in {paths.notes}."
    if failures:
        raise PoolError(" ".join(failures))
