"""Draws a row, and knows where its controls are."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QCoreApplication, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from dsh_memory.model.memory import Memory
from dsh_memory.text.describe import ACTIVITY_SEPARATOR
from dsh_memory.view.browse import shown_time
from dsh_memory.view.literal import spans
from dsh_memory_app.list_tab.model import Index, ListingModel
from dsh_memory_app.qt import theme, words
from dsh_memory_app.qt.prose import utf16_spans

Control = Literal["category", "useful", "useless", "pin", "block", "trash", "undo", "erase", "open"]
_LIVE: tuple[Control, ...] = ("useful", "useless", "pin", "block", "trash")
_SIDE_PX = 16
_BUTTON_PX = 26
_REPLY_MARK = "  →  "
# Eliding shapes all that it is given, so it is given little more than can fit.
_NARROW_CHARACTER_PX = 4.5
_LEAD_CHARS = 12
_CENTRED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


@dataclass(frozen=True)
class Spot:
    row: int = -1
    control: Control | None = None


class RowDelegate(QStyledItemDelegate):
    def __init__(self, model: ListingModel, view: QWidget) -> None:
        super().__init__(view)
        self._model, self._view = model, view
        self.terms: list[str] = []
        self.hovered = Spot()
        self._font = view.font()
        self._struck = theme.scaled_font(self._font, 1)
        self._struck.setStrikeOut(True)
        self._small = theme.scaled_font(self._font, 0.9)
        self._metrics, self._small_metrics = QFontMetrics(self._font), QFontMetrics(self._small)
        self._pill_px = max(self._small_metrics.height() + 2, 20)
        self._line_px = max(self._metrics.height(), 19)
        self.height_px = 10 + self._line_px + 5 + self._pill_px + 10

    def controls(self, memory: Memory, rect: QRect) -> dict[Control, QRect]:
        top = rect.top() + 10 + self._line_px + 5
        arrow_px = 14 if has_menu(memory) else 0
        width = self._small_metrics.horizontalAdvance(_pill_text(memory)) + 16 + arrow_px
        found: dict[Control, QRect] = {"category": QRect(rect.left() + _SIDE_PX, top, width, self._pill_px)}
        buttons: tuple[Control, ...] = _LIVE
        if memory.kind == "block":
            buttons = ("open",)
        elif memory.state != "live":
            buttons = ("undo", "erase" if memory.state == "trashed" else "trash")
        left = rect.right() - 8 - len(buttons) * _BUTTON_PX
        for place, control in enumerate(buttons):
            found[control] = QRect(left + place * _BUTTON_PX, top + self._pill_px // 2 - 12, _BUTTON_PX, 24)
        return found

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, rect, state, colors = index.row(), option.rect, option.state, theme.colors()
        memory = self._model.listing[row]
        selected, hovered = bool(state & QStyle.StateFlag.State_Selected), self.hovered.row == row
        painter.save()
        painter.fillRect(
            rect, QColor(colors.selected if selected else colors.hover if hovered else colors.surface)
        )
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, QColor(colors.line))
        if state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), QColor(colors.accent))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_text(painter, memory, rect, colors)
        controls = self.controls(memory, rect)
        pill = controls.pop("category")
        self._paint_pill(painter, memory, pill, hovered and self.hovered.control == "category")
        right = min(box.left() for box in controls.values()) - 6
        self._paint_facts(
            painter, memory, QRect(QPoint(pill.right() + 10, pill.top()), QPoint(right, pill.bottom()))
        )
        for control, box in controls.items():
            pointed = hovered and self.hovered.control == control
            if pointed:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colors.edge))
                painter.drawRoundedRect(box, 5, 5)
            resting = colors.text if pointed else colors.muted if hovered or selected else colors.faint
            glyph = "pin-filled" if control == "pin" and memory.pinned else control
            self._paint_glyph(painter, glyph, _active_color(memory, control, colors) or resting, box, 15)
        painter.restore()

    def _paint_text(self, painter: QPainter, memory: Memory, rect: QRect, colors: theme.Colors) -> None:
        width = rect.width() - 2 * _SIDE_PX
        prompt, reply = line_of(memory)
        if prompt and reply:
            room = width * 11 // 20
            if len(reply) * _NARROW_CHARACTER_PX < width - room:
                room = max(room, width - self._metrics.horizontalAdvance(_REPLY_MARK + reply))
            prompt = self._fitted(prompt, room)
            rest = width - self._metrics.horizontalAdvance(prompt + _REPLY_MARK)
            tail = _REPLY_MARK + self._fitted(reply, rest)
        else:
            prompt, tail = self._fitted(prompt or reply, width), ""
        line = prompt + tail
        muted, marked = QTextCharFormat(), QTextCharFormat()
        muted.setForeground(QColor(colors.muted))
        marked.setBackground(QColor(colors.mark))
        marked.setForeground(QColor(colors.text))
        start = len(prompt.encode("utf-16-le", "surrogatepass")) // 2
        formats = [_format(start, start + 2 * len(tail), muted)]
        formats += [_format(start, end, marked) for start, end in utf16_spans(line, self.terms)]
        layout = QTextLayout(line, self._struck if memory.done else self._font)
        layout.setFormats(formats)
        layout.beginLayout()
        laid_out = layout.createLine()
        layout.endLayout()
        painter.setPen(QColor(colors.muted if words.condition(memory) else colors.text))
        # By the baseline, which a taller fallback font would otherwise push down.
        layout.draw(
            painter,
            QPointF(rect.left() + _SIDE_PX, rect.top() + 10 + self._metrics.ascent() - laid_out.ascent()),
        )

    def _fitted(self, text: str, width: int) -> str:
        """One line, starting just before the first match if that would be out of sight."""
        most, found = int(width / _NARROW_CHARACTER_PX), spans(text, self.terms)
        if not found or found[0][1] <= most:
            line = self._elided(text, most, width)
            if not found or spans(line, self.terms):
                return line
        return self._elided("…" + text[max(found[0][0] - _LEAD_CHARS, 0) :], most, width)

    def _elided(self, text: str, most: int, width: int) -> str:
        line = words.one_line(text, most) + "…" * (len(text) > most)
        return self._metrics.elidedText(line, Qt.TextElideMode.ElideRight, width)

    def _paint_pill(self, painter: QPainter, memory: Memory, box: QRect, pointed: bool) -> None:
        ink = theme.category_color(memory.category)
        ground = QColor(ink)
        ground.setAlpha(64 if pointed and has_menu(memory) else 28)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ground)
        painter.drawRoundedRect(QRectF(box), 5, 5)
        painter.setPen(ink)
        painter.setFont(self._small)
        painter.drawText(box.adjusted(8, 0, 0, 0), _CENTRED, _pill_text(memory))
        if has_menu(memory):
            self._paint_glyph(painter, "chevron", ink.name(), box.adjusted(box.width() - 22, 0, 0, 0), 12)

    def _paint_facts(self, painter: QPainter, memory: Memory, box: QRect) -> None:
        colors = theme.colors()
        if condition := words.condition(memory):
            painter.setPen(QColor(colors.good if memory.done and memory.state == "live" else colors.warning))
            painter.drawText(box, _CENTRED, condition)
            box = box.adjusted(self._small_metrics.horizontalAdvance(condition) + 10, 0, 0, 0)
        tags = [f"#{tag}" for tag in memory.tags if spans(tag, self.terms)]
        facts = (
            *tags,
            memory.project,
            words.short_time(shown_time(memory)) if shown_time(memory) else "",
            words.recall_count(memory.hits) if memory.hits else "",
            _request_and_work(memory)[0] if memory.kind == "activity" else "",
        )
        line = " · ".join(filter(None, facts))
        painter.setPen(QColor(colors.muted))
        painter.drawText(
            box, _CENTRED, self._small_metrics.elidedText(line, Qt.TextElideMode.ElideRight, box.width())
        )

    def _paint_glyph(self, painter: QPainter, name: str, color: str, box: QRect, size_px: int) -> None:
        pixmap = theme.glyph_pixmap(name, color, size_px, self._view.devicePixelRatioF())
        corner = QPoint((box.width() - size_px) // 2, (box.height() - size_px + 1) // 2)
        painter.drawPixmap(box.topLeft() + corner, pixmap)


def has_menu(memory: Memory) -> bool:
    return memory.state == "live" and memory.kind != "block"


def line_of(memory: Memory) -> tuple[str, str]:
    """A progress line opens with the words of the turn beside it, so its row leads with what it adds."""
    if memory.kind == "activity":
        return QCoreApplication.translate("RowDelegate", "Left off here"), _request_and_work(memory)[1]
    return words.halves(memory)


def _request_and_work(activity: Memory) -> tuple[str, str]:
    request, _, work = activity.text.partition(ACTIVITY_SEPARATOR)
    return request, work


def _pill_text(memory: Memory) -> str:
    if memory.kind == "block":
        return words.kind_name(memory)
    more = len(memory.category_alternatives)
    return words.category_name(memory.category) + (f" +{more}" if more else "")


def _active_color(memory: Memory, control: Control, colors: theme.Colors) -> str:
    on, color = {
        "useful": (memory.feedback_useful > 0 and not memory.useless_streak, colors.good),
        "useless": (memory.useless_streak > 0, colors.warning),
        "pin": (memory.pinned, colors.accent),
        "block": (memory.blocked, colors.danger),
    }.get(control, (False, ""))
    return color if on else ""


def _format(start: int, end: int, look: QTextCharFormat) -> QTextLayout.FormatRange:
    made = QTextLayout.FormatRange()
    made.start, made.length, made.format = start, end - start, look
    return made
