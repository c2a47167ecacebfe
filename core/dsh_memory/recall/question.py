"""What recall is asked, and what it answers."""

from collections.abc import Callable, Sequence
from datetime import datetime

import msgspec

from dsh_memory.model.memory import Memory


def _nothing_withheld(_: Memory) -> str:
    return ""


class Question(msgspec.Struct, frozen=True):
    prompt: str
    now: datetime
    # False for a memory that does not exist for this caller.
    accept: Callable[[Memory], bool]
    # Why a memory may not be injected, if so. It still counts as the answer: no runner-up takes its place.
    withhold: Callable[[Memory], str] = _nothing_withheld
    previous: str = ""  # the prompt before this one
    project_key: str = ""
    embedded: Sequence[tuple[str, float]] = ()  # (id, cosine) from an embedding service, best first


class Candidate(msgspec.Struct, frozen=True):
    memory: Memory
    score: float  # what the mode ranks by
    bm25: float
    vector: float  # a cosine
    coverage: float  # the share of the prompt's telling words that the memory holds
    reasons: tuple[str, ...]
    injected: bool = False
    verdict: str = ""  # why it was or was not injected; empty in a search
    passage: str = ""  # the part that matched; in a recall, only of what is injected
    confidence: float = 0.0  # the gate's estimate that the prompt needs this memory


class Recalled(msgspec.Struct, frozen=True):
    message: str | None = None
    injected: tuple[str, ...] = ()
    candidates: tuple[Candidate, ...] = ()
