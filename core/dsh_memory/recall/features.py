"""What the re-ranker looks at. scripts/fit_recall.py weighs these by name."""

import json
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import chain, repeat
from typing import TypeVar

import numpy as np

from dsh_memory.model.category import Category
from dsh_memory.model.memory import Memory
from dsh_memory.recall import cues, statements
from dsh_memory.recall.forms import PART
from dsh_memory.recall.matching import Floats, Matches
from dsh_memory.text.tokens import stem
from dsh_memory.text.word_lists import WORD_LISTS

Features = dict[str, Floats | float]
WEIGHTS_FILE = WORD_LISTS / "weights.json"

_Item = TypeVar("_Item")
_CONTENTION = 5
# Far below the usual 60, which is meant for lists of a thousand.
_FUSION_K = 3
_TINY = 1e-9
_RULES: tuple[Category, ...] = "preference", "decision", "project"


@cache
def fitted_weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def as_matrix(features: Features, size: int) -> Floats:
    """[feature, memory]"""
    matrix = np.empty((len(features), size))
    for row, values in enumerate(features.values()):
        matrix[row] = values
    return matrix


def weighed(features: Features, weights: Mapping[str, float], size: int) -> Floats:
    total: Floats = np.array([weights[name] for name in features]) @ as_matrix(features, size)
    return total


def for_ranking(matches: Matches, bm25: Floats, cosines: Floats) -> Features:
    weights, held, prompt = matches.weights, matches.held, matches.query.text
    texts = [memory.text for memory in matches.memories]
    telling = weights * matches.idfs
    shares = telling / telling.sum()
    matched, covered = _of_best(bm25), weights @ held / weights.sum()
    contenders = np.exp(_CONTENTION * matched)
    is_note = np.array([memory.kind == "note" for memory in matches.memories], np.float64)
    sets_a_task = cues.SETS_A_TASK.search(prompt)
    return {
        "bm25": matched,
        "covered": covered,
        "fused": _reciprocal_ranks(np.array([bm25, covered, cosines])),
        # Words that the other good matches lack.
        "distinctive": _of_best((matches.idfs * (1 - held @ contenders / contenders.sum())) @ held),
        # A memory that holds several forms of a word, as "Vim" and "editor", is more surely about it.
        "forms": np.log1p(_form_shares(matches, shares) @ matches.forms_held),
        "tags": _tag_shares(matches),
        "adjacent": matches.pairs,
        "adjacent_nearby": np.log1p(matches.pairs_nearby),
        "turn_before": shares @ np.maximum(matches.held_before - held, 0),
        "said_before": shares @ np.minimum(matches.held_before, held),
        "answers": shares @ matches.held_before * _flags(statements.leaves_a_question, matches.texts_before),
        "conversation": _conversation_scores(matches.memories, _of_best(telling @ matches.saturated)),
        "date": _on_date(matches.memories, cues.date_named(prompt)),
        "answer_type": _answer_types(texts, prompt),
        "how_long": _flags(statements.tells_how_long, texts) if cues.ASKS_HOW_LONG.search(prompt) else 0.0,
        "who": of_category(matches.memories, "person") if cues.ASKS_WHO.search(prompt) else 0.0,
        "asks": _flags(statements.leaves_a_question, texts),
        "chore": _flags(statements.is_chore, matches.memories),
        "note": is_note,
        "task_meets_note": is_note if sets_a_task else 0.0,
        "task_meets_rule": of_category(matches.memories, *_RULES) if sets_a_task else 0.0,
        "fault_meets_episode": 1 - is_note if cues.REPORTS_A_FAULT.search(prompt) else 0.0,
        "length": np.log(matches.lengths + 0.1).clip(-2, 1),
    }


def _form_shares(matches: Matches, shares: Floats) -> Floats:
    """[form] its word's share, or nothing if it is only a part of the word."""
    of_word = shares.tolist()
    return np.array([of_word[place] * (form.how != PART) for place, form in matches.forms])


def _tag_shares(matches: Matches) -> Floats:
    """How much of the query each memory's tags hold."""
    shares = (matches.weights / matches.weights.sum()).tolist()
    worths = sorted([(shares[place] * form.strength, form.key) for place, form in matches.forms if form.how != PART])
    worth_of = {key: worth for worth, key in worths}
    tags = [memory.tags for memory in matches.memories]
    held = list(map(worth_of.get, map(_tag_key, chain.from_iterable(tags)), repeat(0.0)))
    owners = np.arange(len(tags)).repeat(list(map(len, tags)))
    return np.minimum(1.0, np.bincount(owners, held, len(tags)))


@lru_cache(maxsize=8192)
def _tag_key(tag: str) -> str:
    return stem(tag.lower()) if tag.isascii() else tag


def of_category(memories: list[Memory], *categories: Category) -> Floats:
    return np.array([memory.category in categories for memory in memories], np.float64)


def _of_best(values: Floats) -> Floats:
    return values / (float(values.max()) + _TINY)


def _reciprocal_ranks(scorings: Floats) -> Floats:
    """Reciprocal rank fusion of [scoring, memory], from 0 to 1. Equals share a rank."""
    ranks = (scorings[:, None, :] > scorings[:, :, None] + _TINY).sum(axis=2)
    fused: Floats = (_FUSION_K / len(scorings) / (_FUSION_K + ranks)).sum(axis=0)
    return fused


def _flags(holds: Callable[[_Item], bool], items: list[_Item]) -> Floats:
    return np.fromiter(map(holds, items), np.float64, len(items))


def _answer_types(texts: list[str], prompt: str) -> Floats | float:
    if cues.ASKS_WHEN.search(prompt):
        return _flags(statements.tells_when, texts)
    return _flags(statements.tells_number, texts) if cues.ASKS_NUMBER.search(prompt) else 0.0


def _conversation_scores(memories: list[Memory], scores: Floats) -> Floats:
    sessions = [memory.source.session_id or memory.id for memory in memories]
    best = {sessions[at]: scores.item(at) for at in scores.argsort().tolist()}
    return np.array([best[session] for session in sessions])


def _on_date(memories: list[Memory], date: tuple[int, int] | None) -> Floats | float:
    if date is None:
        return 0.0
    month, day = date
    days = [(memory.created_at[5:7], int(memory.created_at[8:10] or 0)) for memory in memories]
    return np.array(
        [(made == f"{month:02}") * (1 + (day > 0 and abs(on - day) <= 3)) / 2 for made, on in days]
    )
