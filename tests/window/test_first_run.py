import threading

import pytest

from dsh_memory.base.limits import BATCH_SIZE
from dsh_memory_app.agents import launcher
from dsh_memory_app.agents.connections import is_connected
from tests.support.importing import copy_home
from tests.support.logs import DshLog
from tests.support.pools import distinct_text, memories
from tests.support.window import LEFT, cells, shown_text


@pytest.fixture
def past(paths, tmp_path):
    for name, prompt, reply in (
        ("shop", "Which port does staging use?", "It uses port 5433."),
        ("nda", "Who is the secret client?", "The client is Lanternfish Ltd."),
    ):
        (tmp_path / name).mkdir()
        DshLog(f"session-{name}", tmp_path / name).turn(prompt, reply).write(paths.home)


def test_an_empty_pool_explains_itself_and_connects_in_one_click(ui, paths):
    welcome = ui.window.welcome
    assert "One memory for all your coding agents" in shown_text(welcome) and not welcome.history.isVisible()
    ui.press("Connect Codex")
    assert is_connected("codex", paths)
    ui.press("Add a launcher")
    assert launcher.remove()
    ui.press("OK")
    ui.capture("Where are the logs kept?", "Under var/log/app, for a week.")
    assert not welcome.isVisible() and ui.list.isVisible()


def test_history_is_offered_by_workspace_and_one_that_is_off_is_not_read(past, open_desktop, paths):
    copy_home("pool-v2", paths.home)
    ui = open_desktop()
    ui.press("Review…")
    dialog = ui.dialog()
    table = dialog.workspaces.table
    table.choose_line([line[0] for line in cells(table)].index("nda"))
    ui.press("Off")
    ui.press("Dry run")
    assert "would be read in: 1." in dialog.outcome.text() and memories(ui.engine) == []
    ui.press("Bring it in")
    stored = "\n".join(ui.rows())
    assert "5433" in stored and "Lanternfish" not in stored and len(ui.rows()) > 5
    ui.press("Close")
    assert "No agent" in ui.window.banners.texts[0]
    ui.press("Connect one")
    assert ui.window.test_tab.sidebar.buttons["health"].isChecked()


def test_connecting_dsh_asks_about_an_old_store_first(open_desktop, paths):
    copy_home("pool-v2", paths.home)
    ui = open_desktop()
    ui.press("Connect DeepSeek Harness")
    assert ui.dialog().windowTitle() == "Bring your history"
    ui.press("Cancel")
    assert memories(ui.engine) == [] and not is_connected("dsh", paths)


def test_a_backfill_shows_progress_and_is_cancelled(open_desktop, paths, tmp_path, qtbot):
    for number in range(4):
        log = DshLog(f"session-{number}", tmp_path)
        for turn in range(BATCH_SIZE // 2):
            log.turn(
                f"What is {distinct_text((number, turn))}?", f"It is {distinct_text((turn, number, 0))}."
            )
        log.write(paths.home)
    ui = open_desktop()
    ui.press("Review…")
    dialog, stored, go_on = ui.dialog(), threading.Event(), threading.Event()
    ui.engine.subscribe(lambda change: change.put and (stored.set(), go_on.wait()))
    qtbot.mouseClick(dialog.go, LEFT)
    try:
        ui.until(lambda: stored.is_set() and dialog.bar.value() > 0)
        assert dialog.bar.isVisible() and dialog.bar.maximum() == 4
        qtbot.mouseClick(dialog.cancel, LEFT)
    finally:
        go_on.set()
    ui.settle()
    assert "Cancelled" in dialog.outcome.text() and 0 < len(ui.rows()) < 2 * BATCH_SIZE
    assert dialog.go.isEnabled()
