"""The canvas with its mouse and keys, and the camera's answers to what is shown."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from dsh_memory.graph.camera import Camera
from dsh_memory.graph.picking import pick
from dsh_memory.graph.scene import Scene
from dsh_memory_app.graph_tab.canvas import Canvas

_ZOOM_PER_NOTCH = 1.18
_KEY_STEP_PX = 20
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ZOOM_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
_STEP_KEYS: dict[int, int] = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}


class GraphView(Canvas):
    picked = Signal(str)  # a memory's id, or nothing for the empty sky

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(240, 200)
        self._framed = True  # until the person pans or zooms, the picture is kept whole
        self._pressed_at: QPointF | None = None  # until the press becomes a drag
        self._pointer = QPointF()

    def show_scene(self, scene: Scene, *, reframe: bool) -> None:
        """Without `reframe`, a camera that the person has placed stays where it is."""
        before = self.scene
        self.set_scene(scene)
        if before is None or not len(before.rows):
            self._framed = True
            self.motion.begin_at(self._whole(self.camera.facing_home()))
        elif reframe or (self._framed and not np.array_equal(before.clusters.radii, scene.clusters.radii)):
            self._fly(self._whole(self.motion.destination), framed=True)

    def reset_view(self) -> None:
        self.relabel()
        self._fly(self._whole(self.camera.facing_home()), framed=True)

    def frame_lit(self) -> None:
        if self.scene and self.scene.lit is not None:
            self._fly(self.camera.framing(self.scene.graph.positions[self.scene.lit]), framed=False)

    def sees_any_lit(self) -> bool:
        if not self.scene or self.scene.lit is None:
            return False
        x, y, _ = self.camera.project(self.scene.graph.positions[self.scene.lit])
        return bool(self.camera.on_screen(x, y).any())

    def bring_into_view(self, memory_id: str) -> None:
        place = self.place_of(memory_id)
        if self.scene and place is not None and not self.rect().contains(place.toPoint()):
            graph = self.scene.graph
            self._fly(self.camera.aimed_at(graph.positions[graph.rows[memory_id]]), framed=False)

    def set_turning(self, turning: bool) -> None:
        self.motion.turning = turning
        self.update()

    def memory_at(self, point: QPointF) -> str:
        for label in self.labels:
            left, top, right, bottom = label.box
            if not label.title_of and left <= point.x() <= right and top <= point.y() <= bottom:
                return label.key
        row = pick(self.scene, self.camera, point.x(), point.y()) if self.scene else None
        return self.scene.graph.memories[row].id if self.scene and row is not None else ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        camera = self.motion.destination.resized(event.size().width(), event.size().height())
        if self._framed and self.motion.destination == self.motion.destination.facing_home():
            camera = camera.facing_home()
        self.motion.move_to(self._whole(camera) if self._framed else camera, arriving=True)
        super().resizeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self._pointer = event.position()
        self.motion.held = True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if not event.buttons():
            self._hover(self.memory_at(point))
            return
        if self._pressed_at is not None:
            if (point - self._pressed_at).manhattanLength() < QApplication.startDragDistance() / 2:
                return
            self._pressed_at = None
        step, self._pointer = point - self._pointer, point
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._drag(step.x(), step.y(), pan=shifted or event.buttons() != Qt.MouseButton.LeftButton)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(self.memory_at(event.position()))
        self._pressed_at, self.motion.held = None, False
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if event.button() == Qt.MouseButton.LeftButton:
            self.reset_view()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._hover("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _ARROWS:
            dx, dy = _ARROWS[key]
            shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._drag(dx * _KEY_STEP_PX, dy * _KEY_STEP_PX, pan=shifted)
        elif key in _ZOOM_KEYS:
            self._zoom(_ZOOM_PER_NOTCH ** _ZOOM_KEYS[key], QPointF(self.width() / 2, self.height() / 2))
        elif key in _STEP_KEYS:
            self._step_selection(_STEP_KEYS[key])
        else:
            event.ignore()

    def _step_selection(self, step: int) -> None:
        """Through the shown memories, or the lit ones, from the most important."""
        if not self.scene or not len(rows := self.scene.nameable):
            return
        found = np.flatnonzero(rows == self.scene.graph.rows.get(self.selected, -1))
        place = (int(found[0]) + step) % len(rows) if len(found) else 0
        self.picked.emit(self.scene.graph.memories[rows[place]].id)

    def _drag(self, dx: float, dy: float, *, pan: bool) -> None:
        self._framed &= not pan
        self._move(self.camera.panned(dx, dy) if pan else self.camera.rotated(dx, dy))

    def _zoom(self, factor: float, around: QPointF) -> None:
        self._framed = False
        self._move(self.camera.zoomed(factor, around.x(), around.y()))

    def _move(self, camera: Camera) -> None:
        self._hover("")
        self.motion.move_to(camera)
        self.update()

    def _fly(self, goal: Camera, *, framed: bool) -> None:
        self._framed = framed
        self._hover("")
        self.motion.fly_to(goal, time.monotonic())
        self.update()

    def _hover(self, memory_id: str) -> None:
        if memory_id != self.hovered:
            self.setCursor(Qt.CursorShape.PointingHandCursor if memory_id else Qt.CursorShape.ArrowCursor)
            self.set_hovered(memory_id)

    def _whole(self, camera: Camera) -> Camera:
        return camera.overview(self.scene.clusters) if self.scene else camera
