"""Small builders, so that every label is plain text and every control has a name."""

import html
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyledItemDelegate,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from dsh_memory_app.qt.theme import set_glyph

# In `row` and `column`, None is a stretch and a number is a gap in pixels.
Part = QWidget | QLayout | int | None
Margins = int | tuple[int, int, int, int]


def label(text: str = "", role: str = "", *, wrap: bool = False, selectable: bool = False) -> QLabel:
    """Roles: muted, caption, section, strong, heading, title, good, warning, danger."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(40)  # or one long path would widen its whole pane
    if selectable:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def plain_tip(text: str) -> str:
    """Tooltips guess at HTML, so stored text is escaped for them."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def button(
    text: str, clicked: Callable[[], object] | None = None, role: str = "", glyph: str = ""
) -> QPushButton:
    """Roles: primary, danger, link, nav, segment."""
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if role == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    if glyph:
        set_glyph(made, glyph, {"primary": "on_accent", "danger": "danger"}.get(role, "muted"))
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def action(
    parent: QWidget,
    text: str,
    triggered: Callable[[], object],
    glyph: str = "",
    shortcut: str | QKeySequence.StandardKey = "",
) -> QAction:
    made = QAction(text, parent)
    made.triggered.connect(lambda: triggered())
    if glyph:
        set_glyph(made, glyph)
    if isinstance(shortcut, QKeySequence.StandardKey):
        made.setShortcuts(shortcut)
    elif shortcut:
        made.setShortcut(QKeySequence(shortcut))
    parent.addAction(made)
    return made


def tool_button(source: QAction) -> QToolButton:
    """An icon alone, named by its action."""
    made = QToolButton()
    made.setDefaultAction(source)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def combo(name: str, choices: Iterable[tuple[str, Any]] = ()) -> QComboBox:
    """`choices` are (text, value)."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setItemDelegate(QStyledItemDelegate(made))  # the stock one ignores the style sheet
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(10)
    made.setMaxVisibleItems(16)
    set_choices(made, choices)
    return made


def set_choices(box: QComboBox, choices: Iterable[tuple[str, Any]]) -> None:
    """Keeps the chosen value, and leaves an open list alone when nothing differs."""
    wanted = list(choices)
    if wanted != [(box.itemText(place), box.itemData(place)) for place in range(box.count())]:
        chosen = box.currentData()
        with QSignalBlocker(box):
            box.clear()
            for text, value in wanted:
                box.addItem(text, value)
        choose(box, chosen)


def choose(box: QComboBox, value: Any) -> None:
    values = [box.itemData(place) for place in range(box.count())]
    with QSignalBlocker(box):
        box.setCurrentIndex(values.index(value) if value in values else 0)


def row(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def form(rows: Iterable[tuple[str, QWidget | QLayout]] = (), spacing: int = 10) -> QFormLayout:
    made = QFormLayout()
    made.setHorizontalSpacing(16)
    made.setVerticalSpacing(spacing)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows:
        caption = label(name, "muted")
        if isinstance(field, QWidget) and not isinstance(field, QLabel) and not field.accessibleName():
            field.setAccessibleName(name)
        made.addRow(caption, field)
    return made


def frame(layout: QLayout, role: str = "") -> QFrame:
    """Roles: surface, card, inset, warning, danger."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def card(title: str, explanation: str, *parts: Part) -> QFrame:
    about = [label(explanation, "muted", wrap=True)] if explanation else []
    return frame(
        column(column(label(title, "strong"), *about, spacing=2), *parts, spacing=10, margins=16), "card"
    )


def action_button(source: QAction, role: str = "") -> QPushButton:
    made = button(source.text(), source.trigger, role)
    made.setEnabled(source.isEnabled())
    source.enabledChanged.connect(made.setEnabled)
    return made


def rule() -> QFrame:
    return frame(row(), "rule")


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame(layout, "page"))
    return area


def growing(widget: QWidget) -> QWidget:
    """Takes the spare width of its row."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Expanding)
    policy.setHorizontalStretch(1)
    widget.setSizePolicy(policy)
    return widget


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            empty(inner)


def _filled[Box: QBoxLayout](box: Box, parts: Iterable[Part], spacing: int, margins: Margins) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box
