"""A table of workspaces, and the choice of shared, private or off for the selected one."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dsh_memory.engine.engine import Engine
from dsh_memory.model.settings import WorkspaceMode
from dsh_memory.view.modes import Modes, mode_of, with_mode
from dsh_memory_app.qt.choosers import Segments
from dsh_memory_app.qt.table import Table
from dsh_memory_app.qt.widgets import column, frame, growing, label, row


@dataclass(frozen=True)
class Place:
    name: str
    folders: tuple[str, ...]  # a project's checkouts, the latest last
    figures: tuple[str, ...] = ()
    project_key: str = ""

    def set_mode(self, engine: Engine, mode: WorkspaceMode) -> None:
        """On a worker."""
        engine.configure({"workspaces": with_mode(engine.settings.workspaces, self.folders, mode)})


class WorkspaceModes(QWidget):
    mode_chosen = Signal(object, str)  # a Place, and its mode

    def __init__(self, figure_names: Sequence[str] = ()) -> None:
        super().__init__()
        self._modes: Modes = {}
        self._names = {"shared": self.tr("Shared"), "private": self.tr("Private"), "off": self.tr("Off")}
        self.table = Table(
            self.tr("Workspaces"),
            (self.tr("Workspace"), self.tr("Folder"), *figure_names, self.tr("Mode")),
            wide=[1],
            numbers=range(2, 2 + len(figure_names)),
            empty=self.tr("Workspaces appear here once an agent has worked in one."),
        )
        self.mode = Segments(self.tr("Mode"), [(mode, name, "") for mode, name in self._names.items()])
        self._meaning = label("", "caption", wrap=True)
        self.table.itemSelectionChanged.connect(self._follow)
        self.mode.chosen.connect(lambda mode: self.mode_chosen.emit(self.table.chosen(), mode))
        self.setLayout(
            column(frame(row(self.table, margins=6), "card"), row(self.mode, 4, growing(self._meaning)))
        )
        self._follow()

    def fill(self, places: Sequence[Place], modes: Modes) -> None:
        self._modes = modes
        self.table.fill(
            [
                (
                    each,
                    (
                        each.name,
                        "".join(each.folders[-1:]),
                        *each.figures,
                        self._names[mode_of(each.folders, modes)],
                    ),
                )
                for each in places
            ]
        )
        if self.table.chosen() is None:
            self.table.choose_line(0)
        self._follow()

    def _follow(self) -> None:
        place = self.table.chosen()
        mode = mode_of(place.folders if place else (), self._modes)
        self.mode.setEnabled(bool(place and place.folders))
        self.mode.choose(mode)
        meanings = {
            "shared": self.tr("Its memories can be recalled in any workspace."),
            "private": self.tr("Its memories are recalled only inside it."),
            "off": self.tr("Nothing is stored from it or injected into it."),
        }
        self._meaning.setText(meanings[mode] if place else "")
