import json
import shutil

from PySide6.QtWidgets import QApplication

from dsh_memory.base.paths import Paths
from dsh_memory.model.commands import Backup, Forget
from dsh_memory.sources.archive import SUFFIX
from tests.support.pools import fill, flip, opened, save, texts
from tests.support.window import cells, shown_text

PASSPHRASE = "correct horse battery"


def choose_backup(page, reason):
    page.backups.choose_line([line[1] for line in cells(page.backups)].index(reason))


def test_back_up_verify_and_restore(ui):
    kept, deleted = ui.add("kept all along", "deleted after the backup")
    page = ui.page("data")
    assert "The writer" in page.role.text()
    ui.click(page.back_up)
    assert ["On request", "2"] in [line[1:3] for line in cells(page.backups)]
    choose_backup(page, "On request")
    ui.click(page.verify)
    assert "intact: 2 memories" in page.verdict.text()
    ui.submit(Forget((deleted,)))
    ui.add("came after the backup")
    ui.click(page.restore)
    preview = shown_text(ui.dialog())
    assert (
        preview.index("1 memory would be added")
        < preview.index("deleted after")
        < preview.index("would be lost")
    )
    assert "came after the backup" in preview
    ui.press("Restore")
    assert set(ui.rows()) == texts(ui.engine) == {"kept all along", "deleted after the backup"}
    choose_backup(page, "Before a restore")
    ui.click(page.restore)
    ui.click(ui.dialog().merge)
    ui.press("Restore")
    assert len(ui.rows()) == 3 and ui.stored(kept)


def test_a_damaged_backup_is_named_and_cannot_be_restored(ui, paths):
    ui.add("something")
    backup = paths.backups / ui.submit(Backup()).detail
    flip(backup, backup.stat().st_size - 40)
    page = ui.page("data")
    choose_backup(page, "On request")
    ui.click(page.verify)
    assert "damaged" in page.verdict.text()
    ui.click(page.restore)
    assert "damaged" in ui.dialog().problem.text() and not ui.dialog().go.isEnabled()


def test_a_ruined_pool_says_so_and_is_restored_from_the_window(open_desktop, paths):
    with opened(paths) as engine:
        save(engine, "worth keeping")
        engine.submit(Backup())
    for path in (paths.snapshot, paths.journal):
        path.write_bytes(b"not a pool\n")
    ui = open_desktop()
    assert "damaged" in ui.window.banners.texts[0]
    ui.press("Show backups")
    ui.press("Restore…")
    ui.press("Restore")
    assert ui.rows() == ["worth keeping"] and not ui.bridge.status.problem
    ui.press("Dismiss")
    assert ui.window.banners.texts == [] and ui.engine.status().notices == ()


def test_clear_all_asks_and_backs_up_first(ui):
    fill(ui.engine, 5)
    page = ui.page("data")
    ui.press("Clear all…")
    ui.press("Cancel")
    assert len(ui.rows()) == 5
    ui.press("Clear all…")
    ui.press("Clear all")
    assert ui.rows() == [] and ["Before clearing", "5"] in [line[1:3] for line in cells(page.backups)]


def test_an_archive_goes_out_and_comes_back_with_its_passphrase(ui, open_desktop, tmp_path, monkeypatch):
    ui.add("travels in the archive")
    archive = tmp_path / f"out{SUFFIX}"
    ui.page("data")
    ui.press("Export…")
    dialog = ui.dialog()
    dialog.passphrase.setText(PASSPHRASE)
    dialog.again.setText(PASSPHRASE + "x")
    ui.click(dialog.go)
    assert "differ" in dialog.problem.text()
    dialog.again.setText(PASSPHRASE)
    ui.click(dialog.go)
    ui.give_path(archive)
    assert b"travels" not in archive.read_bytes()

    ui.close()
    ui = open_desktop(paths=Paths(tmp_path / "other-home"))
    ui.window.menus.import_file.trigger()
    dialog = ui.dialog()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    dialog.path.setText(f'"~/{archive.name}"')
    assert dialog.passphrase.isVisible()
    dialog.passphrase.setText("a wrong passphrase")
    ui.click(dialog.go)
    assert "passphrase" in dialog.problem.text()
    dialog.passphrase.setText(PASSPHRASE)
    ui.click(dialog.go)
    assert ui.rows() == ["travels in the archive"]


def test_a_plain_export_warns_and_an_import_reports_what_it_skipped(ui, tmp_path):
    ui.add("=1+1 stays text")
    ui.page("data")
    ui.press("Export…")
    ui.press("Plain JSON Lines")
    assert "Anyone who gets this file" in shown_text(ui.dialog())
    ui.click(ui.dialog().go)
    ui.give_path(path := tmp_path / "out.jsonl")
    assert json.loads(path.read_text("utf-8").splitlines()[-1])["text"] == "=1+1 stays text"
    with path.open("a") as file:
        file.write('{"text": "a new one"}\n')
    ui.press("Import…")
    ui.press("File…")
    ui.give_path(path)
    ui.click(ui.dialog().go)
    assert ui.dialog().outcome.text() == "Added 1, merged 0, skipped 1."
    assert "already in the pool" in ui.dialog().remarks.toPlainText()
    ui.press("Close")
    assert not QApplication.activeModalWidget() and len(ui.rows()) == 2


def test_a_regular_archive_is_set_up_and_written(ui, tmp_path):
    ui.add("something")
    ui.page("data")
    ui.press("Regular archive…")
    dialog = ui.dialog()
    dialog.folder.setText(str(tmp_path / "drive"))
    for field in (dialog.passphrase, dialog.again):
        field.setText(PASSPHRASE)
    ui.press("Save")
    assert "There is no folder" in dialog.problem.text()
    (tmp_path / "drive").mkdir()
    ui.press("Save")
    ui.engine.run_chores()
    assert [path.suffix for path in (tmp_path / "drive").iterdir()] == [SUFFIX]


def test_a_second_writer_reads_says_so_and_takes_over(open_desktop, paths, host):
    save(host.engine, "from the other writer")
    ui = open_desktop()
    assert ui.rows() == ["from the other writer"] and "Read-only" in ui.window.banners.texts[0]
    assert not ui.window.menus.add_note.isEnabled()
    ui.click_row(0, "pin")
    assert "read-only" in ui.failures[0]
    save(host.engine, "and another")
    ui.until(lambda: len(ui.rows()) == 2)
    host.stop()
    ui.until(lambda: ui.bridge.status.writable)
    assert ui.window.banners.texts == []


def test_a_failed_write_is_reported_and_never_shown_as_done(ui, paths):
    ui.add("something")
    shutil.rmtree(paths.backups, ignore_errors=True)
    paths.backups.write_text("a file in the folder's place")
    page = ui.page("data")
    ui.click(page.back_up)
    assert page.write_error.text() == ui.engine.status().last_write_error != ""
    assert ui.window.toast.text.text() != "Backed up" and page.write_error.text() in ui.window.banners.texts
