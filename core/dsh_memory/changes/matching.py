"""Which of our projects an imported record belongs to."""

import os
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from dsh_memory.base.paths import canonical
from dsh_memory.changes.transaction import Transaction
from dsh_memory.model.ledger import Project
from dsh_memory.model.memory import Memory, text_hash
from dsh_memory.sources.folders import is_folder, last_segment, respelled


class ProjectMatcher:
    """Good for one command. `identities` are the projects as the pool that exported them knew them."""

    def __init__(self, tx: Transaction, identities: Iterable[Project]) -> None:
        self._tx = tx
        self._identities = {project.key: project for project in identities}
        self._matched: dict[tuple[str, str, str], tuple[Project | None, str] | None] = {}

    def placed(self, record: Memory, *, is_exported: bool) -> Memory | None:
        """None when its workspace is off. Not even the project's name is recorded then."""
        # An exported record with no project was taken out of one; any other belongs where it was made.
        implied = "" if record.project or is_exported else record.source.cwd
        origin = record.project_key or implied, record.project, record.source.cwd
        if origin not in self._matched:
            self._matched[origin] = self._match(*origin)
        if (match := self._matched[origin]) is None:
            return None
        project, cwd = match
        name, key = (project.name, project.key) if project else ("", "")
        return replace(record, project=name, project_key=key, source=replace(record.source, cwd=cwd))

    def _match(self, key: str, name: str, cwd: str) -> tuple[Project | None, str] | None:
        tx = self._tx
        # The workspace plugin lowercases paths, which must not take one out of a private workspace.
        if cwd and (parent := cwd.removesuffix(last_segment(cwd))) == parent.lower():
            cwd = self._respelled(cwd)
        project = self._project(key, name, cwd)
        folders = (cwd,) if cwd or not project else project.roots
        if any(tx.workspaces.of_folder(folder).off for folder in folders):
            return None
        if project and tx.pool.projects.get(project.key) != project:
            tx.set("projects", project.key, project)
            tx.review_workspaces()
        return project, cwd

    def _project(self, key: str, name: str, cwd: str) -> Project | None:
        if key in self._identities:
            return self._joined(self._identities[key])
        if known := self._tx.workspaces.projects.get(key):
            return known
        if folder := next(filter(is_folder, (key, name)), ""):
            return self._at(folder)
        if not name:
            return None
        if is_folder(cwd):
            project = self._at(cwd)
            if name.casefold() in (project.name.casefold(), last_segment(cwd).casefold()[: len(name)]):
                return project
        return self._named(name)

    def _at(self, folder: str) -> Project:
        return self._tx.workspaces.projects.locate(self._respelled(folder))

    def _respelled(self, folder: str) -> str:
        if os.path.exists(folder):
            return folder
        roots = (root for project in self._tx.pool.projects.values() for root in project.roots)
        return respelled(folder, [*self._ruled_folders, *roots])

    @cached_property
    def _ruled_folders(self) -> list[str]:
        return [canonical(folder) for folder in self._tx.settings.workspaces]

    def _joined(self, theirs: Project) -> Project:
        """Ours gains their folders, so that a mode set on any of them covers the project."""
        projects = self._tx.workspaces.projects
        alike = (
            project.key
            for project in self._tx.pool.projects.values()
            if {*project.roots, *project.remotes} & {*theirs.roots, *theirs.remotes}
        )
        ours = projects.get(theirs.key) or projects.get(next(alike, ""))
        if ours is None:
            return replace(theirs, merged_into="", first_commit=theirs.first_commit if theirs.roots else "")
        roots, remotes = (*ours.roots, *theirs.roots), (*ours.remotes, *theirs.remotes)
        return replace(ours, roots=tuple(dict.fromkeys(roots)), remotes=tuple(dict.fromkeys(remotes)))

    def _named(self, name: str) -> Project:
        """A name that fits several joins none, unless one is guarded: the memory may well be that one's."""
        workspaces = self._tx.workspaces
        known = (*self._tx.pool.projects.values(), *map(workspaces.projects.locate, self._ruled_folders))
        fitting = {p.key: p for p in known if p.roots and p.name.casefold() == name.casefold()}
        for project in fitting.values():
            place = workspaces.of_folder(project.roots[0])
            if len(fitting) == 1 or place.off or place.private:
                return project
        key = text_hash(f"name:{name}")
        return workspaces.projects.get(key) or Project(key, name)
