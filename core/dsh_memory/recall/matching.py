"""The best rows for a query, and how well each holds each of the query's words."""

from collections.abc import Sequence
from itertools import count, pairwise
from operator import mul
from typing import ClassVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from dsh_memory.index.index import Index
from dsh_memory.index.rows import NO_ROW
from dsh_memory.model.memory import Memory
from dsh_memory.recall.forms import Form
from dsh_memory.recall.provenance import is_mentioned
from dsh_memory.recall.query import Query
from dsh_memory.recall.question import Question
from dsh_memory.recall.reading import Reader, Terms

Floats = NDArray[np.float64]

K1, B = 0.9, 0.4
# A short prompt of routine words is never well covered: this much weight counts as missing from any.
UNSAID_WEIGHT = 0.6
_FOLLOWED = 4
_TERMS_PER_WORD = 2


class Matches(msgspec.Struct):
    """Arrays go by [word, memory], unless they say otherwise."""

    # A form that is this strong names what the word names, where a weaker one is only related to it.
    SAME_THING: ClassVar[float] = 0.6

    query: Query
    pool_size: int
    project_size: int  # of the asker's project
    memories: list[Memory]
    column_of: dict[str, int]  # by id
    weights: Floats  # [word] how much it tells in the language
    total_weight: float
    idfs: Floats  # [word] how much it tells in this pool
    telling: Floats  # [word] by both measures, as a share of the query
    held: Floats  # the strength of the best form that the memory holds
    saturated: Floats  # `held`, with BM25's regard for counts and length
    held_before: Floats  # by the turn before
    texts_before: list[str]  # [memory] of the turn before, if there is one
    by_clause: Floats | float  # [memory] how much better it covers one line or sentence than the whole
    pairs: Floats  # [memory] the share of the query's adjacent words that are adjacent in it
    pairs_nearby: Floats  # [memory] how many of those pairs it or the two turns on either side hold
    lengths: Floats  # [memory] against the pool's mean
    sizes: Floats  # [memory] roughly how many words it has
    forms: list[tuple[int, Form]]  # those that are in the pool, with the word's place
    forms_held: Floats  # [form, memory]

    def best_forms(self, column: int) -> dict[int, Form]:
        """For the place of each word that a memory holds, the form that it holds it in."""
        best: dict[int, Form] = {}
        for at in self.forms_held[:, column].nonzero()[0].tolist():
            place, form = self.forms[at]
            if place not in best or form.strength > best[place].strength:
                best[place] = form
        return best

    def other_subject(self, columns: list[int]) -> Floats:
        """For memories that hold the "service" of "order service" without the "order", that word's weight."""
        place_of = dict(zip([word.key for word in self.query.words], count()))
        places = [
            (place_of[a], place_of[b]) for a, b in self.query.compounds if a in place_of and b in place_of
        ]
        if not places:
            return np.zeros(len(columns))
        firsts, seconds = zip(*places, strict=True)
        holds = self.held.take(columns, axis=1) > self.SAME_THING
        lacking = holds.take(seconds, axis=0) > holds.take(firsts, axis=0)
        weights: Floats = (self.weights.take(list(firsts))[:, None] * lacking).max(axis=0)
        return weights


def match(
    index: Index, query: Query, question: Question, depth: int, also: Sequence[Memory] = ()
) -> Matches | None:
    """The `depth` best memories that the caller may see, and those that must be weighed beside them."""
    if not query.words or not len(index):
        return None
    terms = Terms(index, query)
    reader = Reader(index, terms.weights)
    if not (memories := _with_companions(index, [*reader.best(question, depth), *also], question)):
        return None
    ids = [memory.id for memory in memories]
    rows = np.array(list(map(index.rows.by_id.__getitem__, ids)))
    before, after = index.rows.before.take(rows), index.rows.after.take(rows)
    two_before, two_after = index.rows.before.take(before), index.rows.after.take(after)
    around = np.concatenate((rows, before, after, two_before, two_after))
    counts = reader.counts([*terms.form_terms, *zip(terms.pairs)], around)

    size, first_pair = len(rows), len(terms.forms)
    own_lengths = index.rows.lengths.take(rows)
    lengths = own_lengths.astype(np.float64) * (len(index) / max(1, index.rows.total_length))
    holds, own_counts = counts > 0, counts[:first_pair, :size]
    forms_held = holds[:first_pair, : 2 * size] * np.array(terms.strengths)[:, None]
    saturated = own_counts / (own_counts + (K1 * (1 - B) + K1 * B * lengths))
    saturated *= np.array(terms.worths)[:, None] * (K1 + 1)
    by_form = np.concatenate((forms_held, saturated), axis=1)
    by_word = _best_by_word(by_form, terms.word_ends).reshape(len(query.words), -1, size)
    _credit_project_names(by_word, query, memories)
    pairs_held = holds[first_pair:].reshape(-1, len(around) // size, size)
    each_pair = np.ones(len(pairs_held))
    weights = [word.weight for word in query.words]
    telling = list(map(mul, weights, terms.word_idfs, strict=True))
    turns_before = map(index.rows.memories.__getitem__, before.tolist())
    return Matches(
        query=query,
        pool_size=len(index),
        project_size=index.rows.count_in(question.project_key),
        memories=memories,
        column_of=dict(zip(ids, count())),
        weights=np.array(weights),
        total_weight=sum(weights),
        idfs=np.array(terms.word_idfs),
        telling=np.array(telling) / sum(telling),
        held=by_word[:, 0],
        held_before=by_word[:, 1],
        texts_before=[turn.text if turn else "" for turn in turns_before],
        saturated=by_word[:, 2],
        by_clause=_by_clause(query, by_word[:, 0]) if query.clauses else 0.0,
        pairs=each_pair @ pairs_held[:, 0] / (len(query.pairs) + 1),
        pairs_nearby=each_pair @ np.logical_or.reduce(pairs_held, axis=1),
        lengths=lengths,
        sizes=own_lengths / _TERMS_PER_WORD + 1,
        forms=terms.forms,
        forms_held=forms_held[:, :size],
    )


def _by_clause(query: Query, held: Floats) -> Floats:
    """One item of a list may need a memory that has nothing to do with the others."""
    weights = np.array([word.weight for word in query.words])
    within = np.array([[word.key in keys for word in query.words] for keys in query.clauses]) * weights
    best = (within @ held / (within.sum(axis=1, keepdims=True) + UNSAID_WEIGHT)).max(axis=0)
    gain: Floats = np.maximum(0, best - weights @ held / (weights.sum() + UNSAID_WEIGHT))
    return gain


def _credit_project_names(by_word: Floats, query: Query, memories: list[Memory]) -> None:
    """A memory of a project is about that project, though it need not say so."""
    for project in {memory.project for memory in memories}:
        if is_mentioned(project, query.text):
            places = [
                at for at, word in enumerate(query.words) if word.written.casefold() in project.casefold()
            ]
            by_word[np.ix_(places, (0, 2), [memory.project == project for memory in memories])] = 1


def _best_by_word(by_form: Floats, word_ends: list[int]) -> Floats:
    best = np.zeros((len(word_ends), by_form.shape[1]))
    for place, (start, end) in enumerate(pairwise([0, *word_ends])):
        if end > start:
            best[place] = by_form[start] if end == start + 1 else np.maximum.reduce(by_form[start:end])
    return best


def _with_companions(index: Index, best: list[Memory], question: Question) -> list[Memory]:
    """Adds what an embedding service found, the originals of echoes, and what was said in answer."""
    rows = index.rows
    ids = [memory_id for memory_id, _ in question.embedded]
    ids += [original for memory in best for original in memory.echo_of]
    wanted = [rows.by_id.get(memory_id, NO_ROW) for memory_id in ids]
    wanted += [rows.after.item(rows.by_id[memory.id]) for memory in best[:_FOLLOWED]]
    companions = index.accepted(wanted, question.accept, len(wanted))
    return list({memory.id: memory for memory in best + companions}.values())
