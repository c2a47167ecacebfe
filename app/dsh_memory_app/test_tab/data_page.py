"""Who writes the pool, its backups, and the ways in and out of it."""

from collections.abc import Sequence

from PySide6.QtCore import QLocale
from PySide6.QtGui import QAction

from dsh_memory.model.commands import Backup
from dsh_memory.model.ledger import BackupInfo, RestorePreview
from dsh_memory_app.qt import words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.flow import Flow
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.prose import Prose
from dsh_memory_app.qt.table import Table
from dsh_memory_app.qt.widgets import action_button, button, card, form, frame, growing, label, row, set_role
from dsh_memory_app.test_tab.page import Page
from dsh_memory_app.test_tab.restore_dialog import RestoreDialog


class DataPage(Page):
    def __init__(self, bridge: Bridge, transfers: Sequence[QAction]) -> None:
        super().__init__(bridge)
        self._backups: dict[str, BackupInfo] = {}
        self.role, self.write_error, self.notices = (label(wrap=True, selectable=True) for _ in range(3))
        self._facts = form(
            [
                (self.tr("This window"), self.role),
                (self.tr("Last write error"), self.write_error),
                (self.tr("Folder"), Prose(str(bridge.engine.paths.pool), self.tr("Folder"))),
                (self.tr("Notices"), self.notices),
            ],
            spacing=6,
        )
        self.backups = Table(
            self.tr("Backups"),
            (self.tr("Time"), self.tr("Reason"), self.tr("Memories"), self.tr("Size")),
            wide=[1],
            numbers=[2, 3],
            empty=self.tr("No backup yet."),
        )
        self.backups.itemSelectionChanged.connect(self._offer)
        self.back_up = button(
            self.tr("Back up now"), lambda: bridge.submit(Backup(), announce=self.tr("Backed up")), "primary"
        )
        self.verify = button(self.tr("Verify"), self._verify)
        self.restore = button(self.tr("Restore…"), self._restore)
        self.verdict = label(wrap=True)
        backups = card(
            self.tr("Backups"),
            self.tr("Made every 6 hours and before any import, clear or restore. The last 16 are kept."),
            row(self.back_up, self.verify, self.restore, 4, growing(self.verdict)),
            self.backups,
        )
        self.lay_out(
            self.tr("Data safety"),
            self.tr(
                "The pool and its backups are encrypted on this machine, with a key that lies beside them."
            ),
            frame(row(self._facts, margins=16), "card"),
            backups,
            card(
                self.tr("In and out"),
                self.tr("An archive with a passphrase opens on another machine, or after the key is lost."),
                Flow([action_button(each, each.property("role") or "") for each in transfers], 8),
            ),
        )

    def refresh(self) -> None:
        status = self.bridge.status
        if status.problem:
            role, text = "danger", explain(status.problem)
        elif status.writable:
            role, text = "good", self.tr("The writer: only it changes the pool.")
        elif status.loaded:
            role, text = "warning", self.tr("Read-only: another process is the writer.")
        else:
            role, text = "muted", self.tr("Opening the pool…")
        self.role.setText(text)
        set_role(self.role, role)
        self.write_error.setText(explain(status.last_write_error) or self.tr("None"))
        set_role(self.write_error, "danger" if status.last_write_error else "")
        self.notices.setText("\n".join(map(explain, status.notices)))
        self._facts.setRowVisible(self.notices, bool(status.notices))
        self._offer()
        self.bridge.runner.run(self.bridge.engine.backups, self._show, owner=self)

    def _show(self, backups: list[BackupInfo]) -> None:
        reasons = {
            "manual": self.tr("On request"),
            "auto": self.tr("Automatic"),
            "pre-import": self.tr("Before an import"),
            "pre-clear": self.tr("Before clearing"),
            "pre-restore": self.tr("Before a restore"),
        }
        self._backups = {
            each.name: each for each in sorted(backups, key=lambda each: each.name, reverse=True)
        }
        sizes = QLocale.DataSizeFormat.DataSizeSIFormat
        self.backups.fill(
            [
                (
                    name,
                    (
                        words.full_time(each.at) if each.at else name,
                        reasons.get(each.reason, each.reason),
                        words.number(each.count),
                        QLocale().formattedDataSize(each.size_bytes, 1, sizes),
                    ),
                )
                for name, each in self._backups.items()
            ]
        )
        if self.backups.chosen() is None:
            self.backups.choose_line(0)

    def _offer(self) -> None:
        status, chosen = self.bridge.status, self.backups.chosen() is not None
        self.back_up.setEnabled(status.writable and not status.problem)
        self.verify.setEnabled(chosen)
        self.restore.setEnabled(chosen and status.writable)

    def _verify(self) -> None:
        def say(text: str, role: str) -> None:
            self.verdict.setText(text)
            set_role(self.verdict, role)

        def intact(preview: RestorePreview) -> None:
            time, count = words.full_time(preview.backup.at), words.memory_count(preview.backup.count)
            say(
                self.tr("The backup of {time} is intact: {memories}.").format(time=time, memories=count),
                "good",
            )

        engine, name = self.bridge.engine, self.backups.chosen()
        say(self.tr("Checking the backup…"), "muted")
        self.bridge.runner.run(
            lambda: engine.preview_restore(name),
            intact,
            failed=lambda why: say(why, "danger"),
            lane="job",
            owner=self,
        )

    def _restore(self) -> None:
        RestoreDialog(self, self.bridge, self._backups[self.backups.chosen()]).open()
