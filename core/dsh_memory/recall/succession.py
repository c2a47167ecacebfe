"""Memories that have overtaken another, so that an old fact never goes out without its change.

scripts/fit_recall.py weighs the features by name.
"""

import math
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from dsh_memory.index.index import Index
from dsh_memory.index.overlap import Overlap, Overlaps
from dsh_memory.model.memory import Memory
from dsh_memory.recall import statements
from dsh_memory.recall.features import fitted_weights
from dsh_memory.recall.forms import PART, STRENGTHS
from dsh_memory.recall.matching import Matches
from dsh_memory.recall.provenance import is_foreign
from dsh_memory.recall.question import Question
from dsh_memory.recall.ranking import Ranking
from dsh_memory.text.lexicon import term_rarity

_COMPARED_CHARS = 760
_MOST_SUSPECTS = 2  # of those that answer the prompt too, and again of those that are worded alike
_LEAST_SHARED_MATCH = 0.15
_FEWEST_BYTES, _USUAL_BYTES = 30, 150
_USUAL_POOL, _LARGE_POOL = 30, 10_000
_POSSIBLE, _LIKELY, _SURE = 0.06, 0.45, 0.85
_ONE_TERM = math.log1p(1)


class Successors(NamedTuple):
    ahead: list[Memory]  # newest first; the older memory never goes without them
    possible: Memory | None = None  # follows it, if there is room


def stated_at(memory: Memory) -> str:
    return memory.updated_at or memory.created_at


def _marked(index: Index, memory: Memory, question: Question) -> list[Memory]:
    """Those that the pool marked as being in conflict with it, and with those in turn. Newest first."""
    found: dict[str, Memory] = {}
    waiting = [memory]
    while waiting:
        for newer in index.rows.contradicting(waiting.pop()):
            if newer.id not in found and newer.id != memory.id and question.accept(newer):
                found[newer.id] = newer
                waiting.append(newer)
    return sorted(found.values(), key=stated_at, reverse=True)


def successors(index: Index, ranking: Ranking, column: int, question: Question) -> Successors:
    if marked := _marked(index, ranking.matches.memories[column], question):
        return Successors(marked)
    chances = sorted(_chances(index, ranking, column, question), key=itemgetter(0), reverse=True)
    # A guess that may not be shown would leave the prompt with no answer at all, so it must be surer.
    # So must a second guess, which takes the answer's place.
    likely = [
        newer
        for place, (chance, newer) in enumerate(chances)
        if chance >= (_SURE if place or question.withhold(newer) else _LIKELY)
    ]
    if likely:
        found = {each.id: each for newer in likely for each in (*_marked(index, newer, question), newer)}
        return Successors(sorted(found.values(), key=stated_at, reverse=True))
    if not chances or chances[0][0] < _POSSIBLE:
        return Successors([])
    newer = chances[0][1]
    return Successors([], [*_marked(index, newer, question), newer][0])


def _chances(index: Index, ranking: Ranking, column: int, question: Question) -> list[tuple[float, Memory]]:
    """Later memories on the same matter, each with the chance that it changes this one."""
    weights, chances = fitted_weights()["succession"], []
    for newer, features in suspects(index, ranking, column, question):
        chance = 1 / (1 + math.exp(-sum([weights[name] * value for name, value in features.items()])))
        if _POSSIBLE <= chance < _SURE and _has_another_subject(ranking.matches, column, newer):
            if features["plain_note"] and chance < _LIKELY:
                continue  # a sibling, as "the user service" is of "the order service"
            if features["terms"] <= _ONE_TERM:
                chance = _POSSIBLE
        chances.append((chance, newer))
    return chances


def _has_another_subject(matches: Matches, column: int, newer: Memory) -> bool:
    """Where the older memory has the prompt's "pull requests", it has only "requests"."""
    older_lacks, newer_lacks = matches.other_subject([column, matches.column_of.get(newer.id, column)])
    return bool(newer_lacks > older_lacks)


def suspects(
    index: Index, ranking: Ranking, column: int, question: Question
) -> list[tuple[Memory, dict[str, float]]]:
    """The later memories that are worth weighing, with their features."""
    matches = ranking.matches
    older, matched = matches.memories[column], matches.held[:, column]
    since = stated_at(older)

    def may_follow(newer: Memory) -> bool:
        return (
            stated_at(newer) > since
            and (
                newer.project_key == older.project_key
                or not (older.project_key or is_foreign(newer, question))
            )
            and not (newer.suppressed or older.id in newer.echo_of)
            and question.accept(newer)
        )

    # How much of what the older one matches in the prompt each of the others matches too.
    both = (matches.held > STRENGTHS[PART]) * matched[:, None]
    shares = matches.telling @ both / (matches.telling @ matched or 1)
    most_shared = (-shares).argsort()[: np.count_nonzero(shares >= _LEAST_SHARED_MATCH)].tolist()
    answering = islice(filter(may_follow, map(matches.memories.__getitem__, most_shared)), _MOST_SUSPECTS)
    overlaps = Overlaps(index, older.text[:_COMPARED_CHARS])
    found = {newer.id: newer for newer in (*answering, *overlaps.closest(_MOST_SUSPECTS, may_follow))}

    def by_the_prompt(newer: Memory) -> dict[str, float]:
        at = matches.column_of.get(newer.id)
        # A change in the other language shares no terms with what it changes.
        is_translated = (older.language == "en") != (newer.language == "en")
        return {
            "found_too": at is not None,
            "translated": shares.item(at) if is_translated and at is not None else 0.0,
            "kind_of_answer": at is not None and ranking.has_kind_of_answer(at),
            # Few terms are rare in a large pool.
            "pool_size": math.log(min(max(matches.pool_size, _USUAL_POOL), _LARGE_POOL) / _USUAL_POOL),
        }

    return [
        (newer, _by_the_texts(older, newer, overlaps.of(newer)) | by_the_prompt(newer))
        for newer in found.values()
    ]


def _by_the_texts(older: Memory, newer: Memory, overlap: Overlap) -> dict[str, float]:
    before, after = (statements.wording_of(memory.text[:_COMPARED_CHARS]) for memory in (older, newer))
    is_plain_note = newer.kind != "episode" and not after.hints_at_change
    size = len(older.text.encode(errors="replace"))
    return {
        "bias": 1.0,
        "names": math.log1p(sum([term_rarity(stem) ** 2 * rarity for stem, rarity in overlap.stems.items()])),
        # A short fact has few terms to share.
        "older_length": math.log(min(max(size, _FEWEST_BYTES), _COMPARED_CHARS) / _USUAL_BYTES),
        "terms": math.log1p(overlap.terms),
        "announces": after.announces_change,
        "from_another_value": bool(after.former_values) and not before.holds_any(after.former_values),
        "new_state": after.is_new_state,
        "new_amount": bool(before.units & after.units and after.numbers - before.numbers),
        "plain_note": is_plain_note,
        # The pool marks a plain restatement itself, so one that is worded alike is about a sibling.
        "plain_note_terms": is_plain_note * math.log1p(overlap.terms),
        # The answer to a question is a standing fact, where a job that was done stays done.
        "older_answers": before.answers_a_question,
        "newer_answers": after.answers_a_question,
    }
