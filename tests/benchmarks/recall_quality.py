"""Recall's quality through the real engine: as it is, through capture, among 10,000 other turns, and classic.

python -m tests.benchmarks.recall_quality FILE...
"""

import argparse
from pathlib import Path

from dsh_memory.evaluate.scores import score, table
from dsh_memory.evaluate.sets import read_set
from dsh_memory.evaluate.trial import ask
from tests.benchmarks import corpus


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    trials = {
        "as it is": ({}, {}),
        "through capture": ({}, {"capture": True}),
        "among 10,000 other turns": ({}, {"others": corpus.turns(10_000)}),
        "quiet": ({"eagerness": "quiet"}, {}),
        "eager": ({"eagerness": "eager"}, {}),
        "classic": ({"recallMode": "classic"}, {}),
    }
    rows, stale = [], []
    for found in map(read_set, parser.parse_args().files):
        for name, (settings, how) in trials.items():
            asked = [(pool, answer) for pool in found.pools for answer in ask(pool, settings, **how)]
            rows.append((f"{found.name}, {name}", score(answer for _, answer in asked)))
            if outcomes := [
                _is_stale(old, answer) for pool, answer in asked if (old := _outdated(pool, answer))
            ]:
                stale.append(f"{rows[-1][0]}: {sum(outcomes)} of {len(outcomes)} old facts went alone")
    print(table(rows), *stale, sep="\n")


def _outdated(pool, answer):
    """The docs that the prompt's answer changes, by the set's labels."""
    return {doc.changes for doc in pool.docs if doc.id in (answer.query.relevant or ())} - {None}


def _is_stale(outdated, answer):
    return any(outdated & {*docs} for docs in answer.injected) and not answer.is_among(answer.injected)


if __name__ == "__main__":
    main()
