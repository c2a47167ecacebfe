"""What the re-ranker looks at. scripts/fit_recall.py weighs these by name."""

import json
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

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

_CONTENTION = 5
# Far below the usual 60, which is meant for lists of a thousand.
_FUSION_K = 3
_TINY = 1e-9
_SHORTEST, _LONGEST = 0.035, 2.618
_RULES: tuple[Category, ...] = "preference", "decision", "project"


@cache
def fitted_weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def weighed(features: Features, weights: Mapping[str, float]) -> Floats:
    """A feature has a value for each memory, or one for all."""
    for_all, factors, rows = 0.0, [], []
    for name, values in features.items():
        if isinstance(values, np.ndarray):
            factors.append(weights[name])
            rows.append(values)
        else:
            for_all += weights[name] * values
    total: Floats = np.dot(factors, rows) + for_all
    return total


def for_ranking(matches: Matches, bm25: Floats, cosines: Floats) -> Features:
    weights, held, prompt = matches.weights, matches.held, matches.query.text
    texts = [memory.text for memory in matches.memories]
    shares = matches.telling
    matched, covered = _of_best(bm25), weights @ held / matches.total_weight
    contenders = np.exp(_CONTENTION * matched)
    is_note = np.array([memory.kind == "note" for memory in matches.memories], np.float64)
    sets_a_task = matches.query.sets_a_task
    return {
        "bm25": matched,
        "covered": covered,
        "fused": _reciprocal_ranks(np.array([bm25, covered, cosines])),
        # Words that the other good matches lack.
        "distinctive": _of_best((matches.idfs * (1 - held @ contenders / contenders.sum())) @ held),
        # A memory that holds several forms of a word, as "Vim" and "editor", is more surely about it.
        "forms": np.log1p(_form_shares(matches) @ matches.forms_held),
        "by_clause": matches.by_clause,
        "own_words": _own_words(matches),
        "tags": _tag_shares(matches),
        "adjacent": matches.pairs,
        "adjacent_nearby": np.log1p(matches.pairs_nearby),
        "turn_before": shares @ np.maximum(matches.held_before - held, 0),
        "said_before": shares @ np.minimum(matches.held_before, held),
        "answers": shares @ matches.held_before * flags(statements.leaves_a_question, matches.texts_before),
        "conversation": _conversation_scores(matches.memories, _of_best(shares @ matches.saturated)),
        "date": _on_date(matches.memories, cues.date_named(prompt)),
        "answer_type": _answer_types(texts, prompt),
        "how_long": flags(statements.tells_how_long, texts) if cues.ASKS_HOW_LONG.search(prompt) else 0.0,
        "who": of_category(matches.memories, "person") if cues.ASKS_WHO.search(prompt) else 0.0,
        "asks": flags(statements.leaves_a_question, texts),
        "chore": flags(statements.is_chore, matches.memories),
        "note": is_note,
        "task_meets_note": is_note if sets_a_task else 0.0,
        "task_meets_rule": of_category(matches.memories, *_RULES) if sets_a_task else 0.0,
        "fault_meets_episode": 1 - is_note if matches.query.reports_a_fault else 0.0,
        "length": np.log(np.minimum(np.maximum(matches.lengths, _SHORTEST), _LONGEST) + 0.1),
    }


def _own_words(matches: Matches) -> Floats | float:
    """Of a follow-up, how much of what it did not borrow each memory holds."""
    own = [word.weight * (not word.is_borrowed) for word in matches.query.words]
    return np.dot(own, matches.held) / (sum(own) + 0.05) if 0 in own else 0.0


def _form_shares(matches: Matches) -> Floats:
    """[form] its word's share, or nothing if it is only a part of the word."""
    of_word = matches.telling.tolist()
    return np.array([of_word[place] * (form.how != PART) for place, form in matches.forms])


def _tag_shares(matches: Matches) -> Floats:
    """How much of the query each memory's tags hold."""
    words = matches.query.words
    worths: dict[str, float] = {}
    for place, form in matches.forms:
        if form.how != PART and (worth := words[place].weight * form.strength) > worths.get(form.key, 0):
            worths[form.key] = worth
    held = np.zeros(len(matches.memories))
    for column, memory in enumerate(matches.memories):
        for tag in memory.tags:
            if (key := _stem_of_tag(tag) if tag.isascii() else tag) in worths:
                held[column] += worths[key]
    return np.minimum(1.0, held / matches.total_weight)


@lru_cache(maxsize=8192)
def _stem_of_tag(tag: str) -> str:
    return stem(tag.lower())


def of_category(memories: list[Memory], *categories: Category) -> Floats:
    return np.array([memory.category in categories for memory in memories], np.float64)


def _of_best(values: Floats) -> Floats:
    return values / (values.item(values.argmax()) + _TINY)


def _reciprocal_ranks(scorings: Floats) -> Floats:
    """Reciprocal rank fusion of [scoring, memory], from 0 to 1. Equals share a rank."""
    ranks = (scorings[:, None, :] > scorings[:, :, None] + _TINY).sum(axis=2)
    fused: Floats = (_FUSION_K / len(scorings) / (_FUSION_K + ranks)).sum(axis=0)
    return fused


def flags[Item](holds: Callable[[Item], bool], items: list[Item]) -> Floats:
    return np.fromiter(map(holds, items), np.float64, len(items))


def _answer_types(texts: list[str], prompt: str) -> Floats | float:
    if cues.ASKS_WHEN.search(prompt):
        return flags(statements.tells_when, texts)
    return flags(statements.tells_number, texts) if cues.ASKS_NUMBER.search(prompt) else 0.0


def _conversation_scores(memories: list[Memory], scores: Floats) -> Floats:
    sessions = [memory.source.session_id or memory.id for memory in memories]
    best = {session: score for score, session in sorted(zip(scores.tolist(), sessions, strict=True))}
    return np.array([best[session] for session in sessions])


def _on_date(memories: list[Memory], date: tuple[int, int] | None) -> Floats | float:
    if date is None:
        return 0.0
    month, day = date
    days = [(memory.created_at[5:7], int(memory.created_at[8:10] or 0)) for memory in memories]
    return np.array(
        [(made == f"{month:02}") * (1 + (day > 0 and abs(on - day) <= 3)) / 2 for made, on in days]
    )
