"""Recall while everything else goes on, and a soak of 10,000 turns, against a real engine process."""

import argparse
import itertools
import multiprocessing
import statistics
import tempfile
import threading
import time
from pathlib import Path

import psutil

from dsh_memory.base.clock import stamp, utc_now
from dsh_memory.base.files import signature
from dsh_memory.base.limits import BATCH_SIZE, MIB
from dsh_memory.base.paths import Paths
from dsh_memory.wire.client import Client
from dsh_memory.wire.writer import running_writer
from tests.benchmarks import corpus
from tests.support.dsh import stop_engine

_CLIENTS = 8
_PAUSE_S = 0.05
_BACKFILLED = 5000
_SOAK_TURNS = 10_000


def _turn(session, number, prompt, reply, cwd):
    return {"agent": "dsh", "session": session, "id": str(number), "at": stamp(utc_now())} | {
        "prompt": prompt,
        "reply": reply,
        "cwd": cwd,
    }


def _fill(client, size):
    texts = corpus.texts(size)
    for start in range(0, size, BATCH_SIZE):
        batch = enumerate(texts[start : start + BATCH_SIZE], start)
        client.submit(
            {"op": "admit", "records": [{"id": f"{n:016x}", "text": t, "kind": "episode"} for n, t in batch]}
        )


def _bring_compaction_near(paths, client):
    """It comes once the journal is as large as the snapshot."""
    ids = [f"{number:016x}" for number in range(100)]
    for pinned in itertools.cycle((True, False)):
        if pinned and paths.journal.stat().st_size > paths.snapshot.stat().st_size - MIB:
            return
        client.submit({"op": "edit", "ids": ids, "pinned": pinned})


def _keep_busy(home, started):
    """Live captures, backups and a backfill."""
    pairs = list(zip(corpus.prompts(_BACKFILLED, 5), corpus.texts(_BACKFILLED, 5), strict=True))
    done = threading.Event()

    def capture():
        with Client(Paths(home)) as live:
            for number, pair in enumerate(itertools.cycle(reversed(pairs))):
                live.post({"op": "capture", "turns": [_turn("live", number, *pair, str(home))]})
                if done.wait(0.1):
                    return

    capturing = threading.Thread(target=capture)
    capturing.start()
    started.set()
    with Client(Paths(home)) as client:
        for start in range(0, _BACKFILLED, BATCH_SIZE):
            batch = enumerate(pairs[start : start + BATCH_SIZE], start)
            turns = [_turn(f"past-{n // 20}", n, *pair, str(home)) for n, pair in batch]
            client.submit({"op": "capture", "turns": turns, "backfill": True})
            if start % (5 * BATCH_SIZE) == 0:
                client.submit({"op": "backup"})
    done.set()
    capturing.join()


def _ask_while(paths, going):
    samples = []

    def ask(prompts):
        with Client(paths) as client:
            for prompt in itertools.takewhile(lambda _: going(), itertools.cycle(prompts)):
                start = time.perf_counter()
                client.call("recall", {"prompt": prompt})
                samples.append((time.perf_counter() - start) * 1000)
                time.sleep(_PAUSE_S)

    askers = [threading.Thread(target=ask, args=[corpus.prompts(500, seed)]) for seed in range(_CLIENTS)]
    for asker in askers:
        asker.start()
    for asker in askers:
        asker.join()
    cuts = statistics.quantiles(samples, n=100)
    return f"{cuts[49]:.1f} / {cuts[94]:.1f} / {max(samples):.0f}"


def _under_load(paths, client, size):
    _fill(client, size)
    time.sleep(3)
    _bring_compaction_near(paths, client)
    snapshot = signature(paths.snapshot)
    until = time.monotonic() + 3
    quiet = _ask_while(paths, lambda: time.monotonic() < until)
    started = multiprocessing.Event()
    worker = multiprocessing.Process(target=_keep_busy, args=(paths.home, started))
    worker.start()
    started.wait()
    print(f"| {size:,} | {quiet} | {_ask_while(paths, worker.is_alive)} |", flush=True)
    assert signature(paths.snapshot) != snapshot, "no compaction took place"


def _soak(paths, client, size):
    """The first half of the turns are new. The second half repeat them, so that the pool stops growing."""
    _fill(client, size)
    engine = psutil.Process(running_writer(paths).pid)
    pairs = 2 * list(zip(corpus.prompts(_SOAK_TURNS // 2, 9), corpus.texts(_SOAK_TURNS // 2, 9), strict=True))
    for number, (prompt, reply) in enumerate(pairs, 1):
        caller = {"agent": "dsh", "session": f"soak-{number // 20}", "cwd": str(paths.home)}
        with Client(paths) as hook:
            if ids := hook.call("recall", {"prompt": prompt, **caller})["injected"]:
                hook.post({"op": "injected", "caller": caller, "ids": ids, "query": prompt})
            turn = _turn(caller["session"], number, prompt, reply, caller["cwd"])
            hook.submit({"op": "capture", "turns": [turn]})
        if number % (_SOAK_TURNS // 4) == 0:
            time.sleep(0.5)
            held = f"{engine.memory_info().rss >> 20} | {engine.num_fds()} | {engine.num_threads()}"
            print(f"| {number:,} | {client.call('status')['count']:,} | {held} |")


def _in_new_pool(measure, size):
    with tempfile.TemporaryDirectory() as folder, Client(paths := Paths(Path(folder))) as client:
        try:
            measure(paths, client, size)
        finally:
            stop_engine(paths)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[100, 2500, 25_000, 100_000])
    parser.add_argument("--no-soak", action="store_true")
    options = parser.parse_args()
    print("| Memories | Recall by 8 clients, ms: p50 / p95 / max | The same under load |\n|---|---|---|")
    for size in options.sizes:
        _in_new_pool(_under_load, size)
    if not options.no_soak:
        print("\n| Turns | Live memories | Engine MB | Descriptors | Threads |\n|---|---|---|---|---|")
        _in_new_pool(_soak, 2500)


if __name__ == "__main__":
    main()
