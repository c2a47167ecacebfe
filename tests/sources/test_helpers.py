import sys

import psutil
import pytest

from dsh_memory.changes.preparing import prepared_batch
from dsh_memory.model.commands import Admit, Capture
from dsh_memory.model.memory import Memory
from dsh_memory.model.turn import Turn
from dsh_memory.sources import helpers
from dsh_memory.sources.helpers import prepared_ahead

RECORDS = [Admit((Memory("", f"报表服务 {n} 的密码是 Qx7!mango42\n下一行"),)) for n in range(4)]
TURNS = [Capture((Turn("dsh", "s", "", str(n), "/w", "Which port?", f"Port {n}."),)) for n in range(3)]
BATCHES = RECORDS + TURNS


def running():
    return [child for child in psutil.Process().children() if child.cmdline()[-1:] == ["prepare"]]


def test_all_but_the_first_batch_come_back_prepared_and_in_order():
    ready = list(prepared_ahead(BATCHES, bool))
    assert ready == [BATCHES[0], *map(prepared_batch, BATCHES[1:])]
    assert ready[1].descriptions[0].topic and ready[-1].turns[0].episode.topic
    assert not running()


def test_batches_that_are_not_wanted_start_no_process():
    for batch, ready in zip(BATCHES, prepared_ahead(BATCHES, lambda _: False), strict=True):
        assert ready is batch and not running()


def test_a_helper_that_is_killed_loses_no_batch():
    ready = prepared_ahead(BATCHES * 2, bool)
    taken = [next(ready) for _ in range(3)]
    for process in running():
        process.kill()
    taken += ready
    assert taken[-1] is BATCHES[-1]
    assert all(got in (batch, prepared_batch(batch)) for got, batch in zip(taken, BATCHES * 2, strict=True))


@pytest.mark.parametrize("command", [["no-such-program"], [sys.executable, "-c", "print('not a batch')"]])
def test_a_helper_that_does_not_start_loses_no_batch(monkeypatch, command):
    monkeypatch.setattr(helpers, "own_command", lambda: command)
    assert list(prepared_ahead(BATCHES, bool)) == BATCHES


def test_stopping_early_ends_the_helpers():
    ready = prepared_ahead(BATCHES, bool)
    next(ready), next(ready)
    assert running()
    ready.close()
    assert not running()
