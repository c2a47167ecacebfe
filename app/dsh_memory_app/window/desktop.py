"""The engine's host, and all that shows it: the window's contents and the tray icon."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from dsh_memory.base.paths import Paths
from dsh_memory.service.host import Host
from dsh_memory_app.agents.dsh_plugin import refresh_plugin
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.window.alarms import Alarms
from dsh_memory_app.window.contents import Contents
from dsh_memory_app.window.main_window import MainWindow
from dsh_memory_app.window.tray import Tray
lazy from dsh_memory_app.window.demo import fill

_NEXT_TURN_MS = 10


class Desktop(QObject):
    def __init__(self, window: MainWindow, paths: Paths, *, tab: str = "list", demo: bool = False) -> None:
        super().__init__()
        self.window, self._demo = window, demo
        self.host = Host(paths, window=True)
        self.bridge = Bridge(self.host.engine, self)
        self.selection = Selection(self.bridge)
        self.contents = self._fill(tab)
        self.tray = Tray(self.bridge, self) if Tray.isSystemTrayAvailable() else None
        if self.tray:
            self.tray.window_wanted.connect(self.present)
        Alarms(self.bridge, self).raised.connect(self._notify)
        self.bridge.settings_changed.connect(self._follow_settings)
        self.bridge.runner.run(self._start_up, self._report_start, lane="job")

    def present(self, tab: str = "") -> None:
        self.contents.show_tab(tab)
        self.window.present()

    def close(self) -> None:
        self.window.may_close = lambda: True
        self.window.close()
        if self.tray:
            self.tray.hide()
        self.bridge.close()
        self.host.stop()

    def _fill(self, tab: str) -> Contents:
        contents = Contents(self.window, self.bridge, self.selection, demo=self._demo)
        contents.show_tab(tab)

        def place() -> None:
            contents.search.setFocus()
            self.window.setCentralWidget(contents)

        # Building and laying out in one turn of the event loop would be a stall that shows.
        QTimer.singleShot(_NEXT_TURN_MS, contents, place)
        return contents

    def _start_up(self) -> str:
        """On a worker."""
        self.host.start()
        while not self.host.ready.wait(0.2):
            if self.bridge.runner.closed:
                return ""
        if self._demo:
            fill(self.host.engine)
        else:
            refresh_plugin(self.host.engine.paths)
        return self.host.failure

    def _report_start(self, failure: str) -> None:
        if failure:
            self.bridge.failed.emit(explain(failure))

    def _follow_settings(self) -> None:
        self.window.set_theme(self.bridge.settings.theme)
        if self.window.language.use(self.bridge.settings.language):
            old = self.contents
            was_in_settings = old.menus.close_settings()
            old.shut_down()
            self.contents = self._fill(old.tab)
            if was_in_settings:
                self.contents.menus.open_settings()

    def _notify(self, sentence: str) -> None:
        if self.tray and self.tray.supportsMessages():
            self.tray.showMessage("dsh-memory", sentence, Tray.MessageIcon.Warning)
        else:
            self.bridge.failed.emit(sentence)
            QApplication.alert(self.window)
