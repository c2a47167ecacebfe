"""A failure at each write, sync and rename in turn: nothing acknowledged is lost, and nothing is doubled."""

import errno
import itertools
import os
import shutil
import stat

import pytest

from dsh_memory.base.errors import WriteFailedError
from dsh_memory.model.commands import Backup, Clear, Erase, Feedback, Restore, Save
from tests.support.pools import memories, opened, save, texts


class FailingDisk:
    """Fails the n-th call, or every call from the n-th on. A failed write leaves half of its bytes."""

    def __init__(self, monkeypatch):
        self.left, self.stays_broken, self.failed = None, False, False
        for name in ("write", "fsync", "replace", "ftruncate"):
            monkeypatch.setattr(os, name, self._wrap(name, getattr(os, name)))

    def _wrap(self, name, real):
        def call(*args, **options):
            if self.left is not None and (name != "write" or stat.S_ISREG(os.fstat(args[0]).st_mode)):
                self.left -= 1
                if self.left == -1 or (self.left < 0 and self.stays_broken):
                    self.failed = True
                    if name == "write":
                        real(args[0], args[1][: len(args[1]) // 2])
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(*args, **options)

        return call


SCENARIOS = {
    "save": (lambda kept, backup: Save("fresh words"), {"kept", "later", "fresh words"}),
    "vote": (lambda kept, backup: Feedback((kept,), useful=True), {"kept", "later"}),
    "backup": (lambda kept, backup: Backup(), {"kept", "later"}),
    "restore": (lambda kept, backup: Restore(backup), {"kept"}),
    "clear": (lambda kept, backup: Clear(), set()),
    "erase": (lambda kept, backup: Erase((kept,)), {"later"}),
}


@pytest.mark.parametrize("restarts", [False, True], ids=["goes on", "restarts"])
@pytest.mark.parametrize("stays_broken", [False, True], ids=["once", "until mended"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_retry_after_any_failure_applies_the_command_once(
    paths, monkeypatch, scenario, stays_broken, restarts
):
    make, expected = SCENARIOS[scenario]
    disk = FailingDisk(monkeypatch)
    for step in itertools.count():
        shutil.rmtree(paths.pool, ignore_errors=True)
        with opened(paths) as engine:
            kept = save(engine, "kept")
            command = make(kept, engine.submit(Backup()).detail)
            save(engine, "later")
            disk.left, disk.stays_broken, disk.failed = step, stays_broken, False
            try:
                engine.submit(command, "retried")
            except WriteFailedError as error:
                assert "No space left" in str(error)
                assert engine.status().last_write_error
                assert texts(engine) in ({"kept", "later"}, expected)
            else:
                assert not disk.failed
            if not restarts:
                disk.left = None
                engine.submit(command, "retried")
                assert not engine.status().last_write_error
        disk.left = None
        with opened(paths) as engine:
            assert texts(engine) in ({"kept", "later"}, expected)
            engine.submit(command, "retried")
            save(engine, "afterwards")
        with opened(paths) as engine:
            assert texts(engine) == expected | {"afterwards"}
            assert sum(m.feedback_useful + m.merged_count for m in memories(engine)) == (scenario == "vote")
        if not disk.failed:
            assert step > 1
            return


def test_a_compaction_that_fails_at_any_step_loses_nothing(paths, monkeypatch):
    disk = FailingDisk(monkeypatch)
    monkeypatch.setattr("dsh_memory.store.store._COMPACT_FROM_ENTRIES", 1)
    monkeypatch.setattr("dsh_memory.engine.chores.Chores.notice_write", lambda *_: None)
    for step in itertools.count():
        shutil.rmtree(paths.pool, ignore_errors=True)
        with opened(paths) as engine:
            save(engine, "kept")
            disk.left, disk.failed = step, False
            engine.run_chores()
            disk.left = None
            save(engine, "later")
            with opened(paths, writable=False) as reader:
                assert texts(reader) == {"kept", "later"}
        if not disk.failed:
            assert step > 5
            return
