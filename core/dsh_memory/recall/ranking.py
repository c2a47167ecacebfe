"""The order of the candidates, in each mode."""

import math
from datetime import date
from functools import lru_cache

import msgspec
import numpy as np

from dsh_memory.model.memory import Memory
from dsh_memory.model.settings import Settings
from dsh_memory.recall import cues, hashed_vector
from dsh_memory.recall.features import Features, fitted_weights, for_ranking, weighed
from dsh_memory.recall.matching import Floats, Matches
from dsh_memory.recall.provenance import is_foreign, is_mentioned, is_named, is_own, may_hold_anywhere
from dsh_memory.recall.question import Question

# In hybrid mode, added to the re-ranker's log odds. No labelled set has these, so they are not fitted.
_OWN_PROJECT = 1.0
_OTHER_PROJECT = -2.0
_NAMED_PROJECT = 4.5
_PINNED = 0.3
_VOTES = 1.2
_IMPORTANCE = 0.5
_FRESHNESS = 0.1
_CATEGORY = 0.4
_SEMANTIC = 2.0
_FUSION_K = 60
_PLACES_WITHOUT_VECTOR = 15

# Classic mode, as the pool plugin describes it.
_CLASSIC_SYNONYM = 0.55
_CLASSIC_VECTOR = 0.55
_CLASSIC_TAGS = 0.5
_CLASSIC_CATEGORY = 0.15
_CLASSIC_VOTES = 0.3
_CLASSIC_OWN_PROJECT = 1.3
_HALF_LIFE_DAYS = 120

# The weight of a few telling words. A long prompt is covered by that much, however long it is.
_AMPLE_WEIGHT = 1.1


class Ranking(msgspec.Struct):
    """Arrays go by the memories of `matches`."""

    matches: Matches
    features: Features
    relevance: Floats  # by the words alone, and the same in both modes
    scores: Floats
    bm25: Floats
    vectors: Floats
    coverages: Floats

    def has_kind_of_answer(self, column: int) -> bool:
        """Whether the memory tells who, when, how long or how many, as the prompt asks."""
        kinds = (self.features[name] for name in ("answer_type", "how_long", "who"))
        return any(isinstance(values, np.ndarray) and values[column] for values in kinds)


def rank(matches: Matches, question: Question, settings: Settings) -> Ranking:
    bm25, vectors = matches.idfs @ matches.saturated, _term_cosines(matches)
    features = for_ranking(matches, bm25, vectors)
    relevance = weighed(features, fitted_weights()["ranking"])
    if settings.recall_mode == "classic":
        vectors = _hashed_cosines(matches, concepts=False)
        scores = _classic(matches, vectors, features["tags"], question)
    else:
        scores = relevance + _standings(matches, question)
        if settings.semantic:
            vectors = 0.7 * vectors + 0.3 * _hashed_cosines(matches, concepts=True)
            scores += _SEMANTIC * vectors
    if question.embedded:
        cosines = dict(question.embedded)
        embedded = np.array([cosines.get(memory.id, 0.0) for memory in matches.memories])
        scores, vectors = _fused(scores, embedded), np.where(embedded > 0, embedded, vectors)
    coverages = matches.weights @ matches.held / min(matches.total_weight, _AMPLE_WEIGHT)
    return Ranking(matches, features, relevance, scores, bm25, vectors, np.minimum(1, coverages))


def votes(memory: Memory) -> float:
    """From -1 to 1."""
    useful, useless = memory.feedback_useful, memory.feedback_useless
    return (useful - useless) / (useful + useless + 2)


@lru_cache(maxsize=4096)
def _freshness(day: str, today: int) -> float:
    """By whole days, so that an order holds all day."""
    return (
        math.pow(0.5, max(0, today - date.fromisoformat(day).toordinal()) / _HALF_LIFE_DAYS) if day else 0.0
    )


def _standings(matches: Matches, question: Question) -> list[float]:
    prompt, today = matches.query.text, question.now.toordinal()
    asked = cues.categories_asked(prompt)
    mentioned = {
        name for name in {memory.project for memory in matches.memories} if is_mentioned(name, prompt)
    }
    named = {name for name in mentioned if is_named(name, prompt)}
    return [
        _OWN_PROJECT * is_own(memory, question)
        + _OTHER_PROJECT
        * (is_foreign(memory, question) and memory.project not in mentioned and not may_hold_anywhere(memory))
        + _NAMED_PROJECT * (memory.project in named)
        + _VOTES * votes(memory)
        + _IMPORTANCE * memory.importance
        + _FRESHNESS * _freshness(memory.updated_at[:10], today)
        + _PINNED * memory.pinned
        + _CATEGORY * (memory.category in asked)
        for memory in matches.memories
    ]


def _classic(matches: Matches, vectors: Floats, tags: Floats | float, question: Question) -> Floats:
    strengths = np.where(matches.held == 1, 1, np.minimum(matches.held, _CLASSIC_SYNONYM))
    bm25 = matches.idfs @ (matches.saturated / np.maximum(matches.held, 0.01) * strengths)
    asked, today = cues.categories_asked(matches.query.text), question.now.toordinal()
    factors = [
        (1 + _CLASSIC_TAGS * tagged + _CLASSIC_CATEGORY * (memory.category in asked))
        * (0.7 + 0.5 * memory.importance)
        * (0.85 + 0.15 * _freshness(memory.updated_at[:10], today))
        * (1 + _CLASSIC_VOTES * votes(memory))
        * _CLASSIC_OWN_PROJECT ** is_own(memory, question)
        for memory, tagged in zip(matches.memories, np.broadcast_to(tags, len(vectors)), strict=True)
    ]
    scores: Floats = (bm25 + _CLASSIC_VECTOR * vectors) * factors
    return scores


def _term_cosines(matches: Matches) -> Floats:
    """Between the query's tf-idf vector and each memory's, whose norm is estimated from its length."""
    telling = matches.telling
    cosines: Floats = np.minimum(1, telling @ matches.held / np.sqrt(telling @ telling * matches.sizes))
    return cosines


def _hashed_cosines(matches: Matches, *, concepts: bool) -> Floats:
    vector_of = hashed_vector.of_concepts if concepts else hashed_vector.of_spelling
    vectors = np.array([vector_of(memory.text) for memory in matches.memories], np.float64)
    cosines: Floats = np.maximum(0, vectors @ vector_of(matches.query.text))
    return cosines


def _fused(scores: Floats, embedded: Floats) -> Floats:
    """Reciprocal rank fusion. A memory may have no vector, so being left out costs it only some places."""
    lexical, semantic = ((-values).argsort().argsort() for values in (scores, embedded))
    semantic = np.where(embedded > 0, semantic, lexical + _PLACES_WITHOUT_VECTOR)
    return _FUSION_K**2 * (1 / (_FUSION_K + lexical) + 1 / (_FUSION_K + semantic))
