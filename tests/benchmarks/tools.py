"""`memory_search` over daily notes beside SQLite FTS5, and the opening index of a large pool.

python -m tests.benchmarks.tools [--blocks 25000] [--memories 100000]
"""

import argparse
import random
import re
import sqlite3
import statistics
import tempfile
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from dsh_memory.base.clock import stamp, utc_now
from dsh_memory.base.paths import Paths
from dsh_memory.model.category import CATEGORIES
from dsh_memory.model.memory import Memory, Source
from dsh_memory.model.settings import Settings
from dsh_memory.model.tables import Tables
from dsh_memory.model.turn import Caller
from dsh_memory.pool.projects import Projects
from dsh_memory.pool.state import Pool
from dsh_memory.pool.visibility import Audience
from dsh_memory.pool.workspaces import Workspaces
from dsh_memory.recall.opening import render
from dsh_memory.recall.shelf import Shelf
from dsh_memory.service.host import Host
from dsh_memory.text.tokens import tokenize
from dsh_memory.wire.client import Client
from tests.benchmarks import corpus

BLOCKS_A_FILE = 10
WORKSPACES = 200
QUERIES = 200
PASTES = 20


def row(name, actions, note=""):
    walls, cpus = [], []
    for action in actions:
        wall, cpu = time.perf_counter(), time.process_time()
        action()
        cpus.append((time.process_time() - cpu) * 1000)
        walls.append((time.perf_counter() - wall) * 1000)
    cells = (f"{statistics.median(ms):.2f} / {sorted(ms)[len(ms) * 95 // 100]:.2f}" for ms in (walls, cpus))
    print(f"| {name} | {' | '.join(cells)} | {note} |", flush=True)


def write_notes(folder, texts):
    for number, start in enumerate(range(0, len(texts), BLOCKS_A_FILE)):
        day = folder / (date.today() - timedelta(days=number // 5)).isoformat()
        day.mkdir(parents=True, exist_ok=True)
        sections = (f"# {text[:10]}\n{text}\n" for text in texts[start : start + BLOCKS_A_FILE])
        (day / f"--D-work-{number % 5}--.md").write_text("\n".join(sections), "utf-8")


def excerpts(texts):
    """Three words in a row; in Chinese, six characters or words of other scripts."""
    chance = random.Random(0)
    for text in chance.sample(texts, QUERIES):
        units, length = (re.findall(r"[!-~]+ ?|[^ ] ?", text), 3 if text.isascii() else 6)
        start = chance.randrange(len(units) - length)
        yield "".join(units[start : start + length]).strip()


def time_search(home, count):
    texts, paths = corpus.texts(count), Paths(home)
    write_notes(paths.notes, texts)
    phrases, questions = list(excerpts(texts)), corpus.prompts(QUERIES)
    host = Host(paths, window=True)
    row(f"start and index {count:,} blocks", [lambda: (host.start(), host.engine.wait_for_notes(600))])
    with Client(paths) as client:

        def search(query):
            return client.run_tool("memory_search", {"query": query}, {"cwd": str(home)})[0]

        exact = sum(phrase.lower() in search(phrase).split("\n2. [")[0].lower() for phrase in phrases)
        note = f"first hit holds the phrase: {exact} of {len(phrases)}"
        row("`memory_search` by socket, phrases", (partial(search, query) for query in phrases), note)
        row("`memory_search` by socket, questions", (partial(search, query) for query in questions))
        pastes = ["\n".join(corpus.log_lines(3000, seed))[:100_000] for seed in range(PASTES)]
        row("`memory_search` by socket, a 100 KB query", (partial(search, query) for query in pastes))
    host.stop()
    time_fts5(texts, phrases, questions)


def time_fts5(texts, phrases, questions):
    database = sqlite3.connect(":memory:")
    database.execute("create virtual table blocks using fts5(terms, text unindexed)")
    database.executemany(
        "insert into blocks values (?, ?)", ((" ".join(tokenize(text)), text) for text in texts)
    )

    def search(query):
        terms = " OR ".join(f'"{term}"' for term in tokenize(query) or ["none"])
        return database.execute("select text from blocks(?) order by rank limit 5", (terms,)).fetchall()

    exact = sum(phrase.lower() in str(search(phrase)[:1]).lower() for phrase in phrases)
    note = f"first hit holds the phrase: {exact} of {len(phrases)}"
    row("SQLite FTS5 in process, phrases", (partial(search, query) for query in phrases), note)
    row("SQLite FTS5 in process, questions", (partial(search, query) for query in questions))
    database.close()


def time_opening(home, count):
    """The worst case: every memory is a saved note, and the newest half is in a private workspace."""
    folders = [str(home / f"workspace-{number}") for number in range(WORKSPACES)]
    settings = Settings(workspaces={folders[0]: "private"})
    workspaces, shelf = Workspaces(settings, Projects({})), Shelf()
    projects = [workspaces.projects.locate(folder) for folder in folders]
    chance, now, texts = random.Random(0), utc_now(), corpus.texts(5000)
    for number in range(count):
        place = chance.randrange(WORKSPACES) if number < count // 2 else 0
        memory = Memory(
            f"{number:016x}",
            chance.choice(texts)[: chance.randrange(30, 200)],
            category=chance.choice(CATEGORIES),
            project=projects[place].name,
            project_key=projects[place].key,
            updated_at=stamp(now - timedelta(minutes=count - number)),
            source=Source(cwd=folders[place]),
        )
        shelf.put(memory)

    def opening(folder):
        assert render(shelf, Audience(Caller(cwd=folder), workspaces, Pool(Tables())), settings).injected

    opening(folders[1])
    row(
        f"opening index, {count:,} notes in {WORKSPACES} workspaces",
        (partial(opening, f) for f in folders[2:]),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=25_000)
    parser.add_argument("--memories", type=int, default=100_000)
    arguments = parser.parse_args()
    print("| Operation | wall ms, p50 / p95 | CPU ms, p50 / p95 | |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        time_opening(Path(home), arguments.memories)
        time_search(Path(home), arguments.blocks)


if __name__ == "__main__":
    main()
