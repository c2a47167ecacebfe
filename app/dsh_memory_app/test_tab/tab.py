"""The Test tab: its pages, each built when it is first shown."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QAction, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.choosers import NARROW_WINDOW_PX, Sidebar
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.widgets import row
from dsh_memory_app.test_tab.data_page import DataPage
from dsh_memory_app.test_tab.health_page import HealthPage
from dsh_memory_app.test_tab.log_page import LogPage
from dsh_memory_app.test_tab.opening_page import OpeningPage
from dsh_memory_app.test_tab.page import Page
from dsh_memory_app.test_tab.recall_page import RecallPage


class TestTab(QWidget):
    """`transfers` are the window's import, export and clear actions."""

    def __init__(
        self, bridge: Bridge, selection: Selection, transfers: Sequence[QAction], *, may_connect: bool
    ) -> None:
        super().__init__()
        self._builders: dict[str, Callable[[], Page]] = {
            "recall": lambda: RecallPage(bridge, selection),
            "opening": lambda: OpeningPage(bridge, selection),
            "log": lambda: LogPage(bridge, selection),
            "data": lambda: DataPage(bridge, transfers),
            "health": lambda: HealthPage(bridge, may_connect=may_connect),
        }
        self._pages: dict[str, Page] = {}
        self.sidebar = Sidebar(
            self.tr("Pages"),
            [
                ("recall", self.tr("Try recall"), "test"),
                ("opening", self.tr("Opening index"), "list"),
                ("log", self.tr("Recall log"), "history"),
                ("data", self.tr("Data safety"), "shield"),
                ("health", self.tr("Health"), "health"),
            ],
        )
        self.sidebar.chosen.connect(self.show_page)
        self._stack = QStackedWidget()
        self.setLayout(row(self.sidebar, self._stack, spacing=0))

    def show_page(self, name: str) -> Page:
        if name not in self._pages:
            self._pages[name] = self._builders[name]()
            self._stack.addWidget(self._pages[name])
        self.sidebar.choose(name)
        self._stack.setCurrentWidget(self._pages[name])
        self.setFocusProxy(self._pages[name].focusProxy() or self.sidebar.buttons[name])
        return self._pages[name]

    def showEvent(self, event: QShowEvent) -> None:
        if not self._pages:
            self.show_page("recall").setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.set_narrow(self.width() < NARROW_WINDOW_PX)
