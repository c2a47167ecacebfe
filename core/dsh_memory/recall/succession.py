"""Memories that have overtaken another, so that an old fact never goes out without its change."""

import re
from functools import lru_cache
from itertools import islice

import numpy as np

from dsh_memory.index.index import Index, unlabelled
from dsh_memory.model.memory import Memory
from dsh_memory.recall.forms import PART, STRENGTHS, weight_of
from dsh_memory.recall.matching import Matches
from dsh_memory.recall.question import Question
from dsh_memory.recall.statements import changes_told
from dsh_memory.text.lexicon import is_known
from dsh_memory.text.tokens import tokenize

_COMPARED_CHARS = 760
_MOST_COMPARED = 4
_LEAST_SHARED_MATCH = 0.4
_WHOLE_MATCH = 0.7
# The least likeness, and weight of the words shared with the change: of a memory that answers the prompt as
# well, of one that answers a part of it, and of any memory.
_LEAST_OF_ANSWER = 0.14, 0.4
_LEAST_OF_PARTIAL_ANSWER = 0.14, 0.6
_LEAST_OF_ANY = 0.3, 0.8
# A new value is often announced in few of the old words.
_OF_NUMBERS = 0.6
_DIGIT = re.compile(r"(?<![A-Za-z])\d")


def stated_at(memory: Memory) -> str:
    return memory.updated_at or memory.created_at


def marked_successors(index: Index, memory: Memory, question: Question) -> list[Memory]:
    """Those that the pool marked as being in conflict with it, and with those in turn. Newest first."""
    found: dict[str, Memory] = {}
    waiting = [memory]
    while waiting:
        for newer in index.rows.contradicting(waiting.pop()):
            if newer.id not in found and newer.id != memory.id and question.accept(newer):
                found[newer.id] = newer
                waiting.append(newer)
    return sorted(found.values(), key=stated_at, reverse=True)


@lru_cache(maxsize=128)
def _wording(text: str) -> frozenset[str]:
    return frozenset([term for term in tokenize(unlabelled(text[:_COMPARED_CHARS])) if len(term) > 1])


def _likeness(first: str, second: str) -> float:
    """The share of the shorter text's terms that the other has too."""
    terms, others = _wording(first), _wording(second)
    return len(terms & others) / (min(len(terms), len(others)) or 1)


def _changes(newer: str, older: str, least_likeness: float, least_subject: float) -> bool:
    if not (told := changes_told(newer[:_COMPARED_CHARS])):
        return False
    if _DIGIT.search(told) and _DIGIT.search(older):
        least_likeness *= _OF_NUMBERS
    shared = _wording(older) & _wording(told)
    subject = sum(weight_of(term) for term in shared if term.isascii() or is_known(term))
    return subject >= least_subject and _likeness(older, newer) >= least_likeness


def announced_successors(index: Index, matches: Matches, column: int, question: Question) -> list[Memory]:
    """The newest memory that announces a change to the same matter, if there is one.

    One that answers the prompt too needs less wording in common than one that is only found by its likeness.
    """
    older, telling = matches.memories[column], matches.telling
    matched = matches.held[:, column]
    shared = (
        telling
        @ np.minimum(matches.held * (matches.held > STRENGTHS[PART]), matched[:, None])
        / (telling @ matched or 1)
    )

    since = stated_at(older)

    def may_follow(newer: Memory) -> bool:
        return (
            stated_at(newer) > since
            and older.project_key in ("", newer.project_key)
            and not (newer.suppressed or older.id in newer.echo_of)
            and question.accept(newer)
        )

    most_shared = (-shared).argsort()[: np.count_nonzero(shared >= _LEAST_SHARED_MATCH)]
    answering = (
        (
            matches.memories[other],
            _LEAST_OF_ANSWER if shared[other] >= _WHOLE_MATCH else _LEAST_OF_PARTIAL_ANSWER,
        )
        for other in most_shared.tolist()
        if may_follow(matches.memories[other])
    )
    suspects = list(islice(answering, _MOST_COMPARED))
    alike = index.near(older.text[:_COMPARED_CHARS], 2, may_follow)
    compared = {newer.id for newer, _ in suspects}
    suspects += [(newer, _LEAST_OF_ANY) for newer in alike if newer.id not in compared]
    suspects.sort(key=lambda suspect: stated_at(suspect[0]))
    changes = (newer for newer, least in reversed(suspects) if _changes(newer.text, older.text, *least))
    return list(islice(changes, 1))
