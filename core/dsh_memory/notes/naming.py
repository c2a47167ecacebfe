"""Which file a workspace writes to, and which workspace a file came from.

The notes plugin names a file `--SLUG--.md`, where a Windows path loses its separators and a POSIX
path becomes nested folders. Ours are flat, and add a digest of the folder after the closing dashes.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PurePosixPath

from dsh_memory.base.digests import sha256
from dsh_memory.base.paths import canonical

_GENERAL = "--general--.md"
_MAX_SLUG_BYTES = 200
_SEPARATORS = re.compile(r'[\\/:*?"<>|\x00-\x1f]')
# Sync clients and file managers append to the name of a copy, so more may follow.
_NAME = re.compile(r"(?:^|/)--(?P<slug>.*)--(?P<digest>[0-9a-f]{8})?[^/]*$", re.DOTALL)


def note_path(folder: Path, cwd: str, day: date) -> Path:
    today = folder / day.isoformat()
    if not cwd:
        return today / _GENERAL
    if cwd.startswith("/") and ".." not in PurePosixPath(cwd).parts:
        begun_by_plugin = today / f"--{cwd.replace(':', '', 1)}--.md"
        if max(len(part.encode()) for part in begun_by_plugin.parts) < 256 and begun_by_plugin.is_file():
            return begun_by_plugin
    workspace = canonical(cwd)
    return today / f"--{_slug(workspace)}--{_digest(workspace)}.md"


def declaration(cwd: str) -> str:
    """The workspace as it is written in a comment, which a `>` might close."""
    return json.dumps(canonical(cwd), ensure_ascii=False).replace(">", "\\u003e")


@dataclass(frozen=True, slots=True)
class Origin:
    cwd: str = ""
    contested: bool = False  # it may come from either of two guarded workspaces, so neither gets it


class Workspaces:
    """Maps notes back to folders. Guarded folders are the private ones and those that are off."""

    def __init__(self, known: Iterable[str], guarded: Iterable[str]) -> None:
        self._guarded = {
            spelling: _slug(spelling).casefold()
            for folder in guarded
            for spelling in (folder, canonical(folder))
        }
        self._by_digest: dict[str, str] = {}
        self._by_slug: dict[str, set[str]] = {}
        for folder in {*known, *self._guarded}:
            self._by_digest[_digest(folder)] = folder
            self._by_slug.setdefault(_slug(folder).casefold(), set()).add(folder)

    def origin(self, relative: str, declared: str) -> Origin:
        """`relative` is the file's POSIX path under the notes folder; `declared` is its comment's value."""
        cwd = _declared_folder(declared)
        name = _NAME.search(relative)
        if name is None:
            return Origin(cwd)
        slug, digest = name["slug"], name["digest"]
        if slug.startswith("/"):
            # This name is the whole path, but for a colon that the plugin dropped.
            guess = self._guess(_slug(slug).casefold())
            return guess if ":" in guess.cwd else Origin(slug)
        if cwd and digest in (None, _digest(cwd)):
            return Origin(cwd)
        if digest in self._by_digest:
            return Origin(self._by_digest[digest])
        return self._guess(_slug(slug).casefold())

    def _guess(self, slug: str) -> Origin:
        """A slug fits many folders. Where a guarded one or a folder inside it fits, that one wins."""
        suspects = [folder for folder, own in self._guarded.items() if f"{slug}-".startswith(f"{own}-")]
        if suspects:
            innermost = max(suspects, key=len)
            nested = all(_folders(innermost).startswith(_folders(other)) for other in suspects)
            return Origin(innermost, contested=not nested)
        fitting = self._by_slug.get(slug, set())
        return Origin(next(iter(fitting))) if len(fitting) == 1 else Origin()


def _declared_folder(declared: str) -> str:
    try:
        folder = json.loads(declared)
    except ValueError:
        return ""  # No comment, or one edited by hand: the file's name decides.
    return folder if isinstance(folder, str) else ""


def _folders(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").casefold() + "/"


def _slug(folder: str) -> str:
    flat = _SEPARATORS.sub("-", folder.replace(":", "", 1)).strip("-")
    return flat.encode(errors="replace")[:_MAX_SLUG_BYTES].decode(errors="ignore")


def _digest(folder: str) -> str:
    return sha256(folder.encode(errors="replace"))[:8]
