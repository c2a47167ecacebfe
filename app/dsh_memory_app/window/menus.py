"""The menu bar, and the window-wide actions in it."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QMenuBar, QWidget
from shiboken6 import isValid

from dsh_memory import __version__
from dsh_memory.model.commands import Backup, Clear
from dsh_memory_app.qt.actions import MemoryActions
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.prompts import confirm, tell
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.widgets import action
lazy from dsh_memory_app.agents import launcher
lazy from dsh_memory_app.dialogs.exporting import ExportDialog, RegularArchiveDialog
lazy from dsh_memory_app.dialogs.history import HistoryDialog
lazy from dsh_memory_app.dialogs.importing import ImportDialog
lazy from dsh_memory_app.dialogs.note import NoteDialog
lazy from dsh_memory_app.dialogs.settings import SettingsDialog

_Key = QKeySequence.StandardKey


class Menus(QObject):
    """Dialogs are imported when they are opened, to keep them out of the start."""

    history_closed = Signal()

    def __init__(self, window: QWidget, bridge: Bridge, selection: Selection, *, demo: bool) -> None:
        super().__init__(window)
        self._window, self._bridge, self._selection, self._demo = window, bridge, selection, demo
        self._settings: QDialog | None = None
        make = partial(action, window)
        self.add_note = make(self.tr("Add a note…"), self._add_note, "add", _Key.New)
        self.import_file = make(self.tr("Import…"), self._import, shortcut="Ctrl+I")
        self.history = make(self.tr("Bring your history…"), self.open_history)
        self.export = make(self.tr("Export…"), self._export, shortcut="Ctrl+Shift+E")
        self.archive = make(self.tr("Regular archive…"), self._archive)
        self.back_up = make(
            self.tr("Back up now"), lambda: bridge.submit(Backup(), announce=self.tr("Backed up"))
        )
        self.clear = make(self.tr("Clear all…"), self._clear)
        self.clear.setProperty("role", "danger")
        self.pause = make(self.tr("Pause memory"), self._toggle_pause, "pause", "Ctrl+Shift+P")
        self.pause.setCheckable(True)
        self.settings = make(self.tr("Settings…"), self.open_settings, "settings", "Ctrl+,")
        self.settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        self.add_launcher = make(self.tr("Add a launcher"), self._add_launcher)
        self.add_launcher.setEnabled(not demo)
        self.undo = make(self.tr("Undo"), bridge.undo, "undo", _Key.Undo)
        self.redo = make(self.tr("Redo"), bridge.redo, shortcut=_Key.Redo)
        self.transfers = (self.import_file, self.history, self.export, self.archive, self.clear)
        for signal in (bridge.refreshed, bridge.history_changed):
            signal.connect(self._follow)
        self._follow()

    def build(
        self, bar: QMenuBar, verbs: MemoryActions, edit: QAction, find: QAction, tabs: list[QAction]
    ) -> QMenu:
        """Returns the menu that acts on the selection."""
        leave = action(self._window, self.tr("Quit"), self._window.window().close, shortcut="Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        about = action(self._window, self.tr("About dsh-memory"), self._about)
        about.setMenuRole(QAction.MenuRole.AboutRole)
        keys = {
            verbs.useful: "Ctrl+=",
            verbs.useless: "Ctrl+-",
            verbs.pin: "Ctrl+P",
            verbs.block: "Ctrl+B",
            verbs.done: "Ctrl+D",
            verbs.restore: "Ctrl+R",
            verbs.delete: "Del",
            verbs.erase: "Shift+Del",
        }
        for verb, key in keys.items():
            verb.setShortcut(QKeySequence(key))
        bar.clear()
        self._bar = bar
        moving = [self.import_file, self.history, self.export, self.archive, self.back_up]
        self._menu(
            self.tr("&File"), [self.add_note], moving, [self.clear], [self.pause, self.settings], [leave]
        )
        self._menu(self.tr("&Edit"), [self.undo, self.redo], [find])
        marks = [verbs.useful, verbs.useless, verbs.pin, verbs.block, verbs.done, verbs.restore]
        memory = self._menu(
            self.tr("&Memory"),
            [edit, verbs.open, verbs.copy, verbs.conversation],
            marks,
            [verbs.delete, verbs.forget_all, verbs.erase],
        )
        self._menu(self.tr("&View"), tabs)
        self._menu(self.tr("&Help"), [self.add_launcher, about])
        return memory

    def open_settings(self) -> None:
        self._settings = SettingsDialog(self._window, self._bridge)
        self._settings.open()

    def close_settings(self) -> bool:
        """Whether they were open."""
        dialog = self._settings
        return bool(dialog and isValid(dialog) and dialog.isVisible() and dialog.close())

    def open_history(self) -> QDialog:
        dialog = HistoryDialog(self._window, self._bridge)
        dialog.finished.connect(self.history_closed)
        dialog.open()
        return dialog

    def _menu(self, title: str, *groups: list[QAction]) -> QMenu:
        menu = QMenu(title, self._window)
        self._bar.addMenu(menu)
        for group in groups:
            menu.addActions(group)
            menu.addSeparator()
        return menu

    def _follow(self) -> None:
        bridge = self._bridge
        usable = bridge.status.writable and not bridge.status.problem
        for each in (self.add_note, self.import_file, self.archive, self.back_up, self.clear):
            each.setEnabled(usable)
        self.history.setEnabled(usable and not self._demo)
        self.undo.setEnabled(bool(bridge.undoable))
        self.redo.setEnabled(bool(bridge.redoable))
        self.pause.setChecked(bridge.settings.paused)

    def _toggle_pause(self) -> None:
        self._bridge.configure({"paused": not self._bridge.settings.paused})
        self._follow()

    def _add_note(self) -> None:
        NoteDialog(self._window, self._bridge, self._selection).open()

    def _import(self) -> None:
        ImportDialog(self._window, self._bridge).open()

    def _export(self) -> None:
        ExportDialog(self._window, self._bridge).open()

    def _archive(self) -> None:
        RegularArchiveDialog(self._window, self._bridge).open()

    def _clear(self) -> None:
        confirm(
            self._window,
            self.tr("Clear the whole pool?"),
            self.tr("A backup is made first, and Data safety can restore it. Daily notes are not touched."),
            self.tr("Clear all"),
            lambda: self._bridge.submit(Clear(), announce=self.tr("Cleared the pool")),
        )

    def _add_launcher(self) -> None:
        def done(sentences: list[str]) -> None:
            tell(self._window, self.tr("The launcher is ready"), "\n".join(map(explain, sentences)))

        self._bridge.runner.run(launcher.install, done, lane="agents", owner=self)

    def _about(self) -> None:
        about = self.tr("One local, encrypted memory for all your coding agents.")
        tell(self._window, f"dsh-memory {__version__}", f"{about}\n\n{self._bridge.engine.paths.pool}")
