import json
from contextlib import closing

import pytest

from dsh_memory.base.errors import RefusedError
from dsh_memory.base.limits import BATCH_SIZE
from dsh_memory.base.paths import Paths
from dsh_memory.changes.preparing import prepared_batch
from dsh_memory.engine.engine import Engine
from dsh_memory.model.commands import Admit, Clear, Edit, Erase, Forget, Restore, Save
from dsh_memory.model.memory import Memory
from dsh_memory.model.turn import Caller
from dsh_memory.sources.recognising import read_path
from tests.support.importing import STORES, bring_in, live_texts, stored, write_lines

POOL_LIMIT = "支付服务的生产环境数据库连接池上限设置为 {}"


@pytest.fixture
def lines(engine, tmp_path):
    def lines(*rows, name="memories.jsonl", **options):
        rows = [{"text": row} if isinstance(row, str) else row for row in rows]
        return bring_in(engine, write_lines(tmp_path / name, rows), **options)

    return lines


@pytest.fixture
def items(engine, tmp_path):
    def items(*rows):
        (tmp_path / "memory.json").write_text(json.dumps({"version": 1, "items": rows}))
        return bring_in(engine, tmp_path / "memory.json")

    return items


def only(engine):
    (memory,) = stored(engine).values()
    return memory


def save_in(engine, folder, text="Logs are kept for 14 days."):
    folder.mkdir(parents=True, exist_ok=True)
    (saved,) = engine.submit(Save(text, caller=Caller("cli", cwd=str(folder)))).ids
    return stored(engine)[saved]


def test_text_alone_makes_a_whole_record(engine, lines):
    assert lines("我喜欢深色主题，界面要简洁。").added == 1
    memory = only(engine)
    assert (memory.kind, memory.category, memory.language, len(memory.id)) == ("note", "preference", "zh", 16)
    assert memory.created_at and memory.topic and memory.tags


def test_a_secret_is_masked_wherever_a_record_holds_it(engine, lines):
    said = "the database password is Qx7mango42z"
    earlier = [{"text": said, "until": "2026-01-01"}]
    lines(
        {
            "text": said,
            "tags": ["database", "qx7mango42z"],
            "topic": said,
            "standing": said,
            "history": earlier,
        }
    )
    assert "mango42" not in repr(stored(engine))
    assert only(engine).tags == ("database",)


def test_an_import_that_was_stopped_is_finished_by_the_next(engine, lines):
    notes = [f"Batch job {number} listens on port {7000 + number}." for number in range(BATCH_SIZE + 20)]
    steps = []
    report = lines(*notes, progress=lambda *step: steps.append(step), cancelled=lambda: bool(steps))
    assert (report.cancelled, report.added, steps) == (True, BATCH_SIZE, [(BATCH_SIZE, len(notes))])
    assert lines(*notes).added == 20
    assert live_texts(engine) == sorted(notes)


def test_the_backup_takes_a_whole_import_back(engine, lines):
    engine.submit(Save("Logs are kept for 14 days."))
    engine.submit(Restore(lines("包管理用 pnpm").backup))
    assert live_texts(engine) == ["Logs are kept for 14 days."]


def test_undated_lines_of_one_file_do_not_correct_each_other(engine, lines):
    lines(POOL_LIMIT.format(20), POOL_LIMIT.format(80))
    assert len(live_texts(engine)) == 2


def test_of_dated_lines_the_newest_wins_in_any_order_and_on_every_run(engine, lines):
    rows = [
        {"text": POOL_LIMIT.format(size), "date": f"2026-0{month}-15"}
        for size, month in [(20, 1), (20, 3), (80, 2)]
    ]
    for _ in range(2):
        lines(*rows)
        assert live_texts(engine) == [POOL_LIMIT.format(20)]


def test_an_old_store_does_not_undo_a_correction_made_here(engine, items):
    engine.submit(Save(POOL_LIMIT.format(80)))
    items({"id": "m0000000a", "text": POOL_LIMIT.format(20), "created": 1_700_000_000_000})
    assert live_texts(engine) == [POOL_LIMIT.format(80)]


def test_a_duplicate_merges_once_and_brings_its_block(engine, lines):
    engine.submit(Save("Logs are kept for 14 days."))
    row = {"text": "logs are kept for 14 days", "blocked": True, "hits": 4, "tags": ["ops"]}
    assert (lines(row).merged, lines(row).merged) == (1, 0)
    memory = only(engine)
    assert (memory.merged_count, memory.blocked, memory.hits, "ops" in memory.tags) == (1, True, 4, True)


@pytest.mark.parametrize("row", [{}, {"id": "a1b2c3d4", "createdAt": "2026-01-15"}])
@pytest.mark.parametrize(
    ("change", "left"), [(Forget, []), (Erase, []), (lambda ids: Edit(ids, text="Use yarn."), ["Use yarn."])]
)
def test_what_the_person_did_since_stands(engine, lines, row, change, left):
    lines({"text": "Logs are kept for 14 days.", **row})
    engine.submit(change((only(engine).id,)))
    assert lines({"text": "Logs are kept for 14 days.", **row}).added == 0
    assert live_texts(engine) == left


def test_a_cleared_pool_can_be_filled_again(engine, lines):
    lines("Logs are kept for 14 days.")
    engine.submit(Clear())
    assert lines("Logs are kept for 14 days.").added == 1
    assert len(live_texts(engine)) == 1


def test_two_files_may_use_the_same_ids(engine, lines):
    for _ in range(2):
        lines({"id": 1, "text": "包管理用 pnpm", "date": "2026-01-15"}, name="a.jsonl")
        lines({"id": 1, "text": "Logs are kept for 14 days.", "date": "2026-01-15"}, name="b.jsonl")
    assert len(live_texts(engine)) == 2
    assert stored(engine)["1"].text == "包管理用 pnpm"


def test_it_is_refused_while_paused(engine, lines):
    engine.configure({"paused": True})
    with pytest.raises(RefusedError):
        lines("包管理用 pnpm")


@pytest.mark.parametrize("still_there", [True, False])
def test_a_lowercased_path_finds_our_project(engine, items, tmp_path, still_there):
    folder = tmp_path / "Work" / "Shop"
    ours = save_in(engine, folder)
    if not still_there:
        folder.rmdir()
        folder.parent.rmdir()
    items(
        {"id": "m1", "text": "包管理用 pnpm", "projectKey": folder.as_posix().lower(), "projectName": "Shop"}
    )
    assert stored(engine)["m1"].project_key == ours.project_key


def test_both_plugins_spellings_of_a_windows_folder_are_one_project(engine):
    bring_in(engine, STORES / "workspace" / "home")
    bring_in(engine, STORES / "pool-v2" / "home")
    with engine.read() as view:
        assert sorted(project.name.lower() for project in view.pool.projects.values()) == [
            "blog",
            "shop",
            "shop",
        ]


@pytest.mark.parametrize("project_first", [True, False])
def test_a_bare_name_finds_the_one_project_of_that_name(engine, items, tmp_path, project_first):
    if project_first:
        save_in(engine, tmp_path / "Shop")
    items({"id": "m1", "text": "包管理用 pnpm", "projectKey": "shop"})
    assert stored(engine)["m1"].project_key == save_in(engine, tmp_path / "Shop").project_key


def test_a_name_that_fits_two_projects_joins_neither_unless_one_is_private(engine, items, tmp_path):
    first, second = (save_in(engine, tmp_path / client / "api") for client in ("甲方", "乙方"))
    items({"id": "m1", "text": "包管理用 pnpm", "projectKey": "api"})
    engine.configure({"workspaces": {second.source.cwd: "private"}})
    items({"id": "m2", "text": "服务端口是 8420", "projectKey": "api"})
    assert stored(engine)["m1"].project_key not in ("", first.project_key, second.project_key)
    assert stored(engine)["m2"].project_key == second.project_key


@pytest.mark.parametrize("still_there", [True, False])
@pytest.mark.parametrize("spelling", ["{}/clients/nda", "{}/clients/nda/sub", "nda"])
def test_a_workspace_that_is_off_is_off_in_any_spelling(engine, items, tmp_path, spelling, still_there):
    folder = tmp_path / "Clients" / "NDA"
    if still_there:
        (folder / "sub").mkdir(parents=True)
    engine.configure({"workspaces": {str(folder): "off"}})
    report = items(
        {"text": "The merger closes in June.", "projectKey": spelling.format(tmp_path.as_posix().lower())}
    )
    assert report.counts == {"skipped: its workspace is off": 1}
    with engine.read() as view:
        assert not view.pool.memories and not view.pool.projects


def test_a_record_that_a_client_prepared_is_stored_like_one_that_it_did_not(engine, paths, tmp_path):
    rows = [
        {"text": "数据库密码是 Qx7!mango42，端口 5433", "date": "2026-01-15"},
        {"text": "Use pnpm.", "date": "2026-01-16", "cwd": "/w"},
    ]
    records = read_path(write_lines(tmp_path / "a.jsonl", rows), paths).records
    records += read_path(STORES / "workspace" / "home", paths).records
    engine.submit(Admit(tuple(records)))
    twin = Engine(Paths(tmp_path / "twin"))
    twin.paths.pool.mkdir(parents=True)
    twin.paths.key.write_bytes(paths.key.read_bytes())
    twin.open()
    with closing(twin):
        twin.submit(prepared_batch(Admit(tuple(records))))
        assert stored(twin) == stored(engine)


def test_a_description_that_does_not_quote_its_record_is_not_stored(engine):
    batch = prepared_batch(Admit((Memory("", "Staging uses Redis."),)))
    forged = batch.descriptions[0]._replace(entities=("password=Qx7!mango42",))
    engine.submit(Admit(batch.records, descriptions=(forged,)))
    assert [memory.entities for memory in stored(engine).values()] == [("Redis",)]
