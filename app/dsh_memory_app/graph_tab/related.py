"""The memories that the selected one is linked to."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from dsh_memory.model.memory import Memory
from dsh_memory_app.graph_tab.model import GraphModel
from dsh_memory_app.qt import theme, words
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.widgets import (
    button,
    column,
    empty,
    label,
    plain_tip,
    row,
    rule,
    scrolling,
    tool_button,
)

_LISTED = 20
_HEIGHT_PX = 190
_NAME_WIDTH_PX = 230


class RelatedMemories(QWidget):
    def __init__(self, model: GraphModel, selection: Selection, focus: QAction) -> None:
        super().__init__()
        self._model, self._selection = model, selection
        self.buttons: list[QPushButton] = []
        self._listed: list[tuple[Memory, float]] = []
        self._list = column(spacing=0)
        self._none = label(self.tr("No other memory is much like this one."), "muted", wrap=True)
        focus_button = tool_button(focus)
        focus_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        heading = row(
            label(self.tr("Related memories"), "section"), None, focus_button, margins=(16, 0, 10, 0)
        )
        self._scroll = scrolling(column(self._list, self._none, None, spacing=0, margins=(10, 0, 10, 0)))
        self._none.setContentsMargins(6, 0, 6, 0)
        self.setLayout(column(rule(), heading, self._scroll, spacing=3))
        self.setMaximumHeight(_HEIGHT_PX)
        model.changed.connect(self._follow)
        selection.selected_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        scene, ids = self._model.scene, self._selection.ids
        own = scene.graph.rows.get(ids[0]) if scene and len(ids) == 1 else None
        self.setHidden(own is None)
        listed = []
        if scene and own is not None:
            listed = [(scene.graph.memories[row], alike) for row, alike in scene.graph.related(own)[:_LISTED]]
        self._none.setHidden(bool(listed))
        if listed != self._listed:
            empty(self._list)
            self._listed, self.buttons = listed, [self._entry(*each) for each in listed]

    def _entry(self, memory: Memory, strength: float) -> QPushButton:
        name = self.fontMetrics().elidedText(words.gist(memory), Qt.TextElideMode.ElideRight, _NAME_WIDTH_PX)
        entry = button(name, partial(self._selection.select, [memory.id]), "nav")
        entry.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        entry.setStyleSheet("padding: 3px 2px;")
        entry.setToolTip(plain_tip(words.gist(memory)))
        colour = theme.CATEGORY_COLORS[memory.category]
        entry.setIcon(QIcon(theme.glyph_pixmap("dot", colour, 16, self.devicePixelRatioF())))
        entry.setLayout(row(None, label(f"{strength:.0%}", "caption"), margins=(0, 0, 6, 0)))
        self._list.addWidget(entry)
        return entry
