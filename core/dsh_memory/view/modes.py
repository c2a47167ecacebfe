"""Workspace modes as a person sees and chooses them, folder by folder."""

from collections.abc import Mapping, Sequence

from dsh_memory.base.paths import canonical
from dsh_memory.model.settings import WorkspaceMode
from dsh_memory.wire.gate import nearest_folder

Modes = Mapping[str, WorkspaceMode]


def mode_of(folders: Sequence[str], modes: Modes) -> WorkspaceMode:
    """The strictest that rules any of them, its own or a parent's."""
    rules = {canonical(folder): mode for folder, mode in modes.items()}
    ruling = {rules[nearest] for each in folders if (nearest := nearest_folder(canonical(each), rules))}
    return "off" if "off" in ruling else "private" if "private" in ruling else "shared"


def with_mode(modes: Modes, folders: Sequence[str], mode: WorkspaceMode) -> dict[str, WorkspaceMode]:
    """The `workspaces` setting after that choice. A folder that is shared anyway needs no entry."""
    own = {canonical(folder) for folder in folders}
    others = {folder: each for folder, each in modes.items() if canonical(folder) not in own}
    return others if mode == mode_of(folders, others) == "shared" else others | dict.fromkeys(folders, mode)
