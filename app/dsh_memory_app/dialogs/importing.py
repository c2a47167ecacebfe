"""Import a file or a folder."""

from PySide6.QtWidgets import QLineEdit, QWidget

from dsh_memory.sources.archive import is_archive
from dsh_memory.sources.importing import run_import
from dsh_memory.sources.report import Report
from dsh_memory_app.dialogs.job import JobDialog
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.prompts import pick_path, typed_path
from dsh_memory_app.qt.widgets import button, form, label, row


class ImportDialog(JobDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge)
        title = self.tr("Import")
        self.path = QLineEdit()
        self.path.setAccessibleName(self.tr("From"))
        self.passphrase = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        file = button(self.tr("File…"), lambda: pick_path(self, title, self.path.setText))
        folder = button(self.tr("Folder…"), lambda: pick_path(self, title, self.path.setText, folder=True))
        self._fields = form(
            [(self.tr("From"), row(self.path, file, folder)), (self.tr("Passphrase"), self.passphrase)]
        )
        about = self.tr(
            "An archive, JSON Lines, or a store of one of the older memory plugins. "
            "It merges into the pool, after a backup, and the source is not changed."
        )
        self.lay_out(
            title, label(about, "muted", wrap=True), self._fields, self.status, verb=title, width_px=560
        )
        self.path.textChanged.connect(self._follow)
        self._follow()

    def proceed(self) -> None:
        if self.finished_for_good:
            self.accept()
            return
        engine, path, passphrase = self.bridge.engine, typed_path(self.path), self.passphrase.text()

        def work() -> list[Report]:
            return [
                run_import(
                    path,
                    engine.submit,
                    configure=engine.configure,
                    passphrase=passphrase,
                    progress=self.progress,
                    cancelled=self.cancelled,
                    paths=engine.paths,
                )
            ]

        self.start(work)

    def _follow(self) -> None:
        self._fields.setRowVisible(self.passphrase, is_archive(typed_path(self.path)))
        self.go.setEnabled(bool(self.path.text().strip()) and not self.running)
