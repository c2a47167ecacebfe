"""A query's forms as terms of one index, and the rows that hold those terms."""

import math
from itertools import count

import numpy as np
from numpy.typing import NDArray

from dsh_memory.index.index import Index, idf_ceiling
from dsh_memory.index.postings import LIVE, USED, Entries
from dsh_memory.index.vocabulary import COUNT_BITS, MAX_COUNT
from dsh_memory.model.memory import Memory
from dsh_memory.recall.forms import PART, Form
from dsh_memory.recall.prompt_words import Word
from dsh_memory.recall.query import Query
from dsh_memory.recall.question import Question

# The lists read in full, the most telling first. Commoner terms are only looked up in the rows found.
_ENTRIES_READ = 12_000
_PAIR_WEIGHT = 0.15
_LEAST_WORD_WEIGHT = 0.5
_LENGTH_PENALTY = 0.25
_OWN_PROJECT_BOOST = 1.3
# Beside a close form of a word, a loose one adds only chance matches once so many memories hold it.
_LOOSE_STRENGTH, _COMMON_HOLDERS, _COMMON_SHARE = 0.7, 60, 0.012
_ANY_NUMBER = 1 << 29


class Terms:
    """Forms that no memory can hold are dropped. Plain Python: for so few numbers it beats numpy."""

    def __init__(self, index: Index, query: Query) -> None:
        self.forms: list[tuple[int, Form]] = []  # with the word's place
        self.form_terms: list[tuple[int, ...]] = []
        self.strengths: list[float] = []  # [form]
        self.worths: list[float] = []  # [form] less than its strength if it is commoner than its word
        self.word_idfs: list[float] = []
        self.word_ends: list[int] = []  # [word] where the next word's forms start
        self.weights: dict[int, float] = {}  # every term, with what it adds to a row's first score
        self._size, self._ceiling = len(index), idf_ceiling(len(index))
        self._slots, self._holders = index.postings.slots.data, index.postings.table[:, LIVE].data
        self._common = max(_COMMON_HOLDERS, int(_COMMON_SHARE * len(index)))
        self._numbers = index.vocabulary.numbers
        self._asked = {word.key for word in query.words}
        for word in query.words:
            self._add_word(word)
        self.pairs: list[int] = []
        for pair in query.pairs:
            if holders := self._holders[self._slots[pair]]:
                self.pairs.append(pair)
                self.weights[pair] = max(self.weights.get(pair, 0), _PAIR_WEIGHT * self._idf(holders))

    def _idf(self, holders: float) -> float:
        return self._ceiling - math.log((holders if holders < self._size else self._size) + 0.5)

    def _present(self, word: Word) -> list[tuple[Form, tuple[int, ...], int, int]]:
        """Each form that is worth reading, with its terms, the rarest of them, and that one's holders."""
        present, slots, holders_of, number_of = [], self._slots, self._holders, self._numbers.get
        is_held = False
        for form in word.forms:
            terms, rarest, fewest = form.hashed, 0, _ANY_NUMBER
            for stem in form.stems:
                terms += (number_of(stem, 0),)
            for term in terms:
                if (holders := holders_of[slots[term]]) < fewest:
                    rarest, fewest = term, holders
            if not fewest:
                continue
            if form.strength > _LOOSE_STRENGTH:
                is_held = True
            elif form.key in self._asked:  # as a word of its own, so it would count twice
                continue
            present.append((form, terms, rarest, fewest))
        if is_held:
            return [each for each in present if each[3] <= self._common or each[0].strength > _LOOSE_STRENGTH]
        return present

    def _add_word(self, word: Word) -> None:
        present, holders_of_word = self._present(word), 0.0
        for form, _, _, holders in present:
            if form.how != PART:
                holders_of_word += holders * form.strength * form.strength
        place, weights, word_idf = len(self.word_ends), self.weights, self._idf(holders_of_word)
        for form, terms, rarest, holders in present:
            strength = form.strength
            worth = strength * (self._idf(holders) if holders > holders_of_word else word_idf)
            self.forms.append((place, form))
            self.form_terms.append(terms)
            self.strengths.append(strength)
            self.worths.append(worth / word_idf)
            for term in terms:
                if term not in weights:
                    weights[term] = 0.0
            # A form is found through its rarest term.
            if (weight := (word.weight + _LEAST_WORD_WEIGHT) * worth * strength) > weights[rarest]:
                weights[rarest] = weight
        self.word_idfs.append(word_idf)
        self.word_ends.append(len(self.forms))


class Reader:
    def __init__(self, index: Index, weights: dict[int, float]) -> None:
        self._index = index
        self._place_of = dict(zip(weights, count()))
        self._weights = np.array(list(weights.values()))
        self._lists = index.postings.lists(list(weights))
        sizes = self._lists[:, USED]
        read = order = np.arange(len(sizes))
        if sizes.sum() > _ENTRIES_READ:
            order = (sizes / (self._weights + 0.01)).argsort(kind="stable")
            read = order[: max(2, int(sizes.take(order).cumsum().searchsorted(_ENTRIES_READ)))]
        self._unread = order[len(read) :]
        self._entries = index.postings.joined(self._lists.take(read, axis=0))
        self._rows = (self._entries >> COUNT_BITS).astype(np.int64)
        self._places = read.repeat(sizes.take(read))

    def best(self, question: Question, depth: int) -> list[Memory]:
        rows = self._index.rows
        totals = np.bincount(self._rows, self._weights.take(self._places))
        found = (totals > 0).nonzero()[0]
        mean_length = max(1, rows.total_length) / len(self._index)
        scores = totals.take(found) / (1 + rows.lengths.take(found) * (_LENGTH_PENALTY / mean_length))
        if project := rows.project_numbers.get(question.project_key):
            scores[rows.projects.take(found) == project] *= _OWN_PROJECT_BOOST
        # Sorting them all is for when few of the best may be seen.
        for share in (2 * depth, len(found)):
            top = scores >= np.partition(scores, -share)[-share] if share < len(found) else slice(None)
            ranked = found[top][scores[top].argsort(kind="stable")[::-1]]  # of equals, the newest first
            best = self._index.accepted(ranked.tolist(), question.accept, depth)
            if len(best) == depth or len(ranked) == len(found):
                break
        return best

    def counts(self, groups: list[tuple[int, ...]], rows: NDArray[np.integer]) -> Entries:
        """[group, row]: how often each of these rows holds all of each group's terms."""
        column_of = np.zeros(len(self._index.rows.lengths), np.int32)
        column_of[rows] = np.arange(1, len(rows) + 1)
        columns = column_of.take(self._rows)
        wanted = (columns > 0).nonzero()[0]
        by_term = np.zeros((len(self._lists), len(rows) + 1), np.int32)
        by_term[self._places.take(wanted), columns.take(wanted)] = self._entries.take(wanted) & MAX_COUNT
        if len(self._unread):
            distinct = np.array(sorted({*rows.tolist()}), np.int32)
            firsts = distinct << COUNT_BITS
            lists = self._index.postings.each(self._lists.take(self._unread, axis=0))
            found = (
                np.array([entries.take(entries.searchsorted(firsts), mode="clip") for entries in lists])
                - firsts
            )
            by_term[self._unread[:, None], column_of[distinct]] = found * ((found > 0) & (found <= MAX_COUNT))
        place_of = self._place_of
        counts = by_term.take([place_of[terms[0]] for terms in groups], axis=0)
        for at in range(1, max(map(len, groups), default=0)):
            others = by_term.take([place_of[terms[at % len(terms)]] for terms in groups], axis=0)
            np.minimum(counts, others, out=counts)
        return counts.take(column_of.take(rows), axis=1)
