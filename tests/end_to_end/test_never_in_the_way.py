"""Whatever is wrong with us, the person's turn in real dsh goes on."""

import json

import psutil

from dsh_memory.wire.inbox import pending
from dsh_memory.wire.writer import running_writer
from dsh_memory_app.agents.dsh_plugin import plugin_folder
from tests.support.dsh import injected, records, stop_engine, tool_names
from tests.support.engines import eventually
from tests.support.mock_model import Reply

FACT = "The billing queue is called ledger-events"
QUESTION = "What is the billing queue called?"


def test_a_killed_engine_is_replaced(dsh, model, cli, paths, tmp_path):
    cli("add", FACT)
    with dsh(tmp_path / "a") as harness:
        harness.run("Good morning")
        psutil.Process(running_writer(paths).pid).kill()
        model.script("It has 9 nodes, then.")
        assert harness.run("The staging cluster has 9 nodes").finish_reason == "completed"
        harness.run(QUESTION)

    assert "ledger-events" in "".join(injected(model.turns()[-1]))
    assert any("9 nodes" in one["text"] for one in records(paths, kind="episode"))


def test_a_unicode_line_separator_does_not_cut_an_answer(dsh, model, cli, tmp_path):
    cli("add", f"{FACT}\u2028and it is durable")
    model.script(Reply(tool="memory_search", args={"query": "billing queue"}))
    with dsh(tmp_path / "a") as harness:
        harness.run(QUESTION)

    assert "it is durable" in model.turns()[-1].tool_results()[0]


def test_a_hung_engine_costs_only_the_recall(dsh, model, cli, paths, tmp_path):
    cli("add", FACT)
    engine = psutil.Process(running_writer(paths).pid)
    engine.suspend()
    model.script("It has 9 nodes, then.")
    try:
        with dsh(tmp_path / "a", rows=()) as harness:
            result = harness.run("The staging cluster has 9 nodes", session_id="s")
            assert (result.finish_reason, injected(model.turns()[0])) == ("completed", [])
    finally:
        engine.resume()

    assert any("9 nodes" in one["text"] for one in records(paths, kind="episode"))
    with dsh(tmp_path / "a") as harness:
        harness.resume_session("s").run("Thanks")
    assert "ledger-events" in injected(model.turns()[-1], "index")[0]


def test_a_damaged_store_or_a_lost_key_leaves_turns_alone(dsh, model, cli, paths, tmp_path):
    cli("add", FACT)
    stop_engine(paths)
    paths.snapshot.write_bytes(b"not a snapshot")
    paths.journal.write_bytes(b"not a journal\n")

    with dsh(tmp_path / "a") as harness:
        assert harness.run(QUESTION).finish_reason == "completed"
        assert "memories.json" in cli("doctor").stdout
        stop_engine(paths)
        paths.key.unlink()
        model.script(
            Reply(tool="memory", args={"text": "Deploys happen on Tuesdays"}), "It could not be saved."
        )
        assert harness.run(QUESTION).finish_reason == "completed"

    assert not any(map(injected, model.turns()))
    assert "key.bin" in model.turns()[-1].tool_results()[0]
    assert not paths.key.exists()


def test_dsh_works_when_our_program_is_gone_and_nothing_is_lost(dsh, model, paths, tmp_path):
    setup = plugin_folder(paths) / "setup.json"
    setup.write_text(json.dumps({**json.loads(setup.read_text()), "command": [str(tmp_path / "gone")]}))

    with dsh(tmp_path / "a") as harness:
        model.script(Reply(tool="memory", args={"query": "queue"}), "It has 9 nodes, then.")
        assert harness.run("The staging cluster has 9 nodes").finish_reason == "completed"

    assert "could not be started" in model.turns()[-1].tool_results()[0]
    assert pending(paths)
    assert any("9 nodes" in one["text"] for one in records(paths, kind="episode"))
    eventually(lambda: "gone" not in json.loads(setup.read_text())["command"][0].rpartition("/")[2])


def test_the_engine_does_not_inherit_the_model_key(dsh, paths, tmp_path):
    with dsh(tmp_path / "a"):
        engine = psutil.Process(eventually(lambda: running_writer(paths)).pid)

    assert engine.environ()["DSH_HOME"] == str(paths.home)
    assert "DEEPSEEK_API_KEY" not in engine.environ()


def test_a_conversation_resumes_after_disconnecting(dsh, model, cli, tmp_path):
    cli("add", FACT)
    with dsh(tmp_path / "a") as harness:
        harness.run(QUESTION, session_id="s")
    cli("disconnect", "dsh")

    with dsh(tmp_path / "a", rows=()) as harness:
        assert harness.resume_session("s").run("Thanks").finish_reason == "completed"

    assert injected(model.turns()[0])
    assert "memory" not in tool_names(model.turns()[-1])
