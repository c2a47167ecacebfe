"""Import, export and backfill through the command line and a real engine process."""

import argparse
import json
import os
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from dsh_memory.base.limits import MIB
from dsh_memory.base.paths import Paths
from dsh_memory.base.process import own_command
from dsh_memory.wire.client import Client
from tests.benchmarks import corpus
from tests.support.importing import write_lines
from tests.support.logs import START_MS, DshLog

_TURNS_PER_CONVERSATION = 20
_WORKSPACES = 12
# Listing the processes costs a tenth of a core if it is done much more often.
_SAMPLE_S = 0.25


class Home:
    """A throwaway home with its engine."""

    def __init__(self, folder):
        self.paths = Paths(folder / ".dsh")
        self._env = os.environ | dict.fromkeys(("HOME", "USERPROFILE", "CLAUDE_CONFIG_DIR"), str(folder))
        self._env |= {"DSH_HOME": str(self.paths.home), "DSH_MEMORY_PASSPHRASE": "a benchmark's own"}
        self.engine = self.start("serve")
        while not self.paths.writer.exists():
            time.sleep(_SAMPLE_S)

    def start(self, *args):
        return psutil.Popen([*own_command(), *map(str, args)], env=self._env, stdout=subprocess.PIPE)

    def measure(self, label, count, *args):
        """Prints one row. Recall is asked all the while."""
        waits_ms, done = [], threading.Event()
        asker = threading.Thread(target=self._ask, args=(waits_ms, done))
        engine_cpu_s, started = -sum(self.engine.cpu_times()[:2]), time.perf_counter()
        command, peak, cpu_s_by_pid = self.start(*args, "--json"), 0, {}
        asker.start()
        while command.poll() is None:
            with suppress(psutil.Error):
                family = [command, *command.children()]
                peak = max(peak, sum(process.memory_info().rss for process in family))
                cpu_s_by_pid |= {process.pid: sum(process.cpu_times()[:2]) for process in family}
            with suppress(psutil.TimeoutExpired):
                command.wait(_SAMPLE_S)
        wall_s = time.perf_counter() - started
        assert self.engine.poll() is None, f"the engine left with {self.engine.returncode}"
        engine_cpu_s += sum(self.engine.cpu_times()[:2])
        done.set()
        asker.join()
        result = json.loads(command.communicate()[0])
        own_cpu_s = cpu_s_by_pid.pop(command.pid)
        p95 = sorted(waits_ms)[int(0.95 * len(waits_ms))]
        print(
            f"| {label} | {count:,} | {result.get('added', result.get('count')):,} | {wall_s:.1f} "
            f"| {count / wall_s:,.0f} "
            f"| {own_cpu_s:.1f} + {sum(cpu_s_by_pid.values()):.1f} + {engine_cpu_s:.1f} "
            f"| {peak // MIB} | {p95:.0f} |",
            flush=True,
        )

    def _ask(self, waits_ms, done):
        with Client(self.paths) as client:
            for prompt in corpus.prompts(2000):
                started = time.perf_counter()
                client.call("recall", {"prompt": prompt})
                waits_ms.append(1000 * (time.perf_counter() - started))
                if done.wait(_SAMPLE_S):
                    return


@contextmanager
def home_in(folder):
    home = Home(Path(tempfile.mkdtemp(dir=folder)))
    try:
        yield home
    finally:
        home.engine.kill()
        home.engine.communicate()


def write_logs(home, turns):
    """One reply in four is a long one in Markdown, of about 1,300 characters."""
    replies = corpus.texts(turns, seed=1)
    parts = corpus.texts(turns * 3 // 2 + 12, seed=2)
    for number in (*range(0, turns, 8), *range(1, turns, 8)):
        first = number // 8 * 12 + number % 8  # the corpus alternates between the languages
        opening, *points, closing = parts[first : first + 12 : 2]
        listed = "".join(f"- {point}\n" for point in points)
        replies[number] = f"{opening}\n\n## Details\n\n{listed}\n```sh\nmake test\n```\n\n{closing}"
    said = list(zip(corpus.prompts(turns), replies, strict=True))
    for number, first in enumerate(range(0, turns, _TURNS_PER_CONVERSATION)):
        log = DshLog(f"s{number}", f"/work/p{number % _WORKSPACES}", at_ms=START_MS + 3_600_000 * number)
        log.event("request/header", {"tools": "a tool's definition " * 1000})
        for prompt, reply in said[first : first + _TURNS_PER_CONVERSATION]:
            log.begin(prompt).call("read", file_path="src/app.py").call("bash", command="make").end(reply)
        log.write(home)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--turns", type=int, nargs="*", default=[2_000, 10_000])
    options = parser.parse_args()
    print(
        "| Operation | Items | Stored | Seconds | A second | CPU s, command + helpers + engine "
        "| Peak MiB, without the engine | Recall p95 ms |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder, count = Path(name), options.records
        if count:
            plain = write_lines(folder / "plain.jsonl", ({"text": text} for text in corpus.texts(count)))
            with home_in(folder) as home:
                home.measure("import JSON Lines, text only", count, "import", plain)
                home.measure("the same again", count, "import", plain)
                home.measure("export an archive", count, "export", folder / "all.dshmem")
            with home_in(folder) as home:
                home.measure("import that archive", count, "import", folder / "all.dshmem")
        for turns in options.turns:
            with home_in(folder) as home:
                write_logs(home.paths.home, turns)
                home.measure("backfill dsh logs", turns, "backfill")


if __name__ == "__main__":
    main()
