"""What each way in costs with a warm engine: the command line, the hook, MCP and a turn of real dsh.

python -m tests.benchmarks.clients [--sizes 100 2500 25000 100000] [--runs 20]
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import anyio
import psutil
from mcp import Client, StdioServerParameters

from dsh_memory.base.paths import Paths
from dsh_memory.base.process import own_command
from dsh_memory.wire.writer import running_writer
from dsh_memory_app.agents.connections import connect
from tests.benchmarks import corpus
from tests.support.dsh import injected, run_dsh, stop_engine, wait_until_stored
from tests.support.engines import eventually
from tests.support.hooks import Conversation, run_hook
from tests.support.mock_model import MockModel

# A model answers, or a person reads, while the engine stores what came before.
PAUSE_S = 0.05
PASTES = 7
LISTS = 2
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
FORMS = (
    ("The {} service keeps its {} index on node {}.", "Which node has the {1} index of the {0} service?"),
    ("{} 服务的 {} 队列最多重试 {} 次。", "{0} 服务的 {1} 队列最多重试几次？"),
)
PASTE = "".join(
    f"2026-03-04 12:00:{n % 60:02} WARN worker-{n} request {n * 7919} timed out\n" for n in range(1700)
)


def invent(count):
    """(fact, question) pairs, half in each language."""
    chance = random.Random(1)
    for number in range(count):
        names = ["".join(chance.choices(SYLLABLES, k=3)) for _ in range(2)]
        fact, question = FORMS[number % 2]
        yield fact.format(*names, chance.randrange(2, 99)), question.format(*names)


def timed(action):
    time.sleep(PAUSE_S)
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def run(*command, input=b""):
    subprocess.run(command, input=input, check=True, capture_output=True)


def cli(*arguments, text=""):
    return partial(run, *own_command(), *arguments, input=text.encode())


def with_pastes(questions):
    """(what to add to a row's name, prompt). The pastes come last, since the engine stores them."""
    yield from (("", question) for question in questions[:-PASTES])
    yield from ((", 100 KB paste", question + PASTE) for question in questions[-PASTES:])


def time_commands(questions, folder):
    for number, (suffix, prompt) in enumerate(with_pastes(questions)):
        conversation = Conversation(folder, f"hook-{number}", options=())
        stop = conversation.event("Stop", last_assistant_message="That is in the runbook.")
        yield "bare `python -c pass`", timed(partial(run, sys.executable, "-c", "pass"))
        yield f"CLI search{suffix}", timed(cli("search", "-", text=prompt))
        yield f"CLI recall{suffix}", timed(cli("recall", "-", text=prompt))
        yield "hook: index", timed(conversation.start)
        yield f"hook: recall{suffix}", timed(partial(conversation.prompt, prompt))
        wait_until_stored()
        yield "hook: capture", timed(partial(run_hook, stop, ()))
        yield "CLI add", timed(cli("add", f"Still open: {questions[number]}"))
    for _ in range(LISTS):
        yield "CLI list", timed(cli("list"))
        yield "CLI list --json", timed(cli("list", "--json"))


async def time_mcp(questions):
    program, *arguments = own_command()
    server = StdioServerParameters(command=program, args=[*arguments, "mcp"], env=dict(os.environ))
    start, samples = time.perf_counter(), []
    calls = [(f"search{suffix}", {"query": prompt}) for suffix, prompt in with_pastes(questions)]
    calls += [("save", {"text": f"Open: {question}"}) for question in questions]
    async with Client(server) as client:
        await client.list_tools()
        samples.append(("MCP: start to tool list", (time.perf_counter() - start) * 1000))
        for name, arguments in calls:
            start = time.perf_counter()
            result = await client.call_tool("memory", arguments)
            samples.append((f"MCP: {name}", (time.perf_counter() - start) * 1000))
            assert not result.is_error, result
    return samples


def time_dsh(questions, folder, paths):
    """Two harnesses take turns, one with the plugin and one without."""
    with (
        MockModel() as model,
        run_dsh(paths.home, folder, model, rows=()) as ours,
        run_dsh(folder / "plain", folder, model, rows=()) as plain,
    ):
        for harness in (plain, ours):
            harness.run("Hello", session_id="first")  # the first turn loads half of dsh
        for number, (suffix, prompt) in enumerate(with_pastes(questions)):
            session = number if suffix else "short"  # a conversation of pastes would be compacted
            without = timed(partial(plain.run, prompt, session_id=f"plain-{session}"))
            with_plugin = timed(partial(ours.run, prompt, session_id=f"ours-{session}"))
            wait_until_stored()
            yield f"dsh turn without the plugin{suffix}", without
            yield f"added to a dsh turn{suffix}", with_plugin - without
        assert injected(model.turns("ours-short")[-1], "recall"), (
            "nothing was recalled, so this timed too little"
        )


def measure(size, runs):
    with tempfile.TemporaryDirectory() as name:
        folder, each = Path(name), runs + PASTES
        os.environ["DSH_HOME"] = str(folder / "home" / ".dsh")
        paths, (facts, questions) = Paths(), zip(*invent(3 * each), strict=True)
        texts = [*facts, *corpus.texts(size - len(facts))]
        lines = (json.dumps({"text": text, "kind": "dialogue"}) + "\n" for text in texts)
        (folder / "pool.jsonl").write_text("".join(lines))
        try:
            connect("dsh", paths)
            cli("config", "maxMemories", str(2 * size + 1000))()  # so that no save has to evict
            cli("import", str(folder / "pool.jsonl"))()
            wait_until_idle(paths)
            samples = [
                *time_dsh(questions[:each], folder, paths),
                *time_commands(questions[each:-each], folder),
                *anyio.run(time_mcp, questions[-each:]),
            ]
        finally:
            stop_engine(paths)
    return {name: sorted(ms for other, ms in samples if other == name) for name, _ in sorted(samples)}


def wait_until_idle(paths):
    """A compaction and a backup follow an import."""
    engine = psutil.Process(running_writer(paths).pid)
    eventually(lambda: engine.cpu_percent(interval=1) < 5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 2_500, 25_000, 100_000])
    parser.add_argument("--runs", type=int, default=20)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled
    results = [measure(size, options.runs) for size in options.sizes]
    print("| Wall ms, median / p95 | " + " | ".join(f"{size:,} memories" for size in options.sizes) + " |")
    print("|---" * (len(results) + 1) + "|")
    for name in results[0]:
        columns = (result[name] for result in results)
        cells = (f"{statistics.median(ms):.1f} / {ms[int(len(ms) * 0.95)]:.1f}" for ms in columns)
        print(f"| {name} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
