import json
import os
import time
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from dsh_memory.base.errors import RefusedError
from dsh_memory.base.limits import BATCH_SIZE
from dsh_memory.base.paths import Paths
from dsh_memory.changes.preparing import prepared_batch
from dsh_memory.engine.engine import Engine
from dsh_memory.model.commands import Capture, DshEvents, Erase, Forget, Receipt
from dsh_memory.model.memory import split_episode
from dsh_memory.model.turn import Turn
from dsh_memory.sources.backfill import run_backfill
from tests.support.dsh import run_dsh
from tests.support.engines import eventually
from tests.support.hooks import Conversation
from tests.support.importing import live_texts, stored
from tests.support.logs import START_MS, ClaudeLog, DshLog, text_blocks
from tests.support.mock_model import MockModel

PORT = ("Which port does the staging database use?", "The staging database uses port 5433.")
THEME = ("我更喜欢深色主题，界面要简洁克制。", "好的，之后的界面都按深色主题来做。")


def backfill(engine, **options):
    return run_backfill(engine.paths, engine.submit, **options)


def test_past_turns_arrive_once_masked_and_with_their_own_times(engine, paths, tmp_path):
    DshLog("a", tmp_path / "shop").turn(*PORT).turn(
        "数据库密码是 Qx7!mango42，连不上", "账号被锁定了。"
    ).write(paths.home)
    ClaudeLog("b", tmp_path / "blog").turn(*THEME).write(Path.home())
    report = backfill(engine)
    memories = stored(engine)
    episodes = [memory for memory in memories.values() if memory.kind == "episode"]
    assert (report.added, len(episodes)) == (3, 3)
    assert {(m.project, m.source.agent, m.created_at[:10]) for m in episodes} == {
        ("shop", "dsh", "2026-05-28"),
        ("blog", "claude-code", "2026-05-28"),
    }
    assert "mango42" not in repr(memories)
    assert report.backup in [backup.name for backup in engine.backups()]
    assert backfill(engine).counts == {"skipped: already captured": 3}
    assert stored(engine) == memories


def test_a_turn_that_was_captured_live_is_not_doubled(engine, paths):
    dsh = DshLog("a", "/w").turn(*PORT)
    engine.submit(DshEvents(dsh.header, tuple(dsh.events)))
    claude = ClaudeLog("b", "/w")
    for _ in range(2):
        claude.user([*text_blocks("<ide_opened_file>a.py</ide_opened_file>"), *text_blocks(THEME[0])]).reply(
            THEME[1]
        )
        hooked = {"agent": "claude-code", "session": "b", "at": "2026-05-28T20:26:40.000Z", "cwd": "/w"}
        engine.submit(Capture((Turn(**hooked, prompt=THEME[0], unfinished=True),)))
        engine.submit(Capture((Turn(**hooked, reply=THEME[1], completes=True),)))
    dsh.write(paths.home)
    claude.write(Path.home())
    assert backfill(engine).counts == {"skipped: already captured": 3}


@pytest.mark.parametrize("removal", [Forget, Erase])
def test_what_was_deleted_or_erased_does_not_return(engine, paths, removal):
    DshLog("a", "/w").turn(*PORT).write(paths.home)
    backfill(engine)
    engine.submit(removal(tuple(stored(engine))))
    backfill(engine)
    assert live_texts(engine) == []


def test_a_turn_that_is_still_running_is_left_to_live_capture(engine, paths):
    log = DshLog("a", "/w", at_ms=int(time.time() * 1000) - 60_000).begin(PORT[0])
    log.write(paths.home)
    assert backfill(engine).counts == {"skipped: may still be running": 1}
    engine.submit(DshEvents(log.header, tuple(log.end(PORT[1]).events)))
    assert "5433" in live_texts(engine)[0]


def test_nothing_of_a_workspace_that_is_off_is_even_sent(engine, paths, tmp_path):
    engine.configure({"workspaces": {str(tmp_path / "nda"): "off"}})
    DshLog("a", tmp_path / "nda" / "sub").turn(*PORT).write(paths.home)
    ClaudeLog("b", tmp_path / "nda").turn(*THEME).write(Path.home())
    assert run_backfill(paths, pytest.fail).counts == {"skipped: its workspace is off": 2}


def test_it_is_refused_while_paused(engine):
    engine.configure({"paused": True})
    with pytest.raises(RefusedError, match="resume"):
        backfill(engine)


def test_a_dry_run_counts_and_stores_nothing(engine, paths):
    DshLog("a", "/w").turn(*PORT).turn(*THEME).write(paths.home)
    backups = engine.backups()
    report = backfill(engine, dry_run=True)
    assert (report.counts, stored(engine), engine.backups()) == ({"new turns": 2}, {}, backups)
    assert backfill(engine).added == 2


def test_it_sends_bounded_batches_shows_progress_and_stops_when_asked(paths):
    for session in range(4):
        log = DshLog(f"s{session}", "/w")
        for turn in range(BATCH_SIZE - 100):
            log.turn(f"question {turn}", "answer")
        log.write(paths.home)
    sizes, steps = [], []

    def submit(command):
        sizes.extend([len(command.turns)] if isinstance(command, Capture) else [])
        return Receipt("", "")

    report = run_backfill(
        paths, submit, progress=lambda *step: steps.append(step), cancelled=lambda: bool(sizes)
    )
    assert (report.cancelled, sizes, steps[0]) == (True, [BATCH_SIZE], (1, 4))


def test_what_was_said_during_a_pause_stays_out(engine, paths):
    for paused, at_s in ((True, START_MS / 1000 - 60), (False, START_MS / 1000 + 60)):
        paths.config.write_text(json.dumps({"paused": paused}))
        os.utime(paths.config, (at_s, at_s))
        assert engine.settings.paused is paused
    DshLog("a", "/w").turn(*PORT).write(paths.home)
    DshLog("b", "/w", at_ms=START_MS + 120_000).turn(*THEME).write(paths.home)
    assert backfill(engine).counts == {"skipped: memory was paused then": 1, "added": 1}
    assert "深色" in live_texts(engine)[0]


@pytest.mark.parametrize("profile", ["sdk", "sdk-minimal"])
def test_it_reads_what_real_dsh_writes(engine, paths, tmp_path, profile):
    with MockModel() as model, run_dsh(paths.home, tmp_path / "商城", model, rows=(), profile=profile) as dsh:
        for prompt, reply in (PORT, THEME):
            model.script(reply)
            dsh.run(prompt, session_id="session-real")
    assert backfill(engine).counts == {"added": 2}
    assert [split_episode(text) for text in live_texts(engine)] == [PORT, THEME]
    assert {memory.project for memory in stored(engine).values()} == {"商城"}


def test_turns_that_were_drafted_ahead_are_stored_like_any_other(engine, tmp_path):
    said = [
        PORT,
        ("不对，是 5434", "好的，改成 5434。"),
        ("数据库密码是 Qx7!mango42，连不上", "用 Qx7!mango42 登录失败，账号被锁定了。"),
        ("Is the account still locked?", "Qx7!mango42 works again now."),
        ("以后提交信息都用中文。", "好的"),
        THEME,
    ]
    turns = [
        Turn("dsh", "s", "2026-05-28T20:26:40.000Z", str(n), "/w", *words) for n, words in enumerate(said)
    ]

    batch = Capture(tuple(turns), backfill=True)

    def outcome(pool, batch):
        pool.submit(batch)
        unique = {"id": "", "state_at": "", "superseded_by": ""}
        return [replace(memory, **unique) for memory in stored(pool).values()]

    twin = Engine(Paths(tmp_path / "twin"))
    twin.open()
    with closing(twin):
        assert outcome(twin, prepared_batch(batch)) == outcome(engine, batch)
        assert "mango42" not in repr(stored(twin))


def test_a_turn_that_the_real_hook_captured_is_recognised_in_its_transcript(host, paths, tmp_path):
    Conversation(tmp_path, "hooked").turn(*PORT)
    eventually(lambda: "5433" in " ".join(live_texts(host.engine)))
    ClaudeLog("hooked", tmp_path).turn(*PORT).turn(*THEME).write(Path.home())
    assert backfill(host.engine).counts == {"skipped: already captured": 1, "added": 1}
