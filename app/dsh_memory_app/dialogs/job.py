"""A dialog that reads things into the pool, with progress, cancel and a report."""

import threading
from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from dsh_memory.sources.report import SKIPPED, Report
from dsh_memory_app.qt import words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.prompts import Prompt
from dsh_memory_app.qt.widgets import column, frame, label


class JobDialog(Prompt):
    """`progress` and `cancelled` are for the worker. Put `status` in the layout."""

    _advanced = Signal(int, int)

    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent)
        self.bridge = bridge
        self.running = False
        self.finished_for_good = False
        self._stop = threading.Event()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(self.tr("Progress"))
        self.outcome = label(wrap=True)
        self.remarks = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName(self.tr("Details"))
        self.remarks.setFixedHeight(132)
        self.status = frame(column(self.outcome, self.bar, self.remarks))
        self.status.hide()
        self._advanced.connect(self._advance)

    def progress(self, done: int, total: int) -> None:
        self._advanced.emit(done, total)

    def cancelled(self) -> bool:
        return self._stop.is_set() or self.bridge.runner.closed

    def start(self, work: Callable[[], Sequence[Report]]) -> None:
        self._stop.clear()
        self.set_running(True)
        self.outcome.setText(self.tr("Reading…"))
        self.bar.setRange(0, 0)
        self.problem.hide()
        self.remarks.hide()
        self.status.show()
        self.bridge.runner.run(work, self._report, failed=self.complain, lane="job", owner=self)

    def set_running(self, running: bool) -> None:
        self.running = running
        self.bar.setVisible(running)
        self.go.setEnabled(not running)

    def reject(self) -> None:
        """While it runs, Cancel stops the work and the dialog stays to say how far it got."""
        if self.running:
            self._stop.set()
        else:
            super().reject()

    def complain(self, sentence: str) -> None:
        self.set_running(False)
        self.status.hide()
        super().complain(sentence)

    def _advance(self, done: int, total: int) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self.outcome.setText(
            self.tr("{done} of {total}").format(done=words.number(done), total=words.number(total))
        )

    def _report(self, reports: Sequence[Report]) -> None:
        dry_run, stopped = any(each.dry_run for each in reports), any(each.cancelled for each in reports)
        self.finished_for_good = not (dry_run or stopped)
        self.set_running(False)
        sentence = (
            self.tr("Turns that would be read in: {new}. Nothing has been stored.")
            if dry_run
            else self.tr("Added {added}, merged {merged}, skipped {skipped}.")
        )
        sums = {name: sum(getattr(each, name) for each in reports) for name in ("added", "merged", "skipped")}
        sums["new"] = sum(each.counts.get("new turns", 0) for each in reports)
        text = sentence.format(**{name: words.number(count) for name, count in sums.items()})
        cancelled = self.tr("Cancelled. What was read is kept; run it again for the rest.")
        self.outcome.setText(f"{text}\n{cancelled}" if stopped and not dry_run else text)
        remarks = [line for report in reports for line in self._remarks(report)]
        self.remarks.setPlainText("\n".join(remarks))
        self.remarks.setVisible(bool(remarks))
        if self.finished_for_good:
            self.cancel.hide()
            self.go.setText(self.tr("Close"))

    def _remarks(self, report: Report) -> list[str]:
        lines = [
            self.tr("Skipped {count}: {why}").format(
                count=words.number(count), why=explain(name.removeprefix(SKIPPED))
            )
            for name, count in report.counts.items()
            if name.startswith(SKIPPED)
        ]
        if report.settings:
            lines.append(self.tr("Settings carried over: {names}").format(names=", ".join(report.settings)))
        return [*lines, *map(explain, report.warnings())]
