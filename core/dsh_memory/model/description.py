"""Everything that is derived from a memory's text."""

from typing import NamedTuple

from dsh_memory.model.category import Category


class Description(NamedTuple):
    topic: str
    entities: tuple[str, ...]
    language: str  # zh, en, mixed, ja, ko, ru or unknown
    tags: tuple[str, ...]
    category: Category
    confidence: float
    scores: dict[str, float]
    alternatives: tuple[Category, ...]
    source: str  # tag, keyword or fallback
