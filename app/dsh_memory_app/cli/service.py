"""Running the engine, and seeing whether it runs."""

import gc
import os
import signal
import threading
import time
from contextlib import suppress

import click

from dsh_memory import __version__
from dsh_memory.base.errors import PoolError
from dsh_memory.base.limits import IDLE_EXIT_S
from dsh_memory.base.paths import Paths
from dsh_memory.base.process import use_one_heap
from dsh_memory.wire.client import Client
from dsh_memory.wire.inbox import pending
from dsh_memory.wire.writer import running_writer
from dsh_memory_app.cli.session import emit, json_option, say
lazy from dsh_memory.service.host import Host
lazy from dsh_memory_app.agents.dsh_plugin import refresh_plugin
lazy from dsh_memory_app.hook.main import main as run_hook

_STATUS_WAIT_S = 3.0
_FIRST_ANSWERS_S = 0.5


@click.command()
@click.option(
    "--idle-exit",
    type=click.FloatRange(0, min_open=True),
    default=IDLE_EXIT_S,
    show_default=True,
    metavar="SECONDS",
    help="Leave after this long with no client.",
)
def serve(idle_exit: float) -> None:
    """Run the engine without a window. Clients start it when they need it."""
    # Idle BLAS threads cost start-up time and memory, and no product here is large.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    paths = Paths()
    try:
        _serve(paths, idle_exit)
    except Exception as error:
        cause = (
            str(error)
            if isinstance(error, PoolError)
            else f"The engine failed ({error!r}); install it again."
        )
        with suppress(OSError):  # The client that started us then waits for its own deadline.
            paths.start_marker.write_text(cause, "utf-8")
        raise


def _serve(paths: Paths, idle_exit_s: float) -> None:
    gc.disable()  # Until the pool has loaded: there is nothing to collect yet.
    use_one_heap()
    host = Host(paths, idle_exit_s=idle_exit_s)
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: host.leave())
    threading.Thread(target=_refresh_plugin, args=(host.ready, paths), daemon=True).start()
    if not host.run():
        click.echo("Another process is already serving this pool.", err=True)


def _refresh_plugin(ready: threading.Event, paths: Paths) -> None:
    """After an upgrade, brings the installed plugin up to date."""
    ready.wait()
    time.sleep(_FIRST_ANSWERS_S)
    refresh_plugin(paths)


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Say where the pool is and who writes to it. It starts no engine."""
    paths = Paths()
    writer = running_writer(paths)
    report: dict[str, object] = {"version": __version__, "pool": str(paths.pool), "socket": paths.socket}
    report["writer"] = writer.pid if writer else None
    if writer:
        try:
            with Client(paths) as client:
                report["engine"] = client.call("status", timeout_s=_STATUS_WAIT_S, start=False)
        except PoolError as error:
            report["engine"] = {"problem": str(error)}
    report["queued"] = len(pending(paths))
    if as_json:
        emit(report)
        return
    engine = report.pop("engine", {})
    assert isinstance(engine, dict)
    shown = {"memories": engine.get("count"), **report, "writer": report["writer"] or "not running"}
    say("\n".join(f"{name}: {value}" for name, value in shown.items() if value is not None))
    troubles = [engine.get(name, "") for name in ("problem", "lastWriteError", "settingsError", "embeddings")]
    for sentence in filter(None, [*troubles, *engine.get("notices", ())]):
        say(sentence)


@click.command()
def hook() -> None:
    """The hook for Claude Code and Codex: one event as JSON on standard input."""
    run_hook([])
