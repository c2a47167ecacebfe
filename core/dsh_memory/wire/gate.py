"""A client's look at the privacy settings, so that it writes nothing while paused or off.

It knows folders only. The engine checks again, and knows worktrees and clones too.
"""

from collections.abc import Iterable

from dsh_memory.base import jsontext
from dsh_memory.base.paths import Paths, canonical, is_within


def nearest_folder(folder: str, candidates: Iterable[str]) -> str | None:
    """Of canonical `candidates`, the innermost that holds `folder`."""
    return max((parent for parent in candidates if is_within(folder, parent)), key=len, default=None)


def may_record(paths: Paths, cwd: str) -> bool:
    for path in (paths.config, paths.last_good_config):
        try:
            config = jsontext.loads(path.read_bytes())
            modes = {canonical(folder): mode for folder, mode in config.get("workspaces", {}).items()}
        except OSError, ValueError, AttributeError:
            continue  # Absent or broken: the last good settings still hold.
        nearest = nearest_folder(canonical(cwd), modes) if cwd else None
        return not config.get("paused") and not (nearest and modes[nearest] == "off")
    return not paths.config.exists()
