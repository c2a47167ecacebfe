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
from dsh_memory.text.lexicon import term_rarity

_COMPARED_CHARS = 760
_MOST_SUSPECTS = 2  # of those that answer the prompt too, and again of those that are worded alike
_LEAST_SHARED_MATCH = 0.15
_FEWEST_BYTES, _USUAL_BYTES = 30, 150
_AMPLE_TERMS = 8
_POSSIBLE, _LIKELY, _SURE = 0.12, 0.33, 0.85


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


def successors(index: Index, matches: Matches, column: int, question: Question) -> Successors:
    if marked := _marked(index, matches.memories[column], question):
        return Successors(marked)
    chances = _chances(index, matches, column, question)
    # A guess that may not be shown would leave the prompt with no answer at all, so it must be surer.
    likely = [
        newer for chance, newer in chances if chance >= (_SURE if question.withhold(newer) else _LIKELY)
    ]
    if likely:
        found = {each.id: each for newer in likely for each in (*_marked(index, newer, question), newer)}
        return Successors(sorted(found.values(), key=stated_at, reverse=True))
    chance, newer = max(chances, key=itemgetter(0), default=(0, None))
    if newer is None or chance < _POSSIBLE:
        return Successors([])
    return Successors([], [*_marked(index, newer, question), newer][0])


def _chances(index: Index, matches: Matches, column: int, question: Question) -> list[tuple[float, Memory]]:
    """Later memories on the same matter, each with the chance that it changes this one."""
    weights = fitted_weights()["succession"]
    return [
        (1 / (1 + math.exp(-sum([weights[name] * value for name, value in features.items()]))), newer)
        for newer, features in suspects(index, matches, column, question)
    ]


def suspects(
    index: Index, matches: Matches, column: int, question: Question
) -> list[tuple[Memory, dict[str, float]]]:
    """The later memories that are worth weighing, with their features."""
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
    shared = {each: shares.item(matches.column_of[each]) for each in found.keys() & matches.column_of}
    return [
        (newer, _features(older, newer, overlaps.of(newer), shared.get(newer.id))) for newer in found.values()
    ]


def _features(older: Memory, newer: Memory, overlap: Overlap, shared: float | None) -> dict[str, float]:
    """`shared` is None for a memory that the prompt did not find."""
    before, after = (statements.wording_of(memory.text[:_COMPARED_CHARS]) for memory in (older, newer))
    size = len(older.text.encode(errors="replace"))
    return {
        "bias": 1.0,
        "names": math.log1p(sum([term_rarity(stem) ** 2 * rarity for stem, rarity in overlap.stems.items()])),
        # A short fact has few terms to share, and a change in the other language shares none.
        "older_length": math.log(min(max(size, _FEWEST_BYTES), _COMPARED_CHARS) / _USUAL_BYTES),
        "translated": (shared or 0) * ((older.language == "en") != (newer.language == "en")),
        "terms": math.log1p(min(overlap.terms, _AMPLE_TERMS)),
        "found_too": shared is not None,
        "announces": after.announces_change,
        "new_state": after.is_new_state,
        "new_amount": bool(before.units & after.units and after.numbers - before.numbers),
        "plain_note": newer.kind != "episode" and not after.hints_at_change,
        # The answer to a question is a standing fact, where a job that was done stays done.
        "older_answers": before.answers_a_question,
        "newer_answers": after.answers_a_question,
    }
