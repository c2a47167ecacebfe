import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from dsh_memory.wire.inbox import pending
from dsh_memory.wire.writer import running_writer
from tests.support.dsh import records, stop_engine, wait_until_stored
from tests.support.engines import engines_under, eventually
from tests.support.hooks import Conversation, run_hook

FACT = "The thumbnail service caches images for 36 hours"
QUESTION = "How long does the thumbnail service cache images?"


def recalled(context):
    return context.partition('<dsh-memory form="recall">')[2]


def test_the_two_halves_become_one_episode_that_is_recalled_once(paths, tmp_path):
    Conversation(tmp_path, "first").turn(FACT, "I set the CDN rule to match.")
    second = Conversation(tmp_path, "second")

    wait_until_stored()
    contexts = [second.turn(QUESTION, "OK.") for _ in range(3)]

    (episode,) = [one for one in records(paths, kind="episode") if FACT in one["text"]]
    assert "CDN rule" in episode["text"]
    assert (episode["source"]["agent"], episode["hits"]) == ("claude-code", 1)
    assert ["36 hours" in recalled(context) for context in contexts] == [True, False, False]


def test_the_index_comes_once_and_again_after_compaction(cli, tmp_path):
    cli("add", "I prefer tabs over spaces in Go files")
    conversation = Conversation(tmp_path, "s")

    assert "tabs over spaces" in conversation.start()
    assert conversation.prompt("Do I prefer tabs or spaces in Go files?") == ""
    assert conversation.start("resume") == ""
    assert "tabs over spaces" in conversation.start("compact")
    assert conversation.prompt("Good morning") == ""
    assert "tabs over spaces" in Conversation(tmp_path, "missed-its-start").prompt("Good morning")


def test_progress_names_this_turns_tools_and_files_from_the_transcript(paths, tmp_path):
    def entry(role, content, **flags):
        return json.dumps({"type": role, "message": {"role": role, "content": content}, **flags}) + "\n"

    def call(name, file, **flags):
        use = entry("assistant", [{"type": "tool_use", "name": name, "input": {"file_path": file}}], **flags)
        return use + entry("user", [{"type": "tool_result", "content": "done"}], **flags)

    prompt = "Raise the checkout tax rate to 13%"
    transcript = tmp_path / "transcript.jsonl"
    transcript.write_text(
        entry("user", "An earlier request")
        + call("Write", "/shop/earlier.py")
        + entry("user", prompt)
        + call("Edit", "/shop/checkout.py")
        + entry("api-request-blob", [{"type": "tool_use", "name": "Edit"}])
        + entry("user", "A skill's instructions", isMeta=True)
        + call("Read", "/shop/subagent.py", isSidechain=True)
        + call("Edit", "/shop/checkout.py")
        + '{"type": "assis'
    )

    Conversation(tmp_path, "s", transcript_path=str(transcript)).turn(prompt, "The rate is now 13%.")

    (activity,) = records(paths, kind="activity")
    assert [word in activity["text"] for word in ("Edit×2", "checkout.py")] == [True, True]
    assert not any(word in activity["text"] for word in ("earlier.py", "subagent.py"))


def test_codex_is_told_by_its_turn_id_and_may_send_no_reply(paths, tmp_path):
    Conversation(tmp_path, "s", turn_id="t1", model="m").turn(FACT, None)

    assert {one["source"]["agent"] for one in records(paths) if FACT in one["text"]} == {"codex"}


def test_our_own_block_in_a_prompt_is_not_stored(cli, paths, tmp_path):
    cli("add", FACT)
    block = Conversation(tmp_path, "first").start()

    Conversation(tmp_path, "second").turn(f"{block}\n日志保留 14 天", "好的，日志清理任务已改成 14 天。")

    (episode,) = records(paths, kind="episode")
    assert episode["text"].startswith("用户：日志保留 14 天\n")


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_text_survives_any_locale(paths, tmp_path, monkeypatch, encoding):
    for name, value in {"PYTHONIOENCODING": encoding, "PYTHONUTF8": "0", "LC_ALL": "C"}.items():
        monkeypatch.setenv(name, value)

    Conversation(tmp_path, "first").turn("支付网关的灰度部署完成🚀", "收到，支付网关已上线。")

    wait_until_stored()
    assert "部署完成🚀" in recalled(Conversation(tmp_path, "second").prompt("支付网关的灰度部署完成了吗？"))


def test_subagents_and_silenced_workspaces_give_and_get_nothing(cli, paths, tmp_path):
    cli("add", FACT)
    (tmp_path / "nda" / "sub").mkdir(parents=True)
    paths.config.write_text(json.dumps({"workspaces": {str(tmp_path / "nda"): "off"}}))
    journal = paths.journal.read_bytes()

    for silent in (
        Conversation(tmp_path / "nda" / "sub", "a"),
        Conversation(tmp_path, "b", agent_id="sub-1"),
    ):
        assert silent.start() + silent.turn(QUESTION, "It caches them for two days.") == ""

    assert len(records(paths)) == 1
    assert paths.journal.read_bytes() == journal


def test_bad_input_and_bad_options_exit_0_and_doctor_names_the_cause(cli, paths, tmp_path):
    odd = Conversation(tmp_path, 7).event("UserPromptSubmit", prompt=["not text"])
    run_hook(odd, ["--nonsense"])
    assert run_hook(odd, ["--wait-ms", "soon"]) == ""
    for content in (b"", b"[1]", b"\xff\xfe{", b'{"hook_event_name": '):
        assert run_hook(content) == ""

    assert records(paths) == []
    assert "not a JSON event" in cli("doctor").stdout


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda paths: paths.key.unlink(), "key.bin"),
        (lambda paths: paths.snapshot.write_bytes(b"garbage"), "memories.json"),
    ],
)
def test_a_broken_pool_lets_the_turn_go_on(cli, paths, tmp_path, damage, cause):
    cli("add", "Deploys happen on Tuesdays")
    stop_engine(paths)
    damage(paths)
    assert cli("doctor").returncode == 1

    assert recalled(Conversation(tmp_path, "s").turn(QUESTION, "I don't know.")) == ""
    assert cause in cli("doctor").stdout


def test_a_stopped_engine_gets_the_turn_later(cli, paths, tmp_path):
    cli("add", "Deploys happen on Tuesdays")
    engine = psutil.Process(running_writer(paths).pid)
    engine.suspend()
    try:
        assert Conversation(tmp_path, "s", options=()).turn(FACT, "I set the CDN rule to match.") == ""
        assert pending(paths)
    finally:
        engine.resume()

    (episode,) = records(paths, kind="episode")
    assert "CDN rule" in episode["text"]


def test_200_calls_leave_one_engine_that_has_not_grown_and_lose_nothing(paths, tmp_path):
    def converse(numbers):
        def turn(number):
            Conversation(tmp_path, f"s{number}", options=()).turn(
                f"Shard {number} lives on rack r{number}", "OK."
            )

        with ThreadPoolExecutor(4) as crowd:
            list(crowd.map(turn, numbers))
        stored = "\n".join(one["text"] for one in records(paths) if one["kind"] != "activity")
        assert all(f"Shard {number} lives" in stored for number in numbers)
        eventually(lambda: len(engines_under(tmp_path)) == 1)
        return psutil.Process(running_writer(paths).pid)

    engine = converse(range(20))
    memory_bytes, threads = engine.memory_info().rss, engine.num_threads()

    assert converse(range(20, 100)) == engine
    assert engine.memory_info().rss < memory_bytes * 1.2
    eventually(lambda: engine.num_threads() <= threads)


def test_it_loads_nothing_heavy(cli, tmp_path):
    cli("add", FACT)
    event = Conversation(tmp_path, "s").event("UserPromptSubmit", prompt=QUESTION)
    command = [sys.executable, "-X", "importtime", "-m", "dsh_memory_app", "hook", "--wait-ms", "60000"]

    done = subprocess.run(command, input=event, capture_output=True, check=True)

    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.decode().splitlines()}
    assert b"36 hours" in done.stdout
    assert "dsh_memory" in loaded
    assert not loaded & {"numpy", "PySide6", "click", "msgspec"}
