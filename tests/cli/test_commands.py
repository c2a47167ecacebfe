"""The commands, run as a person runs them."""

import json
import os

import pytest

from dsh_memory.model.commands import Admit
from dsh_memory.model.memory import Memory
from dsh_memory.wire.writer import running_writer
from tests.support.engines import eventually


@pytest.fixture
def data(cli):
    def run(*args, **options):
        done = cli(*args, "--json", **options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_add_list_search_and_recall(cli, data, host):
    record = data("add", "把Redis缓存迁到D盘", "--category", "环境", "--tag", "ops")
    assert (record["kind"], record["category"], record["tags"]) == ("note", "environment", ["ops"])
    assert data("list") == [record]
    for query in ("缓存", "redis", "D盘"):
        assert [found["id"] for found in data("search", query)] == [record["id"]]
    assert data("recall", "Redis 缓存迁到哪个盘了？")["injected"] == [record["id"]]
    assert data("show", record["id"])["hits"] == 0
    assert record["id"] in cli("list").stdout


def test_invisible_characters_do_not_split_a_word(data, host):
    memory_id = data("add", "The kuber\u00adnetes clus\u200bter has three nodes")["id"]
    assert [found["id"] for found in data("search", "cluster")] == [memory_id]


def test_each_change_has_its_inverse(cli, data, host):
    memory_id = data("add", "Release notes are written in English")["id"]
    for command, inverse, field in (("pin", "unpin", "pinned"), ("block", "unblock", "blocked")):
        assert cli(command, memory_id).returncode == 0
        assert data("show", memory_id)[field]
        cli(inverse, memory_id)
        assert not data("show", memory_id)[field]
    cli("forget", memory_id)
    assert data("list") == []
    cli("unforget", memory_id)
    edited = data("edit", memory_id, "Release notes are written in Chinese")
    assert (edited["state"], edited["history"][0]["text"]) == ("live", "Release notes are written in English")


def test_an_id_may_be_cut_short_while_it_names_one_memory(cli, data, host):
    texts = {
        "abcdef0123456789": "Backups run at night",
        "abcdef0198765432": "The office closes on Fridays",
        "abcdef01": "Invoices are sent monthly",
    }
    host.engine.submit(Admit(tuple(Memory(memory_id, text) for memory_id, text in texts.items())))

    assert data("show", "abcdef012")["text"] == "Backups run at night"
    assert data("show", "abcdef01")["text"] == "Invoices are sent monthly"
    assert "More than one id" in cli("forget", "abcdef").stderr
    assert "No memory has the id" in cli("forget", "abcdee").stderr
    cli("forget", "abcdef019")
    assert {record["id"] for record in data("list")} == {"abcdef0123456789", "abcdef01"}


def test_destructive_commands_ask_first(cli, data, host):
    memory_id = data("add", "Keep me")["id"]
    backup = data("backup")["name"]
    for command in (["erase", memory_id], ["clear"], ["restore", backup]):
        refused = cli(*command)
        assert (refused.returncode, "--yes" in refused.stderr) == (1, True)
    assert cli("clear", input="y\n").returncode == 0
    assert "would add 1, lose 0" in cli("restore", backup, "--yes").stdout
    assert all(check["ok"] for check in data("verify"))
    assert "does not reach" in cli("erase", memory_id, "--yes").stdout
    assert data("list", "--state", "all") == []


def test_verify_names_a_damaged_backup(paths, cli, data, host):
    data("add", "Keep me")
    backup = paths.backups / data("backup")["name"]
    backup.write_bytes(backup.read_bytes()[:-50])
    done = cli("verify")
    assert (done.returncode, backup.name in done.stderr) == (1, True)


def test_settings_and_status_start_no_engine(paths, cli, data, tmp_path):
    assert data("config", "maxItems", "3") == 3
    assert data("config", "maxItems", "--unset") == 2
    cli("pause")
    cli("workspace", ".", "private")
    assert data("config").items() >= {"paused": True, "workspaces": {str(tmp_path): "private"}}.items()
    assert data("status").items() >= {"pool": str(paths.pool), "socket": paths.socket, "writer": None}.items()


def test_pause_holds_until_resume(cli, data, host):
    cli("pause")
    assert "paused" in cli("add", "Not now").stderr
    cli("resume")
    assert data("list") == []
    assert data("status")["writer"] == os.getpid()


@pytest.mark.parametrize(
    "args",
    [
        ["add", " "],
        ["add", "x", "--category", "nope"],
        ["forget", "a"],
        ["config", "maxItems", "many"],
        ["what"],
    ],
)
def test_an_error_is_one_line_on_stderr(cli, host, args):
    done = cli(*args)
    assert (done.returncode > 0, done.stdout, done.stderr.count("\n")) == (True, "", 1)


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_text_round_trips_whatever_the_locale(data, host, encoding):
    env = os.environ | {
        "PYTHONIOENCODING": encoding,
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }
    assert data("add", "部署完成🚀", env=env)["text"] == "部署完成🚀"
    assert data("add", "-", input="\ufeff第一行\r\n第二行🚀\r\n", env=env)["text"] == "第一行\n第二行🚀"


def test_stored_text_cannot_drive_the_terminal(cli, host):
    cli("add", "plain \x9b2J \x07 text")
    assert "plain \ufffd2J \ufffd text" in cli("list").stdout


def test_every_client_follows_a_moved_pool(paths, cli, data, client, tmp_path):
    data("add", "Before the move")
    assert cli("move", tmp_path / "elsewhere").returncode == 0
    client.submit({"op": "save", "text": "Something later"})
    assert {record["text"] for record in data("list")} == {"Before the move", "Something later"}
    assert data("status")["pool"] == str(tmp_path / "elsewhere")
    assert not paths.default_pool.exists()


def test_reset_starts_anew_after_the_key_is_lost_and_keeps_the_old_files(paths, cli, data, client):
    data("add", "Under the old key")
    assert "nothing to reset" in cli("reset", "--yes").stderr
    client.post({"op": "step-down", "pid": running_writer(paths).pid})
    eventually(lambda: not running_writer(paths))
    paths.key.unlink()
    assert "dsh-memory reset" in cli("list").stderr
    assert cli("reset", "--yes").returncode == 0
    assert data("add", "Under the new key") in data("list")
    assert list(paths.pool.glob("retired-*/memories.json"))
