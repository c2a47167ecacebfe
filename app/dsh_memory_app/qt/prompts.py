"""Dialogs that ask one thing. None blocks the event loop: the answer goes to a callback."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLineEdit, QWidget

from dsh_memory_app.qt.widgets import Part, button, column, label, set_role


class Prompt(QDialog):
    """A heading, a body and one action. It is as tall as what it holds, and deletes itself when closed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.go = button(self.tr("OK"), self.proceed, "primary")
        self.cancel = button(self.tr("Cancel"), self.reject)
        self.problem = label("", "danger", wrap=True, selectable=True)
        self.problem.hide()
        self.buttons = QDialogButtonBox()
        self.buttons.addButton(self.go, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.addButton(self.cancel, QDialogButtonBox.ButtonRole.RejectRole)

    def lay_out(
        self, title: str, *body: Part, verb: str = "", danger: bool = False, width_px: int = 460
    ) -> None:
        self.setWindowTitle(title)
        self.setFixedWidth(width_px)
        self.go.setText(verb or self.go.text())
        heading = label(title, "heading", wrap=True)
        self.setLayout(column(heading, *body, self.problem, 4, self.buttons, spacing=12, margins=20))
        set_role(self.go, "danger" if danger else "primary")
        # Enter never sets off what cannot be taken back.
        (self.cancel if danger else self.go).setDefault(True)
        if danger:
            self.cancel.setFocus()

    def proceed(self) -> None:
        self.accept()

    def complain(self, sentence: str) -> None:
        self.problem.setText(sentence)
        self.problem.show()
        self.go.setEnabled(True)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show) and self.hasHeightForWidth():
            self.setFixedHeight(self.heightForWidth(self.width()))
        return handled


def confirm(parent: QWidget, title: str, text: str, verb: str, then: Callable[[], object]) -> None:
    prompt = Prompt(parent)
    prompt.lay_out(title, label(text, wrap=True), verb=verb, danger=True)
    prompt.accepted.connect(lambda: then())
    prompt.open()


def tell(parent: QWidget, title: str, text: str) -> None:
    prompt = Prompt(parent)
    prompt.lay_out(title, label(text, wrap=True, selectable=True))
    prompt.cancel.hide()
    prompt.open()


def ask_text(parent: QWidget, title: str, text: str, verb: str, then: Callable[[str], object]) -> None:
    field = QLineEdit(text)
    field.setAccessibleName(title)
    field.selectAll()
    prompt = Prompt(parent)
    prompt.lay_out(title, field, verb=verb)
    prompt.accepted.connect(lambda: then(field.text().strip()))
    prompt.open()
    field.setFocus()


def typed_path(field: QLineEdit) -> Path:
    """With `~` expanded, and without the quotes that a file manager's "Copy as path" adds."""
    return Path(os.path.expanduser(field.text().strip().strip('"')))


def pick_path(
    parent: QWidget, title: str, then: Callable[[str], object], *, folder: bool = False, save_as: str = ""
) -> None:
    dialog = QFileDialog(parent.window(), title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.Directory if folder else QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: then(dialog.selectedFiles()[0]))
    dialog.open()
