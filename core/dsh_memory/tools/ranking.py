"""The hits of a search by the model: closest wording first, then by relevance and age."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from dsh_memory.model.memory import Memory
from dsh_memory.model.turn import Caller
from dsh_memory.tools.phrase import Match, Phrase
from dsh_memory.view.view import View

HIT_CHARS = 1000
_HALF_LIFE_DAYS = 30
_DECAY_FLOOR = 0.4
_LEAD_IN_CHARS = 200
# Candidates beyond the limit, which wording and age may lift into it.
_SPARE = 10
# With less of the query's words, a text is not worth reading for the whole phrase.
_LEAST_COVERAGE = 0.6


@dataclass(frozen=True, slots=True)
class _Hit:
    memory: Memory
    match: Match
    score: float
    passage: str = ""


def find_hits(
    view: View, query: str, caller: Caller, *, limit: int, where: Callable[[Memory], bool]
) -> list[tuple[Memory, str]]:
    """Each memory with the text to show of it."""
    phrase = Phrase(query)
    hits = _gather(view, query, phrase, caller, limit, where)

    def rank(hit: _Hit) -> tuple[Match, float]:
        kept = decay(hit.memory, view.now)
        in_log_odds = view.settings.recall_mode == "hybrid"
        return hit.match, (hit.score + math.log(kept) if in_log_odds else hit.score * kept)

    hits.sort(key=rank, reverse=True)
    # What may have been corrected is never shown without the correction before it.
    corrections = {older: hit for hit in hits for older in hit.memory.conflicts_with}
    ordered = {each.memory.id: each for hit in hits for each in (corrections.get(hit.memory.id, hit), hit)}
    return [(hit.memory, _excerpt(hit, phrase)) for hit in list(ordered.values())[:limit]]


def decay(memory: Memory, now: datetime) -> float:
    days = 0 if memory.pinned else max((now - datetime.fromisoformat(memory.updated_at)).days, 0)
    return max(_DECAY_FLOOR, math.pow(0.5, days / _HALF_LIFE_DAYS))


def _gather(
    view: View, query: str, phrase: Phrase, caller: Caller, limit: int, where: Callable[[Memory], bool]
) -> list[_Hit]:
    candidates = view.search(query, caller, limit=limit + _SPARE, where=where)
    # Dealt out by place, since the index puts an original ahead of its echo whatever their scores.
    scores = sorted((candidate.score for candidate in candidates), reverse=True)
    hits = {}
    for found, score in zip(candidates, scores, strict=True):
        match = phrase.match(found.memory.text) if found.coverage >= _LEAST_COVERAGE else Match.PARTLY
        hits[found.memory.id] = _Hit(found.memory, match, score, found.passage)
    visible = view.audience(caller).visible
    for memory in phrase.newest_holders(view.index, lambda memory: visible(memory) and where(memory), limit):
        score = hits[memory.id].score if memory.id in hits else min(scores, default=0)
        hits[memory.id] = _Hit(memory, phrase.match(memory.text), score)
    return list(hits.values())


def _excerpt(hit: _Hit, phrase: Phrase) -> str:
    """The text as written; of a long one, the part around the match, under its headings."""
    text = hit.memory.text
    if len(text) <= HIT_CHARS:
        return text
    found = phrase.position(text, hit.passage)
    if found < HIT_CHARS - _LEAD_IN_CHARS:
        return text[: HIT_CHARS - 1] + "…"
    has_headings = hit.memory.kind == "block" and hit.memory.topic
    breadcrumb = f"# {hit.memory.topic[:_LEAD_IN_CHARS]}\n" if has_headings else ""
    room = HIT_CHARS - len(breadcrumb) - 2
    start = min(found - _LEAD_IN_CHARS, len(text) - room)
    return f"{breadcrumb}…{text[start : start + room]}{'…' if start + room < len(text) else ''}"
