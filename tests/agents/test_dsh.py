import json
import subprocess
import threading

import pytest
from deepseek_harness_runtime import bundled_runtime_path

from dsh_memory.base.errors import PoolError
from dsh_memory_app.agents.connections import connect, disconnect, is_connected
from dsh_memory_app.agents.dsh_plugin import plugin_folder, refresh_plugin, stale_files

THEIRS = "- id: timer\n  disabled: !!js process.env.NO_TIMER === '1'"
PATCHES = {
    "fresh profile": "# Your rows go here.\n# One list.\n[]\n",
    "lone brackets": "[]",
    "brackets and a comment": "--- [ ]  # nothing yet\n",
    "empty": "",
    "only comments": "# nothing yet",
    "tagged rows": THEIRS,
    "indented rows": "  - id: timer\n    disabled: false\n# the end\n",
    "document markers": f"---\n{THEIRS}\n...\n",
    "saved by Notepad": "\ufeff# 我的配置\r\n- id: timer\r\n  disabled: false\r\n",
    "flow style": '[\n  {"id": "timer", "disabled": false}\n]\n',
    "flow style, trailing comma": "[{id: timer, disabled: false},]",
}


def composed_rows():
    """What real dsh makes of the patch file. It fails on one that it would not start with."""
    command = [bundled_runtime_path(), "--profile", "sdk-minimal", "--dump-config"]
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout


@pytest.fixture
def patch(paths):
    paths.home.mkdir(exist_ok=True)
    return paths.home / "cordis.patch.yml"


@pytest.mark.parametrize("text", PATCHES.values(), ids=PATCHES)
def test_dsh_accepts_the_patched_file_and_disconnecting_gives_the_old_one_back(paths, patch, text):
    patch.write_bytes(text.encode())

    connect("dsh", paths)
    once = patch.read_bytes()
    connect("dsh", paths)

    assert patch.read_bytes() == once
    assert is_connected("dsh", paths)
    assert composed_rows().count("id: dsh-memory-pool") == 1
    disconnect("dsh", paths)
    assert patch.read_bytes() == text.encode()
    assert not plugin_folder(paths).exists()


def test_a_file_that_we_made_goes_away_again(paths, patch):
    connect("dsh", paths)
    disconnect("dsh", paths)

    assert not patch.exists()
    assert disconnect("dsh", paths) == ["dsh was not connected."]


@pytest.mark.parametrize("addition", [THEIRS + "\n", "# a note\n"])
def test_what_the_person_adds_later_stays_and_dsh_still_starts(paths, patch, addition):
    connect("dsh", paths)
    patch.write_text(patch.read_text() + addition)

    disconnect("dsh", paths)

    assert patch.read_text().startswith(addition)
    assert "id: dsh-memory-pool" not in composed_rows()


@pytest.mark.parametrize("text", ["[]\n- id: timer\n", "id: timer\n", "- id: [unclosed\n", "- 1\n"])
def test_a_file_that_dsh_could_not_read_is_left_alone(paths, patch, text):
    patch.write_text(text)

    with pytest.raises(PoolError, match=r"cordis\.patch\.yml can't be used"):
        connect("dsh", paths)

    assert patch.read_text() == text
    assert not plugin_folder(paths).exists()


def test_a_plugin_inserted_by_hand_is_switched_off_in_its_profile(paths, patch):
    profile = paths.home / "profiles" / "sdk-minimal"
    composed_rows()
    (profile / "cordis.patch.yml").write_text("- insert:\n    - {id: notes, name: dsh-memory}\n")

    said = connect("dsh", paths)

    assert "Switched off the plugin dsh-memory" in said[0]
    assert "id: notes\n  name: dsh-memory\n  disabled: true" in composed_rows()
    assert len(connect("dsh", paths)) == 1


def test_refresh_updates_an_installed_plugin_and_installs_none(paths):
    refresh_plugin(paths)
    assert not plugin_folder(paths).exists()

    connect("dsh", paths)
    (plugin_folder(paths) / "index.mjs").write_text("// an older version")
    (plugin_folder(paths) / "setup.json").write_text(json.dumps({"command": ["/moved/away"]}))
    assert len(stale_files(paths)) == 2
    refresh_plugin(paths)

    assert stale_files(paths) == {}


def test_an_engine_that_starts_during_a_disconnect_does_not_put_the_plugin_back(paths):
    stop = threading.Event()

    def keep_refreshing():
        while not stop.is_set():
            refresh_plugin(paths)

    (engine := threading.Thread(target=keep_refreshing)).start()
    try:
        for _ in range(30):
            connect("dsh", paths)
            disconnect("dsh", paths)
            assert not plugin_folder(paths).exists()
    finally:
        stop.set()
        engine.join()
