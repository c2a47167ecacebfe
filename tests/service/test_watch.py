import shutil
import threading

import pytest

from dsh_memory.base.files import replace_file
from dsh_memory.service.watch import through_watchdog, watching

PATIENCE_S = 60


@pytest.mark.parametrize("watch", [watching, through_watchdog])
def test_each_file_that_is_renamed_into_place_is_heard(tmp_path, watch):
    arrived = threading.Semaphore(0)
    with watch(tmp_path, arrived.release):
        for name in ("first.json", "第二.json"):
            replace_file(tmp_path / name, b"{}")
            assert arrived.acquire(timeout=PATIENCE_S)


def test_a_folder_that_cannot_be_watched_is_left_to_the_rescan(tmp_path):
    arrived = threading.Event()
    with watching(tmp_path / "missing", arrived.set):
        assert not arrived.is_set()


def test_the_watch_ends_after_its_folder_is_deleted(tmp_path):
    (folder := tmp_path / "inbox").mkdir()
    with watching(folder, lambda: None):
        shutil.rmtree(folder)
    assert "inotify" not in [thread.name for thread in threading.enumerate()]
