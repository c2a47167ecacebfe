"""The labelled prompts that recall is fitted on, each with its pool and its matches."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from dsh_memory.changes.wording import described
from dsh_memory.evaluate.sets import Id, Pool, Query, asked_at, read_set, records_of
from dsh_memory.index.index import Index, unlabelled
from dsh_memory.model.memory import Memory
from dsh_memory.model.settings import Settings
from dsh_memory.recall import ranking, recall
from dsh_memory.recall.matching import Floats, Matches
from dsh_memory.recall.question import Question
from dsh_memory.text.intent import is_acknowledgement
from tests.benchmarks.corpus import log_lines, turns

OWN_SETS = Path(__file__).parents[1] / "tests" / "data"
PUBLIC = ("locomo-turns", "locomo-facts", "realmem", "memdaily", "cmrc-facts")
OWN = (
    *("developers", "turns", "short", "errors", "projects"),
    *("notes", "notes_plain", "notes_oblique", "changes", "changes_plain", "same_subject"),
)
IN_A_CROWD = {"developers, crowded": "developers", "turns, crowded": "turns", "changes, crowded": "changes"}
OTHER_TURNS, FEWER_TURNS = 10_000, 300
TINY_POOL = 3
NEVER_LISTED = "chat", "continue", "textbook"
SETTINGS = Settings()


@dataclass
class Case:
    pool: Id
    query: Query
    index: Index
    question: Question
    matches: Matches | None
    changes: dict[Id, Id]  # of a memory, the older one that it outdates

    def ranked(self) -> ranking.Ranking | None:
        return ranking.rank(self.matches, self.question, SETTINGS) if self.matches else None

    def is_or_was_answer(self, memory: Memory) -> bool:
        return any(memory.id in (each, self.changes.get(each)) for each in self.query.relevant or ())

    def labels(self) -> Floats:
        memories = self.matches.memories if self.matches else []
        return np.array([memory.id in (self.query.relevant or ()) for memory in memories], np.float64)


def merged(pool: Pool) -> Pool:
    """As in the engine, a text that comes twice is one memory, which answers for both."""
    last = {(doc.text, doc.project): doc.id for doc in pool.docs}
    kept = {doc.id: last[doc.text, doc.project] for doc in pool.docs}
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
    changes = {doc.id: doc.changes for doc in pool.docs if doc.changes is not None}
    for query in pool.queries:
        question = Question(
            query.text, asked_at(records), accept=bool, previous=query.previous, project_key=query.project
        )
        found = None if is_acknowledgement(query.text) else recall.ranked(index, question, SETTINGS)
        yield Case(pool.id, query, index, question, found.matches if found else None, changes)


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


def in_lists(pool: Pool, small_jobs: list[str]) -> Pool:
    """Each prompt as one item among a few that need no memory, in the ways that people list them."""
    chance, queries = random.Random(str(pool.id)), []
    for query in pool.queries:
        if query.kind in NEVER_LISTED or query.previous or "\n" in query.text:
            continue
        alike = [job for job in small_jobs if job.isascii() == query.text.isascii()]
        items = chance.sample(alike, chance.randint(1, 5))
        items.insert(chance.randint(0, len(items)), query.text)
        style = chance.choice(
            ("- {1}\n", "{0}. {1}\n", "{1}\n", "{1}. " if query.text.isascii() else "{1}。")
        )
        queries.append(replace(query, text="".join(starmap(style.format, enumerate(items, 1))).strip()))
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
    asked = (query for name in ("turns", "short") for pool in pools[name] for query in pool.queries)
    small_jobs = [query.text for query in asked if query.kind in ("newtask", "steer") and not query.relevant]
    pools["developers, in lists"] = [in_lists(pool, small_jobs) for pool in at_work]
    sets = {name: [case for pool in found for case in cases_of(pool)] for name, found in pools.items()}
    others = crowd()
    for crowded, name in IN_A_CROWD.items():
        sets[crowded] = [case for pool in pools[name] for case in cases_of(pool, others)]
    sets["notes, crowded"] = [
        case for pool in pools["notes"] for case in cases_of(pool, others[:FEWER_TURNS])
    ]
    return sets
