"""The pool plugin's 384 signed buckets of character pairs, words and their trigrams."""

from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from dsh_memory.index.index import Index
from dsh_memory.index.vocabulary import COUNT_BITS
from dsh_memory.model.memory import Memory
from dsh_memory.recall import thesaurus
from dsh_memory.recall.query import Query
from dsh_memory.recall.question import Question
from dsh_memory.text.lexicon import segment
from dsh_memory.text.tokens import RUN, tokenize

# A memory with no word of the prompt is a candidate from this cosine on.
LEAST_COSINE = 0.3
_BUCKETS = 384
_SHARED_LETTERS = 4
_MOST_WORDS_TRACED = 3
_MOST_COMPARED = 8
Vector = NDArray[np.float32]


def _hashed(features: Iterable[str]) -> Vector:
    codes = np.array([crc32(feature.encode()) for feature in features], np.int64)
    vector = np.bincount(codes % _BUCKETS, (codes >> 31) * 2 - 1, _BUCKETS)
    return np.asarray(vector / (np.linalg.norm(vector) or 1), np.float32)


@lru_cache(maxsize=1024)
def of_spelling(text: str) -> Vector:
    terms = [term for term in tokenize(text) if len(term) > 1]
    return _hashed(
        terms + [term[at : at + 3] for term in terms if len(term) > 3 for at in range(len(term) - 2)]
    )


def spelled_alike(index: Index, query: Query, question: Question) -> list[Memory]:
    """Memories whose vector is near the prompt's, through words that only begin alike.

    Comparing every memory's vector would take longer than all the rest of recall.
    """
    vocabulary = index.vocabulary
    unknown = [
        word.key
        for word in query.words
        if len(word.key) >= _SHARED_LETTERS and word.key.isascii() and word.key not in vocabulary.numbers
    ]
    terms = [
        vocabulary.numbers[stem]
        for key in unknown[:_MOST_WORDS_TRACED]
        for stem in vocabulary.spelled_like(key)
        if stem[:_SHARED_LETTERS] == key[:_SHARED_LETTERS]
    ]
    if not terms:
        return []
    rows = np.unique(index.postings.joined(index.postings.lists(terms)) >> COUNT_BITS)
    # A few shared trigrams make a high cosine only in a short text.
    shortest = rows[index.rows.lengths[rows].argsort(kind="stable")]
    return [
        memory
        for memory in index.accepted(shortest.tolist(), question.accept, _MOST_COMPARED)
        if of_spelling(memory.text) @ of_spelling(query.text) >= LEAST_COSINE
    ]


@lru_cache(maxsize=8192)
def _concept(key: str) -> str:
    return min([key, *(other for how, other in thesaurus.built_in(key) if how in thesaurus.SAME_MEANING)])


@lru_cache(maxsize=1024)
def of_concepts(text: str) -> Vector:
    """The same for all the synonyms of a word, in either language."""
    pieces = thesaurus.key_of(text).split()
    words = [word for piece in pieces for word in (segment(piece) if RUN.match(piece) else [piece])]
    return _hashed(_concept(word) for word in words if len(word) > 1)
