"""The memories that hold every term of a phrase, in order."""

from itertools import pairwise

from dsh_memory.index.index import Index
from dsh_memory.index.vocabulary import COUNT_BITS, run_terms, word_pair
from dsh_memory.model.memory import Memory
from dsh_memory.text.fold import simplify
from dsh_memory.text.tokens import RUN, WORD, word_terms


def holders(index: Index, phrase: str, most: int) -> list[Memory]:
    """Blind to stop words, endings and punctuation. Nothing when more than `most` hold it."""
    index.settle()
    plain = simplify(phrase)
    stems = [terms[0] for terms in map(word_terms, WORD.findall(plain)) if terms]
    terms = [index.vocabulary.numbers.get(stem, 0) for stem in stems]
    terms += [word_pair(*pair) for pair in pairwise(stems)]
    terms += [term for run in RUN.findall(plain) for term in run_terms(run)]
    if not terms:
        return []
    rarest, *others = sorted(index.postings.each(index.postings.lists(terms)), key=len)
    rows = rarest >> COUNT_BITS
    for entries in others:
        if not len(rows):
            break
        rows = rows[entries.take(entries.searchsorted(rows << COUNT_BITS), mode="clip") >> COUNT_BITS == rows]
    return (
        list(filter(None, map(index.rows.memories.__getitem__, rows.tolist()))) if len(rows) <= most else []
    )
