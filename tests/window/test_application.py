import os
import subprocess
import sys

import pytest
import shiboken6
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QSurface
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from dsh_memory.base.process import own_command
from dsh_memory.model.category import CATEGORIES
from dsh_memory.model.commands import Save
from dsh_memory_app.window.input_method import fcitx_as_ibus
from dsh_memory_app.window.instance import Instance
from dsh_memory_app.window.tray import Tray
from tests.support.engines import eventually
from tests.support.pools import distinct_text
from tests.support.window import CTRL

PAGES = ("recall", "opening", "log", "data", "health")
on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="It looks at the window through X11.")


def windows_of(process):
    command = [
        "xdotool",
        "search",
        "--all",
        "--onlyvisible",
        "--pid",
        str(process.pid),
        "--name",
        "^dsh-memory$",
    ]
    return subprocess.run(command, capture_output=True, text=True).stdout.split()


def test_the_demo_fills_every_view_and_page(open_desktop):
    ui = open_desktop(demo=True)
    listing = ui.selection.listing
    assert len(listing) > 250 and all(listing.scope_counts.values())
    assert all(listing.category_counts[category] for category in CATEGORIES)
    assert ui.page("log").entries.topLevelItemCount() and ui.page("data").backups.topLevelItemCount()
    assert not ui.page("health").agents["dsh"].toggle.isVisible() and ui.failures == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_control_has_a_name_and_fits_the_smallest_window(open_desktop, language):
    ui = open_desktop(language, demo=True)
    ui.click_row(5)
    window = ui.window
    ui.frame.resize(ui.frame.minimumSize())
    kinds = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit)
    for page in (None, *PAGES):
        if page:
            window.show_page(page)
        ui.settle()
        for control in (each for kind in kinds for each in window.findChildren(kind) if each.isVisible()):
            if not isinstance(control, QHeaderView):
                assert control.accessibleName() or (
                    isinstance(control, QAbstractButton) and control.text()
                ), control
                assert control.mapTo(window, control.rect().topRight()).x() < ui.frame.minimumWidth(), (
                    page,
                    control,
                )


def test_keys_switch_tabs_and_the_geometry_is_remembered(open_desktop):
    ui = open_desktop()
    ui.key(Qt.Key.Key_3, CTRL)
    assert ui.window.test_tab.isVisible()
    ui.frame.resize(903, 611)
    ui.close()
    assert open_desktop().frame.size().toTuple() == (903, 611)


def test_the_graph_opens_without_rebuilding_the_window_or_putting_the_list_on_opengl(ui):
    ui.add("something")
    native = ui.frame.winId()
    ui.key(Qt.Key.Key_2, CTRL)
    view = ui.until(lambda: ui.window.graph_tab.panel).view
    screen = ui.frame.screen()
    ui.until(
        lambda: screen.grabWindow(0).toImage().pixelColor(view.mapToGlobal(QPoint(5, 5))).lightness() < 60
    )
    assert ui.frame.winId() == native
    assert ui.frame.windowHandle().surfaceType() == QSurface.SurfaceType.RasterSurface


def test_what_a_dialog_covered_is_painted_again_after_the_graph_was_open(window_manager, ui):
    ui.add("something")
    ui.key(Qt.Key.Key_2, CTRL)
    ui.until(lambda: ui.window.graph_tab.panel and ui.window.graph_tab.panel.view.labels)
    ui.key(Qt.Key.Key_1, CTRL)
    point = ui.details.mapToGlobal(ui.details.rect().topLeft()) + QPoint(20, 20)

    def is_red():
        return ui.frame.screen().grabWindow(0).toImage().pixelColor(point) == QColor("red")

    cover = QWidget(None, Qt.WindowType.ToolTip, styleSheet="background: red")
    cover.setGeometry(point.x() - 10, point.y() - 10, 20, 20)
    cover.show()
    ui.until(is_red)
    cover.hide()
    ui.until(lambda: not is_red())


def test_a_tabs_key_hands_it_the_keyboard(ui):
    ui.add("something")
    ui.key(Qt.Key.Key_2, CTRL)
    panel = ui.until(lambda: ui.window.graph_tab.panel)
    ui.until(panel.view.hasFocus)
    ui.key(Qt.Key.Key_3, CTRL)
    assert ui.window.show_page("recall").prompt.hasFocus()
    ui.key(Qt.Key.Key_1, CTRL)
    assert ui.list.hasFocus()


def test_a_write_outlives_the_dialog_that_asked_for_it(ui):
    dialog, told = QWidget(), []
    for text in ("kept and undoable", ""):
        ui.bridge.submit(Save(text), told.append, undoable=True, owner=dialog, failed=told.append)
    shiboken6.delete(dialog)
    ui.settle()
    assert told == [] and len(ui.bridge.undoable) == 1
    assert len(ui.failures) == 1 and "empty" in ui.failures[0]


def test_evictions_are_announced_and_shown_in_the_trash(ui):
    ui.engine.configure({"maxMemories": 20})
    ui.add(*map(distinct_text, range(25)), kind="episode")
    ui.add("one too many")
    assert "The pool is full" in ui.until(lambda: ui.window.banners.texts)[0]
    ui.press("Show the trash")
    assert {memory.state_reason for memory in ui.list.rows.listing.memories} == {"evicted"}


def test_the_tray_pauses_and_brings_the_window_back(ui):
    tray = Tray(ui.bridge, ui.desktop)
    tray.window_wanted.connect(ui.desktop.present)
    tray.pause.trigger()
    ui.settle()
    assert ui.engine.settings.paused and tray.pause.text() == "Resume memory"
    ui.frame.hide()
    tray.activated.emit(Tray.ActivationReason.Trigger)
    assert ui.frame.isVisible()


def test_a_second_launch_raises_the_first_and_leaves(window_manager, ui, paths):
    with Instance(paths) as instance:
        assert instance.claim()
        instance.listen(ui.desktop, ui.desktop.present)
        ui.frame.showMinimized()
        assert subprocess.run([*own_command(), "--tab", "test"]).returncode == 0
        ui.until(lambda: ui.window.tab == "test" and ui.frame.isActiveWindow() and not ui.frame.isMinimized())


@on_x11
def test_the_command_opens_a_window_that_serves_agents_and_quits_cleanly(qapp, cli):
    with subprocess.Popen(own_command(), stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: windows_of(process))
            eventually(lambda: f'"writer":{process.pid}' in "".join(cli("status", "--json").stdout.split()))
            assert cli("add", "through the window's engine").returncode == 0
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read() and process.wait() == 0
    assert "through the window's engine" in cli("list").stdout


@on_x11
def test_the_demo_leaves_nothing_behind(qapp, paths, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen([*own_command(), "--demo"], env=os.environ | {"TMPDIR": str(scratch)}) as process:
        try:
            eventually(lambda: list(scratch.rglob("backup-*")) and windows_of(process))
        finally:
            process.terminate()
    assert process.returncode == 0 and not paths.home.exists() and not list(scratch.glob("dsh-memory*"))


@on_x11
def test_fcitx_is_reached_as_ibus_and_the_environment_is_put_back(monkeypatch):
    monkeypatch.setenv("QT_IM_MODULE", "fcitx")
    before = dict(os.environ)
    with fcitx_as_ibus():
        assert (os.environ["QT_IM_MODULE"], os.environ["IBUS_USE_PORTAL"]) == ("ibus", "1")
    assert dict(os.environ) == before


@on_x11
def test_no_display_gets_a_sentence(cli):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    result = cli(env={name: value for name, value in os.environ.items() if name not in unset})
    assert result.returncode != 0 and "no display" in result.stderr and "Traceback" not in result.stderr
