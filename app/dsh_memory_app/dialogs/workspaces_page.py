"""Each workspace's mode, and renaming and merging projects."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dsh_memory.base.paths import canonical
from dsh_memory.model.commands import Command, MergeProjects, RenameProject
from dsh_memory.model.settings import WorkspaceMode
from dsh_memory_app.dialogs.workspace_modes import Place, WorkspaceModes
from dsh_memory_app.qt.actions import project_choices
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.prompts import Prompt, ask_text, pick_path, tell
from dsh_memory_app.qt.widgets import button, column, combo, label, row, rule


class WorkspacesPage(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._added: list[str] = []
        self.modes = WorkspaceModes()
        self.modes.mode_chosen.connect(self._set_mode)
        self.rename = button(self.tr("Rename…"), self._ask_name)
        self.merge = button(self.tr("Merge into…"), self._ask_target)
        title = self.tr("Add a folder…")
        self.add = button(title, lambda: pick_path(self, title, self._add_folder, folder=True))
        about = self.tr("A mode covers subfolders, worktrees and what is already stored.")
        tools = row(self.rename, self.merge, None, self.add)
        self.setLayout(column(label(about, "muted", wrap=True), self.modes, rule(), tools, spacing=10))
        self.modes.table.itemSelectionChanged.connect(self._offer)
        bridge.refreshed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        projects, modes = self._bridge.projects, self._bridge.settings.workspaces
        places = [
            Place(projects[key].name, projects[key].roots, (), key) for _, key in project_choices(projects)
        ]
        known = {canonical(folder) for place in places for folder in place.folders}
        self._added = [each for each in dict.fromkeys((*self._added, *modes)) if canonical(each) not in known]
        self.modes.fill([*(Place(Path(each).name or each, (each,)) for each in self._added), *places], modes)
        self._offer()

    def _offer(self) -> None:
        place = self.modes.table.chosen()
        self.rename.setEnabled(bool(place and place.project_key))
        self.merge.setEnabled(self.rename.isEnabled() and len(self._bridge.projects) > 1)

    def _add_folder(self, folder: str) -> None:
        self._added.insert(0, folder)
        self._follow()
        self.modes.table.choose_line(0)

    def _set_mode(self, place: Place, mode: WorkspaceMode) -> None:
        self._bridge.runner.run(
            partial(place.set_mode, self._bridge.engine, mode), failed=self._fail, lane="write", owner=self
        )

    def _ask_name(self) -> None:
        place = self.modes.table.chosen()
        ask_text(
            self,
            self.tr("Rename the project"),
            place.name,
            self.tr("Rename"),
            lambda name: self._submit(RenameProject(place.project_key, name), self.tr("Renamed the project")),
        )

    def _ask_target(self) -> None:
        place = self.modes.table.chosen()
        others = [
            choice for choice in project_choices(self._bridge.projects) if choice[1] != place.project_key
        ]
        target = combo(self.tr("Project"), others)
        about = label(self.tr("Its memories and folders become those of this project:"), "muted", wrap=True)
        prompt = Prompt(self)
        prompt.lay_out(self.tr("Merge {name}").format(name=place.name), about, target, verb=self.tr("Merge"))
        prompt.accepted.connect(
            lambda: self._submit(
                MergeProjects(place.project_key, target.currentData()), self.tr("Merged the projects")
            )
        )
        prompt.open()

    def _submit(self, command: Command, announce: str) -> None:
        self._bridge.submit(command, announce=announce, undoable=True, owner=self, failed=self._fail)

    def _fail(self, sentence: str) -> None:
        self._follow()
        tell(self, self.tr("Nothing was changed"), sentence)
