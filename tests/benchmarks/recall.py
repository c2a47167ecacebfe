"""Recall, save, start, memory and rebuild, against a real engine process and beside SQLite FTS5 and bm25s.

python -m tests.benchmarks.recall [--sizes 100 2500 25000 100000]

Ours is a whole round trip through the socket. The peers are queried in this process, with our tokens.
"""

import argparse
import sqlite3
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import bm25s
import psutil

from dsh_memory.base.limits import BATCH_SIZE, MIB
from dsh_memory.base.paths import Paths
from dsh_memory.index.index import Index
from dsh_memory.model.memory import Memory
from dsh_memory.text.tokens import tokenize
from dsh_memory.wire.client import Client
from dsh_memory.wire.writer import running_writer
from tests.benchmarks import corpus
from tests.support.dsh import stop_engine

_PROMPTS = 300
_PEER_PROMPTS = 100
_SAVES = 200
_SETTLE_S = 2
_PATIENCE_S = 300


def _seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def _latency(action, inputs):
    cuts = statistics.quantiles([_seconds(partial(action, each)) * 1000 for each in inputs], n=20)
    return f"{cuts[9]:.2f} / {cuts[18]:.2f}"


def _import(client, texts):
    for start in range(0, len(texts), BATCH_SIZE):
        batch = enumerate(texts[start : start + BATCH_SIZE], start)
        client.submit({"op": "admit", "records": [{"id": f"{n:016x}", "text": text} for n, text in batch]})


def _ours(paths, texts, prompts):
    with Client(paths) as client:
        _import(client, texts)
    stop_engine(paths)
    with Client(paths) as client:

        def recall(prompt):
            return client.call("recall", {"prompt": prompt, "session": "asking"}, _PATIENCE_S)

        def save(text):
            return client.submit({"op": "save", "text": text})

        yield "process start to first answer, s", f"{_seconds(partial(recall, prompts[0])):.2f}"
        time.sleep(_SETTLE_S)
        yield "recall, ms (p50 / p95)", _latency(recall, prompts)
        pastes = ["\n".join([prompt, *corpus.log_lines(2000, n)]) for n, prompt in enumerate(prompts[:20])]
        yield "recall with a 100 KB log, ms", _latency(recall, pastes)
        engine = psutil.Process(running_writer(paths).pid)
        yield (
            "first save after a start, ms",
            f"{_seconds(partial(save, corpus.texts(1, seed=2)[0])) * 1000:.0f}",
        )
        cpu_s = sum(engine.cpu_times()[:2])
        yield "save, round trip, ms", _latency(save, corpus.texts(_SAVES, seed=1))
        yield (
            "save, the engine's CPU, ms (mean)",
            f"{(sum(engine.cpu_times()[:2]) - cpu_s) / _SAVES * 1000:.1f}",
        )
        time.sleep(_SETTLE_S)
        yield "steady memory, MB", f"{engine.memory_info().rss / MIB:.0f}"
    memories = [Memory(str(number), text) for number, text in enumerate(texts)]
    yield "rebuilding the index, s", f"{_seconds(partial(Index.load, None, memories)):.1f}"


def _peers(texts, prompts):
    spaced = [" ".join(tokenize(text)) for text in texts]
    database = sqlite3.connect(":memory:")
    database.execute("create virtual table memories using fts5(text)")
    database.executemany("insert into memories values (?)", zip(spaced))

    def fts5(prompt):
        terms = " OR ".join(f'"{term}"' for term in tokenize(prompt) if len(term) > 1)
        return database.execute("select rowid from memories(?) order by rank limit 8", [terms]).fetchall()

    yield "SQLite FTS5 query, ms", _latency(fts5, prompts)
    database.close()
    numbers = {}
    documents = [[numbers.setdefault(term, len(numbers)) for term in text.split()] for text in spaced]
    retriever = bm25s.BM25()
    retriever.index((documents, numbers), show_progress=False)
    yield (
        "bm25s query, ms",
        _latency(lambda p: retriever.retrieve([tokenize(p)], k=8, show_progress=False), prompts),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 2500, 25_000, 100_000])
    sizes, prompts, rows = parser.parse_args().sizes, corpus.prompts(_PROMPTS), {}
    texts = corpus.texts(max(sizes))
    for size in sizes:
        with tempfile.TemporaryDirectory() as home:
            paths = Paths(Path(home) / ".dsh")
            try:
                figures = list(_ours(paths, texts[:size], prompts))
            finally:
                stop_engine(paths)
        for name, figure in (*figures, *_peers(texts[:size], prompts[:_PEER_PROMPTS])):
            rows.setdefault(name, []).append(figure)
    print("| Memories |", " | ".join(f"{size:,}" for size in sizes), "|")
    print("|---" * (len(sizes) + 1) + "|")
    for name, figures in rows.items():
        print(f"| {name} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
