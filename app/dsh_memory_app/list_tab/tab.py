"""The List tab: views, filters, the rows and the details."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from dsh_memory.base.limits import TRASH_DAYS
from dsh_memory.view.browse import SCOPES, Filter, Scope
from dsh_memory_app.list_tab.chips import CategoryChips
from dsh_memory_app.list_tab.view import MemoryList
from dsh_memory_app.qt import words
from dsh_memory_app.qt.actions import project_choices
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.choosers import NARROW_WINDOW_PX, Sidebar
from dsh_memory_app.qt.details import MemoryDetails
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.widgets import (
    button,
    choose,
    column,
    combo,
    frame,
    growing,
    label,
    row,
    rule,
    set_choices,
)


class ListTab(QWidget):
    """`build_welcome` makes what takes the place of the rows while the pool is empty."""

    def __init__(self, bridge: Bridge, selection: Selection, build_welcome: Callable[[], QWidget]) -> None:
        super().__init__()
        self._bridge, self._selection, self._build_welcome = bridge, selection, build_welcome
        self._scopes = self._describe_scopes()
        self.sidebar = Sidebar(self.tr("Views"), [(scope, *self._scopes[scope][:2]) for scope in SCOPES])
        self.sidebar.chosen.connect(lambda scope: selection.set_filter(scope=scope))
        self.chips = CategoryChips(selection)
        self.details = MemoryDetails(bridge, selection)
        self.list = MemoryList(selection, self.details.verbs)
        self.list.opened.connect(self._open)
        self.details.edit_ended.connect(self.list.setFocus)
        self._title, self.count = label("", "heading"), label("", "muted")
        self.figures = {name: label("", "strong") for name in ("recalls", "useful", "merged", "suppressed")}

        # From the outside in: Qt restyles all that a widget holds each time it gets a new parent.
        self._pages, self._rows = QStackedWidget(), QStackedWidget()
        self.setLayout(row(self.sidebar, self._pages, spacing=0))
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        browser = column(spacing=0)
        self._pages.addWidget(frame(browser))
        browser.addLayout(column(self._build_top(), self.chips, spacing=10, margins=(16, 12, 16, 12)))
        browser.addWidget(rule())
        browser.addWidget(self.splitter, 1)
        rows = frame(
            column(self._build_filters(), self._build_hint(), rule(), self._rows, spacing=0), "surface"
        )
        rows.setMinimumWidth(360)
        self.splitter.addWidget(rows)
        self.splitter.addWidget(self.details)
        self.splitter.setStretchFactor(0, 2)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([680, 340])
        self._rows.addWidget(self.list)
        self._rows.addWidget(self._build_nothing())
        self.setTabOrder(self.order, self.list)
        self.setFocusProxy(self.list)
        selection.listing_changed.connect(self._follow)
        bridge.refreshed.connect(self._follow_projects)
        self._follow_projects()
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.set_narrow(self.width() < NARROW_WINDOW_PX)

    def _describe_scopes(self) -> dict[Scope, tuple[str, str, str]]:
        """Each view's name, glyph and explanation."""
        kept = self.tr("Deleted and evicted memories stay here for {days} days.").format(days=TRASH_DAYS)
        return {
            "all": (self.tr("All memories"), "all", ""),
            "pinned": (
                self.tr("Pinned"),
                "pin",
                self.tr("Pinned memories open every conversation and are never evicted."),
            ),
            "blocked": (
                self.tr("Blocked"),
                "block",
                self.tr("Blocked memories are kept, and never recalled."),
            ),
            "suppressed": (
                self.tr("Suppressed"),
                "suppressed",
                self.tr("Marked not useful three times in a row. Useful brings one back."),
            ),
            "unsettled": (
                self.tr("To settle"),
                "unsettled",
                self.tr("These may contradict an older memory. Select one and say which holds."),
            ),
            "notes": (
                self.tr("Daily notes"),
                "note",
                self.tr("Sections of your daily Markdown notes. They are changed in your own editor."),
            ),
            "superseded": (
                self.tr("Superseded"),
                "history",
                self.tr("A newer statement replaced each of these."),
            ),
            "trash": (self.tr("Trash"), "trash", kept),
        }

    def _build_top(self) -> QWidget:
        names = (self.tr("Recalls"), self.tr("Useful rate"), self.tr("Merged"), self.tr("Suppressed"))
        pairs = [
            row(label(name, "caption"), figure, spacing=5)
            for name, figure in zip(names, self.figures.values(), strict=True)
        ]
        return frame(row(row(self._title, self.count), None, *pairs, spacing=18))

    def _build_filters(self) -> QWidget:
        self.project = combo(self.tr("Project"))
        self.project.setMinimumContentsLength(14)
        self.project.activated.connect(lambda: self._selection.set_filter(project=self.project.currentData()))
        orders = [
            (self.tr("Newest first"), "newest"),
            (self.tr("Oldest first"), "oldest"),
            (self.tr("Most recalled"), "recalled"),
            (self.tr("Most important"), "important"),
        ]
        self.order = combo(self.tr("Sort"), orders)
        self.order.setSizeAdjustPolicy(self.order.SizeAdjustPolicy.AdjustToContents)
        self.order.activated.connect(lambda: self._selection.set_filter(order=self.order.currentData()))
        return frame(row(self.project, None, self.order, margins=(16, 8, 12, 8)))

    def _build_hint(self) -> QWidget:
        self.hint = label("", "caption", wrap=True)
        self.empty_trash = button(self.tr("Erase these…"), self._erase_listed, "link")
        self._everything = button(self.tr("Show all"), self._selection.clear_filter, "link")
        self._hint_bar = frame(
            row(growing(self.hint), self.empty_trash, self._everything, margins=(16, 0, 12, 8))
        )
        return self._hint_bar

    def _build_nothing(self) -> QWidget:
        self.nothing = label("", "heading", wrap=True)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._clear = button(self.tr("Clear the filters"), self._selection.clear_filter)
        return frame(
            column(None, self.nothing, row(None, self._clear, None), 40, None, spacing=12, margins=24)
        )

    def _open(self) -> None:
        if self.details.verbs.open.isVisible():
            self.details.verbs.open.trigger()
        else:
            self.details.start_edit()

    def _erase_listed(self) -> None:
        self.details.verbs.ask_to_erase(list(self._selection.listing.memories))

    def _follow_projects(self) -> None:
        general = [(self.tr("All projects"), None), (self.tr("No project"), "")]
        set_choices(self.project, [*general, *project_choices(self._bridge.projects)])
        choose(self.project, self._selection.filter.project)

    def _follow(self) -> None:
        listing, loaded = self._selection.listing, self._selection.loaded
        wanted, totals = listing.filter, listing.totals
        self.sidebar.choose(self._selection.filter.scope)
        for scope, count in listing.scope_counts.items():
            self.sidebar.set_count(scope, words.number(count) if count else "")
        choose(self.project, self._selection.filter.project)
        choose(self.order, self._selection.filter.order)
        self._title.setText(self._scopes[wanted.scope][0])
        self.count.setText(words.number(len(listing)) if loaded else "")
        votes = totals.useful + totals.useless
        self.figures["recalls"].setText(words.number(totals.recalls))
        self.figures["useful"].setText(f"{totals.useful / votes:.0%}" if votes else "–")
        self.figures["merged"].setText(words.number(totals.merged))
        self.figures["suppressed"].setText(words.number(totals.suppressed))

        self.hint.setText(self._hint())
        self._hint_bar.setVisible(bool(self.hint.text()))
        self.empty_trash.setVisible(wanted.scope == "trash" and len(listing) > 0)
        self._everything.setVisible(bool(wanted.session))
        filtered = wanted != Filter(scope=wanted.scope, order=wanted.order)
        nothing = self.tr("No memory matches") if filtered else self.tr("Nothing here")
        self.nothing.setText(nothing if loaded else self.tr("Opening the pool…"))
        self._clear.setVisible(filtered and loaded)
        self._rows.setCurrentIndex(0 if len(listing) else 1)
        stored = totals.memories - listing.scope_counts.get("notes", 0)
        new_pool = (
            loaded and not (stored or filtered or self._bridge.engine.problem) and wanted.scope == "all"
        )
        if new_pool and self._pages.count() == 1:
            self._pages.addWidget(self._build_welcome())
        self._pages.setCurrentIndex(int(new_pool and not self.details.editor))

    def _hint(self) -> str:
        listing = self._selection.listing
        if listing.filter.session:
            return self.tr("Only what was stored from one conversation.")
        if listing.approximate:
            return self.tr("No memory holds those exact words. These are the nearest.")
        return self._scopes[listing.filter.scope][2]
