"""Controls that each show one key of config.json and write it as soon as it is changed."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QWidget

from dsh_memory.model.settings import Settings
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.choosers import Segments

_UNBOUNDED = 100_000_000


class _NumberBox(QDoubleSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling down the page must not change the settings that pass under the pointer."""
        event.ignore()


class SettingFields(QObject):
    failed = Signal(str)

    def __init__(self, bridge: Bridge, parent: QWidget) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self.controls: dict[str, QWidget] = {}
        self._showers: dict[str, Callable[[Any], object]] = {}
        self._shown: dict[str, Any] = {}
        bridge.settings_changed.connect(self.follow)

    def switch(self, key: str, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.toggled.connect(lambda on: self._write(key, on))
        self._bind(key, box, box.setChecked)
        return box

    def choice(self, key: str, name: str, choices: Sequence[tuple[str, str]]) -> Segments:
        segments = Segments(name, [(value, text, "") for value, text in choices])
        segments.setFixedSize(segments.sizeHint())
        segments.chosen.connect(lambda value: self._write(key, value))
        self._bind(key, segments, segments.choose)
        return segments

    def number(self, key: str, step: float = 1) -> QDoubleSpinBox:
        """It takes the range that the setting itself allows."""
        allowed = msgspec.json.schema(Settings)["$defs"]["Settings"]["properties"][key]
        least, most = allowed["minimum"], allowed.get("maximum", _UNBOUNDED)
        whole = allowed["type"] == "integer"
        box = _NumberBox(decimals=0 if whole else 2, minimum=least, maximum=most, singleStep=step)
        box.setKeyboardTracking(False)  # or "1" would be written on the way to "100000"
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        box.setFixedWidth(120)
        box.valueChanged.connect(lambda value: self._write(key, int(value) if whole else value))
        self._bind(key, box, box.setValue)
        return box

    def text(
        self,
        key: str,
        placeholder: str,
        parse: Callable[[str], Any] = str.strip,
        render: Callable[[Any], str] = str,
    ) -> QLineEdit:
        field = QLineEdit(placeholderText=placeholder)
        field.editingFinished.connect(lambda: self._write(key, parse(field.text())))
        self._bind(key, field, lambda value: field.setText(render(value)))
        return field

    def follow(self) -> None:
        """Only what changed, so that typing in another field is left alone."""
        values = msgspec.to_builtins(self._bridge.settings)
        for key, show in self._showers.items():
            if key not in self._shown or values[key] != self._shown[key]:
                self._shown[key] = values[key]
                with QSignalBlocker(self.controls[key]):
                    show(values[key])

    def _bind(self, key: str, control: QWidget, show: Callable[[Any], object]) -> None:
        self.controls[key], self._showers[key] = control, show

    def _write(self, key: str, value: Any) -> None:
        def refused(sentence: str) -> None:
            self._shown.pop(key, None)
            self.follow()
            self.failed.emit(sentence)

        if value != self._shown.get(key):
            self._shown[key] = value
            self._bridge.configure({key: value}, refused, owner=self)
