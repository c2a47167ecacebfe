"""Fit the re-ranker's and the gate's weights: `python -m scripts.fit_recall FOLDER [--write]`.

FOLDER holds the five public sets. They are fitted on, with the sets of tests/data that OWN names.
Each fitted set is also scored with weights that never saw it.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from dsh_memory.changes.wording import described
from dsh_memory.evaluate.scores import Answer, Scores, score, table
from dsh_memory.evaluate.sets import Id, Pool, Query, asked_at, read_set, records_of
from dsh_memory.index.index import Index, unlabelled
from dsh_memory.model.memory import Memory
from dsh_memory.model.settings import Settings
from dsh_memory.recall import gate, ranking, recall
from dsh_memory.recall.confidence import confidences, for_gate
from dsh_memory.recall.features import WEIGHTS_FILE, Features, fitted_weights
from dsh_memory.recall.matching import Floats, Matches
from dsh_memory.recall.question import Question
from dsh_memory.text.intent import is_acknowledgement
from tests.benchmarks.corpus import log_lines, turns

OWN_SETS = Path(__file__).parents[1] / "tests" / "data"
PUBLIC = ("locomo-turns", "locomo-facts", "realmem", "memdaily", "cmrc-facts")
OWN = ("developers", "turns", "notes", "notes_plain", "notes_oblique")
# How much each set counts. The developers' pools are also fitted among other turns, cut down to a few, and
# with their pasted errors buried in long logs. The pools of notes are also fitted among a few hundred turns.
# "developers" and "notes" count for less than their likes, as the word lists were written against them.
SHARES = dict.fromkeys(PUBLIC, 1.0) | {
    "developers": 1.2,
    "developers, crowded": 0.7,
    "developers, tiny": 0.7,
    "developers, in logs": 0.4,
    "turns": 2.0,
    "turns, crowded": 0.8,
    "notes": 0.6,
    "notes, crowded": 0.3,
    "notes_plain": 1.0,
    "notes_oblique": 0.6,
}
IN_A_CROWD = {"developers, crowded": "developers", "turns, crowded": "turns"}
OTHER_TURNS, FEWER_TURNS = 10_000, 300
TINY_POOL = 3
GATED = 2
# A memory that is not labelled as an answer often is one, so it says less than a prompt that needs none.
UNLABELLED_WEIGHT = 0.01
# A developer loses more by a convention that is missed than by a memory that was not needed.
# In a crowd it takes more weight for the gate to speak as often.
ANSWER_WEIGHTS = dict.fromkeys(SHARES, 2.2) | dict.fromkeys(PUBLIC, 1.0) | dict.fromkeys(IN_A_CROWD, 3.5)
# Other people wrote the public sets, so they say more than ours about when to stay silent.
PUBLIC_GATE_SHARE = 3.0
PUBLIC_FALSE_INJECTION = 0.025  # under the 3% aimed at, because unseen pools get a little more
SHRINKAGE = 0.0005
GATE_SHRINKAGE = 0.0002
SETTINGS = Settings()


@dataclass
class Case:
    pool: Id
    query: Query
    index: Index
    question: Question
    matches: Matches | None

    def ranked(self) -> ranking.Ranking | None:
        return ranking.rank(self.matches, self.question, SETTINGS) if self.matches else None

    def labels(self) -> Floats:
        memories = self.matches.memories if self.matches else []
        return np.array([memory.id in (self.query.relevant or ()) for memory in memories], np.float64)


def merged(pool: Pool) -> Pool:
    """As in the engine, a text that comes twice is one memory, which answers for both."""
    last = {doc.text: doc.id for doc in pool.docs}
    kept = {doc.id: last[doc.text] for doc in pool.docs}
    queries = [
        replace(query, relevant=frozenset(kept.get(each, each) for each in query.relevant or ()))
        for query in pool.queries
    ]
    return Pool(pool.id, [doc for doc in pool.docs if kept[doc.id] == doc.id], queries)


def cases_of(pool: Pool, others: Sequence[Memory] = ()) -> Iterator[Case]:
    pool = merged(pool)
    records = records_of(pool)
    index = Index.load(
        None, [*others, *(described(replace(record, id=str(doc_id))) for doc_id, record in records)]
    )
    for query in pool.queries:
        question = Question(query.text, asked_at(records), accept=bool)
        found = None if is_acknowledgement(query.text) else recall.ranked(index, question, SETTINGS)
        yield Case(pool.id, query, index, question, found.matches if found else None)


def tiny_pools(pool: Pool) -> Iterator[Pool]:
    """A new user's pool: a few memories, and their prompts with as many others."""
    chance = random.Random(str(pool.id))
    docs = chance.sample(pool.docs, len(pool.docs))
    for start in range(0, len(docs), TINY_POOL):
        ids = {doc.id for doc in docs[start : start + TINY_POOL]}
        answered = [query for query in pool.queries if ids & (query.relevant or set())]
        rest = [replace(query, relevant=frozenset()) for query in pool.queries if query not in answered]
        yield Pool(pool.id, docs[start : start + TINY_POOL], answered + chance.sample(rest, 3 * TINY_POOL))


def in_logs(pool: Pool, others: list[Pool]) -> Pool:
    """Its own pasted errors, and those of another pool, each in the middle of a long log."""
    foreign = [replace(query, relevant=frozenset()) for other in others for query in other.queries]
    queries = [
        replace(query, text="\n".join([*log_lines(80, number), query.text, *log_lines(40, -number)]))
        for number, query in enumerate(pool.queries + foreign)
        if query.kind == "paste" or "Error" in query.text
    ]
    return Pool(pool.id, pool.docs, queries)


def crowd() -> list[Memory]:
    """Memories that no prompt is about. Some are notes, or being a note would give an answer away."""
    return [
        described(turn if number % 3 else replace(turn, kind="note", text=unlabelled(turn.text)))
        for number, turn in enumerate(turns(OTHER_TURNS))
    ]


def load(folder: Path) -> dict[str, list[Case]]:
    pools = {name: read_set(folder / f"{name}.json").pools for name in PUBLIC}
    pools |= {name: read_set(OWN_SETS / f"{name}.json").pools for name in OWN}
    pools["developers, tiny"] = [tiny for pool in pools["developers"] for tiny in tiny_pools(pool)]
    at_work = pools["developers"] + pools["turns"]
    pools["developers, in logs"] = [in_logs(pool, [at_work[at - 1]]) for at, pool in enumerate(at_work)]
    sets = {name: [case for pool in found for case in cases_of(pool)] for name, found in pools.items()}
    others = crowd()
    for crowded, name in IN_A_CROWD.items():
        sets[crowded] = [case for pool in pools[name] for case in cases_of(pool, others)]
    sets["notes, crowded"] = [
        case for pool in pools["notes"] for case in cases_of(pool, others[:FEWER_TURNS])
    ]
    return sets


def as_matrix(features: Features, size: int) -> Floats:
    """[memory, feature]"""
    return np.column_stack([np.broadcast_to(values, size) for values in features.values()]).astype(np.float64)


def fit_ranking(sets: dict[str, list[Case]]) -> dict[str, float]:
    """Raises the softmax share of the relevant memories, by Newton's method."""
    rows, labels, shares, names = [], [], [], []
    for name, cases in sets.items():
        found = [
            (ranked, case.labels()) for case in cases if case.labels().any() and (ranked := case.ranked())
        ]
        for ranked, relevant in found:
            names = list(ranked.features)
            rows.append(as_matrix(ranked.features, len(relevant)))
            labels.append(relevant)
            shares.append(SHARES[name] / len(found))
    sizes = np.array([len(relevant) for relevant in labels])
    starts, x, y = sizes.cumsum() - sizes, np.concatenate(rows), np.concatenate(labels)
    counts = np.repeat(np.array(shares) / sum(shares), sizes)
    weights = np.zeros(len(names))
    for _ in range(30):
        odds = np.exp(x @ weights)
        given, wanted = (part / np.add.reduceat(part, starts).repeat(sizes) for part in (odds, odds * y))
        centred = x - np.add.reduceat(x * given[:, None], starts).repeat(sizes, axis=0)
        curvature = (centred.T * (counts * given)) @ centred + SHRINKAGE * np.eye(len(names))
        weights += 0.5 * np.linalg.solve(curvature, x.T @ (counts * (wanted - given)) - SHRINKAGE * weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit_gate(sets: dict[str, list[Case]]) -> dict[str, float]:
    """A logistic regression on the best few memories of every prompt."""
    rows, labels, shares, names = [], [], [], []
    for name, cases in sets.items():
        for case in cases:
            if ranked := case.ranked():
                best = gate.ordered(ranked, GATED)
                relevant, features = case.labels()[best], for_gate(ranked, best)
                names = list(features)
                rows.append(as_matrix(features, len(best)))
                labels.append(relevant)
                doubt = np.where(
                    relevant, ANSWER_WEIGHTS[name], UNLABELLED_WEIGHT if case.query.relevant else 1
                )
                share = SHARES[name] * (PUBLIC_GATE_SHARE if name in PUBLIC else 1)
                shares.append(doubt * share / len(cases))
    x, y, counts = np.concatenate(rows), np.concatenate(labels), np.concatenate(shares)
    counts /= counts.sum()
    shrinkage = GATE_SHRINKAGE * (np.array(names) != "bias")
    weights = np.zeros(len(names))
    for _ in range(15):
        given = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (counts * given * (1 - given))) @ x + np.diag(shrinkage + 1e-9)
        weights += np.linalg.solve(curvature, x.T @ (counts * (y - given)) - shrinkage * weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit_bar(sets: dict[str, list[Case]]) -> float:
    """The odds that the allowed share of the public sets' silent prompts reach."""
    reached, shares = [], []
    for name in sets.keys() & PUBLIC:
        silent = [case for case in sets[name] if not case.query.relevant]
        for case in silent:
            ranked = case.ranked()
            reached.append(
                max(confidences(ranked, gate.ordered(ranked, GATED), case.question)) if ranked else 0
            )
            shares.append(1 / len(silent))
    bar = float(np.quantile(reached, 1 - PUBLIC_FALSE_INJECTION, weights=shares, method="inverted_cdf"))
    return round(bar / (1 - bar), 3)


def fit(sets: dict[str, list[Case]]) -> None:
    """Each stage takes effect at once, in this process, and the next is fitted on it."""
    in_use = fitted_weights()
    in_use["ranking"] = fit_ranking(sets)
    in_use["gate"] = fit_gate(sets)
    in_use["bar"] = {"odds": fit_bar(sets)}


def answer(case: Case) -> Answer:
    if not (ranked := case.ranked()):
        return Answer(case.pool, case.query, [], [])
    decision = gate.Gate(case.index, ranked, case.question, SETTINGS, recall.SHOWN).decide()
    listed: list[list[Id]] = [[memory.id] for memory in decision.listed]
    return Answer(case.pool, case.query, listed, [[memory.id] for memory in decision.chosen])


def with_mean(scored: dict[str, Scores]) -> list[tuple[str, Scores]]:
    columns = zip(*(vars(scored[name]).values() for name in PUBLIC), strict=True)
    queries, answerable, silent, *shares = (sum(column) for column in columns)
    mean = Scores(queries, answerable, silent, *(share / len(PUBLIC) for share in shares))
    return [*scored.items(), ("mean of the public sets", mean)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the weights that the program uses")
    arguments = parser.parse_args()
    fitted_weights()["ranking"] = defaultdict(float)  # a new feature has no weight yet
    sets = load(arguments.folder)
    fitted = {name: sets[name] for name in SHARES}

    left_out: dict[str, Scores] = {}
    for family in ("locomo", "realmem", "memdaily", "cmrc", ("developers", "turns"), "notes"):
        fit({name: cases for name, cases in fitted.items() if not name.startswith(family)})
        left_out |= {name: score(map(answer, fitted[name])) for name in fitted if name.startswith(family)}
    print("With each set left out of fitting:", table(with_mean(left_out)), sep="\n\n", end="\n\n")

    by_pool: dict[str, list[Answer]] = {name: [] for name in fitted}
    for fold in range(3):
        held = {
            name: {*sorted({case.pool for case in cases}, key=str)[fold::3]} for name, cases in fitted.items()
        }
        fit({name: [case for case in cases if case.pool not in held[name]] for name, cases in fitted.items()})
        for name, cases in fitted.items():
            by_pool[name] += [answer(case) for case in cases if case.pool in held[name]]
    crossed = {name: score(answers) for name, answers in by_pool.items()}
    print("Cross-validated by pool:", table(with_mean(crossed)), sep="\n\n", end="\n\n")

    fit(fitted)
    print(
        "Fitted on all:",
        table(with_mean({name: score(map(answer, sets[name])) for name in sets})),
        sep="\n\n",
    )
    if arguments.write:
        WEIGHTS_FILE.write_text(json.dumps(fitted_weights(), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
