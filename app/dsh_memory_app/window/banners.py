"""What the person should know about the pool, for as long as it is so."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from dsh_memory.model.commands import DismissNotices
from dsh_memory_app.agents.connections import AGENTS, is_connected
from dsh_memory_app.qt import words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.widgets import button, column, empty, frame, growing, label, row

_MOST_NOTICES = 3


class Banner(NamedTuple):
    role: str
    text: str
    verb: str = ""
    act: Callable[[], object] | None = None


class Banners(QWidget):
    page_wanted = Signal(str)  # of the Test tab

    def __init__(self, bridge: Bridge, selection: Selection) -> None:
        super().__init__()
        self._bridge, self._selection = bridge, selection
        self.texts: list[str] = []
        self._dismissed: set[str] = set()
        self._evictions_seen = 0
        self._unconnected = False
        self._lines = column(spacing=4, margins=(8, 6, 8, 6))
        self.setLayout(self._lines)
        self.hide()
        bridge.refreshed.connect(self._follow)
        selection.listing_changed.connect(self._follow)

    def suggest_connecting(self) -> None:
        """For when a pool was filled before any agent was connected, so that the welcome page has gone."""
        paths = self._bridge.engine.paths

        def show(connected: bool) -> None:
            self._unconnected = not connected and self._selection.listing.totals.memories > 0
            self._follow()

        self._bridge.runner.run(
            lambda: any(is_connected(agent, paths) for agent in AGENTS),
            show,
            failed=lambda _: show(False),
            lane="agents",
            owner=self,
        )

    def _follow(self) -> None:
        banners = [each for each in self._banners() if each.text]
        if (texts := [each.text for each in banners]) != self.texts:
            self.texts = texts
            empty(self._lines)
            for role, text, verb, act in banners:
                remedy = [button(verb, act, "link")] if verb else []
                sentence = growing(label(text, role, wrap=True, selectable=True))
                self._lines.addWidget(frame(row(sentence, *remedy, margins=(12, 6, 10, 6)), role))
            self.setVisible(bool(banners))

    def _banners(self) -> list[Banner]:
        bridge, status = self._bridge, self._bridge.status
        read_only = self.tr(
            "Read-only: another process is writing to the pool. This window takes over when it stops."
        )
        paused = self.tr("Memory is paused: nothing new is stored and nothing is injected.")
        evicted = self._selection.listing.totals.evicted
        evictions = self.tr(
            "The pool is full, so {memories} went to the trash. Settings can raise the limit."
        )
        notices = [explain(notice) for notice in status.notices if notice not in self._dismissed]
        config = QUrl.fromLocalFile(bridge.engine.paths.config)
        unconnected = self.tr("No agent is connected yet, so nothing new is remembered.")
        return [
            Banner(
                "warning",
                unconnected if self._unconnected and not bridge.health else "",
                self.tr("Connect one"),
                self._connect,
            ),
            Banner(
                "danger",
                explain(status.problem),
                self.tr("Show backups"),
                lambda: self.page_wanted.emit("data"),
            ),
            Banner("danger", explain(status.last_write_error)),
            Banner(
                "danger",
                explain(status.settings_error),
                self.tr("Open the file"),
                lambda: QDesktopServices.openUrl(config),
            ),
            Banner(
                "warning", read_only if status.loaded and not status.writable and not status.problem else ""
            ),
            Banner("warning", "\n".join(notices[-_MOST_NOTICES:]), self.tr("Dismiss"), self._dismiss_notices),
            Banner(
                "warning",
                evictions.format(memories=words.memory_count(evicted))
                if evicted > self._evictions_seen
                else "",
                self.tr("Show the trash"),
                self._show_evictions,
            ),
            Banner(
                "warning",
                paused if bridge.settings.paused else "",
                self.tr("Resume"),
                lambda: bridge.configure({"paused": False}),
            ),
        ]

    def _connect(self) -> None:
        self._unconnected = False
        self.page_wanted.emit("health")
        self._follow()

    def _dismiss_notices(self) -> None:
        self._dismissed.update(self._bridge.status.notices)
        if self._bridge.status.writable and not self._bridge.status.problem:
            self._bridge.submit(DismissNotices())
        self._follow()

    def _show_evictions(self) -> None:
        # At the cap every capture evicts one more, which is no news until their number has doubled.
        self._evictions_seen = 2 * self._selection.listing.totals.evicted
        self._selection.clear_filter(scope="trash")
        self._selection.list_wanted.emit()
        self._follow()
