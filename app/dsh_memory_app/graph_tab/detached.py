"""The graph in a window of its own."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QScreen
from PySide6.QtWidgets import QMainWindow

from dsh_memory_app.graph_tab.model import GraphModel
from dsh_memory_app.graph_tab.panel import GraphPanel
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.search_box import SearchBox
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.widgets import action

_SCREEN_SHARE = 0.8
_MESSAGE_MS = 8000
_SEARCH_WIDTH_PX = 320


class DetachedWindow(QMainWindow):
    """It has no parent, so it stays when the main window is hidden. It deletes itself when closed."""

    closed = Signal()

    def __init__(self, bridge: Bridge, selection: Selection, model: GraphModel, screen: QScreen) -> None:
        super().__init__()
        self.setWindowTitle(self.tr("Memory graph"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.only_fullscreen = False  # opened for that alone, so leaving it closes the window
        self.fullscreen = action(self, self.tr("Fullscreen"), self._toggle_fullscreen, "fullscreen", "F11")
        self.fullscreen.setCheckable(True)
        self.search = SearchBox(selection)
        self.search.setMaximumWidth(_SEARCH_WIDTH_PX)
        keys = QKeySequence.StandardKey
        action(self, self.tr("Search"), self.search.setFocus, shortcut=keys.Find)
        action(self, self.tr("Undo"), bridge.undo, shortcut=keys.Undo)
        action(self, self.tr("Close"), self.close, shortcut=keys.Close)
        self.panel = GraphPanel(
            bridge, selection, model, window_actions=[self.fullscreen], search=self.search
        )
        self.setCentralWidget(self.panel)
        self.panel.setFocus()
        self.search.left.connect(self.panel.setFocus)
        self.statusBar().hide()
        self.statusBar().messageChanged.connect(self._show_status_bar)
        bridge.announced.connect(self._tell)
        bridge.failed.connect(self._tell)
        self.setScreen(screen)
        area = screen.availableGeometry()
        self.resize(area.size() * _SCREEN_SHARE)
        self.move(area.center() - self.rect().center())

    def set_fullscreen(self, on: bool) -> None:
        if self.only_fullscreen and not on:
            self.close()
        elif on != self.isFullScreen():
            # Toggling the one flag gives a maximised window its state back.
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.set_fullscreen(False)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self.fullscreen.setChecked(self.isFullScreen())
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.panel.release()
        self.closed.emit()

    def _toggle_fullscreen(self) -> None:
        self.set_fullscreen(not self.isFullScreen())

    def _tell(self, sentence: str) -> None:
        """The main window may be hidden, or behind this one."""
        if self.isActiveWindow():
            self.statusBar().showMessage(sentence, _MESSAGE_MS)

    def _show_status_bar(self, message: str) -> None:
        self.statusBar().setVisible(bool(message))
