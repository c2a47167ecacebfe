import json
import shutil
from pathlib import Path

import pytest

from dsh_memory.model.settings import Settings
from dsh_memory.sources.plugins import pool
from dsh_memory.sources.recognising import read_path
from tests.support.importing import STORES, bring_in, copy_home

PATCH = """
- id: other
  config: {capture: !!js process.env.X, searchLimit: 9}
- id: dsh-memory
  config: {dir: ~/同步盘, capture: false, maxIndexChars: 900, keepActivities: 5, maxItems: 50}
"""
NOTES_SETTINGS = """
dsh-memory:
  searchLimit: 3
  autoMemory: false
  embeddingBaseUrl: ''
  embeddingModel: nomic-embed-text
"""


def test_ranking_settings_stay_behind(engine):
    bring_in(engine, STORES / "pool-v2" / "home")
    assert engine.settings == Settings()


@pytest.mark.parametrize("off", [False, "false", "FALSE", 0])
def test_a_capture_that_was_off_stays_off(engine, paths, off):
    config = copy_home("pool-v2", paths.home) / pool.FOLDER / pool.CONFIG
    config.write_text(json.dumps({"capture": off}), encoding="utf-8-sig")
    report = bring_in(engine, paths.home)
    assert (engine.settings.capture, report.settings, report.added) == (False, {"capture": False}, 28)


def test_a_broken_config_is_named_and_the_memories_still_come(paths):
    (copy_home("pool-v2", paths.home) / pool.FOLDER / pool.CONFIG).write_text('{\n"capture": false,\n}')
    haul = read_path(paths.home, paths)
    assert len(haul.records) == 28
    assert "config.json, line 2" in haul.report.problems[0]


@pytest.mark.parametrize("patch_file", ["cordis.patch.yml", "profiles/web/cordis.patch.yml"])
def test_the_workspace_plugins_dir_is_followed_and_its_cap_is_not(engine, paths, patch_file):
    shutil.copytree(STORES / "workspace" / "home" / "memory", Path.home() / "同步盘")
    (paths.home / patch_file).parent.mkdir(parents=True, exist_ok=True)
    (paths.home / patch_file).write_text(PATCH, encoding="utf-8")
    assert bring_in(engine, paths.home).added == 22
    assert engine.settings == Settings(capture=False, max_index_chars=900, keep_activities=5)


@pytest.mark.parametrize("name", ["settings.yaml", "settings.yaml.imported"])
def test_the_notes_settings_carry_over_unless_set_here(engine, paths, name):
    engine.configure({"searchLimit": 8})
    (copy_home("notes", paths.home) / name).write_text(NOTES_SETTINGS)
    report = bring_in(engine, paths.home)
    assert engine.settings == Settings(search_limit=8, auto_memory=False, embedding_model="nomic-embed-text")
    assert report.counts == {"daily notes read where they are": 7}


def test_one_broken_store_is_named_and_does_not_hold_up_another(paths):
    copy_home("pool-v1", paths.home)
    (copy_home("workspace", paths.home) / "memory" / "memory.json").write_text('{"version":1,"items":[{"id"')
    haul = read_path(paths.home, paths)
    assert len(haul.records) == 29
    assert "memory.json, line 1, is not valid JSON" in haul.report.unread[0]
