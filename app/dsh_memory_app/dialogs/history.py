"""Offers the older plugins' stores and past conversations, workspace by workspace."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QWidget

from dsh_memory.model.settings import WorkspaceMode
from dsh_memory.sources.backfill import run_backfill
from dsh_memory.sources.discovery import Found, discover
from dsh_memory.sources.importing import run_import
from dsh_memory.sources.report import Report
from dsh_memory_app.dialogs.job import JobDialog
from dsh_memory_app.dialogs.workspace_modes import Place, WorkspaceModes
from dsh_memory_app.qt import words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.widgets import button, column, frame, label


class HistoryDialog(JobDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge)
        self._places: list[Place] = []
        self._about = label(self.tr("Looking…"), "muted", wrap=True)
        self.stores, self.conversations = QCheckBox(), QCheckBox()
        self.workspaces = WorkspaceModes([self.tr("Memories"), self.tr("Conversations")])
        self.workspaces.table.setFixedHeight(184)
        self.workspaces.mode_chosen.connect(self._choose)
        self._offer = frame(column(self.stores, self.conversations, self.workspaces, spacing=10))
        self._offer.hide()
        self.dry_run = button(self.tr("Dry run"), partial(self._read, dry_run=True))
        self.buttons.addButton(self.dry_run, QDialogButtonBox.ButtonRole.ResetRole)
        self.lay_out(
            self.tr("Bring your history"),
            self._about,
            self._offer,
            self.status,
            verb=self.tr("Bring it in"),
            width_px=660,
        )
        for box in (self.stores, self.conversations):
            box.toggled.connect(lambda: self.set_running(False))
        self.set_running(False)
        bridge.settings_changed.connect(self._show_modes)
        paths = bridge.engine.paths
        bridge.runner.run(lambda: discover(paths), self._show, failed=self.complain, lane="job", owner=self)

    def proceed(self) -> None:
        if self.finished_for_good:
            self.accept()
        else:
            self._read(dry_run=False)

    def set_running(self, running: bool) -> None:
        super().set_running(running)
        idle = not running and not self.finished_for_good
        self._offer.setEnabled(idle)
        self.dry_run.setEnabled(idle and self.conversations.isChecked())
        self.go.setEnabled(not running and (self.stores.isChecked() or self.conversations.isChecked()))

    def _show(self, found: Found) -> None:
        if not found:
            self._about.setText(self.tr("No store of an older plugin and no past conversation was found."))
            return
        about = self.tr(
            "Secrets are masked on the way in. Make a workspace private or off first, if you like."
        )
        self._about.setText(
            "\n".join([about, *(explain(store.problem) for store in found.stores if store.problem)])
        )
        stored, talks = sum(store.count for store in found.stores), sum(found.conversations.values())
        agents = ", ".join(map(words.agent_name, found.conversations))
        self.stores.setText(
            self.tr("The older plugins' memories and notes: {count}").format(count=words.number(stored))
        )
        self.conversations.setText(
            self.tr("Past conversations in {agents}: {count}").format(
                agents=agents, count=words.number(talks)
            )
        )
        for box, there in ((self.stores, bool(found.stores)), (self.conversations, bool(talks))):
            box.setVisible(there)
            box.setChecked(there)
        self._places = [
            Place(each.name, (each.folder,), (words.number(each.memories), words.number(each.conversations)))
            for each in found.workspaces
        ]
        self._show_modes()
        self._offer.show()

    def _show_modes(self) -> None:
        self.workspaces.fill(self._places, self.bridge.settings.workspaces)

    def _choose(self, place: Place, mode: WorkspaceMode) -> None:
        """Nothing can be read in until the choice is on disk."""

        def settle(problem: str = "") -> None:
            self.buttons.setEnabled(True)
            if problem:
                self.complain(problem)
                self._show_modes()

        self.buttons.setEnabled(False)
        self.bridge.runner.run(
            partial(place.set_mode, self.bridge.engine, mode),
            lambda _: settle(),
            failed=settle,
            lane="job",
            owner=self,
        )

    def _read(self, dry_run: bool) -> None:
        engine, paths = self.bridge.engine, self.bridge.engine.paths
        stores, conversations = self.stores.isChecked() and not dry_run, self.conversations.isChecked()
        progress, cancelled = self.progress, self.cancelled

        def work() -> list[Report]:
            reports = []
            if stores:
                reports.append(
                    run_import(
                        paths.home,
                        engine.submit,
                        configure=engine.configure,
                        progress=progress,
                        cancelled=cancelled,
                        paths=paths,
                    )
                )
            if conversations:
                reports.append(
                    run_backfill(
                        paths, engine.submit, dry_run=dry_run, progress=progress, cancelled=cancelled
                    )
                )
            return reports

        self.start(work)
