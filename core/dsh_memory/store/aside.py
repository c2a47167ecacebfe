"""Files that cannot be used are set aside, never deleted unasked."""

import os
import shutil
import time
from datetime import datetime
from pathlib import Path

from dsh_memory.base.files import TEMP_SUFFIX, make_private_folder, remove_file, replace_file, sync_folder
from dsh_memory.base.limits import TRASH_DAYS
from dsh_memory.base.paths import Paths

_REJECTED_PREFIX = "rejected-"
# A client may be writing a younger one.
_ABANDONED_AFTER_S = 3600


def keep_copy(paths: Paths, damaged: Path, now: datetime) -> None:
    if damaged.exists():
        make_private_folder(paths.damaged)
        replace_file(paths.damaged / f"{now:%Y%m%d-%H%M%S-%f}-{damaged.name}", damaged.read_bytes())


def keep_rejected(paths: Paths, name: str, sealed: bytes) -> None:
    """An inbox file that can never be applied."""
    make_private_folder(paths.damaged)
    replace_file(paths.damaged / (_REJECTED_PREFIX + name), sealed)


def sweep(paths: Paths) -> None:
    """Remove expired rejects, and what killed writers left half-written. For the writer, as it opens."""
    expired = [
        path
        for folder in (paths.pool, paths.backups, paths.cache, paths.damaged, paths.inbox)
        for path in folder.glob(f"*{TEMP_SUFFIX}")
        if _is_writers_own(paths, path) or _older(path, _ABANDONED_AFTER_S)
    ]
    expired += [
        path for path in paths.damaged.glob(_REJECTED_PREFIX + "*") if _older(path, TRASH_DAYS * 86400)
    ]
    for path in expired:
        remove_file(path)


def _is_writers_own(paths: Paths, temporary: Path) -> bool:
    # Clients write to the inbox, and publish the key and the settings.
    if temporary.parent == paths.pool:
        return temporary.name.startswith(f".{paths.snapshot.name}")
    return temporary.parent != paths.inbox


def _older(path: Path, age_s: float) -> bool:
    try:
        return time.time() - path.stat().st_mtime > age_s
    except FileNotFoundError:
        return False


def empty_folder(folder: Path) -> None:
    if folder.is_dir():
        shutil.rmtree(folder)
        sync_folder(folder.parent)


def retired_pools(paths: Paths) -> list[Path]:
    return sorted(paths.pool.glob("retired-*"))


def retire_pool(paths: Paths, now: datetime) -> Path:
    """Move every sealed file and the key out of the way, so that a new pool can start. Settings stay."""
    target = paths.pool / f"retired-{now:%Y%m%d-%H%M%S-%f}"
    make_private_folder(target)
    sealed = (paths.inbox, paths.backups, paths.cache, paths.damaged, paths.archive_key)
    for path in (*sealed, paths.key, paths.journal, paths.snapshot):
        if path.exists():
            os.rename(path, target / path.name)
    sync_folder(paths.pool)
    return target
