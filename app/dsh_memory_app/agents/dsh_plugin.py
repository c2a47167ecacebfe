"""The plugin's files in the dsh home. They are copies, so dsh still starts when this program is gone."""

import json
import shutil
from importlib.resources import files
from pathlib import Path

from dsh_memory.base import limits
from dsh_memory.base.files import replace_file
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
    plugin_folder(paths).mkdir(parents=True, exist_ok=True)
    for path, data in stale_files(paths).items():
        replace_file(path, data)


def remove_plugin(paths: Paths) -> None:
    if plugin_folder(paths).exists():
        shutil.rmtree(plugin_folder(paths))
