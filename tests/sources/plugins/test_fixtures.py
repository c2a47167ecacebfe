"""Stores that the plugins' own code wrote import to what the plugins show for them."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from dsh_memory.model.category import category_named
from dsh_memory.model.memory import as_record
from dsh_memory.model.turn import Caller
from dsh_memory.sources.dates import from_epoch_ms
from dsh_memory.text.describe import describe
from dsh_memory.text.mask import mask
from tests.support.engines import eventually
from tests.support.importing import STORES, bring_in, copy_home, expected, stored

POOLS = sorted(path.name for path in STORES.glob("pool-*"))
# The plugin's are mostly cut-up words, and it calls English with a Chinese label "mixed".
DERIVED_ANEW = ("topic", "entities", "language")
# Version 1 has none of these: the plugin makes them up as it loads.
NOT_IN_VERSION_1 = ("categoryConfidence", "categoryScores", "originalLength")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("fixture", POOLS)
def test_a_pool_store_arrives_whole(engine, fixture):
    report = bring_in(engine, STORES / fixture / "home")
    shown, memories = expected(fixture)["memories"], stored(engine)
    assert memories.keys() == {row["id"] for row in shown}
    assert (report.added, report.unread) == (len(shown), [])
    assert engine.settings.capture is expected(fixture)["config"]["capture"]
    for row in shown:
        memory = memories[row["id"]]
        record = json.loads(json.dumps(as_record(memory) | {"suppressed": memory.suppressed}))
        assert record["source"].items() >= row.pop("source").items()
        assert "lastRecalledQuery" not in record  # It is an unmasked prompt.
        ours = describe(memory.text, kind=memory.kind)
        assert [getattr(memory, name) for name in DERIVED_ANEW] == [
            getattr(ours, name) for name in DERIVED_ANEW
        ]
        left_out = {
            "lastRecalledQuery",
            "projectKey",
            *DERIVED_ANEW,
            *NOT_IN_VERSION_1 * (fixture == "pool-v1"),
        }
        wanted = {"project": "", "state": "live", **row, "text": mask(row["text"])}
        wanted = {name: value for name, value in wanted.items() if name not in left_out}
        assert {name: record[name] for name in wanted} == wanted


def test_the_plugins_scopes_stay_apart(engine):
    bring_in(engine, STORES / "pool-v2-project-keys" / "home")
    rows, memories = expected("pool-v2-project-keys")["memories"], stored(engine)
    keys = {row["projectKey"]: memories[row["id"]].project_key for row in rows}
    assert keys[None] == ""
    assert len(set(keys.values())) == len(rows)


@pytest.mark.parametrize("backup", expected("pool-v2")["backups"], ids=lambda backup: backup["name"])
def test_each_backup_gives_its_count(engine, backup):
    (path,) = (STORES / "pool-v2" / "home").rglob(f"backups/{backup['name']}")
    assert bring_in(engine, path).added == backup["count"]


def search(engine, query):
    with engine.read() as view:
        return [hit.memory for hit in view.search(query, Caller())]


def test_the_workspace_store_arrives_whole(engine):
    bring_in(engine, STORES / "workspace" / "home")
    items, memories = expected("workspace")["items"], stored(engine)
    assert memories.keys() == {item["id"] for item in items}
    keys = defaultdict(set)
    for item in items:
        memory = memories[item["id"]]
        assert (memory.text, list(memory.tags), memory.state) == (item["text"], item["tags"], "live")
        assert memory.category == category_named(item["kind"])
        assert memory.kind == ("activity" if item["kind"] == "activity" else "note")
        assert (memory.created_at, memory.updated_at) == tuple(
            map(from_epoch_ms, (item["created"], item["updated"]))
        )
        assert memory.project.lower() == item["projectName"].lower()
        keys[item["projectKey"]].add(memory.project_key)
    assert [len(found) for found in keys.values()] == [1, 1, 1, 1]
    assert len(set.union(*keys.values())) == 4
    for query, ids in expected("workspace")["searches"].items():
        assert set(ids[:1]) <= {memory.id for memory in search(engine, query)[:1]}


def test_another_homes_notes_are_copied_and_found(engine, paths):
    bring_in(engine, STORES / "notes" / "home")
    copied = {path.relative_to(paths.notes).as_posix() for path in paths.notes.rglob("*.md")}
    assert copied == set(expected("notes")["filesOnDisk"])

    def missing_lines(file):
        with engine.read() as view:
            blocks = [
                each for each in view.blocks.values() if Path(each.source.path) == paths.notes / file["rel"]
            ]
        held = {line for block in blocks for line in block.text.splitlines()}
        lines = {line for block in file["blocks"] for line in block["text"].splitlines()}
        return {line for line in lines - held if line and not line.startswith(("#", "<!--"))}

    eventually(lambda: not any(map(missing_lines, expected("notes")["files"])))
    for query, hits in expected("notes")["searches"].items():
        # Those with no heading matched the plugin's own comments.
        wanted = {paths.notes / hit["rel"].partition("#")[0] for hit in hits if "#" in hit["rel"]}
        assert wanted <= {Path(block.source.path) for block in search(engine, query)}


@pytest.mark.parametrize("fixture", [*POOLS, "workspace", "notes"])
def test_a_second_run_changes_nothing_and_no_run_changes_the_source(engine, paths, tmp_path, fixture):
    home = copy_home(fixture, tmp_path / "old")
    source = contents(home)
    bring_in(engine, home)
    first = stored(engine), contents(paths.notes)
    report = bring_in(engine, home)
    assert (report.added, report.merged, report.settings) == (0, 0, {})
    assert (stored(engine), contents(paths.notes)) == first
    assert contents(home) == source
