"""The Graph tab. It loads pyqtgraph and OpenGL only when it is first shown."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QWidget

from dsh_memory_app.graph_tab.opengl import opengl_problem
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.widgets import action, column, label
lazy from dsh_memory_app.graph_tab.detached import DetachedWindow
lazy from dsh_memory_app.graph_tab.model import GraphModel
lazy from dsh_memory_app.graph_tab.panel import GraphPanel

_NEXT_TURN_MS = 10


class GraphTab(QWidget):
    def __init__(self, bridge: Bridge, selection: Selection, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._bridge, self._selection = bridge, selection
        self.model: GraphModel | None = None
        self.panel: GraphPanel | None = None
        self.detached: DetachedWindow | None = None
        self.fullscreen = action(self, self.tr("Fullscreen"), self.show_fullscreen, "fullscreen", "F11")
        self.detach = action(self, self.tr("Detach"), self.show_detached, "open")
        self.notice = label("", "muted", wrap=True, selectable=True)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.notice.setMargin(48)
        self._content = column(self.notice)
        self.setLayout(self._content)

    def show_detached(self) -> None:
        if window := self._window():
            window.only_fullscreen = False
            self._present(window)

    def show_fullscreen(self) -> None:
        is_new = self.detached is None
        if window := self._window():
            window.only_fullscreen |= is_new
            window.set_fullscreen(True)
            self._present(window)

    def shutdown(self) -> None:
        if self.detached:
            self.detached.close()
        if self.panel:
            self.panel.release()

    def showEvent(self, event: QEvent) -> None:
        if self.panel or self.notice.text():
            return
        problem = opengl_problem()
        self.notice.setText(problem or self.tr("Arranging the memories…"))
        if not problem:
            # pyqtgraph takes a third of a second to import, for which the window should not freeze.
            load = partial(import_module, "dsh_memory_app.graph_tab.panel")
            self._bridge.runner.run(load, self._build, failed=self.notice.setText, lane="graph", owner=self)

    def _build(self, _loaded: object) -> None:
        self.model = GraphModel(self._bridge, self._selection, self)
        verbs = [self.fullscreen, self.detach]
        self.panel = panel = GraphPanel(self._bridge, self._selection, self.model, window_actions=verbs)
        had_keyboard = self.hasFocus()  # Taking in an OpenGL widget makes the tab lose it.
        panel.hide()
        self._content.addWidget(panel)
        # Showing it sets OpenGL up, which would be a stall in the same turn of the event loop.
        QTimer.singleShot(_NEXT_TURN_MS, self, partial(self._reveal, panel, had_keyboard))

    def _reveal(self, panel: QWidget, takes_keyboard: bool) -> None:
        self.notice.hide()
        panel.show()
        self.setFocusProxy(panel)
        if takes_keyboard:
            panel.setFocus()

    def _window(self) -> DetachedWindow | None:
        if self.model and self.panel and not self.detached:
            self.detached = DetachedWindow(self._bridge, self._selection, self.model, self.screen())
            self.detached.closed.connect(self._forget_window)
            if self.panel.turn.isChecked():
                # The turning moves to the new window, so that two views do not both keep drawing.
                self.panel.turn.trigger()
                self.detached.panel.turn.trigger()
        return self.detached

    def _forget_window(self) -> None:
        self.detached = None

    @staticmethod
    def _present(window: QWidget) -> None:
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.setVisible(True)
        window.raise_()
        window.activateWindow()
