"""Folders as the plugins and other machines spell them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from dsh_memory.text.patterns import lazy_pattern

_WINDOWS_ROOT = lazy_pattern(r"[A-Za-z]:[\\/]|\\\\")


def is_folder(written: str) -> bool:
    """Whether it is an absolute path on some system, rather than a bare name or a key."""
    return "\0" not in written and (written.startswith(("/", "~/")) or bool(_WINDOWS_ROOT.match(written)))


def _loosely(folder: str) -> str:
    """The workspace plugin's spelling, in which case and the kind of slash are lost."""
    return folder.replace("\\", "/").rstrip("/").lower()


def last_segment(folder: str) -> str:
    return folder.replace("\\", "/").rstrip("/").rpartition("/")[2]


def respelled(folder: str, known: Iterable[str]) -> str:
    """`folder`, with the innermost of the `known` folders that holds it spelled as it is known."""
    loose = _loosely(folder) + "/"
    holders = [holder for holder in known if _loosely(holder) and loose.startswith(_loosely(holder) + "/")]
    if not holders or folder in holders:
        return folder
    holder = max(holders, key=len).rstrip("\\/")
    below = re.split(r"[\\/]", folder)[_loosely(holder).count("/") + 1 :]
    return ("\\" if "\\" in holder else "/").join([holder, *filter(None, below)])


def true_case(folder: str, name: str = "") -> str:
    """A lowercased path as the disk spells it. `name` is its last segment in the original case."""
    if name and last_segment(folder) == name.lower() and folder.endswith(name.lower()):
        folder = folder.removesuffix(name.lower()) + name
    if not Path(folder).is_absolute() or "\0" in folder:
        return folder
    drive, rest = os.path.splitdrive(folder)
    found = drive.upper() + os.sep
    for segment in filter(None, rest.replace(os.sep, "/").split("/")):
        found = os.path.join(found, _entry_like(found, segment))
    return found


def _entry_like(parent: str, segment: str) -> str:
    try:
        entries = os.listdir(parent)
    except OSError:
        return segment  # the folder is gone, or not ours to list
    alike = [entry for entry in entries if entry.lower() == segment.lower()]
    return alike[0] if len(alike) == 1 else segment
