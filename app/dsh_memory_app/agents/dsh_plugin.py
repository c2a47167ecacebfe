"""The plugin's files in the dsh home. They are copies, so dsh still starts when this program is gone."""

import json
import shutil
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from dsh_memory.base import limits
from dsh_memory.base.files import make_private_folder, replace_file
from dsh_memory.base.paths import Paths
from dsh_memory_app.agents.program import same_entry, windowless_command

PLUGIN_ID = "dsh-memory-pool"
PLUGIN_FILE = f"plugins/{PLUGIN_ID}/index.mjs"


def plugin_folder(paths: Paths) -> Path:
    return (paths.home / PLUGIN_FILE).parent


def stale_files(paths: Paths) -> dict[Path, bytes]:
    """The files that are missing or differ from this program's, with what they should hold."""
    resources = files("dsh_memory_resources")
    setup = {
        "command": windowless_command(),
        "home": str(paths.home),
        "socket": paths.socket,
        "pool": str(paths.default_pool),
        "pointer": str(paths.pointer),
        "messageChars": limits.MAX_MESSAGE_CHARS,
        "recallWaitMs": round(limits.RECALL_WAIT_S * 1000),
        "startingWaitMs": round(limits.STARTING_RECALL_WAIT_S * 1000),
        "tools": json.loads((resources / "tools.json").read_bytes()),
    }
    wanted = {
        plugin_folder(paths) / "setup.json": json.dumps(setup, indent=2).encode(),
        paths.home / PLUGIN_FILE: (resources / "dsh_plugin" / "index.mjs").read_bytes(),
    }
    return {
        path: data
        for path, data in wanted.items()
        if not (path.exists() and same_entry(path.read_bytes(), data))
    }


def write_plugin(paths: Paths) -> None:
    with _sole_writer(paths):
        plugin_folder(paths).mkdir(parents=True, exist_ok=True)
        _replace_stale_files(paths)


def refresh_plugin(paths: Paths) -> None:
    """Bring an installed plugin up to this program's version and place. Never raises."""
    # After a failure the old files go on working, and `doctor` reports them.
    with suppress(OSError), _sole_writer(paths):
        if plugin_folder(paths).is_dir():
            _replace_stale_files(paths)


def remove_plugin(paths: Paths) -> None:
    if plugin_folder(paths).exists():
        with _sole_writer(paths):
            shutil.rmtree(plugin_folder(paths))


def _sole_writer(paths: Paths) -> FileLock:
    """An engine refreshes the files as it starts, which may be in the middle of a disconnect."""
    make_private_folder(paths.run)
    return FileLock(paths.run / "plugin.lock", mode=0o600)


def _replace_stale_files(paths: Paths) -> None:
    for path, data in stale_files(paths).items():
        replace_file(path, data)
