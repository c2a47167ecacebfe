import json
import os
import time

import psutil

from dsh_memory.store.lock import PoolLock
from dsh_memory.wire.inbox import post
from dsh_memory.wire.writer import running_writer
from dsh_memory_app.agents import doctor
from dsh_memory_app.agents.connections import connect
from dsh_memory_app.agents.dsh_plugin import plugin_folder
from tests.support.dsh import records, stop_engine
from tests.support.engines import engines_under
from tests.support.hooks import Conversation


def troubles(paths):
    return {found.name: found.message for found in doctor.check_all(paths) if found.level != "ok"}


def test_a_new_home_is_healthy_and_stays_untouched(cli, paths, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)

    done = cli("doctor", "--json")

    levels = {found["name"]: found["level"] for found in json.loads(done.stdout)}
    names = ["key", "store", "settings", "lock", "socket", "inbox", "dsh", "claude-code", "codex"]
    assert (done.returncode, levels) == (0, {**dict.fromkeys(names, "ok"), "opengl": "warning"})
    assert engines_under(paths.home.parent) == []
    assert not paths.home.exists()


def test_opengl_is_tried_on_the_display(cli, qapp, monkeypatch):
    assert json.loads(cli("doctor", "--json").stdout)[-1]["level"] == "ok"

    monkeypatch.setenv("QT_XCB_GL_INTEGRATION", "none")
    assert "needs OpenGL" in cli("doctor").stdout
    monkeypatch.setenv("QT_QPA_PLATFORM", "no-such-plugin")
    assert "Qt can't open a window" in cli("doctor").stdout


def test_each_fault_of_the_files_is_named_with_its_remedy(cli, paths):
    cli("add", "Deploys happen on Tuesdays")
    assert troubles(paths) == {}
    stop_engine(paths)
    key = paths.key.read_bytes()

    if os.name == "posix":
        paths.key.chmod(0o644)
        assert "chmod 600" in troubles(paths)["key"]
        paths.key.chmod(0o600)
    paths.key.write_bytes(os.urandom(32))
    assert "not the key that sealed" in troubles(paths)["store"]
    paths.key.write_bytes(key)
    paths.snapshot.write_bytes(b"garbage")
    assert "memories.json is damaged" in troubles(paths)["store"]
    paths.config.write_text("{")
    assert "config.json" in troubles(paths)["settings"]
    paths.key.unlink()
    assert "put the pool's own key.bin back" in troubles(paths)["key"]


def test_a_lock_without_a_socket_and_a_stale_inbox(paths, monkeypatch):
    post(paths, {"op": "save", "text": "Deploys happen on Tuesdays"})
    later = time.time() + 3600
    monkeypatch.setattr(doctor.time, "time", lambda: later)
    lock = PoolLock(paths)
    lock.acquire()
    try:
        found = troubles(paths)
    finally:
        lock.release()

    assert "the socket is closed" in found["lock"]
    assert "Changes waiting: 1." in found["inbox"]


def test_a_hung_engine_is_named_by_its_pid(cli, paths, monkeypatch):
    monkeypatch.setattr(doctor, "_ANSWER_WAIT_S", 0.2)
    cli("add", "Deploys happen on Tuesdays")
    engine = psutil.Process(running_writer(paths).pid)
    engine.suspend()
    try:
        assert f"pid {engine.pid}" in " ".join(troubles(paths).values())
    finally:
        engine.resume()


def test_a_connection_is_proven_only_by_a_real_event(paths, tmp_path):
    connect("codex", paths)
    connect("dsh", paths)
    (plugin_folder(paths) / "index.mjs").unlink()
    assert "run `dsh-memory connect dsh`" in troubles(paths)["dsh"]
    assert "trust the new hooks" in troubles(paths)["codex"]

    Conversation(tmp_path, "s", turn_id="t1").turn("The staging cluster has 9 nodes", "Noted.")
    records(paths)

    assert "codex" not in troubles(paths)
