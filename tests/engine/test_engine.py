import sys
from datetime import UTC, datetime, timedelta

import pytest

from dsh_memory.base.errors import InvalidInputError, NotFoundError, UnavailableError
from dsh_memory.base.limits import MAX_NOTE_CHARS
from dsh_memory.engine.engine import Engine
from dsh_memory.model.commands import Admit, Backup, Clear, Edit, Erase, Feedback, Forget, Restore, Save, Undo
from dsh_memory.model.memory import Memory
from dsh_memory.model.turn import Caller
from tests.support.engines import eventually
from tests.support.pools import distinct_text, file_contents, fill, memories, opened, save, texts


class Calendar:
    def __init__(self):
        self.now = datetime(2027, 1, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


def test_a_command_applies_once_across_compaction_clear_and_restart(paths):
    with opened(paths) as engine:
        receipt = engine.submit(Save("Deploys go out on Tuesdays"), "once")
        assert engine.submit(Save("Deploys go out on Tuesdays"), "once") == receipt
        engine.submit(Clear())
    with opened(paths) as engine:
        assert engine.submit(Save("Deploys go out on Tuesdays"), "once") == receipt
        assert texts(engine) == set()


def test_the_journal_is_compacted_after_200_commands(paths, engine):
    for n in range(205):
        save(engine, distinct_text(n))
    eventually(lambda: paths.journal.read_bytes().count(b"\n") < 10)
    with opened(paths, writable=False) as reader:
        assert len(texts(reader)) == 205


def test_a_compaction_that_an_import_put_off_follows_the_next_command(paths, engine):
    fill(engine, 4000)
    eventually(lambda: not paths.journal.stat().st_size)
    engine.submit(Admit(tuple(Memory("", distinct_text(n)) for n in range(4000, 5200))))
    save(engine, "Deploys go out on Tuesdays")
    eventually(lambda: paths.journal.stat().st_size < 10_000)
    with opened(paths, writable=False) as reader:
        assert len(texts(reader)) == 5201


def test_an_engine_that_leaves_compacts_a_journal_that_would_slow_the_next_start(paths):
    with opened(paths) as engine:
        fill(engine, 4000)
    with opened(paths) as engine:
        for n in range(4000, 4210):
            save(engine, distinct_text(n))
        snapshot_bytes = paths.snapshot.stat().st_size
        assert snapshot_bytes / 4 < paths.journal.stat().st_size < snapshot_bytes
    assert not paths.journal.stat().st_size
    with opened(paths, writable=False) as reader:
        assert len(texts(reader)) == 4210


def test_writing_a_chinese_text_to_disk_does_not_enlarge_it_in_memory(engine):
    save(engine, text := "支付服务的连接池上限是二十，订单服务没有上限")
    engine.submit(Backup())
    (memory,) = memories(engine)
    assert memory.text == text and sys.getsizeof(memory.text) == sys.getsizeof(text.encode().decode())


def test_no_file_holds_readable_text(paths):
    with opened(paths) as engine:
        fill(engine, 250)
        save(engine, "kumquat 金桔", tags=("marmalade",), caller=Caller(cwd="/orchard"))
        engine.submit(Backup())
    assert paths.index.exists()
    for content in file_contents(paths.home).values():
        assert not any(word.encode() in content for word in ("kumquat", "金桔", "marmalade", "orchard"))


def test_a_stale_saved_index_is_brought_up_to_date(paths):
    with opened(paths) as engine:
        fill(engine, 250)
    with opened(paths) as engine:
        engine.submit(Edit((f"{0:016x}",), text="the kumquat tree"))
    with opened(paths) as engine, engine.read() as view:
        assert [found.memory.id for found in view.search("kumquat", Caller())] == [f"{0:016x}"]


def test_a_saved_index_that_was_of_no_use_is_saved_again(paths):
    with opened(paths) as engine:
        fill(engine, 250)
    paths.index.write_bytes(b"garbage")
    with opened(paths) as engine:
        assert len(texts(engine)) == 250
    with opened(paths) as engine, engine.read() as view:
        assert view.index.indexed_at_load == 0


def test_a_second_writer_is_refused_and_a_reader_follows_the_first(paths, engine):
    with pytest.raises(UnavailableError):
        Engine(paths).open()
    with opened(paths, writable=False) as reader:
        save(engine, "seen by the reader")
        reader.refresh()
        assert texts(reader) == {"seen by the reader"}
        engine.submit(Clear())
        reader.refresh()
        assert texts(reader) == set()
        with pytest.raises(UnavailableError, match="read-only"):
            reader.submit(Save("refused"))


def test_a_command_that_fails_half_way_changes_nothing(engine):
    memory_id = save(engine, "stays as it is")
    before = memories(engine)
    with pytest.raises(NotFoundError):
        engine.submit(Forget((memory_id, memory_id[:1])))
    with pytest.raises(InvalidInputError, match="20,000"):
        save(engine, "x" * (MAX_NOTE_CHARS + 1))
    assert memories(engine) == before


def test_delete_forty_undo_and_redo(engine):
    stored = fill(engine, 40)
    deleted = engine.submit(Forget(tuple(memory.id for memory in memories(engine))))
    undone = engine.submit(Undo(deleted.id))
    assert texts(engine) == stored
    engine.submit(Undo(undone.id))
    assert texts(engine, "trashed") == stored


def test_undo_keeps_what_has_changed_since(engine):
    memory_id = save(engine, "first wording")
    pinned = engine.submit(Edit((memory_id,), pinned=True))
    edited = engine.submit(Edit((memory_id,), text="second phrasing"))
    engine.submit(Edit((memory_id,), text="third attempt"))
    engine.submit(Forget((memory_id,)))
    engine.submit(Undo(pinned.id))
    engine.submit(Undo(edited.id))
    assert [(memory.text, memory.pinned) for memory in memories(engine, "trashed")] == [
        ("third attempt", False)
    ]


def test_undo_cannot_bring_back_what_was_erased(engine):
    memory_id = save(engine, "to be erased")
    deleted = engine.submit(Forget((memory_id,)))
    engine.submit(Erase((memory_id,)))
    with pytest.raises(NotFoundError):
        engine.submit(Undo(deleted.id))


def test_restore_previews_backs_up_and_trashes_what_the_backup_lacks(engine):
    old = save(engine, "in the backup")
    backup = engine.submit(Backup()).detail
    engine.submit(Forget((old,)))
    save(engine, "newer words")
    preview = engine.preview_restore(backup)
    assert (preview.added_samples, preview.lost_samples) == (("in the backup",), ("newer words",))
    before = engine.submit(Restore(backup)).detail
    assert (texts(engine), texts(engine, "trashed")) == ({"in the backup"}, {"newer words"})
    engine.submit(Restore(before))
    assert texts(engine) == {"newer words"}


def test_a_merging_restore_undoes_a_clear_and_not_a_deletion(engine):
    deleted = save(engine, "deleted on purpose")
    save(engine, "swept along")
    backup = engine.submit(Backup()).detail
    engine.submit(Forget((deleted,)))
    engine.submit(Clear())
    engine.submit(Restore(backup, merge=True))
    assert texts(engine) == {"swept along"}


def test_backups_come_every_six_hours_when_something_changed(paths):
    with opened(paths, calendar := Calendar()) as engine:
        for hours, text, expected in ((0, "one", 1), (5, "two", 1), (2, "", 2), (7, "", 2)):
            if text:
                save(engine, text)
            calendar.advance(hours=hours)
            engine.run_chores()
            assert len(engine.backups()) == expected


def test_a_burst_of_backups_keeps_the_daily_ones_even_with_the_clock_set_back(paths):
    with opened(paths, calendar := Calendar()) as engine:
        daily = []
        for day in range(5):
            save(engine, distinct_text(day))
            daily.append(engine.submit(Backup()).detail)
            calendar.advance(days=1)
        engine.submit(Clear())
        calendar.advance(days=-400)
        burst = [engine.submit(Backup()).detail for _ in range(20)]
        kept = [info.name for info in engine.backups()]
    assert len(kept) == 16
    assert kept[0] == burst[-1]
    assert set(daily) <= set(kept)


def test_the_trash_keeps_thirty_days_whatever_the_clock_does(paths):
    with opened(paths, calendar := Calendar()) as engine:
        engine.submit(Forget((save(engine, "deleted"),)))
        for days in (0, 3650, -3650, 29):
            calendar.advance(days=days)
            engine.run_chores()
            assert texts(engine, "trashed") == {"deleted"}
        for _ in range(2):
            calendar.advance(days=2)
            engine.run_chores()
        assert texts(engine, "trashed") == set()


def test_the_cap_evicts_the_least_valuable_captured_memories_to_the_trash(engine):
    engine.configure({"maxMemories": 20})
    old = "2020-01-01T00:00:00.000Z"
    special = (
        Memory("pinned", "pinned", kind="episode", pinned=True, importance=0.05, created_at=old),
        Memory("note", "note", importance=0.05, created_at=old),
        Memory("old", "old", kind="episode", created_at=old),
        Memory("voted", "voted", kind="episode"),
    )
    engine.submit(Admit(special))
    engine.submit(Feedback(("voted",), useful=False))
    fill(engine, 16, kind="episode")
    save(engine, "first newcomer")
    save(engine, "Second arrival")
    assert {(m.id, m.state_reason) for m in memories(engine, "trashed")} == {
        ("old", "evicted"),
        ("voted", "evicted"),
    }
