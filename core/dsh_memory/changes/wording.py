"""Making a record's text and tags safe to store, and deriving what follows from them."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.base.limits import MAX_NOTE_CHARS, MAX_TAG_CHARS, MAX_TAGS
from dsh_memory.model.category import required_category
from dsh_memory.model.description import Description
from dsh_memory.model.memory import Memory, text_hash
from dsh_memory.text.describe import Subject, describe, describe_all
from dsh_memory.text.mask import mask


def clean_text(text: str, masking: Callable[[str], str] = mask) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise InvalidInputError("The text is empty; say what to remember.")
    if len(text) > MAX_NOTE_CHARS:
        raise InvalidInputError(
            f"The text has {len(text):,} characters and a memory holds {MAX_NOTE_CHARS:,}; split it."
        )
    return masking(text)


def clean_tags(tags: Iterable[str], masking: Callable[[str], str] = mask) -> tuple[str, ...]:
    cleaned = (masking(" ".join(tag.split()))[:MAX_TAG_CHARS] for tag in tags)
    return tuple(dict.fromkeys(filter(None, cleaned)))[:MAX_TAGS]


def categorised(memory: Memory, name: str, *, by: str) -> Memory:
    """With a category that `by` (user or model) chose. The person's choice outranks the model's."""
    category = required_category(name)
    if memory.category_source == "user" and by != "user":
        return memory
    return replace(
        memory, category=category, category_confidence=1.0, category_source=by, category_alternatives=()
    )


def described(memory: Memory) -> Memory:
    """Fill in the derived fields. Given tags stay, and so does a category that has a source."""
    return with_description(replace(memory, hash=text_hash(memory.text)), descriptions_of([memory])[0])


def descriptions_of(memories: Iterable[Memory]) -> list[Description]:
    return describe_all([Subject(memory.text, memory.tags, memory.kind) for memory in memories])


def with_description(memory: Memory, found: Description) -> Memory:
    memory = replace(
        memory,
        topic=found.topic,
        entities=found.entities,
        language=found.language,
        tags=memory.tags or found.tags,
        category_scores=memory.category_scores or found.scores,
        original_length=memory.original_length or len(memory.text),
    )
    if memory.category_source:
        return memory
    if memory.category != "uncategorized":  # An import named it.
        return replace(memory, category_confidence=memory.category_confidence or 1.0, category_source="user")
    return replace(
        memory,
        category=found.category,
        category_confidence=found.confidence,
        category_alternatives=found.alternatives,
        category_source=found.source,
    )


def reworded(memory: Memory, text: str) -> Memory:
    """With another text, and without what was derived from the old one. Pass it to `described`."""
    has_own_tags = memory.tags and memory.tags != describe(memory.text, (), memory.kind).tags
    memory = replace(memory, text=text, tags=memory.tags if has_own_tags else (), category_scores={})
    if memory.category_source in ("user", "model"):
        return memory
    return replace(memory, category="uncategorized", category_source="")
