"""From the command to a running application, and back."""

import signal
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication, QScrollArea

from dsh_memory.base.paths import Paths
from dsh_memory.store.config import Config
from dsh_memory_app.graph_tab.opengl import prepare_application
from dsh_memory_app.qt import theme
from dsh_memory_app.qt.runner import Runner
from dsh_memory_app.window.input_method import fcitx_as_ibus
from dsh_memory_app.window.instance import Instance
from dsh_memory_app.window.main_window import MainWindow
lazy from dsh_memory_app.window.desktop import Desktop

_AFTER_FIRST_PAINT_MS = 100
_TURN_MS = 5
# On the GUI thread, since PySide sets its types up as they are imported.
_PARTS = ("qt.details", "list_tab.tab", "test_tab.tab", "window.desktop")


def launch(tab: str | None, demo: bool) -> int:
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory(prefix="dsh-memory-demo-")) if demo else None
        paths = Paths(Path(home) if home else None)
        instance = stack.enter_context(Instance(paths))
        if not instance.claim():
            instance.call_first(tab or "")
            return 0
        prepare_application()
        with fcitx_as_ibus():
            application = QApplication(sys.argv[:1])
        application.setApplicationName("dsh-memory")
        application.setDesktopFileName("dsh-memory")
        theme.install(application)
        stack.enter_context(_quitting_on_signals(application))
        window = MainWindow(application, paths, Config(paths).current())
        window.show()

        def fill() -> None:
            desktop = Desktop(window, paths, tab=tab or "list", demo=demo)
            stack.callback(desktop.close)
            instance.listen(desktop, desktop.present)

        # The engine and the tabs take longer to import than the window takes to appear.
        loader = Runner()
        stack.callback(loader.close)
        imports = [partial(import_module, f"dsh_memory_app.{name}") for name in _PARTS]
        loader.run(
            partial(import_module, "dsh_memory.service.host"),
            lambda _: _in_turns(window, [*imports, fill]),
            failed=window.waiting.setText,
        )
        QTimer.singleShot(
            _AFTER_FIRST_PAINT_MS, window, partial(_in_turns, window, [theme.draw_icons, _meet_widget_types])
        )
        return application.exec()


def _in_turns(owner: QObject, steps: Sequence[Callable[[], object]]) -> None:
    """One step for each turn of the event loop, so that together they are no stall."""
    if steps:
        steps[0]()
        QTimer.singleShot(_TURN_MS, owner, partial(_in_turns, owner, steps[1:]))


def _meet_widget_types() -> None:
    """PySide sets up every kind of widget when Qt first hands it one, which takes tens of milliseconds."""
    QScrollArea().viewport()


@contextmanager
def _quitting_on_signals(application: QApplication) -> Iterator[None]:
    """Python runs a signal's handler only when it gets control, so the signal must wake Qt's loop."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(64))
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: QTimer.singleShot(0, application.exit))
        yield
        notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)
