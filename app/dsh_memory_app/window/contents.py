"""What fills the window: a header with the tabs and the search, the tab itself, and the status."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QProgressBar, QStackedWidget, QStatusBar, QWidget

from dsh_memory_app.graph_tab.tab import GraphTab
from dsh_memory_app.list_tab.tab import ListTab
from dsh_memory_app.qt import words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.choosers import Segments
from dsh_memory_app.qt.details import MemoryDetails
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.prompts import confirm
from dsh_memory_app.qt.search_box import SearchBox
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.theme import set_glyph
from dsh_memory_app.qt.widgets import action, action_button, column, frame, label, row, tool_button
from dsh_memory_app.test_tab.tab import TestTab
from dsh_memory_app.window.banners import Banners
from dsh_memory_app.window.main_window import MainWindow
from dsh_memory_app.window.menus import Menus
from dsh_memory_app.window.toast import Toast
lazy from dsh_memory_app.window.welcome import Welcome

# A write that takes longer than this shows a progress bar.
_PATIENCE_MS = 250


class Contents(QWidget):
    """It brings the window's menus and status bar too. A change of language makes a new one."""

    def __init__(self, window: MainWindow, bridge: Bridge, selection: Selection, *, demo: bool) -> None:
        super().__init__(window)
        self._window, self.bridge, self.selection, self._demo = window, bridge, selection, demo
        self.tab = "list"
        self.menus = Menus(self, bridge, selection, demo=demo)
        self.list_tab = ListTab(bridge, selection, self._build_welcome)
        self.graph_tab = GraphTab(bridge, selection)
        self.test_tab = TestTab(bridge, selection, self.menus.transfers, may_connect=not demo)
        self._tabs = {"list": self.list_tab, "graph": self.graph_tab, "test": self.test_tab}
        self._stack = QStackedWidget(self)
        for tab in self._tabs.values():
            self._stack.addWidget(tab)
        self.banners = Banners(bridge, selection)
        self.banners.page_wanted.connect(self.show_page)
        self.menus.history_closed.connect(self.banners.suggest_connecting)
        body = column(self._build_header(), self.banners, spacing=0)
        body.addWidget(self._stack, 1)
        self.setLayout(body)
        self.toast = Toast(bridge, self)
        self._build_status()
        selection.list_wanted.connect(self._show_list)
        window.may_close = self._may_close
        window.closing.connect(self.shut_down)
        if isinstance(splitter := window.state.value("splitter"), QByteArray):
            self.list_tab.splitter.restoreState(splitter)

    def show_tab(self, name: str) -> None:
        if name in self._tabs:
            self.tab = name
            self.tabs.choose(name)
            if name == "graph":
                self._isolate_graph()
            self._stack.setCurrentWidget(self._tabs[name])
            self.toast.float_over(self._tabs[name])
            # The Test tab shows no selection, so nothing there may act on one.
            self.search.setVisible(name != "test")
            self._memory_menu.menuAction().setEnabled(name != "test")

    def show_page(self, name: str) -> QWidget:
        page = self.test_tab.show_page(name)
        self.show_tab("test")
        return page

    def shut_down(self) -> None:
        self._window.state.setValue("splitter", self.list_tab.splitter.saveState())
        self.graph_tab.shutdown()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Once a window has held an OpenGL part, Qt no longer paints what another window uncovers of it."""
        if event.type() == QEvent.Type.Expose:
            self._window.update()
        return False

    def _may_close(self) -> bool:
        editing = [each for each in self.findChildren(MemoryDetails) if each.editor and each.editor.edit()]

        def discard() -> None:
            for details in editing:
                details.cancel_edit()
            self._window.close()

        if editing:
            question = self.tr("Close without saving the edit?")
            confirm(
                self, question, self.tr("The memory keeps the text that it had."), self.tr("Discard"), discard
            )
        return not editing

    def _isolate_graph(self) -> None:
        """Qt draws a whole native window through OpenGL once a part of it is, so the graph gets its own.

        Otherwise the window would be closed and reopened, and software GL would slow the list down.
        """
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontCreateNativeWidgetSiblings)
        self.graph_tab.setAttribute(Qt.WidgetAttribute.WA_DontCreateNativeAncestors)
        self.graph_tab.setAttribute(Qt.WidgetAttribute.WA_NativeWindow)
        self._window.windowHandle().installEventFilter(self)

    def _build_welcome(self) -> QWidget:
        self.welcome = Welcome(self.bridge, self.menus, demo=self._demo)
        return self.welcome

    def _build_header(self) -> QWidget:
        names = {"list": self.tr("List"), "graph": self.tr("Graph"), "test": self.tr("Test")}
        self.tabs = Segments(self.tr("Tabs"), [(key, name, key) for key, name in names.items()])
        self.tabs.chosen.connect(self.show_tab)
        self.search = SearchBox(self.selection)
        self.search.setMaximumWidth(520)
        self.search.left.connect(self._enter_results)
        switches = [
            action(self, name, partial(self._enter_tab, key), key, f"Ctrl+{place}")
            for place, (key, name) in enumerate(names.items(), 1)
        ]
        find = action(self, self.tr("Find"), self._find, "search", QKeySequence.StandardKey.Find)
        details = self.list_tab.details
        edit = action(self, self.tr("Edit"), self._edit, "edit", "F2")
        edit.setEnabled(details.edit.isEnabled())
        details.edit.enabledChanged.connect(edit.setEnabled)
        self._memory_menu = self.menus.build(self._window.menuBar(), details.verbs, edit, find, switches)
        add = action_button(self.menus.add_note, "primary")
        add.setText(" " + self.tr("Add a note"))
        set_glyph(add, "add", "on_accent")
        tools = (add, tool_button(self.menus.pause), tool_button(self.menus.settings))
        header = row(self.tabs, None, self.search, None, *tools, margins=(8, 6, 10, 8))
        header.setStretchFactor(self.search, 6)
        return frame(header, "header")

    def _build_status(self) -> None:
        self.summary, self._service = label("", "caption"), label("", "caption")
        self.busy = QProgressBar(maximum=0, textVisible=False)
        self.busy.setAccessibleName(self.tr("Working"))
        self.busy.setFixedWidth(120)
        self.busy.hide()
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self.busy.show)
        bar = QStatusBar(sizeGripEnabled=False)
        self._window.setStatusBar(bar)
        bar.addWidget(frame(row(self.summary, None, self._service, self.busy, margins=(12, 0, 10, 2))), 1)
        for signal in (self.bridge.refreshed, self.bridge.writing_changed, self.selection.listing_changed):
            signal.connect(self._follow_status)
        self._follow_status()

    def _follow_status(self) -> None:
        status, loaded = self.bridge.status, self.selection.loaded
        parts = (
            words.memory_count(self.selection.listing.totals.memories)
            if loaded
            else self.tr("Opening the pool…"),
            self.tr("Read-only") if status.loaded and not status.writable else "",
            self.tr("Demo: this pool is thrown away when the window closes") if self._demo else "",
        )
        self.summary.setText(" · ".join(filter(None, parts)))
        service = (
            self.tr("Embeddings: {state}").format(state=explain(status.embeddings))
            if status.embeddings
            else ""
        )
        self._service.setText(
            self._service.fontMetrics().elidedText(service, Qt.TextElideMode.ElideRight, 380)
        )
        if loaded and not self.bridge.writing:
            self._patience.stop()
            self.busy.hide()
        elif not self._patience.isActive() and self.busy.isHidden():
            self._patience.start()

    def _enter_tab(self, name: str) -> None:
        self.show_tab(name)
        self._tabs[name].setFocus()

    def _show_list(self) -> None:
        self.show_tab("list")
        self._window.present()

    def _enter_results(self) -> None:
        if self.tab == "list":
            self.list_tab.list.enter()
        else:
            self.graph_tab.setFocus()

    def _find(self) -> None:
        if self.tab == "test":
            self.show_tab("list")
        self.search.setFocus()
        self.search.selectAll()

    def _edit(self) -> None:
        self.show_tab("list")
        self.list_tab.details.start_edit()
