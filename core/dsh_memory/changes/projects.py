"""Renaming and merging projects."""

from msgspec.structs import replace

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.changes.transaction import Transaction
from dsh_memory.model.commands import MergeProjects, RenameProject
from dsh_memory.model.ledger import Project


def rename_project(tx: Transaction, command: RenameProject) -> None:
    name = " ".join(command.name.split())
    if not name:
        raise InvalidInputError("A project needs a name; give one.")
    project = replace(tx.project_named(command.key), name=name)
    _reassign(tx, project.key, project)


def merge_projects(tx: Transaction, command: MergeProjects) -> None:
    merged, kept = tx.project_named(command.key), tx.project_named(command.into)
    if merged.key == kept.key:
        raise InvalidInputError("Those are one project already; choose two.")
    tx.set("projects", merged.key, Project(merged.key, merged.name, merged_into=kept.key))
    _reassign(
        tx, merged.key, replace(kept, roots=kept.roots + merged.roots, remotes=kept.remotes + merged.remotes)
    )


def _reassign(tx: Transaction, key: str, project: Project) -> None:
    tx.set("projects", project.key, project)
    for memory in [memory for memory in tx.every_memory() if memory.project_key == key]:
        tx.put(replace(memory, project=project.name, project_key=project.key))
        tx.counts["changed"] += 1
