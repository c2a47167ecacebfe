"""Real Claude Code and Codex. docs/agents.md says how to run these; otherwise they are skipped."""

import os
import re
import socket

import pytest

from tests.support.dsh import records, wait_until_stored
from tests.support.hooked_agents import ClaudeCode, Codex
from tests.support.mock_model import Reply

FACT = "缩图服务 caches thumbnails for 36 hours"
QUESTION = "How long are thumbnails cached?"
INDEX, RECALL = '<dsh-memory form="index">', '<dsh-memory form="recall">'

only_claude = pytest.mark.parametrize("agent", [ClaudeCode], indirect=True)


@pytest.fixture(params=[ClaudeCode, Codex])
def agent(request, cli, model, tmp_path):
    if request.param.variable not in os.environ:
        pytest.skip(f"{request.param.variable} names no program")
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run it where there is only loopback"
    found = request.param(model, tmp_path / "shop")
    assert cli("connect", found.name).returncode == 0
    found.set_up()
    return found


def test_a_turn_is_captured_and_recalled_once_in_the_next_conversation(agent, cli, model, paths):
    cli("add", "I prefer tabs over spaces in Go files")
    model.script("I set the CDN rule to match.")
    assert "tabs over spaces" in agent.say(FACT).partition(INDEX)[2]
    wait_until_stored()

    asked, asked_again = agent.say(QUESTION), agent.say(QUESTION, resume=True)

    assert "36 hours" in asked.partition(RECALL)[2]
    assert (asked_again.count(INDEX), asked_again.count(RECALL)) == (1, 1)
    (episode,) = [one for one in records(paths, kind="episode") if FACT in one["text"]]
    assert ("CDN rule" in episode["text"], episode["source"]["agent"]) == (True, agent.name)
    assert not any("dsh-memory form" in one["text"] for one in records(paths))


def test_the_tools_save_and_search_in_the_workspace(agent, model, paths):
    model.script(
        Reply(tool=f"{agent.tool_prefix}memory", args={"text": "灰度发布先放 5% 的流量"}),
        Reply(tool=f"{agent.tool_prefix}memory_search", args={"query": "灰度发布"}),
    )

    request = agent.say("记住灰度比例")

    (note,) = records(paths, kind="note")
    assert (note["text"], note["project"]) == ("灰度发布先放 5% 的流量", "shop")
    assert f"Saved: id {note['id']}" in request
    assert re.search(rf"1\. \[\w+\] shop · \S+ · id {note['id']}", request)


def test_after_disconnecting_nothing_is_given_or_kept(agent, cli, paths):
    cli("add", FACT)
    assert cli("disconnect", agent.name).returncode == 0

    assert "dsh-memory" not in agent.say(QUESTION)
    assert len(records(paths)) == 1


@only_claude
def test_progress_counts_each_call_and_backfill_doubles_nothing(agent, cli, model, paths, tmp_path):
    write = Reply(tool="Write", args={"file_path": str(tmp_path / "shop" / "cdn.py"), "content": "TTL = 36"})
    model.script(write, "I set the CDN rule to match.", "The queue now retries 4 times.")
    agent.say(FACT)
    cli("disconnect", agent.name)
    agent.say("Make the invoice queue retry 4 times", resume=True)

    (progress,) = records(paths, kind="activity")
    assert progress["text"].endswith("Write×1 · cdn.py")
    assert cli("backfill").returncode == 0
    assert sorted("4 times" in one["text"] for one in records(paths, kind="episode")) == [False, True]


@only_claude
def test_the_index_comes_again_after_compaction(agent, cli):
    cli("add", FACT)
    agent.say("Good morning")
    agent.say("/compact", resume=True)

    assert agent.say("Good evening", resume=True).count(INDEX) == 1


@only_claude
def test_a_subagent_gets_and_leaves_nothing(agent, cli, model, paths):
    cli("add", FACT)
    task = "Find out why the invoice exporter drops rows above 65000"
    model.script(Reply(tool="Agent", args={"description": "Look", "prompt": task, "run_in_background": True}))
    model.default = "The invoice exporter uses a 16-bit counter."

    agent.say("Please look into the invoice exporter")

    requests = [one.raw.decode() for one in model.turns()]
    (subagents,) = [raw for raw in requests if task in raw and "Please look into" not in raw]
    assert "dsh-memory form" not in subagents
    assert not any("65000" in one["text"] or "notification" in one["text"] for one in records(paths))
