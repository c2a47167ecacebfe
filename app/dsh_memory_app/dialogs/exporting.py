"""Write the pool to a file, once or regularly."""

from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QLineEdit, QProgressBar, QSpinBox, QWidget

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.model.commands import SetArchivePassphrase
from dsh_memory.sources.archive import MIN_PASSPHRASE_CHARS, SUFFIX
from dsh_memory.sources.exporting import export
from dsh_memory_app.qt import words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.choosers import Segments
from dsh_memory_app.qt.prompts import Prompt, pick_path, typed_path
from dsh_memory_app.qt.widgets import button, form, label, row, set_role


class PassphraseDialog(Prompt):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent)
        self.bridge = bridge
        self.passphrase, self.again = (QLineEdit(echoMode=QLineEdit.EchoMode.Password) for _ in range(2))
        self.fields = form([(self.tr("Passphrase"), self.passphrase), (self.tr("Once more"), self.again)])

    def has_good_passphrase(self) -> bool:
        if len(self.passphrase.text()) < MIN_PASSPHRASE_CHARS:
            sentence = self.tr("The passphrase is too short; use at least {count} characters.")
            self.complain(sentence.format(count=MIN_PASSPHRASE_CHARS))
        elif self.passphrase.text() != self.again.text():
            self.complain(self.tr("The two passphrases differ; type them again."))
        else:
            self.problem.hide()
            return True
        return False


class ExportDialog(PassphraseDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge)
        formats = [("archive", self.tr("Encrypted archive"), ""), ("plain", self.tr("Plain JSON Lines"), "")]
        self.format = Segments(self.tr("Format"), formats)
        self.format.chosen.connect(self._follow)
        self._about = label(wrap=True)
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.hide()
        body = (row(self.format, None), self._about, self.fields, self._busy)
        self.lay_out(self.tr("Export"), *body, verb=self.tr("Export…"))
        self._follow("archive")
        self.passphrase.setFocus()

    def proceed(self) -> None:
        if self._plain or self.has_good_passphrase():
            name = f"dsh-memory-{QDate.currentDate().toString(Qt.DateFormat.ISODate)}"
            pick_path(
                self, self.tr("Export"), self._write, save_as=name + (".jsonl" if self._plain else SUFFIX)
            )

    def complain(self, sentence: str) -> None:
        self._busy.hide()
        super().complain(sentence)

    def _follow(self, chosen: str) -> None:
        self._plain = chosen == "plain"
        self._about.setText(
            self.tr("Anyone who gets this file can read every memory in it.")
            if self._plain
            else self.tr("It opens on any machine with the passphrase, and with nothing else.")
        )
        set_role(self._about, "warning" if self._plain else "muted")
        self.problem.hide()
        for field in (self.passphrase, self.again):
            self.fields.setRowVisible(field, not self._plain)

    def _write(self, path: str) -> None:
        engine, passphrase = self.bridge.engine, "" if self._plain else self.passphrase.text()

        def work() -> int:
            with engine.read() as view:
                memories, projects = list(view.pool.memories.values()), dict(view.pool.projects)
            modes = engine.settings.workspaces
            return export(Path(path), memories, projects, passphrase, workspaces=modes, paths=engine.paths)

        def done(count: int) -> None:
            self.bridge.announced.emit(
                self.tr("Exported {memories}").format(memories=words.memory_count(count)), False
            )
            self.accept()

        self.go.setEnabled(False)
        self._busy.show()
        self.bridge.runner.run(work, done, failed=self.complain, lane="job", owner=self)


class RegularArchiveDialog(PassphraseDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge)
        title, settings = self.tr("Regular archive"), bridge.settings
        self._was_on = bool(settings.archive_folder) and bridge.engine.paths.archive_key.exists()
        self.folder = QLineEdit(
            settings.archive_folder, placeholderText=self.tr("None: no archive is written")
        )
        self.folder.setAccessibleName(self.tr("Folder"))
        self.hours = QSpinBox(minimum=1, maximum=1_000_000, value=settings.archive_every_hours)
        self.hours.setAccessibleName(self.tr("Hours apart"))
        pick = button(self.tr("Choose…"), lambda: pick_path(self, title, self.folder.setText, folder=True))
        self.fields.insertRow(0, label(self.tr("Folder"), "muted"), row(self.folder, pick))
        self.fields.insertRow(1, label(self.tr("Hours apart"), "muted"), self.hours)
        if self._was_on:
            self.passphrase.setPlaceholderText(self.tr("Unchanged"))
        about = self.tr(
            "Have an encrypted archive written to a folder of your choice, such as a sync drive. "
            "Keep the passphrase somewhere else: nothing opens the archives without it."
        )
        self.lay_out(title, label(about, "muted", wrap=True), self.fields, verb=self.tr("Save"), width_px=540)
        for before, after in pairwise((self.folder, pick, self.hours, self.passphrase, self.again)):
            self.setTabOrder(before, after)
        self.folder.setFocus()

    def proceed(self) -> None:
        engine, passphrase = self.bridge.engine, self.passphrase.text()
        folder = str(typed_path(self.folder)) if self.folder.text().strip() else ""
        if folder and (passphrase or not self._was_on) and not self.has_good_passphrase():
            return
        values = {"archiveFolder": folder, "archiveEveryHours": self.hours.value()}
        missing = self.tr("There is no folder {folder}; choose one that exists.").format(folder=folder)

        def work() -> None:
            if folder and not (Path(folder).is_absolute() and Path(folder).is_dir()):
                raise InvalidInputError(missing)
            if folder and passphrase:
                engine.submit(SetArchivePassphrase(passphrase))
            engine.configure(values)

        self.go.setEnabled(False)
        self.bridge.runner.run(work, lambda _: self.accept(), failed=self.complain, lane="write", owner=self)
