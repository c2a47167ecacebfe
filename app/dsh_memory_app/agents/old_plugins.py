"""The memory plugins that ours replaces. They register a `memory` tool too, and dsh allows only one."""

import json
from pathlib import Path

from dsh_memory_app.agents.dsh_patch import PATCH_NAME, PatchFile, Row, inserted
from dsh_memory_app.agents.foreign_file import ForeignFile

# The pool plugin and the notes plugin share the first name.
_PACKAGES = ("dsh-memory", "dsh-cross-workspace-memory")


def find_old_plugins(home: Path, home_rows: list[Row]) -> dict[str, str]:
    """The package of each such plugin in any profile, by the id of its row."""
    entries = inserted(home_rows)
    for manifest in sorted(home.glob("profiles/*/package.json")):
        profile = manifest.parent
        entries += inserted(PatchFile(profile / PATCH_NAME).rows)
        for package in set(_bundles(manifest)).intersection(_PACKAGES):
            entries += inserted(PatchFile(profile / "node_modules" / package / PATCH_NAME).rows)
    return {
        entry["id"]: entry["name"] for entry in entries if entry.get("name") in _PACKAGES and "id" in entry
    }


def _bundles(manifest: Path) -> list[str]:
    try:
        return list(json.loads(ForeignFile(manifest).text)["dsh"]["profile"]["bundles"])
    except ValueError, KeyError, TypeError:
        return []  # dsh loads no bundle from such a profile either
