"""Which project a folder or a name means."""

import os
import re
import time
from collections.abc import Mapping

from msgspec.structs import replace

from dsh_memory.base.digests import sha256
from dsh_memory.base.errors import InvalidInputError, NotFoundError
from dsh_memory.model.ledger import Project
from dsh_memory.pool.checkout import Checkout, inspect

# How long an answer about a folder stands before its git files are read again.
_RECHECK_S = 2.0


class Projects:
    """Reads the projects table as it was when this was made."""

    def __init__(self, table: Mapping[str, Project]) -> None:
        self._table = dict(table)
        self._by_root = {root: project for project in table.values() for root in project.roots}
        self._by_remote = {remote: project for project in table.values() for remote in project.remotes}
        # Imported by name alone, until a folder of that name turns up.
        self._rootless = {p.name.casefold(): p for p in table.values() if not p.roots and not p.merged_into}
        self._located: dict[str, tuple[float, Project]] = {}

    def get(self, key: str) -> Project | None:
        project = self._table.get(key)
        while project and project.merged_into:
            project = self._table.get(project.merged_into)
        return project

    def locate(self, folder: str) -> Project:
        """The project as it should be recorded now. It may be new, or know a new root."""
        checked_at, project = self._located.get(folder, (0.0, None))
        if project is None or time.monotonic() - checked_at > _RECHECK_S:
            project = self._recognise(inspect(folder))
            self._located[folder] = time.monotonic(), project
        return project

    def find(self, wanted: str) -> Project:
        """By key, folder or name."""
        if project := self.get(wanted):
            return project
        if os.path.isabs(os.path.expanduser(wanted)):
            return self.locate(wanted)
        current = [project for project in self._table.values() if not project.merged_into]
        named = [project for project in current if project.name.casefold() == wanted.casefold()]
        if len(named) > 1:
            raise InvalidInputError(
                f"{len(named)} projects are named {wanted!r}; give the folder's full path."
            )
        if not named:
            raise NotFoundError(f"No project is named {wanted!r}; give its folder's full path.")
        return named[0]

    def _recognise(self, checkout: Checkout) -> Project:
        name = _name_of(checkout.main_root)
        here = self._by_root.get(checkout.main_root)
        is_reused = here is not None and _is_other_repository(checkout, here)
        known = (
            (None if is_reused else here)
            or self._by_remote.get(checkout.remote)
            or self._by_root.get(checkout.remote)  # cloned from a known checkout
            or self._by_remote.get(checkout.main_root)  # a known checkout was cloned from it
            or self._moved(checkout)
            or self._rootless.get(name.casefold())
        )
        project = (known and self.get(known.key)) or Project(
            key=sha256(os.fsencode(checkout.main_root + checkout.remote * is_reused))[:16],
            name=name,
        )
        return replace(
            project,
            roots=tuple(dict.fromkeys((*project.roots, checkout.main_root, checkout.root))),
            remotes=tuple(filter(None, dict.fromkeys((*project.remotes, checkout.remote)))),
            first_commit=checkout.first_commit or project.first_commit,
        )

    def _moved(self, checkout: Checkout) -> Project | None:
        # Projects that began as one template share a first commit, so the old folder must be gone.
        for project in self._table.values() if checkout.first_commit else ():
            is_alike = project.first_commit == checkout.first_commit and not _has_other_remote(
                checkout, project
            )
            if is_alike and not any(map(os.path.exists, project.roots[:1])):
                return project
        return None


def _name_of(root: str) -> str:
    # On Windows a canonical path is in lower case, and the disk knows how the name is written.
    written = os.path.realpath(root) if os.path.isabs(root) and os.path.isdir(root) else root
    return re.split(r"[\\/]", written.rstrip("\\/"))[-1] or written


def _has_other_remote(checkout: Checkout, project: Project) -> bool:
    return bool(checkout.remote and project.remotes) and checkout.remote not in project.remotes


def _is_other_repository(checkout: Checkout, project: Project) -> bool:
    """The folder was emptied and something else was cloned into it."""
    commits = {checkout.first_commit, project.first_commit} - {""}
    return len(commits) == 2 and _has_other_remote(checkout, project)
