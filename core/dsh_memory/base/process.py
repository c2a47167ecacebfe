"""Starting this program in the background."""

import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial
lazy import ctypes
lazy import subprocess
lazy import threading

_SECRET_WORDS = ("KEY", "TOKEN", "SECRET", "PASSWORD")
_M_ARENA_MAX = -8
# subprocess.CREATE_NO_WINDOW, which only Windows has. The hook does not load that module.
NO_WINDOW = 0x08000000 if sys.platform == "win32" else 0


def own_command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable]
    # -P keeps a workspace's own modules, say a `json.py`, from shadowing ours.
    return [sys.executable, "-P", "-m", "dsh_memory_app"]


def switch_threads_quickly() -> None:
    """With the default of 5 ms, one busy thread holds up another that long after each system call."""
    # Windows waits in whole milliseconds, and would spin on less.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)


def use_one_heap() -> None:
    """glibc gives each thread a heap of its own, which Python's threads gain nothing by."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def release_memory() -> None:
    """Give freed memory back. After bulk work glibc keeps hundreds of megabytes otherwise."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux":
        if function := getattr(ctypes.CDLL(None), name, None):
            function(*arguments)


def start_detached(args: Sequence[str], env: Mapping[str, str]) -> None:
    """Start a process that outlives this one, with `env` added and the agent's credentials left out."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not any(word in name.upper() for word in _SECRET_WORDS)
    }
    start = partial(
        subprocess.Popen,
        args,
        # A bundle's child must unpack for itself, since it outlives its parent.
        env={**inherited, "PYINSTALLER_RESET_ENVIRONMENT": "1", **env},
        cwd=os.path.abspath(os.sep),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    if sys.platform == "win32":
        flags = NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        try:
            # An agent may keep its hooks and servers in a job, and end all of it with them.
            child = start(creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB)
        except PermissionError:  # That job lets nothing out; the next client starts another.
            child = start(creationflags=flags)
    else:
        child = start(start_new_session=True)
    # A long-lived client would otherwise collect zombies.
    threading.Thread(target=child.wait, name="reaper", daemon=True).start()
