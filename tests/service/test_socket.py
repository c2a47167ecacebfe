import json
import os
import random
import socket
import stat

import msgspec
import pytest

from dsh_memory.base.errors import InvalidInputError, NotFoundError
from dsh_memory.base.limits import MAX_SOCKET_LINE_BYTES
from dsh_memory.changes.preparing import prepared_batch
from dsh_memory.model.commands import Admit
from dsh_memory.model.memory import Memory
from dsh_memory.service.methods import Methods
from dsh_memory.wire import inbox
from dsh_memory.wire.envelope import load_key
from tests.support.engines import eventually
from tests.support.pools import file_contents, memories, save, texts

FACT = "The staging database listens on port 5433"
QUESTION = "Which port does the staging database listen on?"


@pytest.fixture
def raw(paths, host):
    with socket.socket(socket.AF_UNIX) as channel, channel.makefile("rb") as lines:
        channel.connect(paths.socket)

        def exchange(*pieces):
            for piece in pieces:
                channel.sendall(piece)
            return json.loads(lines.readline())

        yield exchange


def request(method, params=None):
    return json.dumps({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}).encode() + b"\n"


def test_the_socket_is_the_owners_alone(paths, host):
    assert stat.S_IMODE(os.stat(paths.socket).st_mode) == 0o600
    assert stat.S_IMODE(os.stat(os.path.dirname(paths.socket)).st_mode) == 0o700


def test_recall_answers_in_the_documented_shape(host, raw):
    memory_id = save(host.engine, FACT)
    line = request("recall", {"prompt": QUESTION + "\ud83d"})
    result = raw(line[:20], line[20:])["result"]
    assert FACT in result["message"]
    assert result["injected"] == [memory_id]
    assert result["candidates"][0].keys() >= {"id", "score", "bm25", "vector", "coverage", "reasons"}
    assert raw(request("recall", {"prompt": QUESTION, "seen": [memory_id]}))["result"]["message"] is None


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"{nope\n", -32700),
        (b"\xff\xfe\xfd\n", -32700),
        (b"[" * 100_000 + b"\n", -32700),
        (b"5\n", -32600),
        (request("save", {"text": "x"}), -32601),
        (request("recall", {"prompt": 5}), -32602),
        (request("recall", ["prompt"]), -32602),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_gets_its_error_and_the_connection_goes_on(raw, line, code):
    assert raw(line)["error"]["code"] == code
    assert raw(request("status"))["result"]["count"] == 0


def test_an_oversized_line_is_refused(raw):
    assert "at most" in raw(b"x" * (MAX_SOCKET_LINE_BYTES + 1))["error"]["message"]


def test_no_request_changes_the_pool_or_crashes_the_engine(paths, host, raw):
    memory_id = save(host.engine, FACT)
    before = file_contents(paths.pool), memories(host.engine)
    chance = random.Random(1)
    values = [
        memory_id,
        QUESTION,
        "memory",
        "forget",
        "",
        "\0",
        "/",
        "../x",
        "😀",
        0,
        -1,
        10**30,
        None,
        [],
        {},
    ]
    names = ["prompt", "query", "id", "name", "session", "cwd", "turn", "seen", "limit", "previous", "state"]
    for method in list(Methods(host.engine, None).table()) * 40:
        params = {"prompt": QUESTION, "query": QUESTION, "id": memory_id, "name": "memory"}
        params["arguments"] = {
            "action": chance.choice(["save", "forget", "note"]),
            "id": memory_id,
            "text": "x",
        }
        params |= {name: chance.choice(values) for name in chance.sample(names, 2)}
        assert raw(request(method, params)).get("error", {}).get("code") != -32603, (method, params)
    assert (file_contents(paths.pool), memories(host.engine)) == before


def test_hits_count_what_a_client_reports_and_it_is_not_given_twice(host, client):
    memory_id = save(host.engine, FACT)
    asked = {"prompt": QUESTION, "session": "s"}
    assert client.call("recall", asked)["injected"] == client.call("recall", asked)["injected"] == [memory_id]
    client.submit({"op": "injected", "caller": {"agent": "codex", "session": "s"}, "ids": [memory_id]})
    assert client.call("get", {"id": memory_id})["hits"] == 1
    assert client.call("recall", asked)["injected"] == []


def test_a_failed_command_gives_its_error_to_the_client(host, client):
    with pytest.raises(NotFoundError):
        client.submit({"op": "forget", "ids": ["a"]})


@pytest.mark.parametrize("command", [{"op": "explode"}, {"op": "save", "text": 5}, {}, {"op": "capture"}])
def test_an_invalid_command_is_set_aside_masked_and_the_next_applies(paths, host, client, command):
    with pytest.raises(InvalidInputError, match="malformed"):
        client.submit(command | {"note": "the password is Qx7!mango42"})
    client.submit({"op": "save", "text": FACT})
    (rejected,) = paths.damaged.iterdir()
    assert b"mango42" not in load_key(paths).open(rejected.read_bytes())
    assert texts(host.engine) == {FACT}


def test_garbage_in_the_inbox_is_set_aside_and_reported(paths, host, client):
    paths.inbox.mkdir(exist_ok=True)
    for number, garbage in enumerate([b"", b"{}", b"[1]", os.urandom(500)]):
        (paths.inbox / f"{number}.tmp").write_bytes(garbage)
        (paths.inbox / f"{number}.tmp").rename(paths.inbox / f"{number}.json")
    eventually(lambda: not inbox.pending(paths))
    assert len(list(paths.damaged.iterdir())) == 4
    assert "set aside" in client.call("health")[0]["lastError"]


def test_a_posted_command_is_applied_with_nobody_asking(paths, monkeypatch, request):
    monkeypatch.setattr("dsh_memory.service.postbox._RESCAN_S", 3600)
    host = request.getfixturevalue("host")
    for count, text in enumerate((FACT, "Releases go out on Thursdays"), 1):
        inbox.post(paths, {"op": "save", "text": text})
        eventually(lambda count=count: len(texts(host.engine)) == count)
    assert FACT in texts(host.engine)


def test_a_command_that_meets_a_bug_is_set_aside_without_what_was_derived_from_it(
    paths, host, client, monkeypatch
):
    secret = "Zebra" + "Quartz9"
    batch = prepared_batch(Admit((Memory("", f"The password is {secret}"),)))
    assert secret.lower() in msgspec.json.encode(batch.descriptions).decode().lower()
    monkeypatch.setitem(host.engine._writer._rules, Admit, lambda *_: 1 / 0)
    with pytest.raises(InvalidInputError, match="failed inside the engine"):
        client.submit(msgspec.to_builtins(batch))
    [kept] = [load_key(paths).open(path.read_bytes()).decode() for path in paths.damaged.iterdir()]
    assert "The password is" in kept and secret.lower() not in kept.lower()
